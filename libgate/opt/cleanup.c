/* Clean-up: removes unreachable blocks and unused gates, and straightens forked depend chains.
 *
 *         %unused = mul i32 %x, %x    =>        jump done(%x)
 *         jump done(%x)
 *     nowhere:
 *         jump done(7)
 *
 * It needs no dominators: a walk forwards finds the blocks, and one backwards the live gates.
 * Two more chores stand here: dropping `watch` gates, and renumbering a sparse graph. */
#include "opt/cleanup.h"

#include "analysis/schedule.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "opt/pass.h"

static void mark(struct arena *arena, bool *is_live, id_vec *pending, gate_id id)
{
    if (!is_live[id]) {
        is_live[id] = true;
        vec_push(arena, pending, id);
    }
}

/* Marks the heads and ends that `entry` reaches, and lists them. */
static id_vec mark_control(struct arena *arena, const struct graph *g, bool *is_live)
{
    id_vec reached = {0};
    mark(arena, is_live, &reached, ENTRY_GATE);
    for (uint32_t i = 0; i < reached.count; i++) {
        FOR_EACH_USE(g, reached.items[i], use) {
            enum shape shape = graph_shape(g, edge_user(g, use));
            if (shape <= SHAPE_JOIN || shape == SHAPE_END)
                mark(arena, is_live, &reached, edge_user(g, use));
        }
    }
    return reached;
}

static void cut_unreached_inputs(struct graph *g, gate_id join, const bool *is_live)
{
    for (uint32_t i = graph_input_count(g, join); i--;)
        if (!is_live[graph_input(g, join, i)])
            control_remove_input(g, join, i);
}

/* The schedule has picked an order for the arms of each fork. */
static void straighten_chains(struct arena *arena, struct graph *g)
{
    const struct schedule *schedule = schedule_build(arena, g);
    for (block_id id = 0; id < schedule->cfg->count; id++) {
        const struct block *block = &schedule->cfg->blocks[id];
        gate_id depend = block->end;
        while (graph_shape(g, depend) != SHAPE_START)
            depend = chain_previous(g, depend);
        struct block_gates gates = schedule_block(schedule, id);
        for (uint32_t i = 0; i < gates.count; i++) {
            if (graph_shape(g, gates.items[i]) == SHAPE_EFFECT) {
                graph_set_input(g, gates.items[i], 0, depend);
                depend = gates.items[i];
            }
        }
        graph_set_input(g, block->end, 1, depend);
    }
}

/* False if a live chain is forked. */
static bool sweep(struct arena *arena, struct graph *g)
{
    bool *is_live = NEW_ARRAY(arena, bool, graph_bound(g));
    id_vec pending = mark_control(arena, g, is_live);
    for (uint32_t i = 0; i < pending.count; i++)
        if (graph_shape(g, pending.items[i]) == SHAPE_JOIN)
            cut_unreached_inputs(g, pending.items[i], is_live);
    is_live[ENTRY_START] = true;
    bool is_straight = true;
    while (pending.count) {
        gate_id id = vec_pop(&pending);
        is_straight &= graph_op(g, id) != GATE_OP_DEPEND_AND;
        for (uint32_t i = 0; i < graph_input_count(g, id); i++)
            mark(arena, is_live, &pending, graph_input(g, id, i));
    }
    graph_sweep(g, is_live);
    return is_straight;
}

void cleanup_graph(struct graph *g)
{
    if (g->clean_revision == g->revision)
        return;
    struct arena *arena = arena_new(g->arena);
    if (!sweep(arena, g)) {
        straighten_chains(arena, g);
        sweep(arena, g);
    }
    arena_free(arena);
    g->clean_revision = g->revision;
}

bool cleanup(struct pass *pass)
{
    uint64_t revision = pass->graph->revision;
    cleanup_graph(pass->graph);
    return pass->graph->revision != revision;
}

bool drop_watches(struct pass *pass)
{
    FOR_EACH_GATE(pass->graph, id)
        if (graph_op(pass->graph, id) == GATE_OP_WATCH)
            chain_remove(pass->graph, id, 0);
    return true;
}

/* Every walk and side array covers the gates that are gone as well, and promotion leaves many. */
bool compact_if_sparse(struct pass *pass)
{
    bool is_sparse = graph_count_gates(pass->graph) < graph_bound(pass->graph) / 3 * 2;
    if (is_sparse)
        graph_compact(pass->graph);
    return is_sparse;
}
