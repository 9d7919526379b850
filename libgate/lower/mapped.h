/* Chooses the calls that stack maps record. All other collecting calls link a frame. */
#ifndef LIBGATE_LOWER_MAPPED_H
#define LIBGATE_LOWER_MAPPED_H

#include "ir/graph.h"

struct mapped_plan;

/* The circuit that a collecting call may reach by a statepoint, or 0. A `call_stub` may do so only
 * while its table holds that circuit. */
symbol_id mapped_callee(const struct mapped_plan *plan, const struct graph *g, gate_id call);

struct stub_arms {
    gate_id direct;   /* a `call`, which runs if the table holds the module's own circuit */
    gate_id indirect; /* a `call_stub`, which runs otherwise */
};

/* Replaces such a `call_stub` by a test and two calls. `end` is as for control_cut. */
struct stub_arms mapped_split_stub_call(struct arena *arena, struct graph *g, gate_id call,
                                        gate_id end);
/* The unit marker: a function that the module's maps list, and no others do. 0 without maps. */
symbol_id mapped_marker(const struct mapped_plan *plan);

#endif
