/* Rules for the checked operations, which give a pair: the wrapped result, and whether it
 * overflowed. */
#include "ir/query.h"
#include "lower/legalize/rules.h"

static const struct {
    uint8_t wrapping;
    uint8_t witness; /* the operation whose result shows an overflow */
} forms[OPCODE_LIMIT] = {
    [GATE_OP_SADD_OVERFLOW] = {GATE_OP_ADD, GATE_OP_SADD_SAT},
    [GATE_OP_UADD_OVERFLOW] = {GATE_OP_ADD, GATE_OP_UADD_SAT},
    [GATE_OP_SSUB_OVERFLOW] = {GATE_OP_SUB, GATE_OP_SSUB_SAT},
    [GATE_OP_USUB_OVERFLOW] = {GATE_OP_SUB, GATE_OP_USUB_SAT},
    [GATE_OP_SMUL_OVERFLOW] = {GATE_OP_MUL, GATE_OP_SMULH},
    [GATE_OP_UMUL_OVERFLOW] = {GATE_OP_MUL, GATE_OP_UMULH},
};

static bool extracts_result(const struct graph *g, gate_id extract)
{
    uint128 index;
    return query_bits(g, graph_input(g, extract, 1), &index) && !index;
}

/* Extractions get their members directly, so a pair is built only if it is used whole. */
gate_id replace_pair(const struct rewrite *r, gate_id result, gate_id overflows)
{
    struct graph *g = r->g;
    if (!result || !overflows)
        return 0;
    id_vec users = {0};
    FOR_EACH_USE(g, r->id, use)
        vec_push(g->arena, &users, edge_user(g, use));
    for (uint32_t i = 0; i < users.count; i++)
        if (graph_op(g, users.items[i]) == GATE_OP_EXTRACT)
            graph_replace(g, users.items[i],
                          extracts_result(g, users.items[i]) ? result : overflows);
    if (!graph_gate(g, r->id)->first_use)
        return result;
    return make_insert(g, make_insert(g, make_zero(g, r->type), result, 0), overflows, 1);
}

/*     %pair = sadd_overflow i8 %x, %y          %sum = add i8 %x, %y
 *     %sum = extract {i8, i1} %pair, 0    =>   ...
 *     %flag = extract {i8, i1} %pair, 1        %pair = sadd_overflow i64 %x.top, %y.top
 *                                              %flag = extract {i64, i1} %pair, 1
 *
 * The operands go in the top bits; of two factors, only one does. */
gate_id widen_overflow(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id result = make_binary(g, forms[r->op].wrapping, r->a, r->b);
    gate_id left = make_top_aligned(r, r->a);
    gate_id right = forms[r->op].wrapping == GATE_OP_MUL
                        ? make_wide(r, r->b, r->op == GATE_OP_SMUL_OVERFLOW)
                        : make_top_aligned(r, r->b);
    return replace_pair(r, result, make_extract(g, make_binary(g, r->op, left, right), 1));
}

/* A signed sum overflows if its sign differs from both operands'. */
static gate_id compare_for_overflow(const struct rewrite *r, gate_id result)
{
    struct graph *g = r->g;
    if (r->op == GATE_OP_UADD_OVERFLOW || r->op == GATE_OP_USUB_OVERFLOW)
        return make_binary(g, GATE_OP_ULT, r->op == GATE_OP_UADD_OVERFLOW ? result : r->a, r->b);
    gate_id first = make_binary(g, GATE_OP_XOR, r->a, result);
    gate_id second =
        make_binary(g, GATE_OP_XOR, r->b, r->op == GATE_OP_SADD_OVERFLOW ? result : r->a);
    return make_with(g, GATE_OP_SLT, make_binary(g, GATE_OP_AND, first, second), 0);
}

/*     %pair = umul_overflow i64 %x, %y             %product = mul i64 %x, %y
 *     %product = extract {i64, i1} %pair, 0   =>   %high = umulh i64 %x, %y
 *     %flag = extract {i64, i1} %pair, 1           %flag = ne i64 %high, 0
 *
 * A product fits if its high half only extends the low one, and a sum or difference if saturating
 * changes nothing. Where that is not legal, comparisons tell. */
gate_id expand_overflow(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id result = make_binary(g, forms[r->op].wrapping, r->a, r->b);
    if (forms[r->op].wrapping != GATE_OP_MUL && !is_legal_as(r, forms[r->op].witness))
        return replace_pair(r, result, compare_for_overflow(r, result));
    gate_id witness = make_binary(g, forms[r->op].witness, r->a, r->b);
    gate_id expected = result;
    if (r->op == GATE_OP_SMUL_OVERFLOW)
        expected = make_with(g, GATE_OP_ASHR, result, r->bits - 1);
    else if (r->op == GATE_OP_UMUL_OVERFLOW)
        expected = make_zero(g, graph_type(g, r->a));
    return replace_pair(r, result, make_binary(g, GATE_OP_NE, witness, expected));
}

/*     %pair = sadd_overflow i64 %x, %y    =>   %pair = sadd_overflow i64 %x, %y
 *     %sum = extract {i64, i1} %pair, 0        %sum = add i64 %x, %y
 *
 * What is left of the pair is a test, like a comparison. Any other `extract` stays. */
gate_id expand_wrapped_result(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_opcode wrapping = forms[graph_op(g, r->a)].wrapping;
    if (!wrapping || !extracts_result(g, r->id))
        return 0;
    return make_binary(g, wrapping, graph_input(g, r->a, 0), graph_input(g, r->a, 1));
}
