/* Liveness in SSA form needs no fixed point: each value is followed back from its uses to its
 * definition, which dominates them. */
#include "analysis/liveness.h"

#include "ir/query.h"

struct search {
    struct arena *arena;
    const struct schedule *schedule;
    id_vec *live_in;
    id_vec pending;
};

/* Values are followed one at a time, so a block that has this one has it last. */
static void mark_live_in(struct search *search, gate_id value, block_id block)
{
    id_vec *live = &search->live_in[block];
    if (block == search->schedule->cfg->block_of[value] || (live->count && vec_last(live) == value))
        return;
    vec_push(search->arena, live, value);
    vec_push(search->arena, &search->pending, block);
}

static void follow_value(struct search *search, gate_id value)
{
    const struct cfg *cfg = search->schedule->cfg;
    module_poll(cfg->graph->module);
    FOR_EACH_USE(cfg->graph, value, use) {
        if (!schedule_is_live(search->schedule, edge_user(cfg->graph, use)) ||
            !edge_is_value(cfg->graph, use))
            continue;
        block_id block = cfg->block_of[query_use_position(cfg->graph, use)];
        if (block != NO_BLOCK)
            mark_live_in(search, value, block);
    }
    while (search->pending.count) {
        const struct block *block = &cfg->blocks[vec_pop(&search->pending)];
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            mark_live_in(search, value, block->predecessors[i]);
    }
}

id_vec *liveness_build(struct arena *arena, const struct schedule *schedule, type_id type)
{
    const struct cfg *cfg = schedule->cfg;
    struct search search = {arena, schedule, NEW_ARRAY(arena, id_vec, cfg->count), {0}};
    for (uint32_t i = 0; i < schedule->starts[cfg->count]; i++)
        if (liveness_tracks(cfg->graph, schedule->gates[i], type))
            follow_value(&search, schedule->gates[i]);
    return search.live_in;
}
