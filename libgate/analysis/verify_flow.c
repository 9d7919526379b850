/* The layers about order: sound depend chains, and definitions that dominate their uses.
 *
 * The graph is known to have no cycle but through selectors. That settles the order within a block,
 * so only blocks are compared here. */
#include "analysis/verifier.h"

static bool is_on_chain(const struct graph *g, gate_id id)
{
    enum shape shape = graph_shape(g, id);
    return shape == SHAPE_START || shape == SHAPE_EFFECT || shape == SHAPE_REJOIN;
}

/* If every link of a chain has a live follower in its own block, all lead to the block's one end.
 * So a fork that passes this is rejoined. */
static void check_followers(struct verifier *v, gate_id id)
{
    const struct graph *g = v->graph;
    const block_id *block_of = v->cfg->block_of;
    bool is_followed = false;
    FOR_EACH_USE(g, id, use) {
        gate_id user = edge_user(g, use);
        if (edge_is_value(g, use))
            continue;
        if (block_of[user] == block_of[id])
            is_followed = true;
        else if (block_of[user] != NO_BLOCK)
            verifier_fault(v, user, id, "depends on %s, which is in another block",
                           verifier_name(v, id));
        else
            verifier_fault(v, user, id, "forks the depend chain at %s, and is never rejoined",
                           verifier_name(v, id));
    }
    if (!is_followed)
        verifier_fault(v, id, 0, "is on no depend chain that leads to the end of its block");
}

void verify_chains(struct verifier *v)
{
    const struct graph *g = v->graph;
    gate_id *starts = NEW_ARRAY(v->scratch, gate_id, v->cfg->count);
    for (uint32_t i = 0; i < v->live.gates.count; i++) {
        gate_id id = v->live.gates.items[i];
        block_id block = v->cfg->block_of[id];
        if (block == NO_BLOCK && !opcode_floats(graph_op(g, id))) {
            verifier_fault(v, id, 0, "is used, but lies in a block that cannot be reached");
            continue;
        }
        if (is_on_chain(g, id))
            check_followers(v, id);
        if (graph_shape(g, id) != SHAPE_START)
            continue;
        if (starts[block])
            verifier_fault(v, id, starts[block], "starts a second depend chain beside %s",
                           verifier_name(v, starts[block]));
        starts[block] = id;
    }
}

/* `anchor` is the pinned gate that a value of the user's waits for longest. */
static inline void check_available(struct verifier *v, gate_id user, gate_id anchor, block_id block)
{
    block_id home = v->cfg->block_of[anchor];
    if (home != block && !cfg_dominates(v->cfg, home, block))
        verifier_fault(v, user, anchor, "uses %s, which does not dominate the use",
                       verifier_name(v, anchor));
}

/* Checks the values of any gate but a selector, and returns its anchor. */
static gate_id check_values(struct verifier *v, const gate_id *anchors, gate_id id)
{
    const struct graph *g = v->graph;
    const block_id *block_of = v->cfg->block_of;
    const struct gate *gate = graph_gate(g, id);
    edge_id first = gate->first_input + graph_first_value(g, id);
    edge_id end = gate->first_input + gate->input_count;
    gate_id anchor = id;
    if (opcode_floats(gate->op)) {
        anchor = ENTRY_GATE;
        for (edge_id edge = first; edge < end; edge++)
            if (block_of[anchors[edge_source(g, edge)]] > block_of[anchor])
                anchor = anchors[edge_source(g, edge)];
    }
    for (edge_id edge = first; edge < end; edge++)
        check_available(v, id, anchors[edge_source(g, edge)], block_of[anchor]);
    return anchor;
}

void verify_dominance(struct verifier *v)
{
    const struct cfg *cfg = v->cfg;
    gate_id *anchors = NEW_UNSET(v->scratch, gate_id, graph_bound(v->graph));
    for (uint32_t i = 0; i < v->live.gates.count; i++) {
        gate_id id = v->live.gates.items[i];
        anchors[id] =
            graph_op(v->graph, id) == GATE_OP_SELECTOR ? id : check_values(v, anchors, id);
    }
    for (uint32_t i = 0; i < v->live.selectors.count; i++) {
        gate_id id = v->live.selectors.items[i];
        const struct block *block = &cfg->blocks[cfg->block_of[id]];
        for (uint32_t p = 0; p < block->predecessor_count; p++) {
            block_id from = block->predecessors[p];
            check_available(v, id, anchors[selector_value(cfg, id, from)], from);
        }
    }
}
