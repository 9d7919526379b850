/* Check elimination: removes the tests whose answer follows from the branches, guards and
 * divisions that dominate them, or from the kinds of a tagged value.
 *
 *         %c = ugt i32 %b, 9                   %c = ugt i32 %b, 9
 *         branch %c, divide, done    =>        branch %c, divide, done
 *     divide:                              divide:
 *         %q = udiv i32 %a, %b                 %q = udiv unchecked i32 %a, %b
 *
 * A test floats and is shared, so what is known at one point changes only the operand of the
 * effect or end that stands there. The changes wait until every question has been asked. */
#include "analysis/kinds.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/facts.h"
#include "opt/pass.h"

/* How many gates may lie between an operand and a test. */
enum {
    MAX_DEPTH = 3
};

struct change {
    gate_id user;
    uint32_t index;
    gate_id source;
};

struct checker {
    struct graph *graph;
    struct arena *arena;
    struct facts facts;
    const struct kinds *kinds; /* NULL if nothing tests a kind */
    VEC(struct change) changes;
};

static enum answer answer_at(struct checker *c, gate_id test, gate_id position)
{
    if (graph_op(c->graph, test) == GATE_OP_IS_KIND) {
        enum answer answer = (enum answer)kinds_answer(c->kinds, test, position);
        if (answer != ANSWER_UNKNOWN)
            return answer;
    }
    return facts_ask(&c->facts, test);
}

static bool passes_tests_on(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    return op == GATE_OP_SELECT || op == GATE_OP_ZEXT ||
           (graph_type(g, id) == TYPE_I1 &&
            (op == GATE_OP_NOT || op == GATE_OP_AND || op == GATE_OP_OR || op == GATE_OP_XOR));
}

/* A gate that has the same value at `position`, with the tests that are settled there folded in. */
static gate_id settle(struct checker *c, gate_id value, gate_id position, uint32_t depth)
{
    struct graph *g = c->graph;
    if (graph_type(g, value) == TYPE_I1) {
        enum answer answer = answer_at(c, value, position);
        if (answer != ANSWER_UNKNOWN)
            return make_int(g, TYPE_I1, answer);
    }
    if (!depth || !passes_tests_on(g, value))
        return value;
    gate_id inputs[3];
    struct spec spec = {graph_op(g, value), graph_type(g, value),
                        .count = graph_input_count(g, value), .inputs = inputs};
    bool differs = false;
    for (uint32_t i = 0; i < spec.count; i++) {
        inputs[i] = settle(c, graph_input(g, value, i), position, depth - 1);
        differs |= inputs[i] != graph_input(g, value, i);
    }
    return differs ? make_gate(g, &spec) : value;
}

static void settle_operands(struct checker *c, gate_id user)
{
    struct graph *g = c->graph;
    pass_work_on(g, user);
    for (uint32_t i = graph_first_value(g, user); i < graph_input_count(g, user); i++) {
        gate_id settled = settle(c, graph_input(g, user, i), user, MAX_DEPTH);
        if (settled != graph_input(g, user, i))
            vec_push(c->arena, &c->changes, (struct change){user, i, settled});
    }
}

static bool divisor_may_be(struct checker *c, gate_id division, int value)
{
    struct graph *g = c->graph;
    gate_id constant = make_int(g, graph_type(g, division), (uint128)value);
    return query_divisor_may_be(g, division, value) &&
           facts_ask_whether(&c->facts, GATE_OP_NE, graph_value(g, division, 1), constant) !=
               ANSWER_YES;
}

static void check_division(struct checker *c, gate_id id)
{
    struct graph *g = c->graph;
    if ((graph_gate(g, id)->flags & GATE_FLAG_UNCHECKED) ||
        !type_is_scalar(g->module, graph_type(g, id)))
        return;
    if (!divisor_may_be(c, id, 0) && !divisor_may_be(c, id, -1))
        graph_gate(g, id)->flags |= GATE_FLAG_UNCHECKED;
    facts_learn_that(&c->facts, GATE_OP_NE, graph_value(g, id, 1), make_zero(g, graph_type(g, id)));
}

static void enter_arm(struct checker *c, gate_id head)
{
    struct graph *g = c->graph;
    gate_opcode op = graph_op(g, head);
    if (op == GATE_OP_IF_TRUE || op == GATE_OP_IF_FALSE)
        facts_learn(&c->facts, graph_value(g, graph_input(g, head, 0), 0), op == GATE_OP_IF_TRUE);
    if (op == GATE_OP_CASE)
        facts_learn_that(&c->facts, GATE_OP_EQ, graph_value(g, graph_input(g, head, 0), 0),
                         make_constant(g, graph_gate(g, head)->payload));
}

static void check_block(struct checker *c, const struct block *block, const id_vec *effects)
{
    const struct graph *g = c->graph;
    enter_arm(c, block->head);
    for (uint32_t i = 0; i < effects->count; i++) {
        gate_id id = effects->items[i];
        module_poll(g->module);
        settle_operands(c, id);
        if (graph_op(g, id) == GATE_OP_GUARD)
            facts_learn(&c->facts, graph_value(g, id, 0), true);
        else if (opcode_table[graph_op(g, id)].rule == RULE_INT_BINARY)
            check_division(c, id);
    }
    settle_operands(c, block->end);
}

bool eliminate_checks(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    const block_id *order = pass_preorder(pass);
    struct checker c = {g, pass->arena, .facts = facts_new(pass->arena, g, cfg)};
    if (query_has_gate(g, GATE_OP_IS_KIND))
        c.kinds = kinds_build(pass->arena, schedule_build(pass->arena, g));
    for (uint32_t rank = 0; rank < cfg->count; rank++) {
        c.facts.block = order[rank];
        check_block(&c, &cfg->blocks[order[rank]], pass_effects(pass, order[rank]));
    }
    for (uint32_t i = 0; i < c.changes.count; i++) {
        struct change change = c.changes.items[i];
        uint128 bits;
        if (graph_op(g, change.user) == GATE_OP_GUARD && query_bits(g, change.source, &bits) &&
            bits)
            chain_remove(g, change.user, 0);
        else
            graph_set_input(g, change.user, change.index, change.source);
    }
    return c.changes.count;
}
