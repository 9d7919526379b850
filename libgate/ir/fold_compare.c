/* Identities of comparisons and of `select`. */
#include "ir/fold_rules.h"
#include "ir/make.h"

static gate_id answer(struct fold *f, bool truth)
{
    return make_int(f->g, f->type, truth);
}

static bool holds(gate_opcode op, uint32_t width, uint128 a, uint128 b)
{
    return evaluate((struct operation){op, width, 1}, a, b, 0);
}

static bool is_signed(gate_opcode op)
{
    return opcode_table[op].rule == RULE_SIGNED_ORDER;
}

static bool is_equality(gate_opcode op)
{
    return opcode_table[op].rule == RULE_EQUALITY;
}

/* The gate is known for each value of a condition of its own type. */
static gate_id by_condition(struct fold *f, gate_id condition, bool if_true, bool if_false)
{
    if (if_true == if_false)
        return answer(f, if_true);
    return if_true ? condition : fold_into(f, GATE_OP_NOT, 0, condition, 0, 0);
}

/* The comparison that orders narrow values as `op` orders their extensions. Zeros make every value
 * positive; copies of the sign keep both orders. */
static gate_opcode narrowed(gate_opcode op, gate_opcode extension)
{
    if (extension == GATE_OP_SEXT || !is_signed(op))
        return op;
    return op - GATE_OP_SLT + GATE_OP_ULT;
}

static bool is_extension(gate_opcode op)
{
    return op == GATE_OP_ZEXT || op == GATE_OP_SEXT;
}

/* C widens before it compares, and tests a comparison by widening it and comparing again. */
static gate_id compare_extension(struct fold *f, gate_id wide, uint128 bits)
{
    gate_opcode extension = graph_op(f->g, wide);
    gate_id narrow = fold_operand(f, wide, 0);
    struct operation extend = {extension, fold_width(f, narrow), fold_width(f, wide)};
    uint128 low = bits & bits_mask(extend.width);
    if (evaluate(extend, low, 0, 0) == bits)
        return fold_into(f, narrowed(f->op, extension), 0, narrow,
                         make_int(f->g, graph_type(f->g, narrow), low), 0);
    /* The constant is out of range, so every value is on one side of it; but seen as unsigned, it
     * lies between the positive and the negative ones. */
    if (extension == GATE_OP_SEXT && opcode_table[f->op].rule == RULE_UNSIGNED_ORDER)
        return 0;
    return answer(f, holds(f->op, extend.result_width, 0, bits));
}

/* An order against an end of the range is decided, or tests for that end alone. */
static gate_id compare_with_extreme(struct fold *f, uint32_t width, uint128 bits)
{
    uint128 least = is_signed(f->op) ? bits_sign(width) : 0;
    uint128 most = (least - 1) & bits_mask(width);
    bool at_least = holds(f->op, width, least, bits);
    if (at_least == holds(f->op, width, most, bits))
        return answer(f, at_least);
    bool is_least = at_least != holds(f->op, width, 1, bits);
    if (is_signed(f->op) || (!is_least && at_least != holds(f->op, width, most - 1, bits)))
        return 0;
    return fold_into(f, at_least == is_least ? GATE_OP_EQ : GATE_OP_NE, 0, f->values[0],
                     make_int(f->g, graph_type(f->g, f->values[0]), is_least ? least : most), 0);
}

/* An import may be bound to any address, and a weak symbol to none. */
static bool is_never_null(const struct fold *f, gate_id pointer)
{
    if (!fold_is(f, pointer, GATE_OP_ADDRESS))
        return fold_is(f, pointer, GATE_OP_SLOT);
    const struct symbol *symbol = symbol_at(f->m, graph_gate(f->g, pointer)->payload);
    return symbol->linkage != GATE_LINKAGE_WEAK &&
           (symbol->kind == GATE_SYMBOL_CIRCUIT || symbol->kind == GATE_SYMBOL_GLOBAL);
}

static gate_id compare_with_constant(struct fold *f, gate_id value, uint128 bits)
{
    uint32_t width = fold_width(f, value);
    uint128 if_true;
    uint128 if_false;
    if (width == 1)
        return by_condition(f, value, holds(f->op, 1, 1, bits), holds(f->op, 1, 0, bits));
    if (is_extension(graph_op(f->g, value)))
        return compare_extension(f, value, bits);
    if (fold_is(f, value, GATE_OP_SELECT) &&
        graph_type(f->g, fold_operand(f, value, 0)) == f->type &&
        fold_bits(f, fold_operand(f, value, 1), &if_true) &&
        fold_bits(f, fold_operand(f, value, 2), &if_false))
        return by_condition(f, fold_operand(f, value, 0), holds(f->op, width, if_true, bits),
                            holds(f->op, width, if_false, bits));
    if (!is_equality(f->op))
        return compare_with_extreme(f, width, bits);
    if (!bits && fold_is(f, value, GATE_OP_XOR))
        return fold_into(f, f->op, 0, fold_operand(f, value, 0), fold_operand(f, value, 1), 0);
    return !bits && is_never_null(f, value) ? answer(f, f->op == GATE_OP_NE) : 0;
}

/* No magnitude is below zero, and nor is a NaN. */
static gate_id compare_floats(struct fold *f, gate_id a, gate_id b)
{
    uint128 bits;
    bool asks_if_negative = f->op == GATE_OP_FLT || f->op == GATE_OP_FUGE;
    return asks_if_negative && fold_is(f, a, GATE_OP_FABS) && fold_bits(f, b, &bits) && !bits
               ? answer(f, f->op == GATE_OP_FUGE)
               : 0;
}

gate_id fold_compare(struct fold *f)
{
    gate_id a = f->values[0];
    gate_id b = f->values[1];
    uint128 bits;
    if (opcode_table[f->op].rule == RULE_FLOAT_COMPARE)
        return compare_floats(f, a, b);
    if (a == b)
        return answer(f, holds(f->op, 1, 0, 0));
    if (fold_bits(f, b, &bits))
        return compare_with_constant(f, a, bits);
    gate_opcode extension = graph_op(f->g, a);
    if (!is_extension(extension) || !fold_is(f, b, extension))
        return 0;
    gate_id narrow_a = fold_operand(f, a, 0);
    gate_id narrow_b = fold_operand(f, b, 0);
    if (graph_type(f->g, narrow_a) != graph_type(f->g, narrow_b))
        return 0;
    return fold_into(f, narrowed(f->op, extension), 0, narrow_a, narrow_b, 0);
}

/* Choosing between 1 or -1 and 0 extends the condition. With a variable arm there is no such rule:
 * `and` and `or` would let poison through from the arm that is not chosen. */
static gate_id select_constants(struct fold *f, gate_id condition, uint128 if_true,
                                uint128 if_false)
{
    type_id condition_type = graph_type(f->g, condition);
    if (condition_type == f->type)
        return by_condition(f, condition, if_true, if_false);
    bool same_shape = (condition_type == TYPE_I1) == type_is_scalar(f->m, f->type);
    if (if_false || !same_shape || type_kind(f->m, type_lane(f->m, f->type)) != GATE_TYPE_INT)
        return 0;
    if (if_true != 1 && if_true != bits_mask(type_at(f->m, f->type)->bits))
        return 0;
    return fold_into(f, if_true == 1 ? GATE_OP_ZEXT : GATE_OP_SEXT, 0, condition, 0, 0);
}

/* What an arm is, given that the condition chose it. */
static gate_id chosen(const struct fold *f, uint32_t arm)
{
    gate_id value = f->values[arm];
    bool asks_again =
        fold_is(f, value, GATE_OP_SELECT) && fold_operand(f, value, 0) == f->values[0];
    return asks_again ? fold_operand(f, value, arm) : value;
}

gate_id fold_select(struct fold *f)
{
    gate_id condition = f->values[0];
    gate_id a = chosen(f, 1);
    gate_id b = chosen(f, 2);
    uint128 first;
    uint128 second;
    if (fold_bits(f, condition, &first))
        return first ? a : b;
    if (a == b)
        return a;
    if (fold_is(f, condition, GATE_OP_NOT))
        return fold_into(f, f->op, 0, fold_operand(f, condition, 0), b, a);
    if (a != f->values[1] || b != f->values[2])
        return fold_into(f, f->op, 0, condition, a, b);
    if (fold_bits(f, a, &first) && fold_bits(f, b, &second))
        return select_constants(f, condition, first, second);
    return 0;
}
