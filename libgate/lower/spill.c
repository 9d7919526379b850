/* Spills and reloads, in one pass over a schedule, much as a register allocator would if every
 * collecting call clobbered every register.
 *
 * A value is in a gate, in the frame, or both. A call stores those that are not in the frame yet,
 * closes the gaps that dead ones have left, and forgets every gate. A use reloads. So a value that
 * sits out a run of calls is stored and loaded once. Arms inherit all this; at a join each value is
 * in a gate, which is a new selector if the ways in disagree.
 *
 * Each use then names the value as it is at that point, so later passes may move gates freely.
 * Renaming never makes two pure gates equal, which keeps the schedule's ids valid. */
#include "lower/spill.h"

#include "analysis/liveness.h"
#include "ir/query.h"
#include "lower/frames.h"
#include "lower/runtime.h"

enum {
    LIVE_OUT = INT32_MAX
};

struct location {
    gate_id gate;  /* that holds the value now, or 0 */
    uint32_t home; /* its word among the spills, counted from 1, or 0 */
};

struct value {
    struct location location;
    uint32_t last_use; /* one more than its position in the schedule, or LIVE_OUT; 0 once dead */
};

/* A selector that this pass made for the value at `index` in its block's live-in list. */
struct new_selector {
    gate_id gate;
    block_id block;
    uint32_t index;
};

struct spiller {
    struct arena *arena;
    struct graph *g;
    const struct spill_area *area;
    const struct schedule *schedule;
    const id_vec *live_in;
    struct value *values;       /* by the gate that first defined each */
    struct location **into_arm; /* by the arm: the locations of its live-in values */
    struct location **to_join;  /* by the block that jumps: the locations of the join's */
    VEC(struct new_selector) selectors;

    /* In the block at hand: */
    id_vec residents; /* the value in each word, or 0 in a gap */
    id_vec gaps;      /* their homes; some may lie past the end by now */
    id_vec in_gates;  /* the values that were put in a gate since the last call, dead or not */
    uint32_t live_count;
};

static bool is_tracked(const struct spiller *s, gate_id id)
{
    return liveness_tracks(s->g, id, TYPE_TAGGED);
}

static gate_id home_address(struct spiller *s, uint32_t home)
{
    return frame_word(s->g, s->area->frame, (uint64_t)s->area->first + home - 1);
}

static void put_in_gate(struct spiller *s, gate_id value, gate_id gate)
{
    s->values[value].location.gate = gate;
    vec_push(s->arena, &s->in_gates, value);
}

/* The gate that holds a value just before an effect or an end. */
static gate_id fetch(struct spiller *s, gate_id value, gate_id before)
{
    struct location *location = &s->values[value].location;
    if (!location->gate) {
        gate_id address = home_address(s, location->home);
        put_in_gate(s, value, runtime_load(s->g, before, TYPE_TAGGED, address, s->area->access));
    }
    return location->gate;
}

static void store_at(struct spiller *s, gate_id value, uint32_t home, gate_id before)
{
    gate_id gate = fetch(s, value, before);
    runtime_store(s->g, before, home_address(s, home), gate, s->area->access);
    s->residents.items[home - 1] = value;
    s->values[value].location.home = home;
}

static void release(struct spiller *s, gate_id value)
{
    uint32_t home = s->values[value].location.home;
    if (home) {
        s->residents.items[home - 1] = 0;
        vec_push(s->arena, &s->gaps, home);
    }
    s->values[value] = (struct value){0};
    s->live_count--;
}

/* A gap that is not at the end of the words in use, or 0. */
static uint32_t take_gap(struct spiller *s)
{
    while (s->residents.count && !vec_last(&s->residents))
        s->residents.count--;
    while (s->gaps.count) {
        uint32_t home = vec_pop(&s->gaps);
        if (home <= s->residents.count)
            return home;
    }
    return 0;
}

static void spill_for_call(struct spiller *s, gate_id call)
{
    for (uint32_t i = 0; i < s->in_gates.count; i++) {
        gate_id value = s->in_gates.items[i];
        if (!s->values[value].last_use || s->values[value].location.home)
            continue;
        uint32_t home = take_gap(s);
        if (!home) {
            vec_push(s->arena, &s->residents, 0);
            home = s->residents.count;
        }
        store_at(s, value, home, call);
    }
    for (uint32_t home; (home = take_gap(s));)
        store_at(s, vec_pop(&s->residents), home, call);
    while (s->in_gates.count)
        s->values[vec_pop(&s->in_gates)].location.gate = 0;
    s->area->root_counts[call] = s->area->first + s->residents.count;
}

static void rename_input(struct spiller *s, gate_id user, uint32_t index, gate_id before)
{
    gate_id value = graph_input(s->g, user, index);
    if (!is_tracked(s, value))
        return;
    gate_id gate = fetch(s, value, before);
    if (gate != value)
        graph_set_input(s->g, user, index, gate);
}

/* Renames the operands of the gate at a position of the schedule, and lets go of those that die. */
static void use_operands(struct spiller *s, uint32_t position, gate_id before, id_vec *operands)
{
    gate_id id = s->schedule->gates[position];
    operands->count = 0;
    for (uint32_t i = graph_first_value(s->g, id); i < graph_input_count(s->g, id); i++) {
        vec_push(s->arena, operands, graph_input(s->g, id, i));
        rename_input(s, id, i, before);
    }
    for (uint32_t i = 0; i < operands->count; i++)
        if (s->values[operands->items[i]].last_use == position + 1)
            release(s, operands->items[i]);
}

static void set_last_use(struct spiller *s, gate_id value, uint32_t last_use)
{
    if (is_tracked(s, value))
        s->values[value].last_use = last_use;
}

static void find_last_uses(struct spiller *s, block_id id)
{
    const struct schedule *schedule = s->schedule;
    const struct block *block = &schedule->cfg->blocks[id];
    uint32_t first = schedule->starts[id] + schedule_selectors(s->schedule, id).count;
    for (uint32_t position = first; position < schedule->starts[id + 1]; position++) {
        gate_id user = schedule->gates[position];
        for (uint32_t i = 0; i < graph_value_count(s->g, user); i++)
            set_last_use(s, graph_value(s->g, user, i), position + 1);
    }
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const id_vec *live = &s->live_in[block->successors[i]];
        for (uint32_t j = 0; j < live->count; j++)
            set_last_use(s, live->items[j], LIVE_OUT);
        struct block_gates selectors = schedule_selectors(s->schedule, block->successors[i]);
        for (uint32_t j = 0; j < selectors.count; j++)
            set_last_use(s, graph_value(s->g, selectors.items[j], block->position), LIVE_OUT);
    }
}

static void define(struct spiller *s, gate_id value, struct location location)
{
    s->values[value].location = location;
    s->live_count++;
    if (location.gate)
        vec_push(s->arena, &s->in_gates, value);
    if (location.home > s->residents.count)
        vec_resize(s->arena, &s->residents, location.home);
    if (location.home)
        s->residents.items[location.home - 1] = value;
}

/* The gate in which every way into a join brings a live-in value, or 0. */
static gate_id agreed_gate(const struct spiller *s, block_id join, uint32_t index)
{
    const struct block *block = &s->schedule->cfg->blocks[join];
    gate_id agreed = 0;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        const struct location *locations = s->to_join[block->predecessors[i]];
        if (!locations || (agreed && locations[index].gate != agreed))
            return 0;
        agreed = locations[index].gate;
    }
    return agreed;
}

static struct location location_at_join(struct spiller *s, block_id join, uint32_t index)
{
    gate_id gate = agreed_gate(s, join, index);
    if (!gate) {
        gate_id head = s->schedule->cfg->blocks[join].head;
        gate = graph_add(s->g,
                         &(struct spec){.op = GATE_OP_SELECTOR, .type = TYPE_TAGGED, INPUTS(head)});
        vec_push(s->arena, &s->selectors, (struct new_selector){gate, join, index});
    }
    return (struct location){.gate = gate};
}

static void enter_block(struct spiller *s, block_id block)
{
    find_last_uses(s, block);
    const struct location *inherited = s->into_arm[block];
    const id_vec *live = &s->live_in[block];
    for (uint32_t i = 0; i < live->count; i++)
        define(s, live->items[i], inherited ? inherited[i] : location_at_join(s, block, i));
    for (uint32_t home = 1; home <= s->residents.count; home++)
        if (!s->residents.items[home - 1])
            vec_push(s->arena, &s->gaps, home);
}

static void hand_over(struct spiller *s, block_id from, block_id to)
{
    const struct block *block = &s->schedule->cfg->blocks[from];
    const id_vec *live = &s->live_in[to];
    struct location *locations = NEW_ARRAY(s->arena, struct location, live->count + 1);
    bool is_jump = opcode_is_jump(graph_op(s->g, block->end));
    for (uint32_t i = 0; i < live->count; i++) {
        if (is_jump)
            fetch(s, live->items[i], block->end);
        locations[i] = s->values[live->items[i]].location;
    }
    *(is_jump ? &s->to_join[from] : &s->into_arm[to]) = locations;
    struct block_gates selectors = schedule_selectors(s->schedule, to);
    for (uint32_t i = 0; i < selectors.count; i++)
        rename_input(s, selectors.items[i], 1 + block->position, block->end);
}

static void leave_block(struct spiller *s, block_id id)
{
    const struct block *block = &s->schedule->cfg->blocks[id];
    for (uint32_t i = 0; i < block->successor_count; i++)
        hand_over(s, id, block->successors[i]);
    while (s->in_gates.count)
        s->values[vec_pop(&s->in_gates)] = (struct value){0};
    while (s->residents.count)
        s->values[vec_pop(&s->residents)] = (struct value){0};
    s->gaps.count = 0;
    s->live_count = 0;
}

static void pass_effect(struct spiller *s, gate_id id)
{
    /* At the second return, neither a gate nor a word of the frame need hold the value still. */
    if (s->live_count && query_call_has(s->g, id, GATE_SIGNATURE_RETURNS_TWICE))
        graph_fail(s->g, GATE_ERROR_UNSUPPORTED,
                   "a tagged value is live across a `returns_twice` call; keep it in a slot");
    if (query_call_has(s->g, id, GATE_SIGNATURE_COLLECTS))
        spill_for_call(s, id);
}

static void spill_block(struct spiller *s, block_id block, id_vec *operands)
{
    const struct schedule *schedule = s->schedule;
    module_poll(s->g->module);
    enter_block(s, block);
    uint32_t first_user = schedule->starts[block] + schedule_selectors(s->schedule, block).count;
    uint32_t next_effect = first_user;
    for (uint32_t at = schedule->starts[block]; at < schedule->starts[block + 1]; at++) {
        gate_id id = schedule->gates[at];
        while (next_effect < at || opcode_floats(graph_op(s->g, schedule->gates[next_effect])))
            next_effect++;
        if (at >= first_user) {
            pass_work_on(s->g, schedule->gates[next_effect]);
            use_operands(s, at, schedule->gates[next_effect], operands);
            pass_effect(s, id);
        }
        if (s->values[id].last_use)
            define(s, id, (struct location){.gate = id});
    }
    leave_block(s, block);
}

static void complete_selector(struct spiller *s, struct new_selector selector)
{
    const struct cfg *cfg = s->schedule->cfg;
    gate_id join = cfg->blocks[selector.block].head;
    for (uint32_t i = 0; i < graph_input_count(s->g, join); i++) {
        const struct location *locations = s->to_join[cfg->block_of[graph_input(s->g, join, i)]];
        graph_append_input(s->g, selector.gate, locations[selector.index].gate);
    }
}

/* A loop got selectors before its body was seen. Going from the last to the first clears a nest
 * without calls from the inside out; one that stays does no harm. */
static void finish_selectors(struct spiller *s)
{
    for (uint32_t i = 0; i < s->selectors.count; i++)
        complete_selector(s, s->selectors.items[i]);
    while (s->selectors.count) {
        gate_id selector = vec_pop(&s->selectors).gate;
        gate_id only = query_only_value(s->g, selector);
        if (only)
            graph_replace(s->g, selector, only);
    }
}

void spill_tagged(struct arena *arena, struct graph *g, const struct spill_area *area)
{
    const struct schedule *schedule = schedule_build(arena, g);
    uint32_t block_count = schedule->cfg->count;
    struct spiller s = {
        .arena = arena,
        .g = g,
        .area = area,
        .schedule = schedule,
        .live_in = liveness_build(arena, schedule, TYPE_TAGGED),
        .values = NEW_ARRAY(arena, struct value, graph_bound(g)),
        .into_arm = NEW_ARRAY(arena, struct location *, block_count),
        .to_join = NEW_ARRAY(arena, struct location *, block_count),
    };
    id_vec operands = {0};
    for (block_id block = 0; block < block_count; block++) {
        spill_block(&s, block, &operands);
        if (module_failed(g->module))
            return;
    }
    finish_selectors(&s);
}
