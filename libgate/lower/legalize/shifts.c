/* Rules for shifts, rotations and the reversal of bits. */
#include "ir/query.h"
#include "lower/legalize/rules.h"

/*     %r = shl i8 %x, %n        =>     %count = and i8 %n, 7
 *                                      %r = shl unchecked i8 %x, %count */
gate_id expand_shift(const struct rewrite *r)
{
    bool is_splat = graph_op(r->g, r->b) == GATE_OP_SPLAT;
    gate_id count = make_modulo(r->g, is_splat ? graph_input(r->g, r->b, 0) : r->b, r->bits);
    count = make_width(r->g, count, r->bits, false);
    if (is_splat)
        count = make_convert(r->g, GATE_OP_SPLAT, count, r->type);
    return make_gate(
        r->g, &(struct spec){r->op, .flags = r->flags | GATE_FLAG_UNCHECKED, INPUTS(r->a, count)});
}

static gate_id funnel_by_constant(const struct rewrite *r, gate_id low, bool goes_left,
                                  uint32_t count)
{
    if (!count)
        return goes_left ? r->a : low;
    uint32_t up = goes_left ? count : r->bits - count;
    gate_id high = make_with(r->g, GATE_OP_SHL, r->a, up);
    return make_binary(r->g, GATE_OP_OR, high, make_with(r->g, GATE_OP_LSHR, low, r->bits - up));
}

/*                                      %count = and i64 %n, 63
 *                                      %rest = sub i64 63, %count
 *     %r = fshl i64 %x, %y, %n  =>     %half = lshr i64 %y, 1
 *                                      %high = shl unchecked i64 %x, %count
 *                                      %low = lshr unchecked i64 %half, %rest
 *                                      %r = or i64 %high, %low
 *
 * The other operand moves by one and then by the rest, since no shift is by the whole width. A
 * rotation is the funnel shift of a value and itself. */
gate_id expand_funnel_shift(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool rotates = r->op == GATE_OP_ROTL || r->op == GATE_OP_ROTR;
    bool goes_left = r->op == GATE_OP_ROTL || r->op == GATE_OP_FSHL;
    if (!rotates && r->a == r->b)
        return make_binary(g, goes_left ? GATE_OP_ROTL : GATE_OP_ROTR, r->a, r->c);
    uint128 known;
    if (query_uniform_bits(g, rotates ? r->b : r->c, &known))
        return funnel_by_constant(r, rotates ? r->a : r->b, goes_left, known % r->bits);
    gate_id high = make_wide(r, r->a, false);
    gate_id low = make_wide(r, rotates ? r->a : r->b, false);
    gate_id count = make_wide(r, make_modulo(g, rotates ? r->b : r->c, r->bits), false);
    gate_id last = make_int(g, integers_like(g, r->a, wide_bits(r)), r->bits - 1);
    gate_id rest = make_binary(g, GATE_OP_SUB, last, count);
    if (goes_left)
        low = make_with(g, GATE_OP_LSHR, low, 1);
    else
        high = make_with(g, GATE_OP_SHL, high, 1);
    high = make_shift(g, GATE_OP_SHL, high, goes_left ? count : rest);
    low = make_shift(g, GATE_OP_LSHR, low, goes_left ? rest : count);
    return make_narrow(r, make_binary(g, GATE_OP_OR, high, low));
}

/*                                      %bytes = bswap i64 %x
 *                                      %even = and i64 %bytes, 0x5555555555555555
 *     %r = bitrev i64 %x        =>     %down = lshr i64 %bytes, 1
 *                                      %odd = and i64 %down, 0x5555555555555555
 *                                      %up = shl i64 %even, 1
 *                                      %swapped = or i64 %up, %odd
 *
 * and the same for pairs of bits, and then for nibbles. */
gate_id expand_bit_reversal(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id value = make_top_aligned(r, r->a);
    if (wide_bits(r) > 8)
        value = make_unary(g, GATE_OP_BSWAP, value);
    for (uint32_t run = 1; run < 8; run *= 2) {
        uint128 low_runs = bits_mask(wide_bits(r)) / ((1U << run) + 1);
        gate_id low = make_with(g, GATE_OP_AND, value, low_runs);
        gate_id high = make_with(g, GATE_OP_AND, make_with(g, GATE_OP_LSHR, value, run), low_runs);
        value = make_binary(g, GATE_OP_OR, make_with(g, GATE_OP_SHL, low, run), high);
    }
    return make_narrow(r, value);
}
