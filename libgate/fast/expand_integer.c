/* Integer operations in terms of simpler ones, mostly by way of 64 bits. */
#include "fast/expand.h"

#include "ir/query.h"

static bool is_native(uint32_t bits)
{
    return bits == 32 || bits == 64;
}

static gate_id widen(struct graph *g, gate_id value, bool is_signed)
{
    return make_resize(g, value, TYPE_I64, is_signed);
}

static gate_id narrow(const struct expansion *e, gate_id wide)
{
    return make_resize(e->g, wide, e->type, false);
}

/* A value of `bits` in the top of 64, where the machine's flags speak of it. */
static gate_id lift(struct graph *g, gate_id value, uint32_t bits)
{
    return make_with(g, GATE_OP_SHL, widen(g, value, false), 64 - bits);
}

static uint32_t ceiling_log2(uint64_t number)
{
    return number > 1 ? 64 - (uint32_t)__builtin_clzll(number - 1) : 0;
}

/* This and the next follow Granlund and Montgomery (1994), sections 4 and 5. */
static gate_id unsigned_quotient(struct graph *g, gate_id n, uint64_t divisor, bool fills_64_bits)
{
    uint32_t log = ceiling_log2(divisor);
    if (!(divisor & (divisor - 1)))
        return make_with(g, GATE_OP_LSHR, n, log);
    if (!fills_64_bits) {
        uint64_t factor = (uint64_t)(((uint128)1 << (63 + log)) / divisor) + 1;
        return make_with(g, GATE_OP_LSHR, make_with(g, GATE_OP_UMULH, n, factor), log - 1);
    }
    uint64_t factor = (uint64_t)(((((uint128)1 << log) - divisor) << 64) / divisor) + 1;
    gate_id high = make_with(g, GATE_OP_UMULH, n, factor);
    gate_id half = make_with(g, GATE_OP_LSHR, make_binary(g, GATE_OP_SUB, n, high), 1);
    return make_with(g, GATE_OP_LSHR, make_binary(g, GATE_OP_ADD, high, half), log - 1);
}

static gate_id signed_quotient(struct graph *g, gate_id n, int64_t divisor, bool is_exact)
{
    uint64_t magnitude = divisor < 0 ? -(uint64_t)divisor : (uint64_t)divisor;
    uint32_t log = ceiling_log2(magnitude);
    gate_id quotient;
    if (magnitude & (magnitude - 1)) {
        uint64_t factor = (uint64_t)(((uint128)1 << (63 + log)) / magnitude) + 1;
        gate_id high = make_binary(g, GATE_OP_ADD, make_with(g, GATE_OP_SMULH, n, factor), n);
        gate_id floor = make_with(g, GATE_OP_ASHR, high, log - 1);
        quotient = make_binary(g, GATE_OP_SUB, floor, make_with(g, GATE_OP_ASHR, n, 63));
    } else {
        if (!is_exact) {
            gate_id bias =
                make_with(g, GATE_OP_AND, make_with(g, GATE_OP_ASHR, n, 63), magnitude - 1);
            n = make_binary(g, GATE_OP_ADD, n, bias);
        }
        quotient = make_with(g, GATE_OP_ASHR, n, log);
    }
    return divisor < 0 ? make_unary(g, GATE_OP_NEG, quotient) : quotient;
}

static gate_id remainder_of(struct graph *g, gate_id n, gate_id quotient, uint64_t divisor)
{
    return make_binary(g, GATE_OP_SUB, n, make_with(g, GATE_OP_MUL, quotient, divisor));
}

gate_id expand_division(const struct expansion *e)
{
    struct graph *g = e->g;
    uint128 bits;
    if (!query_bits(g, e->b, &bits) || !bits)
        return 0;
    bool is_signed = e->op == GATE_OP_SDIV || e->op == GATE_OP_SREM;
    bool is_exact = graph_gate(g, e->id)->flags & GATE_FLAG_EXACT;
    uint64_t divisor = is_signed ? (uint64_t)bits_signed(bits, e->bits) : (uint64_t)bits;
    gate_id n = widen(g, e->a, is_signed);
    gate_id quotient = is_signed ? signed_quotient(g, n, (int64_t)divisor, is_exact)
                                 : unsigned_quotient(g, n, divisor, e->bits == 64);
    bool divides = e->op == GATE_OP_SDIV || e->op == GATE_OP_UDIV;
    return narrow(e, divides ? quotient : remainder_of(g, n, quotient, divisor));
}

/* A count modulo the width, in 64 bits. */
static gate_id reduce_count(const struct expansion *e, gate_id count)
{
    struct graph *g = e->g;
    uint128 known;
    if (query_bits(g, count, &known))
        return make_int(g, TYPE_I64, (uint64_t)known % e->bits);
    count = widen(g, count, false);
    if (is_power_of_two(e->bits))
        return make_with(g, GATE_OP_AND, count, e->bits - 1);
    return remainder_of(g, count, unsigned_quotient(g, count, e->bits, false), e->bits);
}

gate_id expand_shift(const struct expansion *e)
{
    if (is_native(e->bits) || e->is_unchecked || graph_op(e->g, e->b) == GATE_OP_CONST)
        return 0;
    gate_id value = widen(e->g, e->a, e->op == GATE_OP_ASHR);
    return narrow(e, make_binary(e->g, e->op, value, reduce_count(e, e->b)));
}

/* The other half moves by one and then by the rest, since a count of the whole width would be 0. */
gate_id expand_funnel(const struct expansion *e)
{
    struct graph *g = e->g;
    bool rotates = e->op == GATE_OP_ROTL || e->op == GATE_OP_ROTR;
    bool goes_left = e->op == GATE_OP_ROTL || e->op == GATE_OP_FSHL;
    if (is_native(e->bits) && (rotates || e->a == e->b))
        return rotates ? 0 : make_binary(g, goes_left ? GATE_OP_ROTL : GATE_OP_ROTR, e->a, e->c);
    gate_id high = widen(g, e->a, false);
    gate_id low = widen(g, rotates ? e->a : e->b, false);
    gate_id count = reduce_count(e, rotates ? e->b : e->c);
    gate_id rest = make_binary(g, GATE_OP_SUB, make_int(g, TYPE_I64, e->bits - 1), count);
    if (goes_left)
        low = make_with(g, GATE_OP_LSHR, low, 1);
    else
        high = make_with(g, GATE_OP_SHL, high, 1);
    high = make_binary(g, GATE_OP_SHL, high, goes_left ? count : rest);
    low = make_binary(g, GATE_OP_LSHR, low, goes_left ? rest : count);
    return narrow(e, make_binary(g, GATE_OP_OR, high, low));
}

gate_id expand_high_product(const struct expansion *e)
{
    if (is_native(e->bits))
        return 0;
    gate_id left = lift(e->g, e->a, e->bits);
    return narrow(e, make_binary(e->g, e->op, left, widen(e->g, e->b, e->op == GATE_OP_SMULH)));
}

gate_id expand_bit_reversal(const struct expansion *e)
{
    static const uint64_t low_halves[] = {0x5555555555555555, 0x3333333333333333,
                                          0x0f0f0f0f0f0f0f0f};
    struct graph *g = e->g;
    gate_id value = make_unary(g, GATE_OP_BSWAP, lift(g, e->a, e->bits));
    for (uint32_t i = 0; i < COUNT_OF(low_halves); i++) {
        gate_id low = make_with(g, GATE_OP_AND, value, low_halves[i]);
        gate_id high = make_with(g, GATE_OP_LSHR, value, 1U << i);
        high = make_with(g, GATE_OP_AND, high, low_halves[i]);
        value = make_binary(g, GATE_OP_OR, make_with(g, GATE_OP_SHL, low, 1U << i), high);
    }
    return narrow(e, value);
}

gate_id expand_signed_order(const struct expansion *e)
{
    uint32_t bits = type_at(e->g->module, graph_type(e->g, e->a))->bits;
    if (is_native(bits) || bits == 8 || bits == 16)
        return 0;
    gate_id left = lift(e->g, e->a, bits);
    return make_binary(e->g, e->op, left, lift(e->g, e->b, bits));
}

gate_id expand_extreme(const struct expansion *e)
{
    gate_opcode prefers_first = e->op == GATE_OP_SMIN   ? GATE_OP_SLT
                                : e->op == GATE_OP_UMIN ? GATE_OP_ULT
                                : e->op == GATE_OP_UMAX ? GATE_OP_UGT
                                                        : GATE_OP_SGT;
    gate_id other = e->op == GATE_OP_ABS ? make_unary(e->g, GATE_OP_NEG, e->a) : e->b;
    return make_select(e->g, make_binary(e->g, prefers_first, e->a, other), e->a, other);
}

gate_id expand_saturating(const struct expansion *e)
{
    struct graph *g = e->g;
    gate_opcode checked = e->op == GATE_OP_SADD_SAT   ? GATE_OP_SADD_OVERFLOW
                          : e->op == GATE_OP_UADD_SAT ? GATE_OP_UADD_OVERFLOW
                          : e->op == GATE_OP_SSUB_SAT ? GATE_OP_SSUB_OVERFLOW
                                                      : GATE_OP_USUB_OVERFLOW;
    gate_id limit = make_int(g, e->type, e->op == GATE_OP_UADD_SAT ? UINT64_MAX : 0);
    /* A signed result can only overflow on the side of its first operand. */
    if (e->op == GATE_OP_SADD_SAT || e->op == GATE_OP_SSUB_SAT)
        limit = make_with(g, GATE_OP_XOR, make_with(g, GATE_OP_ASHR, e->a, e->bits - 1),
                          sign_bit(e->bits) - 1);
    gate_id pair = make_binary(g, checked, e->a, e->b);
    gate_id result = make_extract(g, pair, 0);
    return make_select(g, make_extract(g, pair, 1), limit, result);
}

/* The two members of a checked operation go separate ways: the result is a plain operation, and the
 * flag is a test, which the machine has for 32 and 64 bits. */
gate_id expand_checked(const struct expansion *e)
{
    struct graph *g = e->g;
    gate_opcode op = graph_op(g, e->a);
    if (opcode_table[op].group != GROUP_CHECKED)
        return 0;
    gate_id left = graph_input(g, e->a, 0);
    gate_id right = graph_input(g, e->a, 1);
    bool adds = op == GATE_OP_SADD_OVERFLOW || op == GATE_OP_UADD_OVERFLOW;
    bool multiplies = op == GATE_OP_SMUL_OVERFLOW || op == GATE_OP_UMUL_OVERFLOW;
    uint128 index;
    if (query_bits(g, e->b, &index) && !index)
        return make_binary(g,
                           adds         ? GATE_OP_ADD
                           : multiplies ? GATE_OP_MUL
                                        : GATE_OP_SUB,
                           left, right);
    if (op == GATE_OP_UMUL_OVERFLOW)
        return make_with(g, GATE_OP_NE, make_binary(g, GATE_OP_UMULH, left, right), 0);
    uint32_t bits = type_at(g->module, graph_type(g, left))->bits;
    if (is_native(bits))
        return 0;
    left = lift(g, left, bits);
    right = multiplies ? widen(g, right, true) : lift(g, right, bits);
    return make_extract(g, make_binary(g, op, left, right), 1);
}
