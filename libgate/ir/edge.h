/* Room for more code between two blocks. */
#ifndef LIBGATE_IR_EDGE_H
#define LIBGATE_IR_EDGE_H

#include "ir/graph.h"

/* Puts an empty block on a head's input, and returns the jump that ends it. An arm itself becomes
 * that block, and hands what it held to a new `merge`. The head has a start and an end, and chains
 * may fork. */
gate_id edge_split(struct graph *g, gate_id head, uint32_t index);
/* Puts an empty block, which runs if the condition is 1, just before an effect or `end`. The chain
 * between those has no fork. Returns the jump that ends the new block. */
gate_id edge_add_detour(struct graph *g, gate_id before, gate_id end, gate_id condition);

#endif
