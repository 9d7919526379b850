/* The rules for vectors, where one gate will not do. They say plainly what is computed, in lanes as
 * wide as that takes, and libgate finds the machine's instruction for the pattern. */
#include "translator.h"

/* The lanes `first`, `first + step` and so on, of two vectors laid end to end. */
static gate_ref pick_lanes(struct translator *t, gate_ref a, gate_ref b, uint32_t count,
                           uint32_t first, uint32_t step)
{
    uint32_t lanes[16];
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = first + i * step;
    return gate_shuffle(t->c, a, b, lanes, count);
}

/* As many lanes of a vector as the result has. */
static gate_ref part(struct translator *t, gate_ref vector, uint32_t first, uint32_t step)
{
    return pick_lanes(t, vector, vector, lane_count(t->result), first, step);
}

static enum type first_operand_type(const struct translator *t)
{
    return t->instruction.description->operands[0];
}

/* The vector of 32 bytes with as many lanes as this one of 16. */
static gate_type doubled(struct translator *t, enum type type)
{
    return gate_type_vector(t->m, gate_type_int(t->m, 256 / lane_count(type)), lane_count(type));
}

static gate_type lane_type(struct translator *t)
{
    return gate_type_member(t->m, t->types[t->result], 0);
}

/* A scalar for a lane of the result, which may be narrower than an i32. */
static gate_ref as_lane(struct translator *t, gate_ref scalar)
{
    return lane_count(t->result) > 4 ? gate_trunc(t->c, scalar, lane_type(t)) : scalar;
}

gate_ref rule_splat(struct translator *t)
{
    return gate_splat(t->c, as_lane(t, t->operands[0]), t->types[t->result]);
}

gate_ref rule_extract(struct translator *t)
{
    gate_ref lane = gate_extract_at(t->c, t->operands[0], t->instruction.immediates[0]);
    return t->operation ? convert(t, lane) : lane;
}

gate_ref rule_replace(struct translator *t)
{
    return gate_insert_at(t->c, t->operands[0], as_lane(t, t->operands[1]),
                          t->instruction.immediates[0]);
}

gate_ref rule_shuffle(struct translator *t)
{
    uint32_t lanes[16];
    for (int i = 0; i < 16; i++)
        lanes[i] = t->instruction.constant.v128[i];
    return gate_shuffle(t->c, t->operands[0], t->operands[1], lanes, 16);
}

gate_ref rule_compare(struct translator *t)
{
    return gate_sext(t->c, rule_apply(t), t->types[t->result]);
}

/* The second operand if the comparison puts it ahead of the first. */
gate_ref rule_pick(struct translator *t)
{
    gate_ref reversed[] = {t->operands[1], t->operands[0]};
    return gate_select(t->c, gate_apply(t->c, t->operation, 0, reversed, 2), reversed[0],
                       reversed[1]);
}

gate_ref rule_shift(struct translator *t)
{
    gate_ref count = gate_resize(t->c, t->operands[1], lane_type(t), false);
    t->operands[1] = gate_splat(t->c, count, t->types[t->result]);
    return rule_apply(t);
}

gate_ref rule_and_not(struct translator *t)
{
    return gate_and(t->c, t->operands[0], gate_not(t->c, t->operands[1]));
}

gate_ref rule_select_bits(struct translator *t)
{
    gate_ref mask = t->operands[2];
    return gate_or(t->c, gate_and(t->c, t->operands[0], mask),
                   gate_and(t->c, t->operands[1], gate_not(t->c, mask)));
}

/* An i32 with a bit for each lane: how it compares with zero. */
static gate_ref lane_bits(struct translator *t, gate_opcode comparison)
{
    enum type type = first_operand_type(t);
    gate_ref mask =
        gate_apply(t->c, comparison, 0, (gate_ref[]){t->operands[0], integer(t, type, 0)}, 2);
    gate_ref bits = gate_bitcast(t->c, mask, gate_type_int(t->m, lane_count(type)));
    return gate_zext(t->c, bits, t->types[I32]);
}

gate_ref rule_bitmask(struct translator *t)
{
    return lane_bits(t, GATE_OP_SLT);
}

gate_ref rule_any_true(struct translator *t)
{
    return gate_ne(t->c, lane_bits(t, GATE_OP_EQ), integer(t, I32, UINT16_MAX));
}

gate_ref rule_all_true(struct translator *t)
{
    return gate_eq(t->c, lane_bits(t, GATE_OP_EQ), integer(t, I32, 0));
}

gate_ref rule_convert_low(struct translator *t)
{
    return convert(t, part(t, t->operands[0], 0, 1));
}

gate_ref rule_convert_high(struct translator *t)
{
    return convert(t, part(t, t->operands[0], lane_count(t->result), 1));
}

/* Two lanes are converted, and zeros follow them. */
gate_ref rule_convert_zero(struct translator *t)
{
    gate_type half = gate_type_vector(t->m, lane_type(t), 2);
    gate_ref low = gate_convert(t->c, t->operation, 0, t->operands[0], half);
    return pick_lanes(t, low, gate_const(t->c, gate_constant_zero(t->m, half)), 4, 0, 1);
}

static gate_ref multiply_from(struct translator *t, uint32_t first)
{
    gate_ref a = convert(t, part(t, t->operands[0], first, 1));
    gate_ref b = convert(t, part(t, t->operands[1], first, 1));
    return gate_mul(t->c, a, b);
}

gate_ref rule_multiply_low(struct translator *t)
{
    return multiply_from(t, 0);
}

gate_ref rule_multiply_high(struct translator *t)
{
    return multiply_from(t, lane_count(t->result));
}

gate_ref rule_add_pairs(struct translator *t)
{
    gate_ref even = convert(t, part(t, t->operands[0], 0, 2));
    gate_ref odd = convert(t, part(t, t->operands[0], 1, 2));
    return gate_add(t->c, even, odd);
}

static gate_ref whole_products(struct translator *t)
{
    gate_ref a = gate_sext(t->c, t->operands[0], doubled(t, I16X8));
    gate_ref b = gate_sext(t->c, t->operands[1], doubled(t, I16X8));
    return gate_mul(t->c, a, b);
}

gate_ref rule_dot(struct translator *t)
{
    gate_ref products = whole_products(t);
    gate_ref even = part(t, products, 0, 2);
    return gate_add(t->c, even, part(t, products, 1, 2));
}

/* Narrows doubled lanes to those of the result, each clamped to their range. */
static gate_ref saturate(struct translator *t, gate_ref wide, bool is_signed)
{
    gate_type type = doubled(t, t->result);
    int64_t limit = INT64_C(1) << (128 / lane_count(t->result) - is_signed);
    wide = gate_smax(t->c, wide, gate_int(t->c, type, is_signed ? -limit : 0));
    wide = gate_smin(t->c, wide, gate_int(t->c, type, limit - 1));
    return gate_trunc(t->c, wide, t->types[t->result]);
}

gate_ref rule_narrow(struct translator *t)
{
    gate_ref both = pick_lanes(t, t->operands[0], t->operands[1], lane_count(t->result), 0, 1);
    return saturate(t, both, t->operation == GATE_OP_SEXT);
}

gate_ref rule_multiply_q15(struct translator *t)
{
    gate_type type = doubled(t, I16X8);
    gate_ref rounded = gate_add(t->c, whole_products(t), gate_int(t->c, type, 1 << 14));
    return saturate(t, gate_ashr(t->c, rounded, gate_int(t->c, type, 15)), true);
}

gate_ref rule_average(struct translator *t)
{
    gate_type type = doubled(t, t->result);
    gate_ref one = gate_int(t->c, type, 1);
    gate_ref a = gate_zext(t->c, t->operands[0], type);
    gate_ref b = gate_zext(t->c, t->operands[1], type);
    gate_ref sum = gate_add(t->c, gate_add(t->c, a, b), one);
    return gate_trunc(t->c, gate_lshr(t->c, sum, one), t->types[t->result]);
}
