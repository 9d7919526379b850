/* The host that the circuits of this directory run in. README.md describes it. */
#ifndef GATE_T_RUNTIME_HOST_H
#define GATE_T_RUNTIME_HOST_H

#include <stddef.h>

/* Makes the calls that standard input lists, and gives the exit status. */
int host_run(void *(*find)(const char *name), const void *stack_maps, size_t size);

/* For circuits to call under the `handler` convention. It saves the argument registers that
 * docs/embedding.md lists, in that order. */
void probe_registers(void);
extern size_t probed_integers[17];
extern double probed_floats[8];

#endif
