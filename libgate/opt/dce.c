/* Dead code elimination.
 *
 *     %q = load ptr %p    =>    store i32 %p, 1
 *     %x = load i32 %q
 *     store i32 %p, 1
 *
 * Unlike the clean-up, this sees that an effect which only reads is as dead as its value, also
 * where such effects and selectors keep each other in use around a loop. */
#include "ir/chain.h"
#include "ir/query.h"
#include "opt/pass.h"

/* Whether a gate stays even if no value of it is used. */
static bool is_root(const struct graph *g, gate_id id)
{
    enum shape shape = graph_shape(g, id);
    if (shape != SHAPE_EFFECT)
        return shape != SHAPE_SELECTOR && !opcode_floats(graph_op(g, id));
    return graph_op(g, id) == GATE_OP_WATCH || graph_op(g, id) == GATE_OP_PREFETCH ||
           (query_effects(g, id) & ~GATE_EFFECT_READS);
}

bool eliminate_dead_code(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool *needed = NEW_ARRAY(pass->arena, bool, graph_bound(g));
    gate_id *stack = NEW_UNSET(pass->arena, gate_id, graph_bound(g));
    uint32_t depth = 0;
    id_vec doubtful = {0}; /* the effects that are no roots */
    FOR_EACH_GATE(g, id) {
        if ((needed[id] = is_root(g, id)))
            stack[depth++] = id;
        else if (graph_shape(g, id) == SHAPE_EFFECT)
            vec_push(pass->arena, &doubtful, id);
    }
    if (!doubtful.count)
        return false;
    while (depth) {
        gate_id id = stack[--depth];
        const struct gate *gate = graph_gate(g, id);
        edge_id end = gate->first_input + gate->input_count;
        for (edge_id edge = gate->first_input + graph_first_value(g, id); edge < end; edge++) {
            gate_id input = edge_source(g, edge);
            if (!needed[input])
                stack[depth++] = input;
            needed[input] = true;
        }
    }

    bool changed = false;
    for (uint32_t i = 0; i < doubtful.count; i++) {
        gate_id id = doubtful.items[i];
        if (needed[id])
            continue;
        gate_id next = chain_next(g, id);
        graph_set_input(g, next, graph_first_value(g, next) - 1, chain_previous(g, id));
        graph_set_input(g, id, 0, 0);
        changed = true;
    }
    if (changed)
        graph_sweep(g, needed);
    return changed;
}
