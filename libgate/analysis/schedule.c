/* Places pure gates early, then late, hoists them between the two, and sorts all by block. */
#include "analysis/schedule.h"

#include "analysis/rarity.h"

#include <string.h>

/* An arm is rare if it is one of more than this many, or has less than this share of the weight. */
enum {
    RARE_ARMS = 4,
    RARE_SHARE = 16
};

struct scheduler {
    struct arena *arena;
    const struct graph *graph;
    struct cfg *cfg;
    id_vec order;
    id_vec selectors;
    /* These two serve hoisting, and so only a graph with cycles has them. */
    block_id *early; /* by gate */
    bool *is_rare;   /* by block: few rounds of its loop pass through it */
};

static void find_rare_blocks(struct scheduler *s)
{
    const struct block *blocks = s->cfg->blocks;
    s->is_rare = NEW_ARRAY(s->arena, bool, s->cfg->count);
    for (block_id id = 0; id < s->cfg->count; id++) {
        const struct block *block = &blocks[id];
        if (block->loop == NO_BLOCK)
            continue;
        s->is_rare[id] = block->loop != id && (s->is_rare[id] || s->is_rare[block->dominator]);
        if (block->successor_count < 2)
            continue;
        uint64_t total = 0;
        for (uint32_t i = 0; i < block->successor_count; i++)
            total += rarity_weight(s->cfg, block->successors[i]);
        for (uint32_t i = 0; i < block->successor_count; i++) {
            uint64_t weight = rarity_weight(s->cfg, block->successors[i]);
            s->is_rare[block->successors[i]] =
                total ? weight * RARE_SHARE < total : block->successor_count > RARE_ARMS;
        }
    }
}

static void place_early(struct scheduler *s)
{
    const struct graph *g = s->graph;
    s->early = NEW_ARRAY(s->arena, block_id, graph_bound(g));
    for (uint32_t i = 0; i < s->order.count; i++) {
        gate_id id = s->order.items[i];
        if (!opcode_floats(graph_op(g, id))) {
            s->early[id] = s->cfg->block_of[id];
            continue;
        }
        /* The inputs' blocks dominate one another, so the last is the deepest. */
        for (uint32_t input = 0; input < graph_input_count(g, id); input++)
            if (s->early[graph_input(g, id, input)] > s->early[id])
                s->early[id] = s->early[graph_input(g, id, input)];
    }
}

static inline void note_use(const struct scheduler *s, gate_id id, block_id user)
{
    const struct gate *gate = graph_gate(s->graph, id);
    block_id *late = &s->cfg->block_of[id];
    if (*late == user || !opcode_floats(gate->op))
        return;
    if (!gate->input_count)
        *late = 0;
    else
        *late = *late == NO_BLOCK ? user : cfg_common_dominator(s->cfg, *late, user);
}

static block_id hoist(const struct scheduler *s, gate_id id)
{
    const struct block *blocks = s->cfg->blocks;
    block_id late = s->cfg->block_of[id];
    while (blocks[late].loop != NO_BLOCK && !s->is_rare[late]) {
        block_id outside = blocks[blocks[late].loop].dominator;
        if (outside < s->early[id] || blocks[outside].loop_depth >= blocks[late].loop_depth)
            break;
        late = outside;
    }
    return late;
}

static void place_late(const struct scheduler *s)
{
    const struct graph *g = s->graph;
    struct cfg *cfg = s->cfg;
    for (uint32_t i = 0; i < s->selectors.count; i++) {
        gate_id id = s->selectors.items[i];
        const struct block *block = &cfg->blocks[cfg->block_of[id]];
        for (uint32_t p = 0; p < block->predecessor_count; p++)
            note_use(s, selector_value(cfg, id, block->predecessors[p]), block->predecessors[p]);
    }
    for (uint32_t i = s->order.count; i--;) {
        gate_id id = s->order.items[i];
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_SELECTOR)
            continue;
        module_poll(g->module);
        if (cfg->has_cycles && opcode_floats(gate->op) && !gate->stays_late)
            cfg->block_of[id] = hoist(s, id);
        block_id block = cfg->block_of[id];
        edge_id end = gate->first_input + gate->input_count;
        for (edge_id edge = gate->first_input + graph_first_value(g, id); edge < end; edge++)
            note_use(s, edge_source(g, edge), block);
    }
}

/* The parts of a block, in order. Starts and `depend_and` are in none. */
enum tier {
    TIER_FIRST,
    TIER_MIDDLE,
    TIER_END,
    TIER_COUNT
};

static enum tier tier_of(const struct gate *gate)
{
    static const uint8_t tiers[] = {
        [SHAPE_START] = TIER_COUNT, [SHAPE_REJOIN] = TIER_COUNT,   [SHAPE_EFFECT] = TIER_MIDDLE,
        [SHAPE_PURE] = TIER_MIDDLE, [SHAPE_SELECTOR] = TIER_FIRST, [SHAPE_END] = TIER_END};
    return gate->input_count ? (enum tier)tiers[opcode_shape(gate->op)] : TIER_FIRST;
}

/* A counting sort by block and tier, which keeps the order of the walk within each. */
static void sort_gates(struct arena *arena, struct arena *scratch, id_vec order,
                       struct schedule *schedule)
{
    const struct cfg *cfg = schedule->cfg;
    uint32_t unlisted = cfg->count * TIER_COUNT; /* the last key */
    uint32_t *keys = NEW_UNSET(scratch, uint32_t, order.count);
    uint32_t *ends = NEW_ARRAY(scratch, uint32_t, unlisted + 1);
    for (uint32_t i = 0; i < order.count; i++) {
        gate_id id = order.items[i];
        enum tier tier = tier_of(graph_gate(cfg->graph, id));
        keys[i] = tier == TIER_COUNT ? unlisted : cfg->block_of[id] * TIER_COUNT + tier;
        ends[keys[i]]++;
    }
    for (uint32_t key = 1; key <= unlisted; key++)
        ends[key] += ends[key - 1];

    schedule->gates = NEW_UNSET(arena, gate_id, ends[unlisted - 1]);
    schedule->starts = NEW_UNSET(arena, uint32_t, cfg->count + 1);
    schedule->starts[cfg->count] = ends[unlisted - 1];
    for (uint32_t i = order.count; i--;)
        if (keys[i] != unlisted)
            schedule->gates[--ends[keys[i]]] = order.items[i];
    for (block_id id = 0; id < cfg->count; id++)
        schedule->starts[id] = ends[(size_t)id * TIER_COUNT];
}

static void move_condition_last(struct schedule *schedule, block_id id)
{
    const struct cfg *cfg = schedule->cfg;
    const struct graph *g = cfg->graph;
    gate_id end = cfg->blocks[id].end;
    if (graph_op(g, end) != GATE_OP_BRANCH)
        return;
    gate_id condition = graph_value(g, end, 0);
    if (cfg->block_of[condition] != id || graph_shape(g, condition) != SHAPE_PURE ||
        !graph_input_count(g, condition))
        return;
    FOR_EACH_USE(g, condition, use) {
        gate_id user = edge_user(g, use);
        if (user != end && cfg->block_of[user] == id && graph_op(g, user) != GATE_OP_SELECTOR)
            return;
    }
    gate_id *last = &schedule->gates[schedule->starts[id + 1] - 2];
    gate_id *position = last;
    while (*position != condition)
        position--;
    memmove(position, position + 1, (size_t)(last - position) * sizeof *position);
    *last = condition;
}

void schedule_place(struct arena *scratch, struct cfg *cfg, const struct order *order)
{
    struct scheduler s = {scratch, cfg->graph, cfg, order->gates, .selectors = order->selectors};
    if (cfg->has_cycles) {
        find_rare_blocks(&s);
        place_early(&s);
    }
    place_late(&s);
}

struct schedule *schedule_from_order(struct arena *arena, struct arena *scratch, struct cfg *cfg,
                                     const struct order *order)
{
    schedule_place(scratch, cfg, order);
    struct schedule *schedule = NEW(arena, struct schedule);
    schedule->cfg = cfg;
    sort_gates(arena, scratch, order->gates, schedule);
    for (block_id id = 0; id < cfg->count; id++)
        move_condition_last(schedule, id);
    return schedule;
}

struct schedule *schedule_build(struct arena *arena, const struct graph *g)
{
    struct cfg *cfg = cfg_build(arena, g);
    struct arena *scratch = arena_new_scratch(arena);
    struct order order = order_gates(scratch, cfg);
    struct schedule *schedule = schedule_from_order(arena, scratch, cfg, &order);
    arena_free(scratch);
    return schedule;
}
