/* Bounds-check elimination: a `trap_if`, or a branch to a trap, goes if what is known there implies
 * that it does not trap. Earlier checks, branches and the steps of counters are what is known.
 *
 *     trap_if 300, ugt(%at + 8, %size)          trap_if 300, ugt(%at + 8, %size)
 *     trap_if 300, ugt(%at + 4, %size)    =>
 *
 * No check moves or grows, so a trap that is left comes where it did. Values count as the unsigned
 * numbers that they are, whatever their widths, and each question is whether x + slack <= y, as in
 * Bodik, Gupta and Sarkar's ABCD (2000). A budget for each check keeps the pass linear. */
#include "ir/chain.h"
#include "ir/evaluate.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/pass.h"

enum {
    BUDGET = 96,
    MOST_ASSUMPTIONS = 2,
    AT_END = INT32_MAX
};

/* Just before a block's effect of this number. */
struct point {
    block_id block;
    uint32_t position;
};

/* value + slack <= bound, after a point. It is on a list of each of the two. */
struct fact {
    gate_id value;
    gate_id bound;
    int128 slack;
    bool is_signed;
    struct point from;
    uint32_t next[2];
};

struct check {
    gate_id id;
    bool traps_if;
    struct point at;
};

struct prover {
    struct graph *g;
    const struct cfg *cfg;
    struct arena *arena;
    VEC(struct fact) facts;
    uint32_t (*lists)[2]; /* by gate: where it is the value, and where the bound */
    block_id *homes;      /* by effect: its block, plus one */
    VEC(struct check) checks;
    int budget;
    struct fact assumed[MOST_ASSUMPTIONS]; /* of selectors whose inputs are being proved */
    uint32_t assumed_count;
};

#define FOR_EACH_FACT(p, id, side, fact)                                                           \
    for (const struct fact *fact = &(p)->facts.items[(p)->lists[id][side]];                        \
         (fact)->value && (p)->budget-- > 0; (fact) = &(p)->facts.items[(fact)->next[side]])

static uint32_t width_of(const struct graph *g, gate_id id)
{
    return type_at(g->module, graph_type(g, id))->bits;
}

static int128 largest(const struct graph *g, gate_id id)
{
    return (int128)bits_mask(width_of(g, id));
}

static int128 least_of(int128 a, int128 b)
{
    return a < b ? a : b;
}

static bool holds_at(const struct prover *p, const struct fact *fact, struct point at)
{
    return fact->from.block == at.block ? fact->from.position <= at.position
                                        : cfg_dominates(p->cfg, fact->from.block, at.block);
}

/* A constant second operand, or -1. */
static int128 step_of(const struct graph *g, gate_id id)
{
    uint128 bits;
    return graph_input_count(g, id) == 2 && query_bits(g, graph_input(g, id, 1), &bits)
               ? (int128)bits
               : -1;
}

static gate_id without_extension(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_ZEXT ? graph_input(g, id, 0) : id;
}

static struct point end_of_input(const struct prover *p, gate_id selector, uint32_t index)
{
    return (struct point){
        p->cfg->block_of[graph_input(p->g, graph_input(p->g, selector, 0), index)], AT_END};
}

/* Whether something is greater, as a signed number, so that one more does not overflow. */
static bool has_signed_bound(struct prover *p, gate_id id, struct point at)
{
    FOR_EACH_FACT(p, id, 0, fact)
    if (fact->is_signed && fact->slack > 0 && holds_at(p, fact, at))
        return true;
    return false;
}

/* Whether a selector counts up by ones from a constant that is not negative, under a signed test
 * before each step or after it. */
static bool counts_up(struct prover *p, gate_id id)
{
    const struct graph *g = p->g;
    for (uint32_t i = 0; i < graph_value_count(g, id); i++) {
        gate_id input = graph_value(g, id, i);
        struct point at = end_of_input(p, id, i);
        uint128 start;
        if (p->budget-- <= 0 || at.block == NO_BLOCK)
            return false;
        if (query_bits(g, input, &start)
                ? (int128)start >= largest(g, id) / 2
                : graph_op(g, input) != GATE_OP_ADD || graph_input(g, input, 0) != id ||
                      step_of(g, input) != 1 ||
                      !(has_signed_bound(p, id, at) ||
                        (graph_value_count(g, id) == 2 && has_signed_bound(p, input, at))))
            return false;
    }
    return true;
}

static int128 upper_bound(struct prover *p, gate_id id, struct point at);

static int128 upper_bound_by_opcode(struct prover *p, gate_id id, struct point at)
{
    const struct graph *g = p->g;
    gate_opcode op = graph_op(g, id);
    int128 most = largest(g, id);
    if (op == GATE_OP_SELECTOR)
        return counts_up(p, id) ? most / 2 : most;
    if (op != GATE_OP_ZEXT && op != GATE_OP_SEXT && op != GATE_OP_ADD && op != GATE_OP_AND &&
        op != GATE_OP_MUL && op != GATE_OP_SHL && op != GATE_OP_LSHR && op != GATE_OP_UMIN)
        return most;
    int128 first = upper_bound(p, graph_input(g, id, 0), at);
    if (op == GATE_OP_ZEXT || op == GATE_OP_SEXT)
        return op == GATE_OP_ZEXT || first <= largest(g, graph_input(g, id, 0)) / 2 ? first : most;
    int128 count = step_of(g, id);
    if (op == GATE_OP_SHL || op == GATE_OP_LSHR)
        return count < 0 || count >= least_of(width_of(g, id), 63) ? most
               : op == GATE_OP_SHL                                 ? first << count
                                                                   : first >> count;
    int128 second = upper_bound(p, graph_input(g, id, 1), at);
    if (op == GATE_OP_MUL)
        return second && first > most / second ? most : first * second;
    return op == GATE_OP_ADD ? first + second : least_of(first, second);
}

static int128 upper_bound(struct prover *p, gate_id id, struct point at)
{
    uint128 bits;
    if (query_bits(p->g, id, &bits))
        return (int128)bits;
    int128 most = largest(p->g, id);
    if (p->budget-- <= 0)
        return most;
    int128 upper = least_of(most, upper_bound_by_opcode(p, id, at));
    FOR_EACH_FACT(p, id, 0, fact)
    {
        if (!holds_at(p, fact, at) || (fact->is_signed && upper > most / 2))
            continue;
        int128 bound =
            query_bits(p->g, fact->bound, &bits) ? (int128)bits : largest(p->g, fact->bound);
        upper = least_of(upper, bound > fact->slack ? bound - fact->slack : 0);
    }
    return upper;
}

static int128 lower_bound(struct prover *p, gate_id id, struct point at)
{
    uint128 bits;
    if (query_bits(p->g, id, &bits))
        return (int128)bits;
    int128 lower = 0;
    FOR_EACH_FACT(p, id, 1, fact)
    {
        bool is_known = query_bits(p->g, fact->value, &bits);
        if (!holds_at(p, fact, at) ||
            (fact->is_signed && (!is_known || (int128)bits > largest(p->g, id) / 2)))
            continue;
        int128 least = (is_known ? (int128)bits : 0) + fact->slack;
        lower = least > lower ? least : lower;
    }
    return lower;
}

static bool prove(struct prover *p, gate_id value, int128 slack, gate_id bound, struct point at);

/* Whether a value is the same in every round of the loops around a block. */
static bool is_fixed_before(struct prover *p, gate_id id, block_id block)
{
    const struct graph *g = p->g;
    if (p->budget-- <= 0)
        return false;
    if (!opcode_floats(graph_op(g, id))) {
        block_id own = graph_op(g, id) == GATE_OP_SELECTOR ? p->cfg->block_of[graph_input(g, id, 0)]
                                                           : p->homes[id] - 1;
        return own != NO_BLOCK && own != block && cfg_dominates(p->cfg, own, block);
    }
    for (uint32_t i = 0; i < graph_input_count(g, id); i++)
        if (!is_fixed_before(p, graph_input(g, id, i), block))
            return false;
    return true;
}

/* By induction: it holds of each input, given that it holds of the selector. */
static bool prove_of_inputs(struct prover *p, gate_id selector, int128 slack, gate_id bound)
{
    for (uint32_t i = 0; i < p->assumed_count; i++)
        if (p->assumed[i].value == selector)
            return p->assumed[i].bound == bound && slack <= p->assumed[i].slack;
    if (p->assumed_count == MOST_ASSUMPTIONS ||
        !is_fixed_before(p, bound, p->cfg->block_of[graph_input(p->g, selector, 0)]))
        return false;
    p->assumed[p->assumed_count++] = (struct fact){selector, bound, .slack = slack};
    bool holds = true;
    for (uint32_t i = 0; holds && i < graph_value_count(p->g, selector); i++)
        holds =
            end_of_input(p, selector, i).block != NO_BLOCK &&
            prove(p, graph_value(p->g, selector, i), slack, bound, end_of_input(p, selector, i));
    p->assumed_count--;
    return holds;
}

static bool is_not_negative(struct prover *p, gate_id id, struct point at)
{
    return upper_bound(p, id, at) <= largest(p->g, id) / 2;
}

/* A sum that wraps is only the less for it. A difference must be known not to. */
static bool prove_by_opcode(struct prover *p, gate_id value, int128 slack, gate_id bound,
                            struct point at)
{
    const struct graph *g = p->g;
    gate_opcode op = graph_op(g, value);
    if (op == GATE_OP_SELECTOR)
        return prove_of_inputs(p, value, slack, bound);
    gate_id first = graph_input_count(g, value) ? graph_input(g, value, 0) : 0;
    if (op == GATE_OP_SEXT)
        return is_not_negative(p, first, at) && prove(p, first, slack, bound, at);
    if (op == GATE_OP_AND || op == GATE_OP_UMIN)
        return prove(p, first, slack, bound, at) ||
               prove(p, graph_input(g, value, 1), slack, bound, at);
    int128 step = op == GATE_OP_ADD ? step_of(g, value) : -1;
    if (step <= largest(g, value) / 2)
        return step >= 0 && prove(p, first, slack + step, bound, at);
    step = largest(g, value) + 1 - step;
    return lower_bound(p, without_extension(g, first), at) >= step &&
           prove(p, first, slack - step, bound, at);
}

static bool prove(struct prover *p, gate_id value, int128 slack, gate_id bound, struct point at)
{
    value = without_extension(p->g, value);
    bound = without_extension(p->g, bound);
    if (value == bound)
        return slack <= 0;
    if (p->budget-- <= 0)
        return false;
    FOR_EACH_FACT(p, value, 0, fact)
    if (holds_at(p, fact, at) && (!fact->is_signed || is_not_negative(p, value, at)) &&
        prove(p, fact->bound, slack - fact->slack, bound, at))
        return true;
    return upper_bound(p, value, at) + slack <= lower_bound(p, bound, at) ||
           prove_by_opcode(p, value, slack, bound, at);
}

/* What a comparison of integers says if it has an outcome. False if that is no order. */
static bool read_order(const struct graph *g, gate_id condition, bool outcome, struct fact *fact)
{
    gate_opcode op = graph_op(g, condition);
    if (op == (outcome ? GATE_OP_NE : GATE_OP_EQ) && !step_of(g, condition))
        op = outcome ? GATE_OP_UGT : GATE_OP_ULE;
    enum rule rule = opcode_table[op].rule;
    gate_id left =
        rule == RULE_SIGNED_ORDER || rule == RULE_UNSIGNED_ORDER ? graph_input(g, condition, 0) : 0;
    if (!left || type_kind(g->module, graph_type(g, left)) != GATE_TYPE_INT ||
        width_of(g, left) > 64)
        return false;
    uint32_t outcomes = evaluate_outcomes[outcome ? op : opcode_negated(op)];
    bool is_reversed = outcomes & OUTCOME_GREATER_ABOVE;
    *fact = (struct fact){graph_input(g, condition, is_reversed),
                          graph_input(g, condition, !is_reversed), !(outcomes & OUTCOME_EQUAL),
                          .is_signed = rule == RULE_SIGNED_ORDER};
    return true;
}

static void add_fact(struct prover *p, struct fact fact)
{
    if (!fact.is_signed) {
        fact.value = without_extension(p->g, fact.value);
        fact.bound = without_extension(p->g, fact.bound);
    }
    fact.next[0] = p->lists[fact.value][0];
    fact.next[1] = p->lists[fact.bound][1];
    p->lists[fact.value][0] = p->lists[fact.bound][1] = p->facts.count;
    vec_push(p->arena, &p->facts, fact);
}

/* What holds of a sum that cannot wrap holds of its first term too. */
static void learn(struct prover *p, gate_id condition, bool outcome, struct point from)
{
    struct fact fact;
    if (!read_order(p->g, condition, outcome, &fact))
        return;
    fact.from = from;
    add_fact(p, fact);
    gate_id sum = without_extension(p->g, fact.value);
    int128 step = graph_op(p->g, sum) == GATE_OP_ADD && !fact.is_signed ? step_of(p->g, sum) : -1;
    p->budget = BUDGET / 4;
    if (step < 0 || upper_bound(p, graph_input(p->g, sum, 0), from) + step > largest(p->g, sum))
        return;
    fact.value = graph_input(p->g, sum, 0);
    fact.slack += step;
    add_fact(p, fact);
}

static bool traps_at_once(const struct prover *p, block_id b)
{
    const struct block *block = &p->cfg->blocks[b];
    if (opcode_is_jump(graph_op(p->g, block->end)))
        block = &p->cfg->blocks[block->successors[0]];
    return graph_op(p->g, block->end) == GATE_OP_TRAP;
}

static void read_block(struct prover *p, struct pass *pass, block_id b)
{
    const struct graph *g = p->g;
    const struct block *block = &p->cfg->blocks[b];
    gate_opcode head = graph_op(g, block->head);
    if (head == GATE_OP_IF_TRUE || head == GATE_OP_IF_FALSE)
        learn(p, graph_value(g, graph_input(g, block->head, 0), 0), head == GATE_OP_IF_TRUE,
              (struct point){b, 0});
    const id_vec *effects = pass_effects(pass, b);
    for (uint32_t i = 0; i < effects->count; i++) {
        p->homes[effects->items[i]] = b + 1;
        if (graph_op(g, effects->items[i]) != GATE_OP_TRAP_IF)
            continue;
        vec_push(p->arena, &p->checks, (struct check){effects->items[i], true, {b, i}});
        learn(p, graph_value(g, effects->items[i], 0), false, (struct point){b, i + 1});
    }
    for (uint32_t i = 0; graph_op(g, block->end) == GATE_OP_BRANCH && i < 2; i++)
        if (traps_at_once(p, block->successors[i]) && !traps_at_once(p, block->successors[!i]))
            vec_push(p->arena, &p->checks, (struct check){block->end, !i, {b, AT_END}});
}

static bool is_needless(struct prover *p, struct check check)
{
    gate_id condition = graph_value(p->g, check.id, 0);
    struct fact goal;
    uint128 known;
    p->budget = BUDGET;
    if (query_bits(p->g, condition, &known))
        return graph_op(p->g, check.id) == GATE_OP_TRAP_IF && !known;
    return read_order(p->g, condition, !check.traps_if, &goal) &&
           (!goal.is_signed || (is_not_negative(p, goal.value, check.at) &&
                                is_not_negative(p, goal.bound, check.at))) &&
           prove(p, goal.value, goal.slack, goal.bound, check.at);
}

bool eliminate_bounds_checks(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct prover p = {g, pass_cfg(pass), .arena = arena_new(pass->arena)};
    p.lists = arena_alloc(p.arena, graph_bound(g) * sizeof *p.lists);
    p.homes = NEW_ARRAY(p.arena, block_id, graph_bound(g));
    vec_push(p.arena, &p.facts, (struct fact){0});
    for (block_id b = 0; b < p.cfg->count; b++)
        read_block(&p, pass, b);
    uint32_t count = 0;
    for (uint32_t i = 0; i < p.checks.count; i++)
        if (is_needless(&p, p.checks.items[i]))
            p.checks.items[count++] = p.checks.items[i];
    for (uint32_t i = 0; i < count; i++) {
        struct check check = p.checks.items[i];
        if (graph_op(g, check.id) == GATE_OP_TRAP_IF)
            chain_remove(g, check.id, 0);
        else
            graph_set_input(g, check.id, 2, make_int(g, TYPE_I1, !check.traps_if));
    }
    arena_free(p.arena);
    return count;
}
