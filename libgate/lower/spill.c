/* Spills and reloads, in one pass over a schedule, much as a register allocator would if every
 * collecting call clobbered every register.
 *
 * A live value is held in a gate, saved in its home, or both. A call saves those that are not saved
 * yet, and forgets every gate. A use reloads. So a value that sits out a run of calls is stored and
 * loaded once. A join holds what its hottest ways in all hold, and the other ways make up for it:
 *
 *     loop:                                      loop(tagged %a):
 *         load i64 %array, 0                         load i64 %a, 0
 *         branch %rare, poll, loop       =>          branch %rare, poll, loop(%a)
 *     poll:                                      poll:
 *         call_stub poll(%glue)                      call_stub poll(%glue)
 *         jump loop                                  jump loop(load tagged %home)
 *
 * Only so many values are held from one block to the next, which keeps the pass linear.
 *
 * Each use then names the value as it is at that point, so later passes may move gates freely.
 * Renaming never makes two pure gates equal, which keeps the schedule's ids valid. */
#include "lower/spill.h"

#include "analysis/rarity.h"
#include "ir/query.h"
#include "lower/runtime.h"

enum {
    MOST_HELD = 32
};

struct held {
    gate_id value; /* the gate that first defined it */
    gate_id gate;
    bool is_saved;
};

typedef VEC(struct held) held_vec;

struct block_state {
    held_vec at_start; /* of a join; a gate there that is one of its selectors is of this pass */
    held_vec at_end;
    id_vec read; /* by the hot part of the loop that it heads, and defined before that */
};

struct spiller {
    const struct framing *f;
    struct arena *arena;
    struct graph *g;
    const struct schedule *schedule;
    const struct homes *homes;
    uint32_t first_home;
    const uint32_t *rarities;
    uint32_t *call_rarities; /* of the hottest call in a block, or in the loop that it heads */
    struct block_state *blocks;
    id_vec selectors; /* the new ones */

    held_vec held;    /* now; some may be dead */
    uint32_t *places; /* by home: an index among those, which may be out of date */
};

static bool has_home(const struct spiller *s, gate_id id)
{
    return id < s->schedule->cfg->gate_bound && s->homes->of[id];
}

static uint32_t home_of(const struct spiller *s, gate_id value)
{
    return s->homes->of[value] - 1;
}

static gate_id home_address(const struct spiller *s, gate_id value)
{
    return frame_at(s->f, s->first_home + home_of(s, value) * FRAME_WORD);
}

/* What is held for a value's home: itself if it is live, or NULL. */
static struct held *find_held(const struct spiller *s, gate_id value)
{
    uint32_t place = s->places[home_of(s, value)];
    bool is_held =
        place < s->held.count && home_of(s, s->held.items[place].value) == home_of(s, value);
    return is_held ? &s->held.items[place] : NULL;
}

static void hold(struct spiller *s, struct held held)
{
    if (!find_held(s, held.value)) {
        s->places[home_of(s, held.value)] = s->held.count;
        vec_push(s->arena, &s->held, held);
    }
    *find_held(s, held.value) = held;
}

/* Goes on from what was held elsewhere, as far as it is in a set of live homes. */
static void resume(struct spiller *s, const held_vec *held, const uint64_t *live)
{
    s->held.count = 0;
    for (uint32_t i = 0; i < held->count; i++)
        if (homes_has(live, home_of(s, held->items[i].value)))
            hold(s, held->items[i]);
}

/* The gate that holds a value just before an effect or an end. */
static gate_id fetch(struct spiller *s, gate_id value, gate_id before)
{
    if (!find_held(s, value)) {
        gate_id load =
            runtime_load(s->g, before, TYPE_TAGGED, home_address(s, value), s->f->access);
        hold(s, (struct held){value, load, true});
    }
    return find_held(s, value)->gate;
}

static void save(struct spiller *s, struct held *held, gate_id before)
{
    if (!held->is_saved)
        runtime_store(s->g, before, home_address(s, held->value), held->gate, s->f->access);
    held->is_saved = true;
}

static void pass_call(struct spiller *s, gate_id call)
{
    const uint64_t *live = s->homes->live_after[call];
    /* At the second return, neither a gate nor a word of the frame need hold the value still. */
    if (query_call_has(s->g, call, GATE_SIGNATURE_RETURNS_TWICE) &&
        homes_next(s->homes, live, 0, true) < s->homes->count)
        graph_fail(s->g, GATE_ERROR_UNSUPPORTED,
                   "a tagged value is live across a `returns_twice` call; keep it in a slot");
    for (uint32_t i = 0; i < s->held.count; i++)
        if (homes_has(live, home_of(s, s->held.items[i].value)))
            save(s, &s->held.items[i], call);
    s->held.count = 0;
}

static void rename_input(struct spiller *s, gate_id user, uint32_t index, gate_id before)
{
    gate_id value = graph_input(s->g, user, index);
    if (!has_home(s, value))
        return;
    const struct held *held = find_held(s, value);
    bool reads_home = graph_op(s->g, user) == GATE_OP_GUARD && (!held || held->is_saved);
    gate_id gate = reads_home ? home_address(s, value) : fetch(s, value, before);
    if (gate != value)
        graph_set_input(s->g, user, index, gate);
}

/* Joins */

static const struct held *search(const held_vec *held, gate_id value)
{
    for (uint32_t i = 0; i < held->count; i++)
        if (held->items[i].value == value)
            return &held->items[i];
    return NULL;
}

static gate_id add_selector(struct spiller *s, block_id join)
{
    gate_id head = s->schedule->cfg->blocks[join].head;
    gate_id selector = graph_add(
        s->g, &(struct spec){GATE_OP_SELECTOR, TYPE_TAGGED, FLAG_TEMPORARY, INPUTS(head)});
    vec_push(s->arena, &s->selectors, selector);
    return selector;
}

/* Has a join hold a value if its hottest ways in from before all do, or if it `must`. */
static void hold_at_join(struct spiller *s, block_id join, gate_id value, bool must)
{
    const struct block *block = &s->schedule->cfg->blocks[join];
    if (find_held(s, value) || s->held.count == MOST_HELD ||
        !homes_has(s->homes->live_in[join], home_of(s, value)))
        return;
    struct held agreed = {value, .is_saved = true};
    bool differs = false;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        block_id from = block->predecessors[i];
        const struct held *held = from < join ? search(&s->blocks[from].at_end, value) : NULL;
        if (from < join && s->rarities[from] <= s->rarities[join]) {
            if (!held && !must)
                return;
            agreed.is_saved &= !held || held->is_saved;
        }
        differs |= !held || (agreed.gate && agreed.gate != held->gate);
        agreed.gate = held ? held->gate : 0;
    }
    agreed.gate = differs ? add_selector(s, join) : agreed.gate;
    /* Once before the loop is better than at each of its calls. */
    agreed.is_saved |= block->loop == join && s->call_rarities[join] != RARITY_NEVER;
    hold(s, agreed);
}

/* A loop holds what it reads, unless its calls are as hot as it is. What merely passes through
 * stays held only if there are no calls at all. */
static void enter_join(struct spiller *s, block_id join)
{
    const struct block *block = &s->schedule->cfg->blocks[join];
    struct block_state *state = &s->blocks[join];
    bool is_loop = block->loop == join;
    s->held.count = 0;
    if (is_loop && s->call_rarities[join] > s->rarities[join])
        for (uint32_t i = 0; i < state->read.count; i++)
            hold_at_join(s, join, state->read.items[i], true);
    const block_id *hottest = block->predecessors;
    while (s->rarities[*hottest] > s->rarities[join])
        hottest++;
    const held_vec *brought = &s->blocks[*hottest].at_end;
    for (uint32_t i = 0; (!is_loop || s->call_rarities[join] == RARITY_NEVER) && i < brought->count;
         i++)
        hold_at_join(s, join, brought->items[i].value, false);
    vec_copy(s->arena, &state->at_start, &s->held);
}

/* Makes what a jump brings agree with what its join starts with. */
static void mend_edge(struct spiller *s, block_id join, gate_id jump)
{
    const struct cfg *cfg = s->schedule->cfg;
    const held_vec *wanted = &s->blocks[join].at_start;
    pass_work_on(s->g, jump);
    resume(s, &s->blocks[cfg->block_of[jump]].at_end, s->homes->live_in[join]);
    for (uint32_t i = 0; i < s->held.count; i++) {
        const struct held *there = search(wanted, s->held.items[i].value);
        if (!there || there->is_saved)
            save(s, &s->held.items[i], jump);
    }
    for (uint32_t i = 0; i < wanted->count; i++) {
        gate_id gate = wanted->items[i].gate;
        if (graph_op(s->g, gate) == GATE_OP_SELECTOR &&
            graph_input(s->g, gate, 0) == cfg->blocks[join].head)
            graph_append_input(s->g, gate, fetch(s, wanted->items[i].value, jump));
    }
}

/* A loop got selectors before its body was seen. Going from the last to the first clears a nest
 * without calls from the inside out; one that stays does no harm. */
static void finish_joins(struct spiller *s)
{
    const struct cfg *cfg = s->schedule->cfg;
    for (block_id id = 1; id < cfg->count; id++) {
        gate_id head = cfg->blocks[id].head;
        bool is_join = graph_shape(s->g, head) == SHAPE_JOIN;
        for (uint32_t i = 0; is_join && i < graph_input_count(s->g, head); i++)
            mend_edge(s, id, graph_input(s->g, head, i));
    }
    while (s->selectors.count) {
        gate_id selector = vec_pop(&s->selectors);
        gate_id only = query_only_value(s->g, selector);
        if (only)
            graph_replace(s->g, selector, only);
    }
}

/* Blocks */

static bool is_live_out(const struct spiller *s, const struct block *block, gate_id value)
{
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (homes_has(s->homes->live_in[block->successors[i]], home_of(s, value)))
            return true;
    return false;
}

static void leave_block(struct spiller *s, block_id id)
{
    const struct block *block = &s->schedule->cfg->blocks[id];
    if (opcode_is_jump(graph_op(s->g, block->end))) {
        struct block_gates selectors = schedule_selectors(s->schedule, block->successors[0]);
        for (uint32_t i = 0; i < selectors.count; i++)
            rename_input(s, selectors.items[i], 1 + block->position, block->end);
    }
    held_vec *kept = &s->blocks[id].at_end;
    for (uint32_t i = s->held.count; i--;) {
        if (!is_live_out(s, block, s->held.items[i].value))
            continue;
        if (kept->count < MOST_HELD)
            vec_push(s->arena, kept, s->held.items[i]);
        else
            save(s, &s->held.items[i], block->end);
    }
    vec_reverse(kept);
}

static void spill_block(struct spiller *s, block_id id)
{
    const struct schedule *schedule = s->schedule;
    const struct block *block = &schedule->cfg->blocks[id];
    module_poll(s->g->module);
    if (graph_shape(s->g, block->head) == SHAPE_JOIN)
        enter_join(s, id);
    else if (id)
        resume(s, &s->blocks[block->predecessors[0]].at_end, s->homes->live_in[id]);
    uint32_t first_user = schedule->starts[id] + schedule_selectors(schedule, id).count;
    uint32_t next_effect = first_user;
    for (uint32_t at = schedule->starts[id]; at < schedule->starts[id + 1]; at++) {
        gate_id gate = schedule->gates[at];
        while (next_effect < at || opcode_floats(graph_op(s->g, schedule->gates[next_effect])))
            next_effect++;
        pass_work_on(s->g, schedule->gates[next_effect]);
        for (uint32_t i = graph_first_value(s->g, gate);
             at >= first_user && i < graph_input_count(s->g, gate); i++)
            rename_input(s, gate, i, schedule->gates[next_effect]);
        if (s->homes->live_after[gate])
            pass_call(s, gate);
        if (has_home(s, gate))
            hold(s, (struct held){gate, gate, false});
    }
    leave_block(s, id);
}

/* Loops */

static void note_read(struct spiller *s, block_id id, gate_id value)
{
    const struct cfg *cfg = s->schedule->cfg;
    for (block_id loop = cfg->blocks[id].loop;
         loop != NO_BLOCK && cfg->block_of[value] < loop && s->rarities[id] <= s->rarities[loop];
         loop = cfg->blocks[loop].outer_loop) {
        id_vec *read = &s->blocks[loop].read;
        for (uint32_t i = 0; i < read->count; i++)
            if (read->items[i] == value)
                return;
        if (read->count == MOST_HELD)
            return;
        vec_push(s->arena, read, value);
    }
}

static void study_block(struct spiller *s, block_id id)
{
    struct block_gates gates = schedule_block(s->schedule, id);
    s->call_rarities[id] = RARITY_NEVER;
    for (uint32_t at = 0; at < gates.count; at++) {
        gate_id user = gates.items[at];
        if (s->homes->live_after[user])
            s->call_rarities[id] = s->rarities[id];
        if (graph_op(s->g, user) == GATE_OP_SELECTOR || graph_op(s->g, user) == GATE_OP_GUARD)
            continue;
        for (uint32_t i = 0; i < graph_value_count(s->g, user); i++)
            if (has_home(s, graph_value(s->g, user, i)))
                note_read(s, id, graph_value(s->g, user, i));
    }
}

void spill_tagged(const struct framing *f, const struct homes *homes, uint32_t first_home,
                  const uint32_t *rarities)
{
    const struct cfg *cfg = homes->schedule->cfg;
    struct spiller s = {
        .f = f,
        .arena = f->arena,
        .g = f->g,
        .schedule = homes->schedule,
        .homes = homes,
        .first_home = first_home,
        .rarities = rarities,
        .call_rarities = NEW_ARRAY(f->arena, uint32_t, cfg->count),
        .blocks = NEW_ARRAY(f->arena, struct block_state, cfg->count),
        .places = NEW_ARRAY(f->arena, uint32_t, homes->count),
    };
    for (block_id id = 0; id < cfg->count; id++)
        study_block(&s, id);
    rarity_gather_loops(cfg, s.call_rarities);
    for (block_id id = 0; id < cfg->count; id++)
        spill_block(&s, id);
    finish_joins(&s);
}
