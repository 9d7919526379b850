/* Fits the frame states and exceptions of an inlined body into its caller's. The body is the gates
 * from `first` on. */
#ifndef LIBGATE_OPT_NEST_H
#define LIBGATE_OPT_NEST_H

#include "ir/control.h"

/* Makes the call's frame state the outermost of each of the body's. */
void nest_states(struct arena *arena, struct graph *g, gate_id first, gate_id call);
/* For a `caught` call: has what the body throws go on at the join where it returns, with the
 * exception pending. `result` is that join's selector, or 0. */
void nest_exceptions(struct arena *arena, struct graph *g, gate_id first, gate_id join,
                     gate_id result);
/* For a call that is not: throws what the body has left pending, as the call would have. */
void nest_rethrow(struct graph *g, struct open_block *after);

#endif
