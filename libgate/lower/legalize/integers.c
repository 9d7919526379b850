/* Rules for high products, signed comparisons, minima and maxima, and saturating arithmetic. */
#include "ir/evaluate.h"
#include "lower/legalize/rules.h"

/*                                  %x.wide = zext i24 %x to i64
 *                                  %x.top = shl i64 %x.wide, 40
 *     %r = smulh i24 %x, %y   =>   %y.wide = sext i24 %y to i64
 *                                  %high = smulh i64 %x.top, %y.wide
 *                                  %r = trunc i64 %high to i24 */
gate_id widen_high_product(const struct rewrite *r)
{
    gate_id left = make_top_aligned(r, r->a);
    gate_id right = make_wide(r, r->b, r->op == GATE_OP_SMULH);
    return make_narrow(r, make_binary(r->g, r->op, left, right));
}

/*                                  %x.wide = zext i32 %x to i64
 *                                  %y.wide = zext i32 %y to i64
 *     %r = umulh i32 %x, %y   =>   %product = mul i64 %x.wide, %y.wide
 *                                  %high = lshr i64 %product, 32
 *                                  %r = trunc i64 %high to i32 */
gate_id expand_high_product(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id left = make_width(g, r->a, 2 * r->bits, r->op == GATE_OP_SMULH);
    gate_id right = make_width(g, r->b, 2 * r->bits, r->op == GATE_OP_SMULH);
    gate_id product = make_binary(g, GATE_OP_MUL, left, right);
    return make_narrow(r, make_with(g, GATE_OP_LSHR, product, r->bits));
}

static gate_id multiply_add(struct graph *g, gate_id a, gate_id b, gate_id addend)
{
    return make_binary(g, GATE_OP_ADD, make_binary(g, GATE_OP_MUL, a, b), addend);
}

/*                                      %x0 = and i128 %x, 0xffffffffffffffff
 *     %r = umulh i128 %x, %y    =>     %x1 = lshr i128 %x, 64
 *                                      ...
 *
 * and long multiplication in two digits, whose four products each fit the type. */
gate_id narrow_high_product(const struct rewrite *r)
{
    struct graph *g = r->g;
    uint32_t half = r->bits / 2;
    gate_opcode down = r->op == GATE_OP_SMULH ? GATE_OP_ASHR : GATE_OP_LSHR;
    gate_id x0 = make_with(g, GATE_OP_AND, r->a, bits_mask(half));
    gate_id x1 = make_with(g, down, r->a, half);
    gate_id y0 = make_with(g, GATE_OP_AND, r->b, bits_mask(half));
    gate_id y1 = make_with(g, down, r->b, half);
    gate_id carry = make_with(g, GATE_OP_LSHR, make_binary(g, GATE_OP_MUL, x0, y0), half);
    gate_id first = multiply_add(g, x1, y0, carry);
    gate_id second = multiply_add(g, x0, y1, make_with(g, GATE_OP_AND, first, bits_mask(half)));
    gate_id high = multiply_add(g, x1, y1, make_with(g, down, first, half));
    return make_binary(g, GATE_OP_ADD, high, make_with(g, down, second, half));
}

/*                                %x.wide = zext i24 %x to i64
 *     %r = slt i24 %x, %y   =>   %x.top = shl i64 %x.wide, 40
 *                                ...
 *                                %r = slt i64 %x.top, %y.top */
gate_id widen_comparison(const struct rewrite *r)
{
    gate_id left = make_top_aligned(r, r->a);
    return make_binary(r->g, r->op, left, make_top_aligned(r, r->b));
}

/*     %r = smin i32 %x, %y      =>     %less = slt i32 %x, %y
 *                                      %r = select i32 %less, %x, %y
 *
 * A magnitude is the greater of a value and its negation. */
gate_id expand_min_max(const struct rewrite *r)
{
    gate_opcode prefers_first = r->op == GATE_OP_SMIN   ? GATE_OP_SLT
                                : r->op == GATE_OP_UMIN ? GATE_OP_ULT
                                : r->op == GATE_OP_UMAX ? GATE_OP_UGT
                                                        : GATE_OP_SGT;
    gate_id other = r->op == GATE_OP_ABS ? make_unary(r->g, GATE_OP_NEG, r->a) : r->b;
    return make_select(r->g, make_binary(r->g, prefers_first, r->a, other), r->a, other);
}

/*                                     %pair = uadd_overflow i32 %x, %y
 *     %r = uadd_sat i32 %x, %y   =>   %sum = extract {i32, i1} %pair, 0
 *                                     %overflows = extract {i32, i1} %pair, 1
 *                                     %r = select i32 %overflows, -1, %sum */
gate_id expand_saturating(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_opcode checked = r->op == GATE_OP_SADD_SAT   ? GATE_OP_SADD_OVERFLOW
                          : r->op == GATE_OP_UADD_SAT ? GATE_OP_UADD_OVERFLOW
                          : r->op == GATE_OP_SSUB_SAT ? GATE_OP_SSUB_OVERFLOW
                                                      : GATE_OP_USUB_OVERFLOW;
    gate_id limit = make_int(g, r->type, r->op == GATE_OP_UADD_SAT ? bits_mask(r->bits) : 0);
    /* A signed result can only overflow on the side of its first operand. */
    if (r->op == GATE_OP_SADD_SAT || r->op == GATE_OP_SSUB_SAT)
        limit = make_with(g, GATE_OP_XOR, make_with(g, GATE_OP_ASHR, r->a, r->bits - 1),
                          bits_sign(r->bits) - 1);
    gate_id pair = make_binary(g, checked, r->a, r->b);
    gate_id result = make_extract(g, pair, 0);
    return make_select(g, make_extract(g, pair, 1), limit, result);
}
