/* Past each of these limits, a square would take LLVM longer than all the rest of a circuit. */
#include "llvm/effort.h"

#include "analysis/cfg.h"
#include "ir/chain.h"

enum {
    MOST_LOOPS_AT_LEVEL_3 = 50,
    MOST_SELECTS = 1200,
    MOST_DOMINATORS = 1200,
    MOST_STEPS_IN_A_ROUND = 800,
    COUNTED_EXIT_STEPS = 8,
    COUNTER_DISTANCE = 3 /* from a condition, in gates */
};

static uint32_t count_gates(const struct graph *g, gate_opcode op)
{
    uint32_t count = 0;
    FOR_EACH_GATE(g, id)
        count += graph_op(g, id) == op;
    return count;
}

static bool is_deep(const struct cfg *cfg)
{
    for (block_id id = 0; id < cfg->count; id++)
        if (cfg->blocks[id].depth > MOST_DOMINATORS)
            return true;
    return false;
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
static bool has_long_round(struct arena *arena, const struct cfg *cfg)
{
    uint32_t *steps = NEW_ARRAY(arena, uint32_t, cfg->count); /* from its loop's header on */
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *block = &cfg->blocks[id];
        if (block->loop == NO_BLOCK)
            continue;
        steps[id] = (block->loop == id ? 0 : steps[block->dominator]) + count_steps(cfg, block);
        if (steps[id] > MOST_STEPS_IN_A_ROUND)
            return true;
    }
    return false;
}

static enum effort lower_for(struct arena *arena, const struct graph *g, enum effort effort)
{
    const struct cfg *cfg = cfg_build(arena, g);
    if (has_long_round(arena, cfg))
        return EFFORT_WITHOUT_LOOPS;
    /* Level 2 tries to pair each comparison with the others, and to decide it by those above. */
    if (is_deep(cfg) || count_gates(g, GATE_OP_SELECT) > MOST_SELECTS)
        return EFFORT_QUICK;
    /* Level 3 makes several loops of each, and then slows down with their square. */
    if (effort == EFFORT_AGGRESSIVE && count_gates(g, GATE_OP_LOOP) > MOST_LOOPS_AT_LEVEL_3)
        return EFFORT_FULL;
    return effort;
}

enum effort bearable_effort(struct arena *arena, const struct module *m, const struct part *part)
{
    enum effort effort = part->effort;
    for (uint32_t i = 0; i < part->symbols.count; i++) {
        const struct graph *g = symbol_at(m, part->symbols.items[i])->graph;
        if (!g || g->is_huge || effort == EFFORT_NONE || effort == EFFORT_WITHOUT_LOOPS)
            continue;
        struct arena *scratch = arena_new(arena);
        effort = lower_for(scratch, g, effort);
        arena_free(scratch);
    }
    return effort;
}
