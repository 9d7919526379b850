/* Splits struct and array values into their scalars, for an engine that has registers for no more.
 *
 * Afterwards only two kinds of gate give an aggregate: a checked operation, and a call, whose
 * result is a flat struct. Their values are used by `extract` alone, and a call has one for each
 * member at most. Signatures list parameters part by part, and a `return` has one value for each
 * part. So the graph no longer verifies, but passes its values just as LLVM would have before. */
#ifndef LIBGATE_LOWER_AGGREGATES_H
#define LIBGATE_LOWER_AGGREGATES_H

#include "ir/graph.h"

/* Whether a result of so many integers and floats comes back in registers. Otherwise the caller
 * passes a pointer to room for it, before the arguments. */
typedef bool result_test(uint32_t integers, uint32_t floats);

/* The graph is lowered, and holds no vectors. A circuit with an `sret` parameter also gets to
 * return that pointer. Failure is the module's error. */
void aggregates_split(struct graph *g, result_test *fits_registers);

/* How many of a value type's parts are floats. */
uint32_t aggregates_count_floats(const struct module *m, type_id id);

#endif
