/* The legaliser: rewrites, circuit to circuit, what a target and an engine lack into what they
 * have. target/legality.h says what that is. Failure is the module's error. */
#ifndef LIBGATE_LOWER_LEGALIZE_LEGALIZE_H
#define LIBGATE_LOWER_LEGALIZE_LEGALIZE_H

#include "opt/pass.h"

/* The pass: legalize_operations for the module's own target. */
bool legalize(struct pass *pass);
/* Leaves only operations that are legal on the circuit's engine, and says whether it changed any.
 * The graph's chains are straight. It still verifies afterwards, but may have dead gates. */
bool legalize_operations(struct graph *g, const struct legality *legality);

/* Splits struct and array values into their members, for the fast engine, which has registers for
 * no more. Operations that were legal stay so.
 *
 * Afterwards only two kinds of gate give an aggregate: a checked operation, and a call, whose
 * result is a flat struct. Their values are used by `extract` alone, and a call has one for each
 * member at most. Signatures list parameters part by part, and a `return` has one value for each
 * part, or the `sret` pointer. So the graph passes its values just as LLVM would have before, but
 * no longer verifies, which is why this is the engine's first step and no pass. */
void legalize_aggregates(struct graph *g);

/* Whether an opcode computes with floats or compares them, rather than moving their bits. */
bool legalize_is_float_arithmetic(gate_opcode op);
/* How many of a value type's parts are floats. */
uint32_t legalize_count_floats(const struct module *m, type_id id);
/* Whether the caller passes a pointer to room for a result of this type, before the arguments. */
bool legalize_returns_in_memory(const struct module *m, type_id result);

#endif
