/* Depend chains. */
#include "ir/chain.h"

#include "ir/make.h"

gate_id chain_next(const struct graph *g, gate_id id)
{
    FOR_EACH_USE(g, id, use)
        if (!edge_is_value(g, use))
            return edge_user(g, use);
    return 0;
}

gate_id chain_end(const struct graph *g, gate_id id)
{
    while (id && graph_shape(g, id) != SHAPE_END)
        id = chain_next(g, id);
    return id;
}

gate_id chain_insert(struct graph *g, gate_id before, const struct spec *values)
{
    gate_id depend = chain_previous(g, before);
    gate_id id = make_effect(g, &depend, values);
    if (id)
        graph_set_input(g, before, chain_input_index(g, before), depend);
    return id;
}

gate_id chain_load(struct graph *g, gate_id before, type_id type, gate_id address)
{
    return chain_insert(g, before, &(struct spec){GATE_OP_LOAD, type, INPUTS(address)});
}

gate_id chain_store(struct graph *g, gate_id before, gate_id address, gate_id value)
{
    return chain_insert(g, before, &(struct spec){GATE_OP_STORE, INPUTS(address, value)});
}

static void unlink_effect(struct graph *g, gate_id effect)
{
    gate_id next = chain_next(g, effect);
    if (next)
        graph_set_input(g, next, chain_input_index(g, next), chain_previous(g, effect));
}

void chain_move(struct graph *g, gate_id effect, gate_id before)
{
    if (effect == before)
        return;
    unlink_effect(g, effect);
    graph_set_input(g, effect, 0, chain_previous(g, before));
    graph_set_input(g, before, chain_input_index(g, before), effect);
}

void chain_remove(struct graph *g, gate_id effect, gate_id value)
{
    unlink_effect(g, effect);
    if (value)
        graph_replace(g, effect, value);
    else
        graph_erase(g, effect);
}
