/* Division by a constant, as a product with its reciprocal: Granlund and Montgomery (1994),
 * sections 4 and 5. */
#include "ir/query.h"
#include "lower/legalize/rules.h"

static uint32_t ceiling_log2(uint64_t number)
{
    return number > 1 ? 64 - (uint32_t)__builtin_clzll(number - 1) : 0;
}

static uint64_t reciprocal(uint64_t divisor, uint32_t bits)
{
    return (uint64_t)(((uint128)1 << (bits + ceiling_log2(divisor))) / divisor) + 1;
}

/* `n` is below two to the power of `bits`, and fills its type only if that has 64. */
static gate_id unsigned_quotient(struct graph *g, gate_id n, uint64_t divisor, uint32_t bits)
{
    uint32_t width = lane_bits(g, graph_type(g, n));
    uint32_t log = ceiling_log2(divisor);
    if (!(divisor & (divisor - 1)))
        return make_with(g, GATE_OP_LSHR, n, log);
    if (2 * bits < width) {
        gate_id product = make_with(g, GATE_OP_MUL, n, reciprocal(divisor, bits));
        return make_with(g, GATE_OP_LSHR, product, bits + log);
    }
    if (bits < width) {
        gate_id high = make_with(g, GATE_OP_UMULH, n, reciprocal(divisor, width - 1));
        return make_with(g, GATE_OP_LSHR, high, log - 1);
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
        gate_id high = make_with(g, GATE_OP_SMULH, n, reciprocal(magnitude, 63));
        gate_id floor = make_with(g, GATE_OP_ASHR, make_binary(g, GATE_OP_ADD, high, n), log - 1);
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

/*                                           %wide = zext i16 %x to i64
 *     %r = udiv unchecked i16 %x, 10   =>   %product = mul i64 %wide, 104858
 *                                           %quotient = lshr i64 %product, 20
 *                                           %r = trunc i64 %quotient to i16
 *
 * Vectors, integers over 64 bits, and divisions that may trap stay. */
gate_id expand_division(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_signed = r->op == GATE_OP_SDIV || r->op == GATE_OP_SREM;
    uint128 bits;
    if (r->bits > 64 || !(r->flags & GATE_FLAG_UNCHECKED) || !query_bits(g, r->b, &bits) || !bits)
        return 0;
    uint64_t divisor = is_signed ? (uint64_t)bits_signed(bits, r->bits) : (uint64_t)bits;
    gate_id n = make_wide(r, r->a, is_signed);
    gate_id quotient = is_signed
                           ? signed_quotient(g, n, (int64_t)divisor, r->flags & GATE_FLAG_EXACT)
                           : unsigned_quotient(g, n, divisor, r->bits);
    bool divides = r->op == GATE_OP_SDIV || r->op == GATE_OP_UDIV;
    return make_narrow(r, divides ? quotient : remainder_of(g, n, quotient, divisor));
}

/* A number of 64 bits with the same remainder: the sum of the 32-bit digits, each times the
 * remainder of its weight. */
static gate_id sum_digits(struct graph *g, gate_id value, uint32_t bits, uint32_t modulus)
{
    gate_id sum = 0;
    for (uint32_t at = 0; at < bits; at += 32) {
        gate_id digit = make_width(g, make_with(g, GATE_OP_LSHR, value, at), 32, false);
        digit = make_width(g, digit, 64, false);
        digit = make_with(g, GATE_OP_MUL, digit, ((uint128)1 << at) % modulus);
        sum = at ? make_binary(g, GATE_OP_ADD, sum, digit) : digit;
    }
    return sum;
}

/* This uses no `urem`, which is an effect, and so has no place among pure gates. */
gate_id make_modulo(struct graph *g, gate_id value, uint32_t modulus)
{
    uint32_t bits = lane_bits(g, graph_type(g, value));
    uint128 known;
    if (query_uniform_bits(g, value, &known))
        return make_int(g, graph_type(g, value), known % modulus);
    if (is_power_of_two(modulus))
        return make_with(g, GATE_OP_AND, value, modulus - 1);
    gate_id n = bits > 64 ? sum_digits(g, value, bits, modulus)
                          : make_width(g, value, bits < 32 ? 32 : 64, false);
    gate_id quotient = unsigned_quotient(g, n, modulus, bits > 64 ? 63 : bits);
    /* The remainder is small, so the low bits are enough to find it. */
    n = make_width(g, n, 32, false);
    return remainder_of(g, n, make_width(g, quotient, 32, false), modulus);
}
