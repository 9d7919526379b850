/* Reasons about comparisons by the outcomes that they leave possible. Two integers are equal, or
 * one is less or greater as signed and, apart from that, as unsigned: five outcomes. Two floats
 * have four. A comparison is the set of outcomes in which it holds, so what is known is an
 * intersection, and it answers a question whose set contains or misses it. */
#include "opt/facts.h"

#include "ir/evaluate.h"
#include "ir/make.h"
#include "ir/query.h"

enum {
    MAX_FACTS = 16, /* that one question looks at */
    MAX_DEPTH = 4,  /* of `and`, `or` and `not` that a lesson is drawn through */
};

/* How a gate compares with `other`; or where that is 0, with false. */
struct fact {
    uint32_t previous; /* about the same gate */
    block_id block;
    gate_id other;
    uint32_t outcomes;
};

struct facts facts_new(struct arena *arena, struct graph *g, const struct cfg *cfg)
{
    struct facts facts = {g, arena, cfg, .latest = NEW_ARRAY(arena, uint32_t, graph_bound(g))};
    vec_resize(arena, &facts.all, 1);
    return facts;
}

/* The newest fact about a gate that still holds. The older ones then hold too. */
static uint32_t latest_fact(struct facts *facts, gate_id subject)
{
    uint32_t *latest = &facts->latest[subject];
    while (*latest && !cfg_dominates(facts->cfg, facts->all.items[*latest].block, facts->block))
        *latest = facts->all.items[*latest].previous;
    return *latest;
}

static void add_fact(struct facts *facts, gate_id subject, gate_id other, uint32_t outcomes)
{
    if (graph_op(facts->graph, subject) == GATE_OP_CONST)
        return;
    struct fact fact = {latest_fact(facts, subject), facts->block, other, outcomes};
    facts->latest[subject] = facts->all.count;
    vec_push(facts->arena, &facts->all, fact);
}

void facts_learn_that(struct facts *facts, gate_opcode comparison, gate_id a, gate_id b)
{
    add_fact(facts, a, b, evaluate_outcomes[comparison]);
    add_fact(facts, b, a, evaluate_outcomes[opcode_swapped(comparison)]);
}

static void learn(struct facts *facts, gate_id condition, bool value, uint32_t depth)
{
    const struct graph *g = facts->graph;
    gate_opcode op = graph_op(g, condition);
    if (evaluate_outcomes[op]) {
        facts_learn_that(facts, value ? op : opcode_negated(op), graph_input(g, condition, 0),
                         graph_input(g, condition, 1));
        return;
    }
    add_fact(facts, condition, 0, value ? OUTCOME_LESS | OUTCOME_GREATER : OUTCOME_EQUAL);
    if (depth && op == GATE_OP_NOT) {
        learn(facts, graph_input(g, condition, 0), !value, depth - 1);
    } else if (depth && op == (value ? GATE_OP_AND : GATE_OP_OR)) {
        learn(facts, graph_input(g, condition, 0), value, depth - 1);
        learn(facts, graph_input(g, condition, 1), value, depth - 1);
    }
}

void facts_learn(struct facts *facts, gate_id condition, bool value)
{
    learn(facts, condition, value, MAX_DEPTH);
}

/* What a fact about one integer constant leaves possible with another. */
static uint32_t carry_over(const struct graph *g, const struct fact *fact, gate_id other)
{
    uint128 known;
    uint128 asked;
    if (!fact->other || !other || graph_op(g, other) != GATE_OP_CONST ||
        !query_bits(g, fact->other, &known) || !query_bits(g, other, &asked))
        return OUTCOME_ANY;
    const struct type *type = type_at(g->module, graph_type(g, other));
    if (type->kind == GATE_TYPE_FLOAT)
        return OUTCOME_ANY;
    bool is_less = bits_signed(known, type->bits) < bits_signed(asked, type->bits);
    uint32_t possible = OUTCOME_ANY;
    if (!(fact->outcomes & (is_less ? OUTCOME_GREATER : OUTCOME_LESS)))
        possible &= is_less ? OUTCOME_LESS : OUTCOME_GREATER;
    if (!(fact->outcomes & (known < asked ? OUTCOME_ABOVE : OUTCOME_BELOW)))
        possible &= known < asked ? OUTCOME_BELOW : OUTCOME_ABOVE;
    return possible;
}

static enum answer ask(struct facts *facts, gate_id subject, gate_id other, uint32_t outcomes)
{
    if (graph_op(facts->graph, subject) == GATE_OP_CONST)
        return ANSWER_UNKNOWN;
    uint32_t possible = OUTCOME_ANY;
    uint32_t at = latest_fact(facts, subject);
    for (uint32_t seen = 0; at && seen < MAX_FACTS; seen++) {
        const struct fact *fact = &facts->all.items[at];
        possible &= fact->other == other ? fact->outcomes : carry_over(facts->graph, fact, other);
        at = fact->previous;
    }
    if (!(possible & outcomes))
        return ANSWER_NO;
    return possible & ~outcomes ? ANSWER_UNKNOWN : ANSWER_YES;
}

/* `x + 1` equals 5 just if `x` equals 4. */
static enum answer ask_of_addend(struct facts *facts, gate_id sum, gate_id other, uint32_t outcomes)
{
    struct graph *g = facts->graph;
    uint128 added;
    uint128 total;
    if (graph_op(g, sum) != GATE_OP_ADD || !query_bits(g, graph_input(g, sum, 1), &added) ||
        !query_bits(g, other, &total) || !latest_fact(facts, graph_input(g, sum, 0)))
        return ANSWER_UNKNOWN;
    return ask(facts, graph_input(g, sum, 0), make_int(g, graph_type(g, sum), total - added),
               outcomes);
}

enum answer facts_ask_whether(struct facts *facts, gate_opcode comparison, gate_id a, gate_id b)
{
    if (opcode_table[comparison].rule == RULE_EQUALITY) {
        enum answer answer = ask_of_addend(facts, a, b, evaluate_outcomes[comparison]);
        if (answer != ANSWER_UNKNOWN)
            return answer;
    }
    if (graph_op(facts->graph, a) == GATE_OP_CONST)
        return ask(facts, b, a, evaluate_outcomes[opcode_swapped(comparison)]);
    return ask(facts, a, b, evaluate_outcomes[comparison]);
}

enum answer facts_ask(struct facts *facts, gate_id condition)
{
    const struct graph *g = facts->graph;
    gate_opcode op = graph_op(g, condition);
    if (!evaluate_outcomes[op])
        return ask(facts, condition, 0, OUTCOME_LESS | OUTCOME_GREATER);
    return facts_ask_whether(facts, op, graph_input(g, condition, 0), graph_input(g, condition, 1));
}
