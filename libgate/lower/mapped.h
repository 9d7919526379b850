/* Chooses the calls that stack maps record. All other collecting calls link a frame. */
#ifndef LIBGATE_LOWER_MAPPED_H
#define LIBGATE_LOWER_MAPPED_H

#include "ir/graph.h"

struct mapped_plan;

/* The circuit that a collecting call may reach by a statepoint, or 0. A `call_stub` may do so only
 * while its table holds that circuit. */
symbol_id mapped_callee(const struct mapped_plan *plan, const struct graph *g, gate_id call);

/* Replaces each such `call_stub` by a test of the table and two calls: a `call`, and a `call_stub`
 * for when the table holds something else. */
void mapped_split_stub_calls(struct arena *arena, const struct mapped_plan *plan, struct graph *g);
/* The unit marker: a function that the module's maps list, and no others do. 0 without maps. */
symbol_id mapped_marker(const struct mapped_plan *plan);

#endif
