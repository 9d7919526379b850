/* Keeps what a walk shows of each collecting call the same, whatever passes do to its circuit. */
#ifndef LIBGATE_OPT_SITES_H
#define LIBGATE_OPT_SITES_H

#include "ir/graph.h"

/* Writes its number on each site of a clean graph that has none yet. False if all have. */
bool sites_pin(struct arena *arena, struct graph *g);
/* The sites of the frames that a collecting call or a guard stands for, from the innermost out. */
id_vec sites_of_call(struct arena *arena, const struct graph *g, gate_id call);
/* The gates from `first` on have replaced a call with these sites, which their own calls gain. */
void sites_inherit(struct arena *arena, struct graph *g, gate_id first, const id_vec *outer);
/* Whether a gate is a call that cannot collect, but may walk the frames. It records nothing, so a
 * walk from there finds the circuit's caller only if that has linked a frame. */
bool sites_is_unrecorded_call(const struct graph *g, gate_id id);
bool sites_has_unrecorded_call(const struct graph *g);

#endif
