/* The cache of analyses, and what else several passes use. */
#include "opt/pass.h"

#include "ir/chain.h"
#include "ir/query.h"
#include "opt/cleanup.h"

enum {
    FRONTIER_ALLOWANCE = 1 << 22,
    FRONTIER_PER_BLOCK = 64
};

const struct cfg *pass_cfg(struct pass *pass)
{
    if (!pass->control.cfg)
        pass->control.cfg = cfg_build(pass->arena, pass->graph);
    return pass->control.cfg;
}

const block_id *pass_preorder(struct pass *pass)
{
    if (pass->control.preorder)
        return pass->control.preorder;
    const struct cfg *cfg = pass_cfg(pass);
    block_id *order = NEW_ARRAY(pass->arena, block_id, cfg->count);
    for (block_id b = 0; b < cfg->count; b++)
        order[cfg->blocks[b].first] = b;
    return pass->control.preorder = order;
}

/* After Cooper, Harvey and Kennedy (2001): a join is in the frontier of each block from one of its
 * predecessors up to its dominator. Counts each entry in `ends`, and with `entries` stores it
 * there. False if there are too many. */
static bool walk_frontiers(struct pass *pass, uint32_t *ends, block_id *entries)
{
    const struct cfg *cfg = pass->control.cfg;
    block_id *last_join = NEW_ARRAY(pass->arena, block_id, cfg->count);
    uint64_t room = FRONTIER_ALLOWANCE + (uint64_t)FRONTIER_PER_BLOCK * cfg->count;
    for (block_id join = 1; join < cfg->count; join++) {
        const struct block *block = &cfg->blocks[join];
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            block_id b = block->predecessors[i];
            for (; b != block->dominator && last_join[b] != join; b = cfg->blocks[b].dominator) {
                if (!room--)
                    return false;
                last_join[b] = join;
                if (entries)
                    entries[ends[b]] = join;
                ends[b]++;
            }
        }
    }
    return true;
}

const struct frontiers *pass_frontiers(struct pass *pass)
{
    if (pass->control.frontiers)
        return pass->control.frontiers;
    uint32_t count = pass_cfg(pass)->count;
    /* Counted two places up and filled one place up, the ends become the starts. */
    uint32_t *starts = NEW_ARRAY(pass->arena, uint32_t, count + 2);
    if (!walk_frontiers(pass, starts + 2, NULL))
        return NULL;
    for (uint32_t i = 2; i < count + 2; i++)
        starts[i] += starts[i - 1];
    struct frontiers *frontiers = NEW(pass->arena, struct frontiers);
    *frontiers = (struct frontiers){starts, NEW_ARRAY(pass->arena, block_id, starts[count + 1])};
    walk_frontiers(pass, starts + 1, frontiers->blocks);
    return pass->control.frontiers = frontiers;
}

const id_vec *pass_effects(struct pass *pass, block_id block)
{
    const struct graph *g = pass->graph;
    id_vec *effects = &pass->effects;
    module_poll(pass->module);
    effects->count = 0;
    gate_id id = chain_previous(g, pass->control.cfg->blocks[block].end);
    for (; graph_shape(g, id) == SHAPE_EFFECT; id = graph_input(g, id, 0))
        vec_push(pass->arena, effects, id);
    vec_reverse(effects);
    return effects;
}

bool pass_can_skip(const struct cfg *cfg, block_id id)
{
    const struct block *block = &cfg->blocks[id];
    return block->predecessor_count && block->predecessors[block->predecessor_count - 1] < id &&
           graph_shape(cfg->graph, chain_previous(cfg->graph, block->end)) == SHAPE_START;
}

void pass_list_selectors(const struct graph *g, gate_id join, struct arena *arena, id_vec *found)
{
    found->count = 0;
    FOR_EACH_USE(g, join, use)
        if (graph_op(g, edge_user(g, use)) == GATE_OP_SELECTOR)
            vec_push(arena, found, edge_user(g, use));
}

/* Two copies of a `freeze` or of float arithmetic might differ, if only in a NaN's payload. */
bool pass_can_repeat(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    if (opcode_shape(gate->op) != SHAPE_PURE || (gate->flags & GATE_FLAG_FAST_MATH))
        return false;
    return opcode_table[gate->op].group != GROUP_FLOAT && gate->op != GATE_OP_FREEZE &&
           gate->op != GATE_OP_REDUCE;
}

bool pass_calls_setjmp(struct pass *pass)
{
    if (!pass->knows_setjmp)
        pass->calls_setjmp = query_calls_returns_twice(pass->graph);
    pass->knows_setjmp = true;
    return pass->calls_setjmp;
}

void pass_commit(struct pass *pass, uint32_t keeps)
{
    if (!(keeps & KEEPS_CFG))
        pass->control = (struct control_analyses){0};
    if (!(keeps & (KEEPS_CLEAN | DEFERS_CLEANUP)))
        cleanup_graph(pass->graph);
    else if (keeps & KEEPS_CLEAN)
        pass->graph->clean_revision = pass->graph->revision;
}
