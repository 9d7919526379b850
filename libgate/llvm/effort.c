/* Past each of these limits, a square would take LLVM longer than all the rest of a circuit. */
#include "llvm/effort.h"

#include "analysis/cfg.h"
#include "ir/chain.h"

enum {
    MOST_LOOPS_AT_LEVEL_3 = 50,
    MOST_STEPS_IN_A_ROUND = 800,
    COUNTED_EXIT_STEPS = 8,
    COUNTER_DISTANCE = 3 /* from a condition, in gates */
};

/* Level 3 makes several loops of each, and then slows down with their square. */
static bool has_many_loops(const struct graph *g)
{
    uint32_t loops = 0;
    FOR_EACH_GATE(g, id)
        loops += graph_op(g, id) == GATE_OP_LOOP;
    return loops > MOST_LOOPS_AT_LEVEL_3;
}

static bool comes_from_counter(const struct graph *g, gate_id id, uint32_t distance)
{
    if (graph_op(g, id) == GATE_OP_SELECTOR)
        return graph_op(g, graph_input(g, id, 0)) == GATE_OP_LOOP;
    bool is_followed =
        distance && graph_shape(g, id) == SHAPE_PURE && graph_input_count(g, id) <= 2;
    for (uint32_t i = 0; is_followed && i < graph_input_count(g, id); i++)
        if (comes_from_counter(g, graph_input(g, id, i), distance - 1))
            return true;
    return false;
}

/* Scalar evolution tries to prove each such exit from all the others. */
static bool ends_in_counted_exit(const struct cfg *cfg, const struct block *block)
{
    const struct graph *g = cfg->graph;
    return graph_op(g, block->end) == GATE_OP_BRANCH &&
           (cfg->blocks[block->successors[0]].loop_depth < block->loop_depth ||
            cfg->blocks[block->successors[1]].loop_depth < block->loop_depth) &&
           comes_from_counter(g, graph_value(g, block->end, 0), COUNTER_DISTANCE);
}

/* Its effects and its branch. */
static uint32_t count_steps(const struct cfg *cfg, const struct block *block)
{
    const struct graph *g = cfg->graph;
    uint32_t steps =
        ends_in_counted_exit(cfg, block) ? COUNTED_EXIT_STEPS : block->successor_count > 1;
    for (gate_id id = chain_previous(g, block->end); graph_shape(g, id) == SHAPE_EFFECT;
         id = chain_previous(g, id))
        steps++;
    return steps;
}

/* Loop passes compare each access with every other, and give each value that leaves the loop a phi
 * in every exit that it dominates. So what counts is the steps that follow one another, as those of
 * a trace do, and an interpreter's handlers do not. */
static bool has_long_round(struct arena *arena, const struct graph *g)
{
    if (graph_bound(g) < MOST_STEPS_IN_A_ROUND / COUNTED_EXIT_STEPS)
        return false;
    struct arena *scratch = arena_new(arena);
    const struct cfg *cfg = cfg_build(scratch, g);
    uint32_t *steps = NEW_ARRAY(scratch, uint32_t, cfg->count); /* from its loop's header on */
    bool is_long = false;
    for (block_id id = 0; id < cfg->count && !is_long; id++) {
        const struct block *block = &cfg->blocks[id];
        if (block->loop == NO_BLOCK)
            continue;
        steps[id] = (block->loop == id ? 0 : steps[block->dominator]) + count_steps(cfg, block);
        is_long = steps[id] > MOST_STEPS_IN_A_ROUND;
    }
    arena_free(scratch);
    return is_long;
}

enum effort bearable_effort(struct arena *arena, const struct module *m, const struct part *part)
{
    enum effort effort = part->effort;
    for (uint32_t i = 0; i < part->symbols.count && effort != EFFORT_NONE; i++) {
        const struct graph *g = symbol_at(m, part->symbols.items[i])->graph;
        if (!g || g->is_huge)
            continue;
        if (has_long_round(arena, g))
            return EFFORT_WITHOUT_LOOPS;
        if (effort == EFFORT_AGGRESSIVE && has_many_loops(g))
            effort = EFFORT_FULL;
    }
    return effort;
}
