/* Clean-up: removes unreachable blocks and unused gates, and straightens forked depend chains.
 *
 *         %unused = mul i32 %x, %x    =>        jump done(%x)
 *         jump done(%x)
 *     nowhere:
 *         jump done(7)
 *
 * It needs no dominators: a walk forwards finds the blocks, and one backwards the live gates. Where
 * the blocks are known to be as they were, it is mostly enough to drop the gates without uses.
 * Two more chores stand here: dropping `watch` gates, and renumbering a sparse graph. */
#include "opt/cleanup.h"

#include "analysis/schedule.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "opt/pass.h"

struct marker {
    bool *is_live;
    gate_id *listed; /* the live gates, in the order that they were found */
    uint32_t count;
};

static inline void mark(struct marker *marker, gate_id id)
{
    marker->listed[marker->count] = id;
    marker->count += !marker->is_live[id];
    marker->is_live[id] = true;
}

/* Marks the heads and ends that `entry` reaches. */
static void mark_control(struct marker *marker, const struct graph *g)
{
    mark(marker, ENTRY_GATE);
    for (uint32_t i = 0; i < marker->count; i++) {
        FOR_EACH_USE(g, marker->listed[i], use) {
            enum shape shape = graph_shape(g, edge_user(g, use));
            if (shape <= SHAPE_JOIN || shape == SHAPE_END)
                mark(marker, edge_user(g, use));
        }
    }
}

/* The same where the blocks are known. */
static void mark_blocks(struct marker *marker, const struct cfg *cfg)
{
    for (block_id id = 0; id < cfg->count; id++) {
        mark(marker, cfg->blocks[id].head);
        mark(marker, cfg->blocks[id].end);
    }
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
    struct marker marker = {NEW_ARRAY(arena, bool, graph_bound(g)),
                            NEW_UNSET(arena, gate_id, graph_bound(g) + 1), 0};
    const struct cfg *cfg = cfg_kept(g);
    if (cfg)
        mark_blocks(&marker, cfg);
    else
        mark_control(&marker, g);
    uint64_t revision = g->revision;
    for (uint32_t i = 0; i < marker.count; i++)
        if (graph_shape(g, marker.listed[i]) == SHAPE_JOIN)
            cut_unreached_inputs(g, marker.listed[i], marker.is_live);
    if (cfg && g->revision != revision)
        cfg_find_positions(cfg);
    bool is_straight = true;
    const struct gate *gates = g->gates.items;
    const struct edge *edges = g->edges.items;
    struct marker own = marker; /* which the compiler can keep in registers */
    for (uint32_t i = 0; i < own.count; i++) {
        const struct gate *gate = &gates[own.listed[i]];
        is_straight &= gate->op != GATE_OP_DEPEND_AND;
        const struct edge *edge = &edges[gate->first_input];
        for (const struct edge *end = edge + gate->input_count; edge < end; edge++)
            mark(&own, edge->source);
    }
    marker.is_live[ENTRY_START] = true;
    graph_sweep(g, marker.is_live);
    if (cfg)
        cfg_confirm(g, cfg);
    return is_straight;
}

static bool is_pinned_use(const struct graph *g, edge_id use)
{
    return graph_shape(g, edge_user(g, use)) < SHAPE_SELECTOR;
}

/* Whether each of the selectors is used, in the end, by an effect or the end of a block. Gives up
 * when that takes as long as a sweep would. */
static bool are_anchored(struct arena *arena, const struct graph *g, const id_vec *selectors)
{
    enum {
        ANCHORED = 1
    };
    uint32_t *seen_from = NEW_ARRAY(arena, uint32_t, graph_bound(g));
    gate_id *waiting = NEW_UNSET(arena, gate_id, graph_bound(g));
    int64_t patience = graph_bound(g);
    for (uint32_t i = 0; i < selectors->count; i++) {
        gate_id selector = selectors->items[i];
        uint32_t count = 0;
        bool is_anchored = graph_op(g, selector) == GATE_OP_INVALID;
        waiting[count++] = selector;
        seen_from[selector] = selector;
        for (uint32_t at = 0; !is_anchored; at++) {
            if (at == count || patience < 0)
                return false;
            FOR_EACH_USE(g, waiting[at], use) {
                gate_id user = edge_user(g, use);
                if ((is_anchored = is_pinned_use(g, use) || seen_from[user] == ANCHORED))
                    break;
                if (seen_from[user] != selector)
                    waiting[count++] = user;
                seen_from[user] = selector;
                patience--;
            }
        }
        seen_from[selector] = ANCHORED;
    }
    return true;
}

static void erase_with_inputs(struct arena *arena, struct graph *g, gate_id first, id_vec *pending)
{
    vec_push(arena, pending, first);
    while (pending->count) {
        gate_id id = vec_pop(pending);
        if (graph_op(g, id) == GATE_OP_INVALID || graph_gate(g, id)->first_use ||
            graph_shape(g, id) < SHAPE_SELECTOR)
            continue;
        for (uint32_t i = 0; i < graph_input_count(g, id); i++)
            vec_push(arena, pending, graph_input(g, id, i));
        graph_erase(g, id);
    }
}

/* Erases the values that have no use. False if more may be dead: a block, an effect or a cycle. */
static bool erase_unused(struct arena *arena, struct graph *g, const struct cfg *cfg)
{
    id_vec selectors = {0};
    id_vec pending = {0};
    uint32_t heads = 0;
    for (gate_id id = graph_bound(g); --id;) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_INVALID)
            continue;
        enum shape shape = opcode_shape(gate->op);
        heads += shape <= SHAPE_JOIN;
        if (gate->first_use) {
            if (shape == SHAPE_SELECTOR && cfg->has_cycles)
                vec_push(arena, &selectors, id);
        } else if (shape >= SHAPE_SELECTOR) {
            erase_with_inputs(arena, g, id, &pending);
        } else if (shape != SHAPE_END) {
            return false;
        }
    }
    return heads == cfg->count && (!selectors.count || are_anchored(arena, g, &selectors));
}

static void clean(struct graph *g, bool may_have_any_cycle)
{
    if (g->clean_revision == g->revision)
        return;
    struct arena *arena = arena_new_scratch(g->arena);
    const struct cfg *cfg = cfg_kept(g);
    bool is_clean = cfg && !may_have_any_cycle && !graph_may_have(g, GATE_OP_DEPEND_AND) &&
                    erase_unused(arena, g, cfg);
    if (cfg)
        cfg_confirm(g, cfg);
    if (!is_clean && !sweep(arena, g)) {
        straighten_chains(arena, g);
        sweep(arena, g);
    }
    arena_free(arena);
    g->clean_revision = g->revision;
}

void cleanup_graph(struct graph *g)
{
    clean(g, false);
}

/* A pass leaves no cycle but through a loop's selector. Among a user's dead gates, which the
 * verifier does not look at, there may be any. */
bool cleanup(struct pass *pass)
{
    uint64_t revision = pass->graph->revision;
    pass_prepare_cleanup(pass);
    clean(pass->graph, true);
    if (!cfg_kept(pass->graph))
        pass_commit(pass, KEEPS_CLEAN);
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
    bool is_sparse = graph_count_gates(pass->graph) < graph_bound(pass->graph) / 2;
    if (is_sparse)
        graph_compact(pass->graph);
    return is_sparse;
}
