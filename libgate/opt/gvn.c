/* Global value numbering, for the pinned gates that hash consing leaves alone: a selector, a
 * division or a call that touches no memory gives way to an equal one that dominates it.
 *
 *     %q = udiv i32 %a, %b    =>    %q = udiv i32 %a, %b
 *     %r = udiv i32 %a, %b          %y = mul i32 %q, %q
 *     %y = mul i32 %q, %r */
#include "base/map.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "opt/pass.h"

struct numbering {
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    struct map latest; /* from a hash to the pair of a block and a gate */
    id_vec selectors;
    bool changed;
};

static bool is_repeatable(const struct graph *g, gate_id effect)
{
    if (graph_op(g, effect) == GATE_OP_CALL)
        return graph_type(g, effect) != TYPE_VOID && !query_effects(g, effect);
    return opcode_table[graph_op(g, effect)].rule == RULE_INT_BINARY;
}

/* An input as it counts for equality: two selectors may each pass on their own value. */
static gate_id operand(const struct graph *g, gate_id id, uint32_t index)
{
    if (!index && graph_shape(g, id) == SHAPE_EFFECT)
        return 0;
    return graph_input(g, id, index) == id ? 0 : graph_input(g, id, index);
}

static bool are_equal(const struct graph *g, gate_id a, gate_id b)
{
    const struct gate *x = graph_gate(g, a);
    const struct gate *y = graph_gate(g, b);
    bool equal = x->op == y->op && x->type == y->type && x->flags == y->flags &&
                 x->payload == y->payload && x->extra == y->extra &&
                 x->input_count == y->input_count;
    for (uint32_t i = 0; equal && i < x->input_count; i++)
        equal = operand(g, a, i) == operand(g, b, i);
    return equal;
}

static void number(struct numbering *n, block_id block, gate_id id)
{
    struct graph *g = n->graph;
    module_poll(g->module);
    uint64_t hash = map_pair(graph_op(g, id), graph_gate(g, id)->flags);
    for (uint32_t i = 0; i < graph_input_count(g, id); i++)
        hash = hash_mix(hash, operand(g, id, i));
    uint64_t entry = map_get(&n->latest, hash);
    gate_id earlier = (gate_id)entry;
    if (!earlier || !cfg_dominates(n->cfg, entry >> 32, block) || !are_equal(g, earlier, id)) {
        map_put(n->arena, &n->latest, hash, map_pair(block, id));
        return;
    }
    if (graph_shape(g, id) == SHAPE_EFFECT)
        chain_remove(g, id, earlier);
    else
        graph_replace(g, id, earlier);
    n->changed = true;
}

bool number_values(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct numbering n = {.graph = g, .arena = pass->arena, .cfg = pass_cfg(pass)};
    const block_id *order = pass_preorder(pass);
    for (uint32_t rank = 0; rank < n.cfg->count; rank++) {
        block_id block = order[rank];
        pass_list_selectors(g, n.cfg->blocks[block].head, n.arena, &n.selectors);
        for (uint32_t i = 0; n.selectors.count > 1 && i < n.selectors.count; i++)
            number(&n, block, n.selectors.items[i]);
        const id_vec *effects = pass_effects(pass, block);
        for (uint32_t i = 0; i < effects->count; i++) {
            if (is_repeatable(g, effects->items[i]))
                number(&n, block, effects->items[i]);
        }
    }
    return n.changed;
}
