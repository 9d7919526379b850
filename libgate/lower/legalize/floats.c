/* Rules for float arithmetic. */
#include "ir/evaluate.h"
#include "lower/legalize/rules.h"

static gate_id to_bits(const struct rewrite *r, gate_id value)
{
    return make_convert(r->g, GATE_OP_BITCAST, value, integers_like(r->g, r->a, r->bits));
}

static gate_id combine_bits(const struct rewrite *r, gate_opcode op, gate_id a, gate_id b)
{
    return make_convert(r->g, GATE_OP_BITCAST, make_binary(r->g, op, a, b), r->type);
}

/*                                     %x.bits = bitcast f32 %x to i32
 *                                     %magnitude = and i32 %x.bits, 0x7fffffff
 *     %r = copysign f32 %x, %y   =>   %y.bits = bitcast f32 %y to i32
 *                                     %sign = and i32 %y.bits, 0x80000000
 *                                     %bits = or i32 %magnitude, %sign
 *                                     %r = bitcast i32 %bits to f32 */
gate_id expand_copysign(const struct rewrite *r)
{
    gate_id magnitude = make_with(r->g, GATE_OP_AND, to_bits(r, r->a), bits_sign(r->bits) - 1);
    gate_id sign = make_with(r->g, GATE_OP_AND, to_bits(r, r->b), bits_sign(r->bits));
    return combine_bits(r, GATE_OP_OR, magnitude, sign);
}

/*     %r = fmuladd f64 %x, %y, %z   =>     %product = fmul f64 %x, %y
 *                                          %r = fadd f64 %product, %z */
gate_id expand_fmuladd(const struct rewrite *r)
{
    return make_binary(r->g, GATE_OP_FADD, make_binary(r->g, GATE_OP_FMUL, r->a, r->b), r->c);
}

/*                                      %away = copysign f32 0x1.fffffep-2, %x
 *     %r = round f32 %x         =>     %sum = fadd f32 %x, %away
 *                                      %r = ftrunc f32 %sum
 *
 * Adding a whole half would carry the float just below one half up to 1. */
gate_id expand_round(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id almost_half =
        make_float(g, r->type, r->bits == 64 ? 0x1.fffffffffffffp-2 : 0x1.fffffep-2);
    gate_id away = make_binary(g, GATE_OP_COPYSIGN, almost_half, r->a);
    return make_unary(g, GATE_OP_FTRUNC, make_binary(g, GATE_OP_FADD, r->a, away));
}

/* `x` if it compares so with `y`, else `y`. Where the signs of zeros matter, the comparison gets no
 * flags: with `nnan`, LLVM's code generator for x86-64 breaks a tie either way. */
static gate_id pick(const struct rewrite *r, gate_opcode comparison, gate_id x, gate_id y)
{
    uint32_t flags = r->flags & GATE_FLAG_NSZ ? r->flags : 0;
    gate_id holds = make_gate(r->g, &(struct spec){comparison, .flags = flags, INPUTS(x, y)});
    return make_select(r->g, holds, x, y);
}

/* Two picks of the lesser or greater operand, which break a tie in opposite ways, differ at most in
 * the sign of zero. Combining their bits settles that. */
static gate_id order_zeros(const struct rewrite *r, bool is_minimum, gate_id first, gate_id second)
{
    gate_id first_bits = to_bits(r, first);
    return combine_bits(r, is_minimum ? GATE_OP_OR : GATE_OP_AND, first_bits, to_bits(r, second));
}

/* `value`, or `other` where `x` or `y` is NaN. */
static gate_id unless_nan(const struct rewrite *r, gate_id x, gate_id y, gate_id other,
                          gate_id value)
{
    if (r->flags & GATE_FLAG_NNAN)
        return value;
    return make_select(r->g, make_binary(r->g, GATE_OP_FUNO, x, y), other, value);
}

/*                                      %less = flt nsz f64 %x, %y
 *                                      %ordered = select f64 %less, %x, %y
 *     %r = fmin nsz f64 %x, %y  =>     %nan = fadd f64 %x, %y
 *                                      %unordered = funo f64 %x, %y
 *                                      %r = select f64 %unordered, %nan, %ordered
 *
 * Without `nsz`, the zeros are ordered too. */
gate_id expand_fmin_fmax(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_minimum = r->op == GATE_OP_FMIN;
    gate_opcode beats = is_minimum ? GATE_OP_FLT : GATE_OP_FGT;
    gate_id result = pick(r, beats, r->a, r->b);
    if (!(r->flags & GATE_FLAG_NSZ))
        result = order_zeros(r, is_minimum, result, pick(r, beats, r->b, r->a));
    return unless_nan(r, r->a, r->b, make_binary(g, GATE_OP_FADD, r->a, r->b), result);
}

/*                                      %x.nan = funo f64 %x, %x
 *                                      %first = select f64 %x.nan, %y, %x
 *     %r = fminnum f64 %x, %y   =>     %y.nan = funo f64 %y, %y
 *                                      %second = select f64 %y.nan, %x, %y
 *                                      %r = fmin f64 %first, %second
 *
 * Where `fmin` is not legal either, it is cheaper to pick so that a NaN in `y` gives `first`. */
gate_id expand_minnum_maxnum(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_minimum = r->op == GATE_OP_FMINNUM;
    gate_opcode propagating = is_minimum ? GATE_OP_FMIN : GATE_OP_FMAX;
    gate_id first = unless_nan(r, r->a, r->a, r->b, r->a);
    if (is_legal_as(r, propagating)) {
        gate_id second = unless_nan(r, r->b, r->b, r->a, r->b);
        return make_gate(g, &(struct spec){propagating, .flags = r->flags, INPUTS(first, second)});
    }
    gate_id result = pick(r, is_minimum ? GATE_OP_FLT : GATE_OP_FGT, r->b, first);
    if (!(r->flags & GATE_FLAG_NSZ))
        result = order_zeros(r, is_minimum, result,
                             pick(r, is_minimum ? GATE_OP_FLE : GATE_OP_FGE, r->b, first));
    if (r->flags & GATE_FLAG_NNAN)
        return result;
    /* Adding -0 changes nothing but a signalling NaN. */
    return make_binary(g, GATE_OP_FADD, result, make_float(g, r->type, -0.0));
}
