/* Homes are given out by a linear scan over intervals of the schedule, which may be too long but
 * are quick to find. Liveness is then exact. It is that of the homes, so its sets are as wide as
 * the frame, however many values pass through. */
#include "lower/homes.h"

#include "ir/query.h"

#include <string.h>

/* Positions in the schedule. */
struct interval {
    uint32_t first;
    uint32_t last;
};

struct finder {
    struct arena *arena;
    const struct graph *g;
    const struct schedule *schedule;
    struct homes homes;
    uint32_t *last_use; /* by gate */
    /* The cycles that start further on, with those that overlap as one. The nearest is last. */
    VEC(struct interval) cycles;
    size_t words; /* in a set */
};

static bool is_barrier(const struct graph *g, gate_id id)
{
    return query_call_has(g, id, GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_RETURNS_TWICE);
}

static void note_use(struct finder *f, gate_id value, uint32_t position)
{
    if (f->last_use[value] < position)
        f->last_use[value] = position;
}

static void find_last_uses(struct finder *f, block_id id)
{
    const struct schedule *schedule = f->schedule;
    const struct block *block = &schedule->cfg->blocks[id];
    for (uint32_t at = schedule->starts[id]; at < schedule->starts[id + 1]; at++) {
        gate_id user = schedule->gates[at];
        bool is_selector = graph_op(f->g, user) == GATE_OP_SELECTOR;
        for (uint32_t i = 0; !is_selector && i < graph_value_count(f->g, user); i++)
            note_use(f, graph_value(f->g, user, i), at);
        for (uint32_t i = 0; is_selector && i < block->predecessor_count; i++)
            note_use(f, selector_value(schedule->cfg, user, block->predecessors[i]),
                     schedule->starts[block->predecessors[i] + 1] - 1);
    }
}

/* A value that is used in a cycle which starts after its definition lives all around it. */
static uint32_t extend_over_cycles(const struct finder *f, uint32_t position)
{
    uint32_t low = 0;
    for (uint32_t high = f->cycles.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (f->cycles.items[middle].first > position)
            low = middle + 1;
        else
            high = middle;
    }
    bool is_inside = low < f->cycles.count && f->cycles.items[low].last > position;
    return is_inside ? f->cycles.items[low].last : position;
}

static void add_cycle(struct finder *f, block_id id)
{
    const struct block *block = &f->schedule->cfg->blocks[id];
    block_id latch =
        block->predecessor_count ? block->predecessors[block->predecessor_count - 1] : 0;
    if (!id || latch < id)
        return;
    struct interval cycle = {f->schedule->starts[id], f->schedule->starts[latch + 1] - 1};
    while (f->cycles.count && vec_last(&f->cycles).first <= cycle.last) {
        uint32_t last = vec_pop(&f->cycles).last;
        cycle.last = last > cycle.last ? last : cycle.last;
    }
    vec_push(f->arena, &f->cycles, cycle);
}

/* Leaves a last use only to the values that need a home. */
static void find_intervals(struct finder *f)
{
    const struct schedule *schedule = f->schedule;
    for (block_id id = 0; id < schedule->cfg->count; id++)
        find_last_uses(f, id);
    uint32_t next_call = UINT32_MAX;
    for (block_id id = schedule->cfg->count; id--;) {
        for (uint32_t at = schedule->starts[id + 1]; at-- > schedule->starts[id];) {
            gate_id value = schedule->gates[at];
            bool is_root = graph_type(f->g, value) == TYPE_TAGGED && !query_constant(f->g, value);
            uint32_t last = is_root ? extend_over_cycles(f, f->last_use[value]) : 0;
            f->last_use[value] = last > next_call ? last : 0;
            if (is_barrier(f->g, value))
                next_call = at;
        }
        add_cycle(f, id);
    }
}

static void assign_homes(struct finder *f)
{
    const struct schedule *schedule = f->schedule;
    uint32_t count = schedule->starts[schedule->cfg->count];
    gate_id *first_to_end = NEW_ARRAY(f->arena, gate_id, count);
    gate_id *next_to_end = NEW_ARRAY(f->arena, gate_id, graph_bound(f->g));
    id_vec vacant = {0};
    for (uint32_t at = 0; at < count; at++) {
        for (gate_id ended = first_to_end[at]; ended; ended = next_to_end[ended])
            vec_push(f->arena, &vacant, f->homes.of[ended]);
        gate_id value = schedule->gates[at];
        if (!f->last_use[value])
            continue;
        f->homes.of[value] = vacant.count ? vec_pop(&vacant) : ++f->homes.count;
        next_to_end[value] = first_to_end[f->last_use[value]];
        first_to_end[f->last_use[value]] = value;
    }
}

static void set_live(const struct finder *f, uint64_t *set, gate_id value, bool is_live)
{
    uint32_t home = f->homes.of[value];
    if (!home--)
        return;
    uint64_t bit = UINT64_C(1) << home % HOMES_PER_WORD;
    uint64_t *word = &set[home / HOMES_PER_WORD];
    *word = is_live ? *word | bit : *word & ~bit;
}

static void find_live_out(const struct finder *f, block_id id, uint64_t *live)
{
    const struct block *block = &f->schedule->cfg->blocks[id];
    memset(live, 0, f->words * sizeof *live);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        for (size_t word = 0; word < f->words; word++)
            live[word] |= f->homes.live_in[block->successors[i]][word];
        struct block_gates selectors = schedule_selectors(f->schedule, block->successors[i]);
        for (uint32_t j = 0; j < selectors.count; j++)
            set_live(f, live, selector_value(f->schedule->cfg, selectors.items[j], id), true);
    }
}

/* Whether more is live at the block's start than was known. */
static bool update_block(const struct finder *f, block_id id, uint64_t *live)
{
    size_t size = f->words * sizeof *live;
    struct block_gates gates = schedule_block(f->schedule, id);
    module_poll(f->g->module);
    find_live_out(f, id, live);
    for (uint32_t at = gates.count; at--;) {
        gate_id user = gates.items[at];
        set_live(f, live, user, false);
        if (is_barrier(f->g, user)) {
            uint64_t **after = &f->homes.live_after[user];
            *after = *after ? memcpy(*after, live, size) : arena_copy(f->arena, live, size);
        }
        bool is_selector = graph_op(f->g, user) == GATE_OP_SELECTOR;
        for (uint32_t i = 0; !is_selector && i < graph_value_count(f->g, user); i++)
            set_live(f, live, graph_value(f->g, user, i), true);
    }
    bool has_grown = memcmp(f->homes.live_in[id], live, size) != 0;
    memcpy(f->homes.live_in[id], live, size);
    return has_grown;
}

static void find_liveness(struct finder *f)
{
    const struct cfg *cfg = f->schedule->cfg;
    f->words = (f->homes.count + HOMES_PER_WORD - 1) / HOMES_PER_WORD;
    f->homes.live_in = NEW_ARRAY(f->arena, uint64_t *, cfg->count);
    f->homes.live_after = NEW_ARRAY(f->arena, uint64_t *, graph_bound(f->g));
    for (block_id id = 0; id < cfg->count; id++)
        f->homes.live_in[id] = NEW_ARRAY(f->arena, uint64_t, f->words);
    uint64_t *live = NEW_ARRAY(f->arena, uint64_t, f->words);
    bool *is_settled = NEW_ARRAY(f->arena, bool, cfg->count);
    for (bool goes_on = true; goes_on;) {
        goes_on = false;
        for (block_id id = cfg->count; id--;) {
            bool has_grown = !is_settled[id] && update_block(f, id, live);
            is_settled[id] = true;
            for (uint32_t i = 0; has_grown && i < cfg->blocks[id].predecessor_count; i++) {
                is_settled[cfg->blocks[id].predecessors[i]] = false;
                goes_on |= cfg->blocks[id].predecessors[i] >= id;
            }
        }
    }
}

struct homes homes_find(struct arena *arena, const struct schedule *schedule)
{
    const struct graph *g = schedule->cfg->graph;
    struct finder f = {arena, g, schedule,
                       .homes = {schedule, .of = NEW_ARRAY(arena, uint32_t, graph_bound(g))},
                       .last_use = NEW_ARRAY(arena, uint32_t, graph_bound(g))};
    find_intervals(&f);
    assign_homes(&f);
    if (f.homes.count)
        find_liveness(&f);
    return f.homes;
}

uint32_t homes_next(const struct homes *homes, const uint64_t *set, uint32_t start, bool is_in)
{
    while (start < homes->count) {
        uint64_t word = set[start / HOMES_PER_WORD];
        uint64_t rest = (is_in ? word : ~word) >> start % HOMES_PER_WORD;
        if (rest) {
            start += (uint32_t)__builtin_ctzll(rest);
            break;
        }
        start += HOMES_PER_WORD - start % HOMES_PER_WORD;
    }
    return start < homes->count ? start : homes->count;
}
