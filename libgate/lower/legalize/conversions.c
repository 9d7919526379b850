/* Rules for conversions between integers and floats. Those for `expand` leave `stof` and an
 * `unchecked` `ftos`, and take integers of up to 64 bits; those for `narrow` take the wider ones.
 */
#include "ir/evaluate.h"
#include "lower/legalize/rules.h"

#include <math.h>

/*     %r = utof i32 %x to f64   =>   %wide = zext i32 %x to i64
 *                                    %r = stof i64 %wide to f64
 *
 * An i64 whose top bit is set is halved first, and the result doubled. */
gate_id expand_unsigned_to_float(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id direct = make_convert(g, GATE_OP_STOF, make_wide(r, r->a, false), r->type);
    if (r->bits < 64)
        return direct;
    /* Halving keeps the lowest bit, so that the result is rounded only once. */
    gate_id sticky = make_with(g, GATE_OP_AND, r->a, 1);
    gate_id half = make_binary(g, GATE_OP_OR, make_with(g, GATE_OP_LSHR, r->a, 1), sticky);
    half = make_convert(g, GATE_OP_STOF, half, r->type);
    gate_id doubled = make_binary(g, GATE_OP_FADD, half, half);
    return make_select(g, make_with(g, GATE_OP_SLT, r->a, 0), doubled, direct);
}

/* The top 64 bits of an i128 round as the whole would, once their lowest says whether any below
 * were set. The bits that were dropped are then added to the exponent. */
static gate_id magnitude_to_float(const struct rewrite *r, gate_id value)
{
    struct graph *g = r->g;
    uint32_t bits = lane_bits(g, r->type);
    gate_id high = make_width(g, make_with(g, GATE_OP_LSHR, value, 64), 64, false);
    gate_id zeros = make_unary(g, GATE_OP_CLZ, high);
    gate_id excess =
        make_binary(g, GATE_OP_SUB, make_int(g, integers_like(g, r->a, 64), 64), zeros);
    gate_id count = make_width(g, excess, 128, false);
    gate_id top = make_shift(g, GATE_OP_LSHR, value, count);
    gate_id inexact = make_binary(g, GATE_OP_NE, make_shift(g, GATE_OP_SHL, top, count), value);
    top = make_width(g, top, 64, false);
    top = make_binary(g, GATE_OP_OR, top, make_width(g, inexact, 64, false));
    gate_id rounded = make_convert(g, GATE_OP_UTOF, top, r->type);
    rounded = make_convert(g, GATE_OP_BITCAST, rounded, integers_like(g, r->a, bits));
    uint32_t fraction_bits = bits == 32 ? 23 : 52;
    gate_id scale = make_with(g, GATE_OP_SHL, make_width(g, excess, bits, false), fraction_bits);
    return make_convert(g, GATE_OP_BITCAST, make_binary(g, GATE_OP_ADD, rounded, scale), r->type);
}

/* The negation of a value where a condition holds, else the value. */
static gate_id negate_if(struct graph *g, gate_id condition, gate_opcode negate, gate_id value)
{
    return make_select(g, condition, make_unary(g, negate, value), value);
}

/*                                     ...
 *                                     %top = lshr unchecked i128 %x, %excess
 *     %r = utof i128 %x to f64   =>   ...
 *                                     %rounded = utof i64 %sticky to f64
 *                                     ...
 *
 * A signed integer goes by its magnitude. */
gate_id narrow_integer_to_float(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id value = make_wide(r, r->a, r->op == GATE_OP_STOF);
    if (r->op == GATE_OP_UTOF)
        return magnitude_to_float(r, value);
    gate_id is_negative = make_with(g, GATE_OP_SLT, value, 0);
    gate_id magnitude = magnitude_to_float(r, negate_if(g, is_negative, GATE_OP_NEG, value));
    return negate_if(g, is_negative, GATE_OP_FNEG, magnitude);
}

/* An operation between a float and a constant. */
static gate_id with_float(struct graph *g, gate_opcode op, gate_id value, double constant)
{
    return value ? make_binary(g, op, value, make_float(g, graph_type(g, value), constant)) : 0;
}

static gate_id convert_unchecked(struct graph *g, gate_opcode op, gate_id value, type_id type)
{
    return make_gate(g, &(struct spec){op, type, GATE_FLAG_UNCHECKED, INPUTS(value)});
}

/* An `unchecked` `ftou` by way of `ftos`. */
static gate_id unsigned_by_signed(const struct rewrite *r)
{
    struct graph *g = r->g;
    type_id word = integers_like(g, r->a, 64);
    gate_id low = convert_unchecked(g, GATE_OP_FTOS, r->a, word);
    if (r->type != word)
        return make_narrow(r, low);
    gate_id above = with_float(g, GATE_OP_FSUB, r->a, 0x1p63);
    gate_id high = convert_unchecked(g, GATE_OP_FTOS, above, word);
    high = make_with(g, GATE_OP_XOR, high, bits_sign(64));
    return make_select(g, with_float(g, GATE_OP_FGE, r->a, 0x1p63), high, low);
}

/*                                   %inside = ftou unchecked f64 %x to i8
 *                                   %low = fule f64 %x, 0.0
 *     %r = ftou f64 %x to i8   =>   %raised = select i8 %low, 0, %inside
 *                                   %high = fge f64 %x, 256.0
 *                                   %r = select i8 %high, 255, %raised */
gate_id expand_float_to_integer(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_signed = r->op == GATE_OP_FTOS;
    if (r->flags & GATE_FLAG_UNCHECKED)
        return is_signed ? 0 : unsigned_by_signed(r);
    uint32_t digits = lane_bits(g, r->type) - is_signed;
    double bound = ldexp(1, (int)digits);
    gate_id result = convert_unchecked(g, r->op, r->a, r->type);
    gate_id zero = make_zero(g, r->type);
    uint128 highest = bits_mask(digits);
    if (is_signed) {
        gate_id minimum = make_int(g, r->type, highest + 1);
        result = make_select(g, with_float(g, GATE_OP_FLE, r->a, -bound), minimum, result);
        result = make_select(g, make_binary(g, GATE_OP_FUNO, r->a, r->a), zero, result);
    } else {
        result = make_select(g, with_float(g, GATE_OP_FULE, r->a, 0), zero, result);
    }
    gate_id maximum = make_int(g, r->type, highest);
    return make_select(g, with_float(g, GATE_OP_FGE, r->a, bound), maximum, result);
}

/*                                               %scaled = fmul f64 %x, 0x1p-64
 *                                               %high = ftou unchecked f64 %scaled to i64
 *     %r = ftou unchecked f64 %x to i128   =>   ...
 *                                               %rest = fsub f64 %x, %covered
 *                                               %low = ftou unchecked f64 %rest to i64
 *                                               ...
 *
 * Both halves are exact in f64. A signed integer goes by its magnitude. */
gate_id narrow_float_to_integer(const struct rewrite *r)
{
    struct graph *g = r->g;
    type_id word = integers_like(g, r->a, 64);
    type_id doubles = type_with_lane(g->module, r->type, TYPE_F64);
    gate_id value = r->bits == 64 ? r->a : make_convert(g, GATE_OP_FPROMOTE, r->a, doubles);
    gate_id size = r->op == GATE_OP_FTOS ? make_unary(g, GATE_OP_FABS, value) : value;
    gate_id high =
        convert_unchecked(g, GATE_OP_FTOU, with_float(g, GATE_OP_FMUL, size, 0x1p-64), word);
    gate_id covered =
        with_float(g, GATE_OP_FMUL, make_convert(g, GATE_OP_UTOF, high, doubles), 0x1p64);
    gate_id low =
        convert_unchecked(g, GATE_OP_FTOU, make_binary(g, GATE_OP_FSUB, size, covered), word);
    high = make_with(g, GATE_OP_SHL, make_resize(g, high, r->type, false), 64);
    gate_id result = make_binary(g, GATE_OP_OR, high, make_resize(g, low, r->type, false));
    if (r->op == GATE_OP_FTOU)
        return result;
    return negate_if(g, with_float(g, GATE_OP_FLT, value, 0), GATE_OP_NEG, result);
}
