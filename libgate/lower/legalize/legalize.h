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

/* Leaves only values that fit a register, for the fast engine. Its operations are legal before and
 * afterwards.
 *
 * Only two kinds of gate then give an aggregate: a checked operation, and a call, whose result is a
 * flat struct. Their values are used by `extract` alone, and a call has one for each member at
 * most. Signatures list parameters part by part, and a `return` has one value for each part, or the
 * `sret` pointer. A vector has a power of two of lanes, of 8 to 64 bits, and gates with
 * FLAG_LANE_MASKS stand for those on vectors of i1. So the graph no longer verifies, which is why
 * this is the engine's first step and no pass. */
void legalize_types(struct graph *g);

/* Whether a circuit has any vector, or integer of over 64 bits. */
bool legalize_has_wide_types(const struct graph *g);

/* Whether an opcode computes with floats or compares them, rather than move their bits. */
bool legalize_is_float_arithmetic(gate_opcode op);

#endif
