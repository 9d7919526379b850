/* Float operations on bit patterns.
 *
 * An f32 is computed as an f64 and then rounded. That is exact for the basic operations, because an
 * f64 has more than twice the digits; `fma` and conversions from integers, where it is not, round
 * once. No NaN's bits pass through the host's arithmetic: a NaN result is the first NaN operand
 * made quiet, or else the positive canonical one. */
#include "ir/evaluate.h"

#include <math.h>
#include <string.h>

enum {
    EXTRA_F64_DIGITS = 52 - 23
};

static uint64_t quiet_bit(uint32_t width)
{
    return UINT64_C(1) << (width == 32 ? 22 : 51);
}

static uint64_t magnitude(uint64_t bits, uint32_t width)
{
    return bits & (uint64_t)bits_mask(width - 1);
}

static uint64_t infinity(uint32_t width)
{
    return magnitude(~(2 * quiet_bit(width) - 1), width);
}

static bool is_nan(uint64_t bits, uint32_t width)
{
    return magnitude(bits, width) > infinity(width);
}

static double decode(uint64_t bits, uint32_t width)
{
    float narrow;
    double wide;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return width == 32 ? narrow : wide;
}

static uint64_t encode(double value, uint32_t width)
{
    if (isnan(value))
        return infinity(width) | quiet_bit(width);
    if (width == 32) {
        uint32_t bits;
        memcpy(&bits, &(float){(float)value}, sizeof bits);
        return bits;
    }
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static double lesser(double x, double y)
{
    return x < y || (x == y && signbit(x)) ? x : y;
}

/* No operand is NaN. The domain errors of sqrt and fmod are kept from libm, which would set errno
 * under the interpreted program. */
static double compute(gate_opcode op, uint32_t width, double x, double y, double z)
{
    switch (op) {
    case GATE_OP_FADD:
        return x + y;
    case GATE_OP_FSUB:
        return x - y;
    case GATE_OP_FMUL:
        return x * y;
    case GATE_OP_FDIV:
        return x / y;
    case GATE_OP_FREM:
        return y == 0 || isinf(x) ? NAN : fmod(x, y);
    case GATE_OP_SQRT:
        return x < 0 ? NAN : sqrt(x);
    case GATE_OP_FMA:
        return width == 32 ? fmaf((float)x, (float)y, (float)z) : fma(x, y, z);
    case GATE_OP_FMULADD:
        return decode(encode(x * y, width), width) + z;
    case GATE_OP_FMIN:
    case GATE_OP_FMINNUM:
        return lesser(x, y);
    case GATE_OP_FMAX:
    case GATE_OP_FMAXNUM:
        return -lesser(-x, -y);
    case GATE_OP_FLOOR:
        return floor(x);
    case GATE_OP_CEIL:
        return ceil(x);
    case GATE_OP_FTRUNC:
        return trunc(x);
    case GATE_OP_NEAREST:
        return nearbyint(x);
    default:
        return round(x);
    }
}

/* `fminnum` and `fmaxnum` are minimumNumber and maximumNumber of IEEE 754-2019: they pass over one
 * NaN, even a signalling one, and otherwise are `fmin` and `fmax`. */
static uint64_t arithmetic(gate_opcode op, uint32_t width, uint64_t a, uint64_t b, uint64_t c)
{
    bool passes_over_nan = op == GATE_OP_FMINNUM || op == GATE_OP_FMAXNUM;
    if (passes_over_nan && is_nan(a, width) != is_nan(b, width))
        return is_nan(a, width) ? b : a;
    const uint64_t operands[] = {a, b, c};
    size_t count = opcode_table[op].rule - RULE_FLOAT_UNARY + 1;
    for (size_t i = 0; i < count && i < COUNT_OF(operands); i++)
        if (is_nan(operands[i], width))
            return operands[i] | quiet_bit(width);
    return encode(compute(op, width, decode(a, width), decode(b, width), decode(c, width)), width);
}

static bool compare(gate_opcode op, double x, double y)
{
    if (isunordered(x, y))
        return evaluate_outcomes[op] & OUTCOME_UNORDERED;
    if (x == y)
        return evaluate_outcomes[op] & OUTCOME_EQUAL;
    return evaluate_outcomes[op] & (x < y ? OUTCOME_LESS : OUTCOME_GREATER);
}

/* A NaN keeps its sign and the high bits of its payload, as on all three targets. */
static uint64_t change_width(uint64_t bits, uint32_t from, uint32_t to)
{
    if (!is_nan(bits, from))
        return encode(decode(bits, from), to);
    uint64_t payload = bits & (quiet_bit(from) - 1);
    payload = from < to ? payload << EXTRA_F64_DIGITS : payload >> EXTRA_F64_DIGITS;
    return bits >> (from - 1) << (to - 1) | infinity(to) | quiet_bit(to) | payload;
}

static uint64_t from_integer(uint128 size, bool is_negative, uint32_t width)
{
    double value = width == 32 ? (float)size : (double)size;
    return encode(is_negative ? -value : value, width);
}

static uint128 to_unsigned(double value, uint32_t width)
{
    if (!(value > 0))
        return 0;
    return value < ldexp(1, (int)width) ? (uint128)value : bits_mask(width);
}

static uint128 to_signed(double value, uint32_t width)
{
    uint128 size = to_unsigned(fabs(value), width);
    uint128 sign = bits_sign(width);
    if (size >= sign)
        return value < 0 ? sign : sign - 1;
    return value < 0 ? -size & bits_mask(width) : size;
}

uint128 evaluate_float(struct operation operation, uint128 a, uint128 b, uint128 c)
{
    uint32_t width = operation.width;
    uint128 sign = bits_sign(width);
    switch (operation.op) {
    case GATE_OP_FNEG:
        return a ^ sign;
    case GATE_OP_FABS:
        return a & ~sign;
    case GATE_OP_COPYSIGN:
        return (a & ~sign) | (b & sign);
    case GATE_OP_FPROMOTE:
    case GATE_OP_FDEMOTE:
        return change_width((uint64_t)a, width, operation.result_width);
    case GATE_OP_STOF:
        return from_integer(a & sign ? -a & bits_mask(width) : a, a & sign, operation.result_width);
    case GATE_OP_UTOF:
        return from_integer(a, false, operation.result_width);
    case GATE_OP_FTOS:
        return to_signed(decode((uint64_t)a, width), operation.result_width);
    case GATE_OP_FTOU:
        return to_unsigned(decode((uint64_t)a, width), operation.result_width);
    default:
        if (opcode_table[operation.op].rule == RULE_FLOAT_COMPARE)
            return compare(operation.op, decode((uint64_t)a, width), decode((uint64_t)b, width));
        return arithmetic(operation.op, width, (uint64_t)a, (uint64_t)b, (uint64_t)c);
    }
}
