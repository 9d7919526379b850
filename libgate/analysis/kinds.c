/* The kind analysis.
 *
 * Gates get points, by a preorder walk of the dominator tree, so that what a gate dominates is a
 * range of points. A test makes a fact about a value over such a range. The ranges nest, and each
 * value's facts flatten into a step function in which a binary search finds any point. */
#include "analysis/kinds.h"

#include "ir/query.h"

#include <stdlib.h>

enum {
    CONDITION_BUDGET = 32 /* gates of one condition that are looked at */
};

struct fact {
    gate_id value;
    uint32_t from;
    uint32_t until;
    kind_set allowed;
};

/* From this point up to the value's next step, facts allow it only these kinds. */
struct step {
    uint64_t key; /* the value, then the point */
    kind_set allowed;
};

struct kinds {
    struct arena *arena;
    const struct schedule *schedule;
    const struct graph *g;
    kind_set all;
    uint32_t *point; /* by gate */
    kind_set *base;  /* by gate: what it can be where it is defined */
    VEC(struct fact) facts;
    VEC(struct step) steps;
};

/* Kinds are disjoint, so they cover every pattern if their sizes add up to 2^64. */
static kind_set all_kinds(const struct vm *vm)
{
    uint128 covered = 0;
    for (uint32_t i = 0; i < vm->kinds.count; i++)
        covered += (uint128)1 << __builtin_popcountll(~vm->kinds.items[i].mask);
    return (((kind_set)1 << vm->kinds.count) - 1) | (covered >> 64 ? 0 : KINDS_OTHER);
}

static kind_set kinds_of_constant(const struct graph *g, gate_id constant)
{
    uint128 bits = 0;
    query_bits(g, constant, &bits);
    uint32_t kind = vm_kind_of(g->module, (uint64_t)bits);
    return kind ? kind : KINDS_OTHER;
}

/* Gives the gates their points. Returns the first point of each preorder number, and one more. */
static uint32_t *number_points(struct kinds *k)
{
    const struct cfg *cfg = k->schedule->cfg;
    uint32_t *starts = NEW_ARRAY(k->arena, uint32_t, cfg->count + 1);
    for (block_id b = 0; b < cfg->count; b++)
        starts[cfg->blocks[b].first + 1] = schedule_block(k->schedule, b).count;
    for (uint32_t i = 0; i < cfg->count; i++)
        starts[i + 1] += starts[i];
    for (block_id b = 0; b < cfg->count; b++) {
        struct block_gates gates = schedule_block(k->schedule, b);
        for (uint32_t i = 0; i < gates.count; i++)
            k->point[gates.items[i]] = starts[cfg->blocks[b].first] + i;
    }
    return starts;
}

/* What is known to hold over a range of points, and how much more of it may be looked at. */
struct assumption {
    uint32_t from;
    uint32_t until;
    uint32_t budget;
};

static void add_fact(struct kinds *k, const struct assumption *over, gate_id value, kind_set set)
{
    vec_push(k->arena, &k->facts, (struct fact){value, over->from, over->until, set});
}

static void assume_equal(struct kinds *k, const struct assumption *over, gate_id comparison)
{
    for (uint32_t side = 0; side < 2; side++) {
        gate_id known = graph_value(k->g, comparison, side);
        if (graph_type(k->g, known) == TYPE_TAGGED && query_constant(k->g, known))
            add_fact(k, over, graph_value(k->g, comparison, !side), kinds_of_constant(k->g, known));
    }
}

static void assume(struct kinds *k, struct assumption *over, gate_id condition, bool truth)
{
    const struct graph *g = k->g;
    if (!over->budget)
        return;
    over->budget--;
    gate_opcode op = graph_op(g, condition);
    uint128 bit = 0;
    if (op == GATE_OP_IS_KIND) {
        kind_set tested = graph_gate(g, condition)->payload;
        add_fact(k, over, graph_value(g, condition, 0), truth ? tested : ~tested);
    } else if (op == GATE_OP_NOT) {
        assume(k, over, graph_value(g, condition, 0), !truth);
    } else if (op == GATE_OP_XOR && query_bits(g, graph_value(g, condition, 1), &bit)) {
        assume(k, over, graph_value(g, condition, 0), truth != (bool)bit);
    } else if (op == (truth ? GATE_OP_AND : GATE_OP_OR)) {
        assume(k, over, graph_value(g, condition, 0), truth);
        assume(k, over, graph_value(g, condition, 1), truth);
    } else if (op == (truth ? GATE_OP_EQ : GATE_OP_NE)) {
        assume_equal(k, over, condition);
    }
}

static void gather_facts(struct kinds *k, const uint32_t *starts, block_id id)
{
    const struct graph *g = k->g;
    const struct block *block = &k->schedule->cfg->blocks[id];
    uint32_t until = starts[block->last + 1];
    gate_opcode head = graph_op(g, block->head);
    if (head == GATE_OP_IF_TRUE || head == GATE_OP_IF_FALSE) {
        struct assumption over = {starts[block->first], until, CONDITION_BUDGET};
        assume(k, &over, graph_value(g, graph_input(g, block->head, 0), 0),
               head == GATE_OP_IF_TRUE);
    }
    struct block_gates gates = schedule_block(k->schedule, id);
    for (uint32_t i = 0; i < gates.count; i++) {
        if (graph_op(g, gates.items[i]) != GATE_OP_GUARD)
            continue;
        struct assumption over = {k->point[gates.items[i]] + 1, until, CONDITION_BUDGET};
        assume(k, &over, graph_value(g, gates.items[i], 0), true);
    }
}

/* Facts that start at the same point of the same block also end together. */
static int compare_facts(const void *left, const void *right)
{
    const struct fact *a = left;
    const struct fact *b = right;
    uint64_t first = map_pair(a->value, a->from);
    uint64_t second = map_pair(b->value, b->from);
    return (first > second) - (first < second);
}

static void add_step(struct kinds *k, gate_id value, uint32_t point, kind_set allowed)
{
    vec_push(k->arena, &k->steps, (struct step){map_pair(value, point), allowed});
}

/* Sweeps over the sorted facts. Those that are open form a stack in the part already passed. */
static void flatten_facts(struct kinds *k)
{
    struct fact *open = k->facts.items;
    uint32_t depth = 0;
    for (uint32_t i = 0; i <= k->facts.count; i++) {
        struct fact next = i < k->facts.count ? k->facts.items[i] : (struct fact){0};
        while (depth &&
               (open[depth - 1].value != next.value || open[depth - 1].until <= next.from)) {
            struct fact closed = open[--depth];
            add_step(k, closed.value, closed.until, depth ? open[depth - 1].allowed : k->all);
        }
        if (!next.value)
            return;
        next.allowed &= depth ? open[depth - 1].allowed : k->all;
        open[depth++] = next;
        add_step(k, next.value, next.from, next.allowed);
    }
}

static kind_set allowed_before(const struct kinds *k, gate_id value, gate_id position)
{
    uint64_t key = map_pair(value, k->point[position]);
    uint32_t low = 0;
    uint32_t high = k->steps.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (k->steps.items[middle].key <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low && k->steps.items[low - 1].key >> 32 == value ? k->steps.items[low - 1].allowed
                                                             : k->all;
}

static bool unites(gate_opcode op)
{
    return op == GATE_OP_SELECTOR || op == GATE_OP_SELECT;
}

static kind_set own_kinds(const struct kinds *k, gate_id value)
{
    const struct gate *gate = graph_gate(k->g, value);
    if (unites(gate->op))
        return 0;
    if (gate->op == GATE_OP_CONST)
        return kinds_of_constant(k->g, value);
    return opcode_table[gate->op].extra == IMMEDIATE_KINDS && gate->extra ? gate->extra : k->all;
}

/* Where a selector or select reads an operand; 0 if control never does. */
static gate_id position_of_use(const struct kinds *k, edge_id use)
{
    const struct graph *g = k->g;
    gate_id position = edge_user(g, use);
    if (!unites(graph_op(g, position)) || !schedule_is_live(k->schedule, position))
        return 0;
    position = query_use_position(g, use);
    return schedule_is_live(k->schedule, position) ? position : 0;
}

/* Sets only grow, so each value is pending at most once for each kind. */
static void propagate(struct kinds *k)
{
    const struct schedule *schedule = k->schedule;
    id_vec pending = {0};
    for (uint32_t i = 0; i < schedule->starts[schedule->cfg->count]; i++) {
        gate_id id = schedule->gates[i];
        if (graph_type(k->g, id) == TYPE_TAGGED && (k->base[id] = own_kinds(k, id)))
            vec_push(k->arena, &pending, id);
    }
    while (pending.count) {
        module_poll(k->g->module);
        gate_id value = vec_pop(&pending);
        FOR_EACH_USE(k->g, value, use) {
            gate_id position = position_of_use(k, use);
            gate_id user = edge_user(k->g, use);
            kind_set added = position ? kinds_before(k, value, position) & ~k->base[user] : 0;
            k->base[user] |= added;
            if (added)
                vec_push(k->arena, &pending, user);
        }
    }
}

struct kinds *kinds_build(struct arena *arena, const struct schedule *schedule)
{
    const struct graph *g = schedule->cfg->graph;
    struct kinds *k = NEW(arena, struct kinds);
    *k = (struct kinds){
        .arena = arena,
        .schedule = schedule,
        .g = g,
        .all = all_kinds(&g->module->vm),
        .point = NEW_ARRAY(arena, uint32_t, graph_bound(g)),
        .base = NEW_ARRAY(arena, kind_set, graph_bound(g)),
    };
    const uint32_t *starts = number_points(k);
    for (block_id b = 0; b < schedule->cfg->count; b++)
        gather_facts(k, starts, b);
    if (k->facts.count)
        qsort(k->facts.items, k->facts.count, sizeof *k->facts.items, compare_facts);
    flatten_facts(k);
    propagate(k);
    return k;
}

kind_set kinds_before(const struct kinds *kinds, gate_id value, gate_id position)
{
    return kinds->base[value] & allowed_before(kinds, value, position);
}

int kinds_answer(const struct kinds *kinds, gate_id test, gate_id position)
{
    kind_set possible = kinds_before(kinds, graph_value(kinds->g, test, 0), position);
    kind_set tested = graph_gate(kinds->g, test)->payload;
    if (!(possible & tested))
        return 0;
    return possible & ~tested ? -1 : 1;
}
