/* Feeds kernels their rows, in the form that kernel.py describes, on any target. */
#ifndef GATE_T_KERNELS_ROWS_H
#define GATE_T_KERNELS_ROWS_H

#include <stdint.h>

/* Runs the kernel of this number on one buffer, and gives its trap code. */
typedef uint32_t row_runner(void *context, uint32_t kernel, uint8_t *buffer);

/* From standard input to standard output. Gives an exit status. */
int rows_run(row_runner *run, void *context);

#endif
