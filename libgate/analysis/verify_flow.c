/* The layers about order: sound depend chains, and definitions that dominate their uses.
 *
 * The graph is known to have no cycle but through selectors. That settles the order within a block,
 * so only blocks are compared here. */
#include "analysis/order.h"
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
    for (uint32_t i = 0; i < v->live.count; i++) {
        gate_id id = v->live.items[i];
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

/* `anchors` gives for each value the pinned gate that it waits for longest. */
static void check_available(struct verifier *v, const gate_id *anchors, gate_id user, gate_id value,
                            block_id block)
{
    gate_id anchor = anchors[value];
    if (!cfg_dominates(v->cfg, v->cfg->block_of[anchor], block))
        verifier_fault(v, user, anchor, "uses %s, which does not dominate the use",
                       verifier_name(v, anchor));
}

static gate_id last_anchor(const struct verifier *v, const gate_id *anchors, gate_id id)
{
    const block_id *block_of = v->cfg->block_of;
    gate_id last = ENTRY_GATE;
    for (uint32_t i = 0; i < graph_input_count(v->graph, id); i++) {
        gate_id anchor = anchors[graph_input(v->graph, id, i)];
        if (block_of[anchor] > block_of[last])
            last = anchor;
    }
    return last;
}

void verify_dominance(struct verifier *v)
{
    const struct graph *g = v->graph;
    const struct cfg *cfg = v->cfg;
    gate_id *anchors = NEW_ARRAY(v->scratch, gate_id, graph_bound(g));
    for (uint32_t i = 0; i < v->live.count; i++) {
        gate_id id = v->live.items[i];
        anchors[id] = opcode_floats(graph_op(g, id)) ? last_anchor(v, anchors, id) : id;
    }
    for (uint32_t i = 0; i < v->live.count; i++) {
        gate_id id = v->live.items[i];
        block_id block = cfg->block_of[anchors[id]];
        if (graph_op(g, id) != GATE_OP_SELECTOR) {
            for (uint32_t input = graph_first_value(g, id); input < graph_input_count(g, id);
                 input++)
                check_available(v, anchors, id, graph_input(g, id, input), block);
            continue;
        }
        for (uint32_t p = 0; p < cfg->blocks[block].predecessor_count; p++) {
            block_id from = cfg->blocks[block].predecessors[p];
            check_available(v, anchors, id, selector_value(cfg, id, from), from);
        }
    }
}
