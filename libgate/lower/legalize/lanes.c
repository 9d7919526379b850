/* Rules that keep a vector's lanes together, for what a machine's vector unit lacks. */
#include "ir/query.h"
#include "lower/legalize/rules.h"

constant_id shuffle_mask(struct module *m, const uint32_t *indices, uint32_t count)
{
    constant_id lanes[LIMIT_LANES];
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = constant_scalar(m, TYPE_I32, indices[i]);
    return constant_list(m, type_vector(m, TYPE_I32, count), lanes, count);
}

static gate_id permute(struct graph *g, gate_id vector, const uint32_t *indices, uint32_t count)
{
    return make_gate(g, &(struct spec){GATE_OP_SHUFFLE,
                                       .payload = shuffle_mask(g->module, indices, count),
                                       INPUTS(vector, vector)});
}

gate_id make_lanes(struct graph *g, gate_id vector, uint32_t first, uint32_t count)
{
    uint32_t indices[LIMIT_LANES];
    for (uint32_t i = 0; i < count; i++)
        indices[i] = first + i;
    return permute(g, vector, indices, count);
}

static uint32_t count_lanes(const struct graph *g, gate_id vector)
{
    return type_at(g->module, graph_type(g, vector))->count;
}

/* A splat and a constant stay one. */
static gate_id double_width(struct graph *g, gate_id value, bool is_signed)
{
    uint32_t bits = 2 * lane_bits(g, graph_type(g, value));
    type_id type = integers_like(g, value, bits);
    uint128 known;
    if (query_uniform_bits(g, value, &known))
        return make_int(
            g, type, is_signed ? (uint128)bits_signed(known, bits / 2) & bits_mask(bits) : known);
    if (graph_op(g, value) != GATE_OP_SPLAT)
        return make_resize(g, value, type, is_signed);
    return make_convert(g, GATE_OP_SPLAT, make_width(g, graph_input(g, value, 0), bits, is_signed),
                        type);
}

/*                                       %x.wide = zext <16 x i8> %x to <16 x i16>
 *     %r = mul <16 x i8> %x, %y    =>   %y.wide = zext <16 x i8> %y to <16 x i16>
 *                                       %wide = mul <16 x i16> %x.wide, %y.wide
 *                                       %r = trunc <16 x i16> %wide to <16 x i8>
 *
 * Lanes of 16 bits that all shift by one count can stay. */
gate_id widen_lanes(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool shifts = r->op != GATE_OP_MUL;
    if (shifts && r->bits == 16 &&
        (graph_op(g, r->b) == GATE_OP_SPLAT || query_uniform_bits(g, r->b, &(uint128){0})))
        return 0;
    gate_id left = double_width(g, r->a, r->op == GATE_OP_ASHR);
    gate_id right = double_width(g, r->b, false);
    return make_narrow(r, shifts ? make_shift(g, r->op, left, right)
                                 : make_binary(g, r->op, left, right));
}

/*     %r = utof <4 x i8> %x to <4 x f32>    =>    %wide = zext <4 x i8> %x to <4 x i32>
 *                                                 %r = stof <4 x i32> %wide to <4 x f32>
 *
 * The other way round, it is for an `unchecked` conversion. */
gate_id widen_lane_conversion(const struct rewrite *r)
{
    struct graph *g = r->g;
    if (r->op == GATE_OP_STOF || r->op == GATE_OP_UTOF)
        return make_convert(g, GATE_OP_STOF, make_width(g, r->a, 32, r->op == GATE_OP_STOF),
                            r->type);
    return make_narrow(r, make_gate(g, &(struct spec){GATE_OP_FTOS, integers_like(g, r->a, 32),
                                                      GATE_FLAG_UNCHECKED, INPUTS(r->a)}));
}

/* Sums of neighbouring bits, then of pairs, and so on. */
static gate_id count_ones(struct graph *g, gate_id value, uint32_t bits)
{
    for (uint32_t run = 1; run < bits; run *= 2) {
        uint128 low_runs = bits_mask(bits) / (((uint128)1 << run) + 1);
        gate_id high = make_with(g, GATE_OP_AND, make_with(g, GATE_OP_LSHR, value, run), low_runs);
        value = make_binary(g, GATE_OP_ADD, make_with(g, GATE_OP_AND, value, low_runs), high);
    }
    return value;
}

/*                                     %less = add <4 x i32> %x, -1
 *     %r = ctz <4 x i32> %x      =>   %zeros = not <4 x i32> %x
 *                                     %below = and <4 x i32> %less, %zeros
 *                                     %r = popcnt <4 x i32> %below
 *
 * Leading zeros are those that are left once the top bit has been smeared downwards. */
gate_id expand_bit_count(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id value = r->a;
    if (r->op == GATE_OP_POPCNT)
        return count_ones(g, value, r->bits);
    for (uint32_t run = 1; r->op == GATE_OP_CLZ && run < r->bits; run *= 2)
        value = make_binary(g, GATE_OP_OR, value, make_with(g, GATE_OP_LSHR, value, run));
    value = make_unary(g, GATE_OP_NOT, value);
    if (r->op == GATE_OP_CTZ)
        value = make_binary(g, GATE_OP_AND, make_with(g, GATE_OP_SUB, r->a, 1), value);
    return make_unary(g, GATE_OP_POPCNT, value);
}

/*                                     %bytes = bitcast <2 x i16> %x to <4 x i8>
 *     %r = bswap <2 x i16> %x    =>   %swapped = shuffle <4 x i8> %bytes, %bytes, <1, 0, 3, 2>
 *                                     %r = bitcast <4 x i8> %swapped to <2 x i16> */
gate_id expand_byte_swap(const struct rewrite *r)
{
    struct graph *g = r->g;
    uint32_t count = count_lanes(g, r->a) * r->bits / 8;
    if (r->bits == 8 || count > LIMIT_LANES)
        return r->bits == 8 ? r->a : scalarize(r);
    uint32_t indices[LIMIT_LANES];
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i ^ (r->bits / 8 - 1);
    gate_id bytes = make_convert(g, GATE_OP_BITCAST, r->a, type_vector(g->module, TYPE_I8, count));
    return make_convert(g, GATE_OP_BITCAST, permute(g, bytes, indices, count), r->type);
}

static gate_id lane_number(struct graph *g, gate_id index, uint32_t count, uint32_t bits)
{
    index = lane_bits(g, graph_type(g, index)) < 32 ? make_width(g, index, 32, false) : index;
    return make_width(g, make_modulo(g, index, count), bits, false);
}

/*                                            %which = splat i32 %i to <4 x i32>
 *     %r = insert <4 x f32> %v, %x, %i  =>   %is_it = eq <4 x i32> %which, <0, 1, 2, 3>
 *                                            %all = splat f32 %x to <4 x f32>
 *                                            %r = select <4 x f32> %is_it, %all, %v
 *
 * A constant index stays. */
gate_id expand_lane_insertion(const struct rewrite *r)
{
    struct graph *g = r->g;
    if (query_constant(g, r->c))
        return 0;
    uint32_t count = count_lanes(g, r->a);
    uint32_t bits = r->bits == 32 || r->bits == 64 ? r->bits : 16;
    type_id type = integers_like(g, r->a, bits);
    constant_id numbers[LIMIT_LANES];
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = constant_scalar(g->module, type_int(g->module, bits), i);
    gate_id which = make_convert(g, GATE_OP_SPLAT, lane_number(g, r->c, count, bits), type);
    gate_id is_it = make_binary(g, GATE_OP_EQ, which,
                                make_constant(g, constant_list(g->module, type, numbers, count)));
    return make_select(g, is_it, make_convert(g, GATE_OP_SPLAT, r->b, r->type), r->a);
}

/* An index that is not constant picks among the lanes by selects, unless they are regular and a
 * power of two. */
gate_id expand_lane_extraction(const struct rewrite *r)
{
    struct graph *g = r->g;
    const struct type *type = type_at(g->module, graph_type(g, r->a));
    if (query_constant(g, r->b) || (has_regular_lanes(type) && is_power_of_two(type->count)))
        return 0;
    gate_id which = lane_number(g, r->b, type->count, 32);
    gate_id result = make_extract(g, r->a, 0);
    for (uint32_t lane = 1; lane < type->count; lane++) {
        gate_id is_it = make_with(g, GATE_OP_EQ, which, lane);
        result = make_select(g, is_it, make_extract(g, r->a, lane), result);
    }
    return result;
}

static gate_id reduce_mask(struct graph *g, gate_opcode op, gate_id mask)
{
    uint32_t count = count_lanes(g, mask);
    gate_id bits = make_convert(g, GATE_OP_BITCAST, mask, type_int(g->module, count));
    if (op == GATE_OP_ADD || op == GATE_OP_XOR)
        return make_width(g, make_unary(g, GATE_OP_POPCNT, bits), 1, false);
    bool asks_any = op == GATE_OP_OR || op == GATE_OP_UMAX || op == GATE_OP_SMIN;
    return make_with(g, asks_any ? GATE_OP_NE : GATE_OP_EQ, bits, asks_any ? 0 : bits_mask(count));
}

/*                                         %low = shuffle <8 x i32> %x, %x, <0, 1, 2, 3>
 *     %r = reduce add <8 x i32> %x   =>   %high = shuffle <8 x i32> %x, %x, <4, 5, 6, 7>
 *                                         %sums = add <4 x i32> %low, %high
 *                                         %r = reduce add <4 x i32> %sums
 *
 * A mask is reduced as its bits. Floats that must be combined in order go lane by lane. */
gate_id narrow_reduction(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_opcode op = (gate_opcode)graph_gate(g, r->id)->payload;
    uint32_t count = count_lanes(g, r->a);
    bool is_ordered = (op == GATE_OP_FADD || op == GATE_OP_FMUL) && !(r->flags & GATE_FLAG_REASSOC);
    if (r->bits == 1 && count <= 64)
        return reduce_mask(g, op, r->a);
    if (is_ordered || count % 2 || count == 2)
        return expand_reduction(r);
    gate_id low = make_lanes(g, r->a, 0, count / 2);
    gate_id high = make_lanes(g, r->a, count / 2, count / 2);
    gate_id half = make_gate(
        g, &(struct spec){op, .flags = r->flags & opcode_table[op].flags, INPUTS(low, high)});
    return make_gate(
        g, &(struct spec){GATE_OP_REDUCE, .flags = r->flags, .payload = op, INPUTS(half)});
}
