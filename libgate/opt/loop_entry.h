/* On-stack replacement: a circuit that takes over from a lower tier in the middle of another. */
#ifndef LIBGATE_OPT_LOOP_ENTRY_H
#define LIBGATE_OPT_LOOP_ENTRY_H

#include "ir/graph.h"

/* Adds an exported circuit that runs one that verifies from the start of the block that has `at`,
 * with a parameter for each of `values`. On failure it records the error, and adds nothing. */
symbol_id loop_entry_add(const struct graph *original, const char *name, gate_id at,
                         const gate_id *values, uint32_t count);

#endif
