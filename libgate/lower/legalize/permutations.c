/* Rules for the permutations of lanes that are chosen at run time. */
#include "lower/legalize/rules.h"

enum {
    SWIZZLED_BYTES = 16
};

static gate_id make_swizzle(struct graph *g, gate_id vector, gate_id indices)
{
    return make_binary(g, GATE_OP_SWIZZLE, vector, indices);
}

/* An index i of lanes of four bytes becomes the byte indices 4i, 4i + 1, 4i + 2 and 4i + 3. */
static gate_id swizzle_bytes(const struct rewrite *r, uint32_t count)
{
    struct graph *g = r->g;
    uint128 ones = bits_mask(r->bits) / UINT8_MAX;
    gate_id first =
        make_with(g, GATE_OP_MUL, make_with(g, GATE_OP_UMIN, r->b, count), ones * (r->bits / 8));
    gate_id indices = make_with(g, GATE_OP_ADD, first, 0x0706050403020100 & bits_mask(r->bits));
    type_id bytes = type_vector(g->module, TYPE_I8, SWIZZLED_BYTES);
    gate_id vector = make_convert(g, GATE_OP_BITCAST, r->a, bytes);
    vector = make_swizzle(g, vector, make_convert(g, GATE_OP_BITCAST, indices, bytes));
    return make_convert(g, GATE_OP_BITCAST, vector, r->type);
}

/*                                          %i0 = extract <2 x i64> %i, 0
 *                                          %fits = ult i64 %i0, 2
 *     %r = swizzle <2 x f64> %x, %i   =>   %pick = extract <2 x f64> %x, %i0
 *                                          %r0 = select f64 %fits, %pick, 0.0
 *                                          ...
 *
 * That is the last resort, after the machine's instruction for the shape or for bytes. */
gate_id expand_swizzle(const struct rewrite *r)
{
    struct graph *g = r->g;
    uint32_t count = type_at(g->module, r->type)->count;
    if (has_instruction(r, r->op, r->bits, count))
        return 0;
    if (count * r->bits == 8 * SWIZZLED_BYTES && has_instruction(r, r->op, 8, SWIZZLED_BYTES))
        return swizzle_bytes(r, count);
    bool may_miss = !(r->flags & GATE_FLAG_UNCHECKED) && count <= bits_mask(r->bits);
    gate_id result = make_zero(g, r->type);
    for (uint32_t lane = 0; lane < count; lane++) {
        gate_id index = make_lane(g, r->b, lane);
        gate_id pick = make_binary(g, GATE_OP_EXTRACT, r->a, index);
        if (may_miss) {
            gate_id fits = make_with(g, GATE_OP_ULT, index, count);
            pick = make_select(g, fits, pick, make_zero(g, type_lane(g->module, r->type)));
        }
        result = make_insert(g, result, pick, lane);
    }
    return result;
}

/* The numbers of a mask's set lanes, as the bytes of a word, and after them bytes of all ones. */
static gate_id list_set_lanes(const struct rewrite *r, uint32_t count)
{
    struct graph *g = r->g;
    gate_id bits = make_convert(g, GATE_OP_BITCAST, r->b, type_int(g->module, count));
    type_id word = type_int(g->module, 8 * count);
    if (count <= 8 && has_instruction(r, GATE_OP_PEXT, 64, 0)) {
        gate_id spread =
            make_with(g, GATE_OP_PDEP, make_width(g, bits, 64, false), UINT64_MAX / UINT8_MAX);
        gate_id bytes = make_with(g, GATE_OP_MUL, spread, UINT8_MAX);
        gate_id inverted = make_binary(g, GATE_OP_PEXT,
                                       make_int(g, TYPE_I64, ~UINT64_C(0x0706050403020100)), bytes);
        return make_resize(g, make_unary(g, GATE_OP_NOT, inverted), word, false);
    }
    gate_id list = make_int(g, word, bits_mask(8 * count));
    for (uint32_t lane = count; lane--;) {
        gate_id is_set = make_with(g, GATE_OP_NE, make_with(g, GATE_OP_AND, bits, 1U << lane), 0);
        gate_id longer = make_with(g, GATE_OP_OR, make_with(g, GATE_OP_SHL, list, 8), lane);
        list = make_select(g, is_set, longer, list);
    }
    return list;
}

/*                                               %list = ...
 *     %r = compress <4 x i32> %x, %mask    =>   %bytes = bitcast i32 %list to <4 x i8>
 *                                               %indices = zext <4 x i8> %bytes to <4 x i32>
 *                                               %r = swizzle <4 x i32> %x, %indices
 *
 * In a longer vector each lane, or a zero, is inserted after those that have been kept. */
gate_id expand_compress(const struct rewrite *r)
{
    struct graph *g = r->g;
    uint32_t count = type_at(g->module, r->type)->count;
    if (count > 1 && count <= SWIZZLED_BYTES && is_power_of_two(count)) {
        gate_id bytes = make_convert(g, GATE_OP_BITCAST, list_set_lanes(r, count),
                                     type_vector(g->module, TYPE_I8, count));
        return make_swizzle(g, r->a, make_width(g, bytes, r->bits, false));
    }
    gate_id result = make_zero(g, r->type);
    gate_id chosen = make_select(g, r->b, r->a, result);
    gate_id kept = make_zero(g, TYPE_I32);
    for (uint32_t lane = 0; lane < count; lane++) {
        gate_id value = make_lane(g, chosen, lane);
        result = make_gate(g, &(struct spec){GATE_OP_INSERT, INPUTS(result, value, kept)});
        kept =
            make_binary(g, GATE_OP_ADD, kept, make_width(g, make_lane(g, r->b, lane), 32, false));
    }
    return result;
}
