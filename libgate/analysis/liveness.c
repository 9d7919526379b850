/* Liveness in SSA form needs no fixed point. A live value is defined in a dominator of the block,
 * and has a use that the block reaches without passing through that one. Going up the dominator
 * tree, what can be reached only grows, so one search serves every value. */
#include "analysis/liveness.h"

#include "ir/query.h"

struct search {
    struct arena *arena;
    const struct cfg *cfg;
    bool *is_reached;
    id_vec pending;
};

static void reach(struct search *search, block_id block)
{
    if (!search->is_reached[block])
        vec_push(search->arena, &search->pending, block);
    search->is_reached[block] = true;
}

/* Goes on as far as the blocks that `dominator` strictly dominates, and keeps the rest pending. */
static void explore_below(struct search *search, block_id dominator)
{
    id_vec beyond = {0};
    while (search->pending.count) {
        block_id id = vec_pop(&search->pending);
        const struct block *block = &search->cfg->blocks[id];
        if (id == dominator || !cfg_dominates(search->cfg, dominator, id)) {
            vec_push(search->arena, &beyond, id);
            continue;
        }
        for (uint32_t i = 0; i < block->successor_count; i++)
            reach(search, block->successors[i]);
    }
    search->pending = beyond;
}

static bool has_reached_use(const struct search *search, const struct schedule *schedule,
                            gate_id value)
{
    const struct graph *g = search->cfg->graph;
    if (graph_op(g, value) == GATE_OP_CONST || graph_op(g, value) == GATE_OP_ADDRESS)
        return false;
    FOR_EACH_USE(g, value, use) {
        if (!edge_is_value(g, use) || !schedule_is_live(schedule, edge_user(g, use)))
            continue;
        block_id block = search->cfg->block_of[query_use_position(g, use)];
        if (block != search->cfg->block_of[value] && search->is_reached[block])
            return true;
    }
    return false;
}

id_vec liveness_at(struct arena *arena, const struct schedule *schedule, block_id block)
{
    const struct cfg *cfg = schedule->cfg;
    struct search search = {arena, cfg, .is_reached = NEW_ARRAY(arena, bool, cfg->count)};
    id_vec live = {0};
    reach(&search, block);
    while (block) {
        block = cfg->blocks[block].dominator;
        explore_below(&search, block);
        struct block_gates gates = schedule_block(schedule, block);
        for (uint32_t i = gates.count; i--;)
            if (has_reached_use(&search, schedule, gates.items[i]))
                vec_push(arena, &live, gates.items[i]);
    }
    vec_reverse(&live);
    return live;
}
