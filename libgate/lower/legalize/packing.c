/* Rules for vectors whose lanes are not whole bytes, or not a power of two of them. In memory and
 * in a bitcast the lanes lie packed, lane 0 lowest; in registers each has its own room. */
#include "ir/query.h"
#include "lower/legalize/rules.h"

/* Integers of one width, laid end to end. The last may be narrower. */
struct bit_string {
    id_vec items;
    uint32_t width;
};

static gate_id cast(struct graph *g, gate_id value, type_id type)
{
    return !value || graph_type(g, value) == type ? value
                                                  : make_convert(g, GATE_OP_BITCAST, value, type);
}

static struct bit_string string_of(struct graph *g, gate_id value)
{
    const struct type *type = type_at(g->module, graph_type(g, value));
    struct bit_string string = {.width = type->bits};
    for (uint32_t lane = 0; !lane || lane < type->count; lane++) {
        gate_id item = type->count ? make_extract(g, value, lane) : value;
        item = cast(g, item, type_int(g->module, type->bits));
        vec_push(g->arena, &string.items, item);
    }
    return string;
}

static gate_id take_bits(struct graph *g, struct bit_string string, uint32_t first, uint32_t count)
{
    gate_id result = 0;
    for (uint32_t at = first; at < first + count; at += string.width - at % string.width) {
        gate_id item = string.items.items[at / string.width];
        if (at % string.width)
            item = make_with(g, GATE_OP_LSHR, item, at % string.width);
        item = make_width(g, item, count, false);
        result = at == first ? item
                             : make_binary(g, GATE_OP_OR, result,
                                           make_with(g, GATE_OP_SHL, item, at - first));
    }
    return result;
}

static gate_id value_of(struct graph *g, struct bit_string string, type_id id)
{
    const struct type *type = type_at(g->module, id);
    if (type->kind != GATE_TYPE_VECTOR)
        return cast(g, take_bits(g, string, 0, type->bits), id);
    gate_id vector = make_zero(g, id);
    for (uint32_t lane = 0; lane < type->count; lane++) {
        gate_id bits = take_bits(g, string, lane * type->bits, type->bits);
        vector = make_insert(g, vector, cast(g, bits, type->element), lane);
    }
    return vector;
}

static bool is_short_mask(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && type->bits == 1 && type->count <= 64;
}

/*                                            %all = splat i8 %x to <8 x i8>
 *     %r = bitcast i8 %x to <8 x i1>    =>   %own = and <8 x i8> %all, <1, 2, 4, ...>
 *                                            %r = ne <8 x i8> %own, zero */
static gate_id spread_to_mask(struct graph *g, gate_id bits, uint32_t count)
{
    uint32_t width = count <= 8 ? 8 : count <= 16 ? 16 : count <= 32 ? 32 : 64;
    type_id lane = type_int(g->module, width);
    type_id type = type_vector(g->module, lane, count);
    constant_id weights[64];
    for (uint32_t i = 0; i < count; i++)
        weights[i] = constant_scalar(g->module, lane, (uint128)1 << i);
    gate_id all = make_convert(g, GATE_OP_SPLAT, make_width(g, bits, width, false), type);
    gate_id own = make_constant(g, constant_list(g->module, type, weights, count));
    return make_with(g, GATE_OP_NE, make_binary(g, GATE_OP_AND, all, own), 0);
}

/* What stays is a bitcast between regular types, and that of a short mask to an integer. */
gate_id expand_vector_bitcast(const struct rewrite *r)
{
    struct graph *g = r->g;
    const struct type *from = type_at(g->module, graph_type(g, r->a));
    const struct type *to = type_at(g->module, r->type);
    if (from == to)
        return r->a;
    if ((has_regular_lanes(from) && has_regular_lanes(to)) ||
        (is_short_mask(from) && to->kind == GATE_TYPE_INT))
        return 0;
    if (is_short_mask(from))
        return cast(g, cast(g, r->a, type_int(g->module, from->count)), r->type);
    if (is_short_mask(to))
        return spread_to_mask(g, cast(g, r->a, type_int(g->module, to->count)), to->count);
    type_id words = type_vector(g->module, TYPE_I64, 2);
    if (r->type == TYPE_I128 && has_regular_lanes(from))
        return value_of(g, string_of(g, cast(g, r->a, words)), r->type);
    if (graph_type(g, r->a) == TYPE_I128 && has_regular_lanes(to))
        return cast(g, value_of(g, string_of(g, r->a), words), r->type);
    return value_of(g, string_of(g, r->a), r->type);
}

/*                                         %bits = load i24 %p
 *     %r = load <2 x i12> %p       =>     %r0 = trunc i24 %bits to i12
 *                                         ...
 *
 * and so on for each 64 bits. */
gate_id expand_packed_access(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool loads = r->op == GATE_OP_LOAD;
    const struct type *type = type_at(g->module, loads ? r->type : graph_type(g, r->b));
    uint32_t total = type->bits * type->count;
    if (is_short_mask(type)) {
        type_id bits = type_int(g->module, total);
        return loads ? cast(g, access_piece(r, 0, bits, 0), r->type)
                     : access_piece(r, 0, bits, cast(g, r->b, bits));
    }
    struct bit_string string = loads ? (struct bit_string){.width = 64} : string_of(g, r->b);
    gate_id last = 0;
    for (uint32_t first = 0; first < total; first += 64) {
        uint32_t count = total - first < 64 ? total - first : 64;
        last = access_piece(r, first / 8, type_int(g->module, count),
                            loads ? 0 : take_bits(g, string, first, count));
        if (loads)
            vec_push(g->arena, &string.items, last);
    }
    return loads ? value_of(g, string, r->type) : last;
}
