/* A thread's floating-point environment: the rounding mode, the flushing of subnormals, which
 * exceptions trap, and the flags of those that have happened.
 *
 * <fenv.h> does the same job, but on x86-64 it always stores and reloads the whole x87 unit, which
 * takes longer than a generic call does. These write a register only if it has to change. */
#ifndef LIBGATE_HOST_FLOAT_STATE_H
#define LIBGATE_HOST_FLOAT_STATE_H

#include <stdint.h>

struct float_state {
    uint64_t control;
    uint64_t flags;
};

struct float_state float_state_get(void);
void float_state_set(struct float_state wanted);
/* Rounds to nearest, keeps subnormals and masks every exception from here on, as in a new process.
 * Returns the state that was there, which float_state_set puts back. */
struct float_state float_state_reset(void);

#endif
