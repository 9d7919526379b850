/* Identities of the Integer, Checked and Float groups. */
#include "ir/fold_rules.h"
#include "ir/make.h"

/* A binary integer gate whose second operand is a constant. */
struct with_constant {
    gate_id value;
    uint128 bits;
    uint32_t width;
};

static gate_id number(struct fold *f, uint128 bits)
{
    return make_int(f->g, f->type, bits & bits_mask(type_at(f->m, f->type)->bits));
}

static gate_id into_constant_form(struct fold *f, gate_opcode op, uint32_t flags, gate_id value,
                                  uint128 bits)
{
    return fold_into(f, op, flags, value, number(f, bits), 0);
}

static uint128 logarithm(struct with_constant x)
{
    return evaluate_binary(GATE_OP_CTZ, x.width, x.bits, 0);
}

/* Whether the first operand is the same operation with a constant of its own, and if so which. */
static bool repeats(const struct fold *f, uint128 *bits)
{
    return fold_is(f, f->values[0], f->op) && fold_bits(f, fold_operand(f, f->values[0], 1), bits);
}

/* (x op a) op b is x op (a op b). A sum stays in range if both steps did and a + b does. */
static gate_id regroup(struct fold *f, struct with_constant x)
{
    uint128 inner;
    if (!repeats(f, &inner))
        return 0;
    uint32_t flags = f->op == GATE_OP_ADD ? f->flags & fold_flags(f, x.value) : 0;
    if (evaluate_checked(GATE_OP_SADD_OVERFLOW, x.width, inner, x.bits).overflows)
        flags &= ~GATE_FLAG_NSW;
    return into_constant_form(f, f->op, flags, fold_operand(f, x.value, 0),
                              evaluate_binary(f->op, x.width, inner, x.bits));
}

/* For an associative operation, with the constant that changes nothing and the one that wins. */
static gate_id fold_lattice(struct fold *f, struct with_constant x, uint128 neutral,
                            uint128 absorbing)
{
    if (x.bits == neutral)
        return x.value;
    return x.bits == absorbing ? f->values[1] : regroup(f, x);
}

/* The bits that may be set in a value, as far as the gate that makes it shows. */
static uint128 possible_bits(const struct fold *f, struct with_constant x)
{
    uint128 all = bits_mask(x.width);
    uint128 count;
    gate_opcode op = graph_op(f->g, x.value);
    if (op == GATE_OP_ZEXT)
        return bits_mask(fold_width(f, fold_operand(f, x.value, 0)));
    if ((op == GATE_OP_SHL || op == GATE_OP_LSHR) &&
        fold_bits(f, fold_operand(f, x.value, 1), &count))
        return evaluate_binary(op, x.width, all, count);
    return all;
}

static gate_id fold_mask(struct fold *f, struct with_constant x)
{
    uint128 possible = possible_bits(f, x);
    if (!(possible & ~x.bits))
        return x.value;
    return possible & x.bits ? regroup(f, x) : number(f, 0);
}

static gate_id fold_scaling(struct fold *f, struct with_constant x)
{
    if (x.bits == bits_mask(x.width) && x.width > 1)
        return fold_into(f, GATE_OP_NEG, f->flags & GATE_FLAG_NSW, x.value, 0, 0);
    if (!is_power_of_two(x.bits))
        return fold_lattice(f, x, 1, 0);
    /* As a signed factor the top bit is negative, which a shift is not. */
    uint32_t flags = x.bits == bits_sign(x.width) ? f->flags & ~GATE_FLAG_NSW : f->flags;
    return into_constant_form(f, GATE_OP_SHL, flags, x.value, logarithm(x));
}

/* Only divisors that can never trap are folded. In i1, 1 is -1. */
static gate_id fold_division(struct fold *f, struct with_constant x)
{
    bool is_minus_one = x.bits == bits_mask(x.width);
    if (f->op == GATE_OP_SDIV)
        return x.bits == 1 && !is_minus_one ? x.value : 0;
    if (f->op == GATE_OP_SREM)
        return x.bits == 1 || is_minus_one ? number(f, 0) : 0;
    if (!is_power_of_two(x.bits))
        return 0;
    if (f->op == GATE_OP_UREM)
        return into_constant_form(f, GATE_OP_AND, 0, x.value, x.bits - 1);
    return into_constant_form(f, GATE_OP_LSHR, f->flags & GATE_FLAG_EXACT, x.value, logarithm(x));
}

static gate_id fold_constant_shift(struct fold *f, struct with_constant x)
{
    uint128 inner;
    if (x.bits >= x.width)
        return into_constant_form(f, f->op, f->flags, x.value, x.bits % x.width);
    if (!x.bits)
        return x.value;
    if (!repeats(f, &inner))
        return 0;
    uint128 total = inner % x.width + x.bits;
    if (total >= x.width) {
        if (f->op == GATE_OP_SHL || f->op == GATE_OP_LSHR)
            return number(f, 0);
        total = f->op == GATE_OP_ASHR ? x.width - 1 : total - x.width;
    }
    return into_constant_form(f, f->op, f->flags & fold_flags(f, x.value),
                              fold_operand(f, x.value, 0), total);
}

static bool is_shift(gate_opcode op)
{
    return op == GATE_OP_SHL || op == GATE_OP_LSHR || op == GATE_OP_ASHR || op == GATE_OP_ROTL ||
           op == GATE_OP_ROTR;
}

static gate_id fold_with_constant(struct fold *f, struct with_constant x)
{
    uint128 all = bits_mask(x.width);
    uint128 sign = bits_sign(x.width);
    switch (f->op) {
    case GATE_OP_ADD:
        return x.bits ? regroup(f, x) : x.value;
    case GATE_OP_SUB:
        return into_constant_form(f, GATE_OP_ADD, x.bits == sign ? 0 : f->flags & GATE_FLAG_NSW,
                                  x.value, -x.bits);
    case GATE_OP_MUL:
        return fold_scaling(f, x);
    case GATE_OP_SDIV:
    case GATE_OP_UDIV:
    case GATE_OP_SREM:
    case GATE_OP_UREM:
        return fold_division(f, x);
    case GATE_OP_SMULH:
    case GATE_OP_UMULH:
        return x.bits ? 0 : f->values[1];
    case GATE_OP_AND:
        return fold_mask(f, x);
    case GATE_OP_XOR:
        if (x.bits == all)
            return fold_into(f, GATE_OP_NOT, 0, x.value, 0, 0);
        return x.bits ? regroup(f, x) : x.value;
    case GATE_OP_OR:
    case GATE_OP_UMAX:
    case GATE_OP_UADD_SAT:
        return fold_lattice(f, x, 0, all);
    case GATE_OP_UMIN:
        return fold_lattice(f, x, all, 0);
    case GATE_OP_SMIN:
        return fold_lattice(f, x, sign - 1, sign);
    case GATE_OP_SMAX:
        return fold_lattice(f, x, sign, sign - 1);
    case GATE_OP_SADD_SAT:
    case GATE_OP_SSUB_SAT:
    case GATE_OP_USUB_SAT:
        return x.bits ? 0 : x.value;
    default:
        return is_shift(f->op) ? fold_constant_shift(f, x) : 0;
    }
}

static gate_id fold_equal_operands(struct fold *f)
{
    switch (f->op) {
    case GATE_OP_SUB:
    case GATE_OP_XOR:
    case GATE_OP_SSUB_SAT:
    case GATE_OP_USUB_SAT:
        return number(f, 0);
    case GATE_OP_AND:
    case GATE_OP_OR:
    case GATE_OP_SMIN:
    case GATE_OP_SMAX:
    case GATE_OP_UMIN:
    case GATE_OP_UMAX:
        return f->values[0];
    default:
        return 0;
    }
}

/* If `whole` is `part op other` in either order: the other. */
static gate_id other_operand(const struct fold *f, gate_id whole, gate_opcode op, gate_id part)
{
    if (!fold_is(f, whole, op))
        return 0;
    if (fold_operand(f, whole, 0) == part)
        return fold_operand(f, whole, 1);
    return fold_operand(f, whole, 1) == part ? fold_operand(f, whole, 0) : 0;
}

static gate_id fold_sum(struct fold *f, gate_id a, gate_id b)
{
    if (fold_is(f, b, GATE_OP_NEG))
        return fold_into(f, GATE_OP_SUB, 0, a, fold_operand(f, b, 0), 0);
    if (fold_is(f, a, GATE_OP_SUB) && fold_operand(f, a, 1) == b)
        return fold_operand(f, a, 0);
    return 0;
}

static gate_id fold_difference(struct fold *f, gate_id a, gate_id b)
{
    uint128 bits;
    if (fold_bits(f, a, &bits) && !bits)
        return fold_into(f, GATE_OP_NEG, f->flags, b, 0, 0);
    if (fold_is(f, b, GATE_OP_NEG))
        return fold_into(f, GATE_OP_ADD, 0, a, fold_operand(f, b, 0), 0);
    return other_operand(f, a, GATE_OP_ADD, b);
}

/* C programs mask a count to make it defined, which here the shift does itself. */
static gate_id fold_variable_shift(struct fold *f, gate_id value, gate_id count, uint32_t width)
{
    uint128 bits;
    if (fold_bits(f, value, &bits) && !bits)
        return value;
    if (is_power_of_two(width) && fold_is(f, count, GATE_OP_AND) &&
        fold_bits(f, fold_operand(f, count, 1), &bits) && bits % width == width - 1)
        return fold_into(f, f->op, f->flags & ~GATE_FLAG_UNCHECKED, value,
                         fold_operand(f, count, 0), 0);
    return 0;
}

static gate_id fold_binary(struct fold *f)
{
    gate_id a = f->values[0];
    gate_id b = f->values[1];
    struct with_constant x = {.value = a, .width = fold_width(f, a)};
    if (fold_bits(f, b, &x.bits))
        return fold_with_constant(f, x);
    if (a == b)
        return fold_equal_operands(f);
    gate_id result;
    switch (f->op) {
    case GATE_OP_ADD:
        return (result = fold_sum(f, a, b)) ? result : fold_sum(f, b, a);
    case GATE_OP_SUB:
        return fold_difference(f, a, b);
    case GATE_OP_XOR:
        return (result = other_operand(f, a, f->op, b)) ? result : other_operand(f, b, f->op, a);
    default:
        return is_shift(f->op) ? fold_variable_shift(f, a, b, x.width) : 0;
    }
}

static gate_id fold_unary(struct fold *f)
{
    gate_id a = f->values[0];
    gate_opcode inner = graph_op(f->g, a);
    switch (f->op) {
    case GATE_OP_NOT:
        if (opcode_table[inner].group == GROUP_COMPARE)
            return fold_into(f, opcode_negated(inner), fold_flags(f, a), fold_operand(f, a, 0),
                             fold_operand(f, a, 1), 0);
        return inner == f->op ? fold_operand(f, a, 0) : 0;
    case GATE_OP_NEG:
        if (inner == GATE_OP_SUB)
            return fold_into(f, inner, 0, fold_operand(f, a, 1), fold_operand(f, a, 0), 0);
        return inner == f->op ? fold_operand(f, a, 0) : 0;
    case GATE_OP_BSWAP:
    case GATE_OP_BITREV:
        return inner == f->op ? fold_operand(f, a, 0) : 0;
    case GATE_OP_ABS:
        return inner == GATE_OP_ABS || inner == GATE_OP_ZEXT ? a : 0;
    default:
        return 0;
    }
}

static gate_id fold_funnel_shift(struct fold *f)
{
    bool is_left = f->op == GATE_OP_FSHL;
    uint128 count;
    if (fold_bits(f, f->values[2], &count) && count % fold_width(f, f->values[2]) == 0)
        return f->values[is_left ? 0 : 1];
    if (f->values[0] == f->values[1])
        return fold_into(f, is_left ? GATE_OP_ROTL : GATE_OP_ROTR, 0, f->values[0], f->values[2],
                         0);
    return 0;
}

gate_id fold_integer(struct fold *f)
{
    if (f->op == GATE_OP_CRC32C)
        return 0;
    if (f->count == 2)
        return fold_binary(f);
    return f->count == 1 ? fold_unary(f) : fold_funnel_shift(f);
}

/* A constant that cannot overflow leaves the other operand, or zero, beside a clear flag. */
gate_id fold_checked(struct fold *f)
{
    uint128 bits;
    if (!fold_bits(f, f->values[1], &bits))
        return 0;
    bool is_product = f->op == GATE_OP_SMUL_OVERFLOW || f->op == GATE_OP_UMUL_OVERFLOW;
    if (is_product && !bits)
        return make_zero(f->g, f->type);
    if (bits != is_product || fold_width(f, f->values[1]) == 1)
        return 0;
    gate_id clear = make_zero(f->g, f->type);
    return fold_into(f, GATE_OP_INSERT, 0, clear, f->values[0], make_zero(f->g, TYPE_I32));
}

/* Dividing by a power of two is multiplying by its reciprocal, if both are normal. */
static gate_id fold_float_division(struct fold *f)
{
    uint32_t width = fold_width(f, f->values[1]);
    uint32_t digits = width == 32 ? 23 : 52;
    uint128 sign = bits_sign(width);
    uint128 twice_bias = (sign >> digits) - 2;
    uint128 bits;
    if (!fold_bits(f, f->values[1], &bits) || (bits & bits_mask(digits)))
        return 0;
    uint128 exponent = (bits & ~sign) >> digits;
    if (exponent == 0 || exponent >= twice_bias)
        return 0;
    return into_constant_form(f, GATE_OP_FMUL, f->flags, f->values[0],
                              (bits & sign) | (twice_bias - exponent) << digits);
}

/* There are few: even x * 1 and x + -0 change a signalling NaN. */
gate_id fold_float(struct fold *f)
{
    gate_id a = f->values[0];
    bool changes_sign = fold_is(f, a, GATE_OP_FNEG) || fold_is(f, a, GATE_OP_FABS) ||
                        fold_is(f, a, GATE_OP_COPYSIGN);
    switch (f->op) {
    case GATE_OP_FNEG:
        return fold_is(f, a, GATE_OP_FNEG) ? fold_operand(f, a, 0) : 0;
    case GATE_OP_FABS:
        return changes_sign ? fold_into(f, f->op, f->flags, fold_operand(f, a, 0), 0, 0) : 0;
    case GATE_OP_COPYSIGN:
        if (a == f->values[1])
            return a;
        return changes_sign ? fold_into(f, f->op, f->flags, fold_operand(f, a, 0), f->values[1], 0)
                            : 0;
    case GATE_OP_FDIV:
        return fold_float_division(f);
    default:
        return 0;
    }
}
