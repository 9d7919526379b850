/* Runs a call one instruction at a time, by the trap flag of x86-64. */
#ifndef GATE_T_HOST_STEP_H
#define GATE_T_HOST_STEP_H

#include <stdbool.h>
#include <stdint.h>

/* Whether this machine can. */
extern const bool can_step;

/* Calls a function of one word. Before each of its instructions, and of those of its callees, a
 * signal handler calls `visit`, unless that is NULL. Returns how many there were. */
long step_through(void *function, uint64_t argument, void (*visit)(void *address));
/* For `visit`: whether the system's unwinder gets back to step_through from here, with the stack
 * pointer and every callee-saved register as they were at the call. */
bool step_unwinds(void);

#endif
