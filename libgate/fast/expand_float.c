/* Float operations in terms of simpler ones. The conversions that remain are `stof` and an
 * `unchecked` `ftos`. */
#include "fast/expand.h"

#include <math.h>

static gate_id make_float(struct graph *g, type_id type, double value)
{
    return make_constant(g, constant_float(g->module, type, value));
}

static gate_id to_bits(const struct expansion *e, gate_id value)
{
    return make_convert(e->g, GATE_OP_BITCAST, value, type_int(e->g->module, e->bits));
}

static gate_id combine_bits(const struct expansion *e, gate_opcode op, gate_id a, gate_id b)
{
    return make_convert(e->g, GATE_OP_BITCAST, make_binary(e->g, op, a, b), e->type);
}

gate_id expand_copysign(const struct expansion *e)
{
    gate_id magnitude = make_with(e->g, GATE_OP_AND, to_bits(e, e->a), sign_bit(e->bits) - 1);
    gate_id sign = make_with(e->g, GATE_OP_AND, to_bits(e, e->b), sign_bit(e->bits));
    return combine_bits(e, GATE_OP_OR, magnitude, sign);
}

gate_id expand_fmuladd(const struct expansion *e)
{
    return make_binary(e->g, GATE_OP_FADD, make_binary(e->g, GATE_OP_FMUL, e->a, e->b), e->c);
}

/* The lesser or greater operand, or the first if either is NaN. */
static gate_id ordered_extreme(const struct expansion *e, bool is_minimum)
{
    struct graph *g = e->g;
    gate_id prefers_second = make_binary(g, is_minimum ? GATE_OP_FGT : GATE_OP_FLT, e->a, e->b);
    gate_id result = make_select(g, prefers_second, e->b, e->a);
    if (graph_gate(g, e->id)->flags & GATE_FLAG_NSZ)
        return result;
    /* Equal operands differ at most in the sign of zero. */
    gate_id first_bits = to_bits(e, e->a);
    gate_id merged =
        combine_bits(e, is_minimum ? GATE_OP_OR : GATE_OP_AND, first_bits, to_bits(e, e->b));
    return make_select(g, make_binary(g, GATE_OP_FEQ, e->a, e->b), merged, result);
}

gate_id expand_float_extreme(const struct expansion *e)
{
    struct graph *g = e->g;
    gate_id result = ordered_extreme(e, e->op == GATE_OP_FMIN || e->op == GATE_OP_FMINNUM);
    if (e->op == GATE_OP_FMINNUM || e->op == GATE_OP_FMAXNUM) {
        /* Adding -0 changes nothing but a signalling NaN. */
        gate_id quiet = make_binary(g, GATE_OP_FADD, e->b, make_float(g, e->type, -0.0));
        return make_select(g, make_binary(g, GATE_OP_FUNO, e->a, e->a), quiet, result);
    }
    gate_id nan = make_binary(g, GATE_OP_FADD, e->a, e->b);
    return make_select(g, make_binary(g, GATE_OP_FUNO, e->a, e->b), nan, result);
}

/* Adding a whole half would carry the float just below one half up to 1. */
gate_id expand_round(const struct expansion *e)
{
    struct graph *g = e->g;
    gate_id almost_half =
        make_float(g, e->type, e->bits == 64 ? 0x1.fffffffffffffp-2 : 0x1.fffffep-2);
    gate_id away = make_binary(g, GATE_OP_COPYSIGN, almost_half, e->a);
    return make_unary(g, GATE_OP_FTRUNC, make_binary(g, GATE_OP_FADD, e->a, away));
}

gate_id expand_unsigned_to_float(const struct expansion *e)
{
    struct graph *g = e->g;
    gate_id direct = make_convert(g, GATE_OP_STOF, make_resize(g, e->a, TYPE_I64, false), e->type);
    if (graph_type(g, e->a) != TYPE_I64)
        return direct;
    /* Halving keeps the lowest bit, so that the result is rounded only once. */
    gate_id sticky = make_with(g, GATE_OP_AND, e->a, 1);
    gate_id half = make_binary(g, GATE_OP_OR, make_with(g, GATE_OP_LSHR, e->a, 1), sticky);
    half = make_convert(g, GATE_OP_STOF, half, e->type);
    gate_id doubled = make_binary(g, GATE_OP_FADD, half, half);
    return make_select(g, make_with(g, GATE_OP_SLT, e->a, 0), doubled, direct);
}

static gate_id compare_with(const struct expansion *e, gate_opcode op, double bound)
{
    return make_binary(e->g, op, e->a, make_float(e->g, graph_type(e->g, e->a), bound));
}

static gate_id truncate_signed(struct graph *g, gate_id value, type_id type)
{
    return make_gate(g, &(struct spec){GATE_OP_FTOS, type, GATE_FLAG_UNCHECKED, INPUTS(value)});
}

static gate_id truncate_unsigned(const struct expansion *e)
{
    struct graph *g = e->g;
    gate_id low = truncate_signed(g, e->a, TYPE_I64);
    if (e->bits < 64)
        return make_resize(g, low, e->type, false);
    gate_id above = make_binary(g, GATE_OP_FSUB, e->a, make_float(g, graph_type(g, e->a), 0x1p63));
    gate_id high = make_with(g, GATE_OP_XOR, truncate_signed(g, above, TYPE_I64), sign_bit(64));
    return make_select(g, compare_with(e, GATE_OP_FGE, 0x1p63), high, low);
}

gate_id expand_float_to_integer(const struct expansion *e)
{
    struct graph *g = e->g;
    bool is_signed = e->op == GATE_OP_FTOS;
    if (e->is_unchecked)
        return is_signed ? 0 : truncate_unsigned(e);
    double bound = ldexp(1, (int)e->bits - is_signed);
    gate_id result = is_signed ? truncate_signed(g, e->a, e->type) : truncate_unsigned(e);
    gate_id zero = make_int(g, e->type, 0);
    if (is_signed) {
        gate_id minimum = make_int(g, e->type, sign_bit(e->bits));
        result = make_select(g, compare_with(e, GATE_OP_FLE, -bound), minimum, result);
        result = make_select(g, make_binary(g, GATE_OP_FUNO, e->a, e->a), zero, result);
    } else {
        result = make_select(g, compare_with(e, GATE_OP_FULE, 0), zero, result);
    }
    gate_id maximum = make_int(g, e->type, is_signed ? sign_bit(e->bits) - 1 : UINT64_MAX);
    return make_select(g, compare_with(e, GATE_OP_FGE, bound), maximum, result);
}
