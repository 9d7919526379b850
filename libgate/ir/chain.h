/* Reading and editing depend chains. These expect no forks: see cleanup_graph. */
#ifndef LIBGATE_IR_CHAIN_H
#define LIBGATE_IR_CHAIN_H

#include "ir/graph.h"

/* The effect or end that follows a start or an effect; 0 if it is on no chain. */
gate_id chain_next(const struct graph *g, gate_id id);
/* The end of the block that an effect or start is in, found by walking there; 0 if there is none.
 */
gate_id chain_end(const struct graph *g, gate_id id);

/* Makes an effect from a spec that holds its values alone, just before an effect or end. Checks,
 * folds and fails as make_effect does. */
gate_id chain_insert(struct graph *g, gate_id before, const struct spec *values);
gate_id chain_load(struct graph *g, gate_id before, type_id type, gate_id address);
gate_id chain_store(struct graph *g, gate_id before, gate_id address, gate_id value);
/* Moves an effect to just before another effect or an end. */
void chain_move(struct graph *g, gate_id effect, gate_id before);
/* Takes an effect out of its chain and of the graph. Its value becomes `value`, or has no uses. */
void chain_remove(struct graph *g, gate_id effect, gate_id value);

/* Which input of an effect or an end is its depend. */
static inline uint32_t chain_input_index(const struct graph *g, gate_id id)
{
    return graph_shape(g, id) == SHAPE_END;
}

/* The depend input of an effect or an end. */
static inline gate_id chain_previous(const struct graph *g, gate_id id)
{
    return graph_input(g, id, chain_input_index(g, id));
}

#endif
