/* Places pure gates early, then late, hoists them between the two, and sorts all by block. */
#include "analysis/schedule.h"

#include "analysis/order.h"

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
    block_id *early; /* by gate */
    bool *is_rare;   /* by block: few rounds of its loop pass through it */
};

static void find_rare_blocks(struct scheduler *s)
{
    const struct graph *g = s->graph;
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
            total += graph_gate(g, blocks[block->successors[i]].head)->extra;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            uint64_t weight = graph_gate(g, blocks[block->successors[i]].head)->extra;
            s->is_rare[block->successors[i]] =
                total ? weight * RARE_SHARE < total : block->successor_count > RARE_ARMS;
        }
    }
}

static void place_early(struct scheduler *s)
{
    const struct graph *g = s->graph;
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

static void note_use(struct scheduler *s, gate_id id, block_id user)
{
    if (!opcode_floats(graph_op(s->graph, id)))
        return;
    block_id *late = &s->cfg->block_of[id];
    if (!graph_input_count(s->graph, id))
        *late = 0;
    else
        *late = *late == NO_BLOCK ? user : cfg_common_dominator(s->cfg, *late, user);
}

static block_id hoist(const struct scheduler *s, block_id late, block_id early)
{
    const struct block *blocks = s->cfg->blocks;
    while (blocks[late].loop != NO_BLOCK && !s->is_rare[late]) {
        block_id outside = blocks[blocks[late].loop].dominator;
        if (outside < early || blocks[outside].loop_depth >= blocks[late].loop_depth)
            break;
        late = outside;
    }
    return late;
}

static void place_late(struct scheduler *s)
{
    const struct graph *g = s->graph;
    struct cfg *cfg = s->cfg;
    for (uint32_t i = 0; i < s->order.count; i++) {
        gate_id id = s->order.items[i];
        if (graph_op(g, id) != GATE_OP_SELECTOR)
            continue;
        const struct block *block = &cfg->blocks[cfg->block_of[id]];
        for (uint32_t p = 0; p < block->predecessor_count; p++)
            note_use(s, selector_value(cfg, id, block->predecessors[p]), block->predecessors[p]);
    }
    for (uint32_t i = s->order.count; i--;) {
        gate_id id = s->order.items[i];
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_SELECTOR)
            continue;
        if (opcode_floats(gate->op) && !gate->stays_late)
            cfg->block_of[id] = hoist(s, cfg->block_of[id], s->early[id]);
        for (uint32_t input = graph_first_value(g, id); input < gate->input_count; input++)
            note_use(s, graph_input(g, id, input), cfg->block_of[id]);
    }
}

enum tier {
    TIER_FIRST,
    TIER_MIDDLE,
    TIER_NONE
};

static enum tier tier_of(const struct graph *g, gate_id id)
{
    enum shape shape = graph_shape(g, id);
    if (shape == SHAPE_START || shape == SHAPE_REJOIN || shape == SHAPE_END)
        return TIER_NONE;
    return shape == SHAPE_SELECTOR || !graph_input_count(g, id) ? TIER_FIRST : TIER_MIDDLE;
}

/* Sorts by block, keeping the order of the walk within each tier, and with the ends last. */
static void sort_gates(struct arena *arena, const struct scheduler *s, struct schedule *schedule)
{
    const struct cfg *cfg = s->cfg;
    uint32_t *starts = NEW_ARRAY(arena, uint32_t, cfg->count + 1);
    for (uint32_t i = 0; i < s->order.count; i++)
        starts[cfg->block_of[s->order.items[i]]] +=
            tier_of(s->graph, s->order.items[i]) != TIER_NONE;
    uint32_t total = 0;
    for (block_id id = 0; id < cfg->count; id++)
        starts[id] = total += starts[id] + 1;
    starts[cfg->count] = total;

    gate_id *gates = NEW_ARRAY(arena, gate_id, total);
    for (block_id id = 0; id < cfg->count; id++)
        gates[--starts[id]] = cfg->blocks[id].end;
    for (enum tier tier = TIER_NONE; tier--;)
        for (uint32_t i = s->order.count; i--;)
            if (tier_of(s->graph, s->order.items[i]) == tier)
                gates[--starts[cfg->block_of[s->order.items[i]]]] = s->order.items[i];
    schedule->starts = starts;
    schedule->gates = gates;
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
    gate_id *place = last;
    while (*place != condition)
        place--;
    memmove(place, place + 1, (size_t)(last - place) * sizeof *place);
    *last = condition;
}

struct schedule *schedule_build(struct arena *arena, const struct graph *g)
{
    struct schedule *schedule = NEW(arena, struct schedule);
    schedule->cfg = cfg_build(arena, g);
    struct scheduler s = {.arena = arena_new(arena), .graph = g, .cfg = schedule->cfg};
    s.order = order_gates(s.arena, s.cfg).gates;
    s.early = NEW_ARRAY(s.arena, block_id, graph_bound(g));
    find_rare_blocks(&s);
    place_early(&s);
    place_late(&s);
    sort_gates(arena, &s, schedule);
    for (block_id id = 0; id < s.cfg->count; id++)
        move_condition_last(schedule, id);
    arena_free(s.arena);
    return schedule;
}
