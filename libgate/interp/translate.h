/* From a lowered circuit to a routine's instructions. */
#ifndef LIBGATE_INTERP_TRANSLATE_H
#define LIBGATE_INTERP_TRANSLATE_H

#include "interp/interp.h"
#include "interp/program.h"
#include "ir/graph.h"

/* The work on one unit. */
struct translation {
    struct load *load;
    struct program *program;
    struct routine *routines; /* by symbol id */
    struct map calls;         /* by signature: a `struct call` to an unknown callee */
};

/* Fills in a circuit's routine, which has its signature. Every symbol has its address, and every
 * routine is in the registry. False with the module's error. */
bool translate_circuit(struct translation *unit, struct graph *g);

/* How to make a `call` or `tail_call`. NULL, with the module's error, if there is no way. */
const struct call *translate_call(struct translation *unit, const struct graph *g, gate_id id);

#endif
