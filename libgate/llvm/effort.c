/* At each of these limits, a square takes LLVM about as long as all the rest of a circuit. */
#include "llvm/effort.h"

#include "analysis/cfg.h"
#include "opt/pass.h"

enum {
    MOST_LOOPS_AT_LEVEL_3 = 50,
    MOST_EXITS_IN_A_ROW = 500
};

/* Level 3 makes several loops of each, and then slows down with their square. */
static bool has_many_loops(const struct graph *g)
{
    uint32_t loops = 0;
    FOR_EACH_GATE(g, id)
        loops += graph_op(g, id) == GATE_OP_LOOP;
    return loops > MOST_LOOPS_AT_LEVEL_3;
}

/* Edges that go straight to a join are left out, since its selectors serve them all. */
static uint32_t count_exits(const struct cfg *cfg, block_id id)
{
    const struct block *block = &cfg->blocks[id];
    uint32_t count = 0;
    for (uint32_t i = 0; i < block->successor_count; i++)
        count += cfg->blocks[block->successors[i]].loop_depth < block->loop_depth &&
                 !pass_can_skip(cfg, block->successors[i]);
    return count;
}

/* Loop passes want loop-closed SSA. To get it, LLVM gives each value that leaves a loop a phi in
 * every exit that it dominates. So the work goes by the pairs of exits of which one follows the
 * other, as a trace's guards do, and an interpreter's handlers do not. */
static bool has_row_of_exits(struct arena *arena, const struct graph *g)
{
    if (graph_bound(g) < MOST_EXITS_IN_A_ROW)
        return false;
    struct arena *scratch = arena_new(arena);
    const struct cfg *cfg = cfg_build(scratch, g);
    uint64_t *passed = NEW_ARRAY(scratch, uint64_t, cfg->count); /* exits on the way to its end */
    uint64_t pairs = 0;
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *block = &cfg->blocks[id];
        if (block->loop == NO_BLOCK)
            continue;
        bool is_first = block->loop == id && block->outer_loop == NO_BLOCK;
        uint64_t earlier = is_first ? 0 : passed[block->dominator];
        uint32_t exits = count_exits(cfg, id);
        pairs += earlier * exits;
        passed[id] = earlier + (exits > 0);
    }
    arena_free(scratch);
    return pairs > MOST_EXITS_IN_A_ROW * (MOST_EXITS_IN_A_ROW - 1) / 2;
}

enum effort bearable_effort(struct arena *arena, const struct module *m, const struct part *part)
{
    enum effort effort = part->effort;
    for (uint32_t i = 0; i < part->symbols.count && effort != EFFORT_NONE; i++) {
        const struct graph *g = symbol_at(m, part->symbols.items[i])->graph;
        if (!g || g->is_huge)
            continue;
        if (has_row_of_exits(arena, g))
            return EFFORT_WITHOUT_LOOPS;
        if (effort == EFFORT_AGGRESSIVE && has_many_loops(g))
            effort = EFFORT_FULL;
    }
    return effort;
}
