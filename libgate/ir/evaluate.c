/* Integer operations at every width from 1 to 128, and the way in to the float ones. */
#include "ir/evaluate.h"

const uint8_t evaluate_outcomes[OPCODE_LIMIT] = {
    [GATE_OP_EQ] = OUTCOME_EQUAL,
    [GATE_OP_NE] = OUTCOME_LESS | OUTCOME_GREATER,
    [GATE_OP_SLT] = OUTCOME_LESS,
    [GATE_OP_SLE] = OUTCOME_LESS | OUTCOME_EQUAL,
    [GATE_OP_SGT] = OUTCOME_GREATER,
    [GATE_OP_SGE] = OUTCOME_GREATER | OUTCOME_EQUAL,
    [GATE_OP_ULT] = OUTCOME_BELOW,
    [GATE_OP_ULE] = OUTCOME_BELOW | OUTCOME_EQUAL,
    [GATE_OP_UGT] = OUTCOME_ABOVE,
    [GATE_OP_UGE] = OUTCOME_ABOVE | OUTCOME_EQUAL,
    [GATE_OP_FEQ] = OUTCOME_EQUAL,
    [GATE_OP_FNE] = OUTCOME_LESS | OUTCOME_GREATER | OUTCOME_UNORDERED,
    [GATE_OP_FLT] = OUTCOME_LESS,
    [GATE_OP_FLE] = OUTCOME_LESS | OUTCOME_EQUAL,
    [GATE_OP_FGT] = OUTCOME_GREATER,
    [GATE_OP_FGE] = OUTCOME_GREATER | OUTCOME_EQUAL,
    [GATE_OP_FORD] = OUTCOME_LESS | OUTCOME_GREATER | OUTCOME_EQUAL,
    [GATE_OP_FUNO] = OUTCOME_UNORDERED,
    [GATE_OP_FONE] = OUTCOME_LESS | OUTCOME_GREATER,
    [GATE_OP_FUEQ] = OUTCOME_EQUAL | OUTCOME_UNORDERED,
    [GATE_OP_FULT] = OUTCOME_LESS | OUTCOME_UNORDERED,
    [GATE_OP_FULE] = OUTCOME_LESS | OUTCOME_EQUAL | OUTCOME_UNORDERED,
    [GATE_OP_FUGT] = OUTCOME_GREATER | OUTCOME_UNORDERED,
    [GATE_OP_FUGE] = OUTCOME_GREATER | OUTCOME_EQUAL | OUTCOME_UNORDERED,
};

static uint32_t count_ones(uint128 bits)
{
    return __builtin_popcountll((uint64_t)bits) + __builtin_popcountll((uint64_t)(bits >> 64));
}

/* How many bits it takes to write the number. */
static uint32_t significant_bits(uint128 bits)
{
    if (bits >> 64)
        return 128 - __builtin_clzll((uint64_t)(bits >> 64));
    return bits ? 64 - __builtin_clzll((uint64_t)bits) : 0;
}

/* Reverses the order of the groups of `step` bits. */
static uint128 reverse(uint128 bits, uint32_t width, uint32_t step)
{
    uint128 result = 0;
    for (uint32_t at = 0; at < width; at += step)
        result = result << step | (bits >> at & bits_mask(step));
    return result;
}

/* Moves bits from under a mask's ones down to bit 0, or the other way round. */
static uint128 move_masked_bits(uint128 bits, uint128 mask, bool deposits)
{
    uint128 result = 0;
    for (uint128 packed = 1; mask; mask &= mask - 1, packed <<= 1) {
        uint128 spread = mask & -mask;
        if (bits & (deposits ? packed : spread))
            result |= deposits ? spread : packed;
    }
    return result;
}

static uint128 carryless_product(uint128 a, uint128 b, uint32_t width, bool is_high)
{
    uint128 result = 0;
    for (uint32_t at = is_high; at < width; at++)
        if (b >> at & 1)
            result ^= is_high ? a >> (width - at) : a << at;
    return result;
}

static uint128 update_crc(uint128 data, uint128 crc, uint32_t width)
{
    crc ^= data;
    for (uint32_t i = 0; i < width; i++)
        crc = crc >> 1 ^ (crc & 1 ? CRC32C_POLYNOMIAL : 0);
    return crc;
}

static uint32_t shift_count(uint128 count, uint32_t width)
{
    return (uint32_t)(count < width ? count : count % width);
}

/* The high half of `high` above `low`, after a shift left by anything up to the width. */
static uint128 funnel(uint128 high, uint128 low, uint32_t count, uint32_t width)
{
    if (count == 0 || count == width)
        return count ? low : high;
    return high << count | low >> (width - count);
}

static uint128 unsigned_high_product(uint128 a, uint128 b, uint32_t width)
{
    if (width <= 64)
        return a * b >> width;
    uint128 a_low = (uint64_t)a;
    uint128 b_low = (uint64_t)b;
    uint128 first = (a >> 64) * b_low + (a_low * b_low >> 64);
    uint128 second = a_low * (b >> 64) + (uint64_t)first;
    uint128 high = (a >> 64) * (b >> 64) + (first >> 64) + (second >> 64);
    return funnel(high, a * b, 128 - width, 128);
}

/* Read as unsigned, a negative operand is too large by 2^width, which adds the other operand to the
 * high half. */
static uint128 signed_high_product(uint128 a, uint128 b, uint32_t width)
{
    uint128 sign = bits_sign(width);
    uint128 excess = (a & sign ? b : 0) + (b & sign ? a : 0);
    return (unsigned_high_product(a, b, width) - excess) & bits_mask(width);
}

struct checked evaluate_checked(gate_opcode op, uint32_t width, uint128 a, uint128 b)
{
    uint128 mask = bits_mask(width);
    uint128 sign = bits_sign(width);
    uint128 sum = (a + b) & mask;
    uint128 difference = (a - b) & mask;
    uint128 product = a * b & mask;
    switch (op) {
    case GATE_OP_SADD_OVERFLOW:
        return (struct checked){sum, ((sum ^ a) & (sum ^ b) & sign) != 0};
    case GATE_OP_UADD_OVERFLOW:
        return (struct checked){sum, sum < a};
    case GATE_OP_SSUB_OVERFLOW:
        return (struct checked){difference, ((a ^ b) & (a ^ difference) & sign) != 0};
    case GATE_OP_USUB_OVERFLOW:
        return (struct checked){difference, a < b};
    case GATE_OP_SMUL_OVERFLOW:
        return (struct checked){product,
                                signed_high_product(a, b, width) != (product & sign ? mask : 0)};
    default:
        return (struct checked){product, unsigned_high_product(a, b, width) != 0};
    }
}

/* A signed sum or difference can only overflow on the side where its first operand lies. */
static uint128 saturate_signed(gate_opcode checked_op, uint32_t width, uint128 a, uint128 b)
{
    struct checked result = evaluate_checked(checked_op, width, a, b);
    uint128 sign = bits_sign(width);
    if (!result.overflows)
        return result.bits;
    return a & sign ? sign : sign - 1;
}

/* The cases that C leaves undefined are taken out first. */
static uint128 divide(gate_opcode op, uint32_t width, uint128 a, uint128 b)
{
    if (!b)
        return 0;
    if (op == GATE_OP_UDIV)
        return a / b;
    if (op == GATE_OP_UREM)
        return a % b;
    if (b == bits_mask(width))
        return op == GATE_OP_SDIV ? -a : 0;
    int128 dividend = bits_signed(a, width);
    int128 divisor = bits_signed(b, width);
    return (uint128)(op == GATE_OP_SDIV ? dividend / divisor : dividend % divisor);
}

gate_trap_code evaluate_trap(struct operation operation, uint128 a, uint128 b)
{
    if (opcode_table[operation.op].effects != EFFECTS_TRAPS)
        return GATE_TRAP_NONE;
    if (!b)
        return GATE_TRAP_DIVIDE_BY_ZERO;
    bool overflows = operation.op == GATE_OP_SDIV && a == bits_sign(operation.width) &&
                     b == bits_mask(operation.width);
    return overflows ? GATE_TRAP_DIVIDE_OVERFLOW : GATE_TRAP_NONE;
}

static bool signed_less(uint128 a, uint128 b, uint32_t width)
{
    return (a ^ bits_sign(width)) < (b ^ bits_sign(width));
}

/* The result, with anything at all above its width. */
static uint128 evaluate_unmasked(struct operation operation, uint128 a, uint128 b, uint128 c)
{
    uint32_t width = operation.width;
    switch (operation.op) {
    case GATE_OP_ADD:
        return a + b;
    case GATE_OP_SUB:
        return a - b;
    case GATE_OP_MUL:
        return a * b;
    case GATE_OP_SDIV:
    case GATE_OP_UDIV:
    case GATE_OP_SREM:
    case GATE_OP_UREM:
        return divide(operation.op, width, a, b);
    case GATE_OP_SMULH:
        return signed_high_product(a, b, width);
    case GATE_OP_UMULH:
        return unsigned_high_product(a, b, width);
    case GATE_OP_NEG:
        return -a;
    case GATE_OP_NOT:
        return ~a;
    case GATE_OP_AND:
        return a & b;
    case GATE_OP_OR:
        return a | b;
    case GATE_OP_XOR:
        return a ^ b;
    case GATE_OP_SHL:
        return a << shift_count(b, width);
    case GATE_OP_LSHR:
        return a >> shift_count(b, width);
    case GATE_OP_ASHR:
        return (uint128)(bits_signed(a, width) >> shift_count(b, width));
    case GATE_OP_ROTL:
        return funnel(a, a, shift_count(b, width), width);
    case GATE_OP_ROTR:
        return funnel(a, a, width - shift_count(b, width), width);
    case GATE_OP_FSHL:
        return funnel(a, b, shift_count(c, width), width);
    case GATE_OP_FSHR:
        return funnel(a, b, width - shift_count(c, width), width);
    case GATE_OP_CLZ:
        return width - significant_bits(a);
    case GATE_OP_CTZ:
        return a ? significant_bits(a & -a) - 1 : width;
    case GATE_OP_POPCNT:
        return count_ones(a);
    case GATE_OP_BSWAP:
        return reverse(a, width, 8);
    case GATE_OP_BITREV:
        return reverse(a, width, 1);
    case GATE_OP_ABS:
        return a & bits_sign(width) ? -a : a;
    case GATE_OP_SMIN:
        return signed_less(a, b, width) ? a : b;
    case GATE_OP_SMAX:
        return signed_less(a, b, width) ? b : a;
    case GATE_OP_UMIN:
        return a < b ? a : b;
    case GATE_OP_UMAX:
        return a < b ? b : a;
    case GATE_OP_SADD_SAT:
        return saturate_signed(GATE_OP_SADD_OVERFLOW, width, a, b);
    case GATE_OP_SSUB_SAT:
        return saturate_signed(GATE_OP_SSUB_OVERFLOW, width, a, b);
    case GATE_OP_UADD_SAT:
        return b > bits_mask(width) - a ? bits_mask(width) : a + b;
    case GATE_OP_USUB_SAT:
        return a < b ? 0 : a - b;
    case GATE_OP_PEXT:
    case GATE_OP_PDEP:
        return move_masked_bits(a, b, operation.op == GATE_OP_PDEP);
    case GATE_OP_CLMUL:
    case GATE_OP_CLMULH:
        return carryless_product(a, b, width, operation.op == GATE_OP_CLMULH);
    case GATE_OP_CRC32C:
        return update_crc(a, b, width);
    case GATE_OP_EQ:
        return a == b;
    case GATE_OP_NE:
        return a != b;
    case GATE_OP_SLT:
        return signed_less(a, b, width);
    case GATE_OP_SLE:
        return !signed_less(b, a, width);
    case GATE_OP_SGT:
        return signed_less(b, a, width);
    case GATE_OP_SGE:
        return !signed_less(a, b, width);
    case GATE_OP_ULT:
        return a < b;
    case GATE_OP_ULE:
        return a <= b;
    case GATE_OP_UGT:
        return a > b;
    case GATE_OP_UGE:
        return a >= b;
    case GATE_OP_SEXT:
        return (uint128)bits_signed(a, width);
    case GATE_OP_ZEXT:
    case GATE_OP_TRUNC:
    case GATE_OP_PTRTOINT:
    case GATE_OP_INTTOPTR:
        return a;
    default:
        return evaluate_float(operation, a, b, c);
    }
}

uint128 evaluate(struct operation operation, uint128 a, uint128 b, uint128 c)
{
    return evaluate_unmasked(operation, a, b, c) & bits_mask(operation.result_width);
}

bool evaluate_is_lanewise(gate_opcode op)
{
    enum group group = opcode_table[op].group;
    return group == GROUP_INTEGER || group == GROUP_FLOAT || group == GROUP_COMPARE ||
           (group == GROUP_CONVERT && op != GATE_OP_BITCAST);
}

uint128 evaluate_rmw(gate_rmw rmw, uint32_t width, uint128 old, uint128 operand)
{
    static const gate_opcode combiners[] = {
        [GATE_RMW_ADD] = GATE_OP_ADD,   [GATE_RMW_SUB] = GATE_OP_SUB,
        [GATE_RMW_AND] = GATE_OP_AND,   [GATE_RMW_NAND] = GATE_OP_AND,
        [GATE_RMW_OR] = GATE_OP_OR,     [GATE_RMW_XOR] = GATE_OP_XOR,
        [GATE_RMW_SMIN] = GATE_OP_SMIN, [GATE_RMW_SMAX] = GATE_OP_SMAX,
        [GATE_RMW_UMIN] = GATE_OP_UMIN, [GATE_RMW_UMAX] = GATE_OP_UMAX,
    };
    if (rmw == GATE_RMW_XCHG)
        return operand;
    uint128 result = evaluate_binary(combiners[rmw], width, old, operand);
    return rmw == GATE_RMW_NAND ? result ^ bits_mask(width) : result;
}
