/* Cuts vectors into pieces that fit a register. A piece has a power of two of lanes, and one lane
 * is a scalar. So is every lane of an irregular width. With registers of 16 bytes:
 *
 *                                           %r.0 = add <4 x i32> %x.0, %y.0
 *     %r = add <7 x i32> %x, %y      =>     %r.1 = add <2 x i32> %x.1, %y.1
 *                                           %r.2 = add i32 %x.2, %y.2
 *
 * A mask, which is a vector of i1, gets lanes of all ones or all zeros. They are as wide as those
 * of what was compared, and are resized where a user needs others. See FLAG_LANE_MASKS. */
#include "lower/legalize/split.h"

#include "ir/query.h"

static uint32_t lanes_in(const struct splitter *s, gate_id piece)
{
    uint32_t count = type_at(s->m, graph_type(s->g, piece))->count;
    return count ? count : 1;
}

static uint32_t bits_in(const struct splitter *s, gate_id piece)
{
    return lane_bits(s->g, graph_type(s->g, piece));
}

/* How many of the lanes that are left go in the next piece. */
static uint32_t next_count(const struct splitter *s, uint32_t left, uint32_t bits)
{
    uint32_t most = 8 * s->registers->vector_bytes / bits;
    return left < most ? 1U << (31 - __builtin_clz(left)) : most;
}

/* Where nothing else decides, a mask's lanes are as wide as fills 16 bytes. */
static uint32_t usual_bits(const struct type *type)
{
    if (type->bits > 1)
        return type->bits;
    return type->count >= 16 ? 8 : type->count >= 8 ? 16 : type->count >= 4 ? 32 : 64;
}

/* The type of a piece of a vector. `bits` counts only for a mask. */
static type_id piece_type(const struct splitter *s, const struct type *whole, uint32_t count,
                          uint32_t bits)
{
    if (count == 1)
        return whole->element;
    return type_vector(s->m, whole->bits == 1 ? type_int(s->m, bits) : whole->element, count);
}

static bool is_irregular(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR && type->bits > 1 && !has_regular_lanes(type);
}

void split_vector_type(const struct splitter *s, part_vec *parts, type_id id, uint32_t offset)
{
    const struct type *type = type_at(s->m, id);
    part_vec lane = split_type(s, type->element);
    for (uint32_t i = 0; is_irregular(type) && i < type->count * lane.count; i++)
        vec_push(s->arena, parts, lane.items[i % lane.count]);
    for (uint32_t first = 0, count; !is_irregular(type) && first < type->count; first += count) {
        count = next_count(s, type->count - first, usual_bits(type));
        type_id piece = piece_type(s, type, count, usual_bits(type));
        vec_push(s->arena, parts, (struct part){piece, offset + first * type->bits / 8});
    }
}

static gate_id constant_piece(const struct splitter *s, constant_id whole, uint32_t first,
                              type_id type)
{
    bool is_mask = lane_bits(s->g, constant_at(s->m, whole)->type) == 1;
    uint32_t count = type_at(s->m, type)->count;
    constant_id lanes[MOST_REGISTER_LANES];
    for (uint32_t i = 0; i < (count ? count : 1); i++) {
        uint128 bits = constant_lane(s->m, whole, first + i);
        lanes[i] = constant_scalar(s->m, type_lane(s->m, type),
                                   is_mask && bits ? bits_mask(lane_bits(s->g, type)) : bits);
    }
    return make_constant(s->g, count ? constant_list(s->m, type, lanes, count) : lanes[0]);
}

id_vec split_vector_constant(const struct splitter *s, constant_id constant)
{
    part_vec parts = split_type(s, constant_at(s->m, constant)->type);
    id_vec list = {0};
    for (uint32_t i = 0, first = 0; i < parts.count; i++) {
        gate_id piece = constant_piece(s, constant, first, parts.items[i].type);
        vec_push(s->arena, &list, piece);
        first += lanes_in(s, piece);
    }
    return list;
}

/* Unlike a user's shuffle, its operands may differ in their numbers of lanes. */
static gate_id shuffle(const struct splitter *s, gate_id a, gate_id b, const uint32_t *indices,
                       uint32_t count)
{
    type_id type = type_vector(s->m, type_lane(s->m, graph_type(s->g, a)), count);
    return graph_add(s->g,
                     &(struct spec){GATE_OP_SHUFFLE, type,
                                    .payload = shuffle_mask(s->m, indices, count), INPUTS(a, b)});
}

static gate_id run_of_lanes(const struct splitter *s, gate_id a, gate_id b, uint32_t first,
                            uint32_t count)
{
    uint32_t indices[MOST_REGISTER_LANES];
    for (uint32_t i = 0; i < count; i++)
        indices[i] = first + i;
    return shuffle(s, a, b, indices, count);
}

/* The piece that holds a lane, which becomes an index into it. */
static gate_id piece_at(const struct splitter *s, id_vec pieces, uint32_t *lane)
{
    const gate_id *piece = pieces.items;
    while (*lane >= lanes_in(s, *piece))
        *lane -= lanes_in(s, *piece++);
    return *piece;
}

/* An aligned run of lanes, as a value of a piece's type. */
static gate_id slice(const struct splitter *s, id_vec pieces, uint32_t first, type_id type)
{
    const struct type *wanted = type_at(s->m, type);
    uint32_t count = wanted->count ? wanted->count : 1;
    uint32_t offset = first;
    gate_id piece = piece_at(s, pieces, &offset);
    if (count > lanes_in(s, piece)) {
        type_id half = type_vector(s->m, wanted->element, count / 2);
        gate_id low = slice(s, pieces, first, half);
        return run_of_lanes(s, low, slice(s, pieces, first + count / 2, half), 0, count);
    }
    if (count < lanes_in(s, piece))
        piece = count == 1 ? make_extract(s->g, piece, offset)
                           : run_of_lanes(s, piece, piece, offset, count);
    return graph_type(s->g, piece) == type ? piece : make_resize(s->g, piece, type, true);
}

id_vec split_regroup(const struct splitter *s, id_vec pieces, type_id type)
{
    if (is_irregular(type_at(s->m, type)))
        return pieces;
    part_vec parts = split_type(s, type);
    id_vec list = {0};
    for (uint32_t i = 0, first = 0; i < parts.count; i++) {
        gate_id part = slice(s, pieces, first, parts.items[i].type);
        vec_push(s->arena, &list, part);
        first += lanes_in(s, part);
    }
    return list;
}

static const struct type *type_of(const struct splitter *s, gate_id value)
{
    return type_at(s->m, graph_type(s->g, value));
}

/* The scalar is an i1 if the lanes are a mask's. */
static gate_id to_lane(const struct splitter *s, gate_id scalar, type_id vector)
{
    type_id lane = type_lane(s->m, vector);
    return graph_type(s->g, scalar) == lane ? scalar : make_resize(s->g, scalar, lane, true);
}

/* Some lanes of an old value. Those of a constant or a splat stay one. */
static gate_id lanes_of(const struct splitter *s, gate_id value, uint32_t first, uint32_t count,
                        uint32_t mask_bits)
{
    type_id type = piece_type(s, type_of(s, value), count, mask_bits);
    if (graph_op(s->g, value) == GATE_OP_CONST)
        return constant_piece(s, graph_gate(s->g, value)->payload, first, type);
    if (graph_op(s->g, value) != GATE_OP_SPLAT)
        return slice(s, split_pieces(s, value), first, type);
    gate_id lane = to_lane(s, graph_input(s->g, value, 0), type);
    return count == 1 ? lane : make_convert(s->g, GATE_OP_SPLAT, lane, type);
}

/* The width of the lanes that a gate's masks get: that of its other vectors, or else the one that
 * its first mask has. */
static uint32_t mask_bits_of(const struct splitter *s, gate_id id)
{
    uint32_t bits = 0;
    for (uint32_t i = graph_value_count(s->g, id); i--;) {
        gate_id value = graph_value(s->g, id, i);
        if (type_of(s, value)->kind != GATE_TYPE_VECTOR)
            continue;
        if (bits_in(s, value) > 1)
            return bits_in(s, value);
        if (!bits || graph_op(s->g, value) != GATE_OP_CONST)
            bits = bits_in(s, split_pieces(s, value).items[0]);
    }
    return bits_in(s, id) > 1 || bits <= 1 ? usual_bits(type_of(s, id)) : bits;
}

/* The same operation on a piece, whose operands are in `spec`. */
static gate_id compute_piece(const struct splitter *s, gate_id id, const struct spec *spec)
{
    struct graph *g = s->g;
    gate_id first = spec->inputs[0];
    bool reads_mask = bits_in(s, graph_value(g, id, 0)) == 1;
    if (lanes_in(s, first) == 1)
        return make_gate(g, spec);
    if (spec->op == GATE_OP_SELECT || opcode_table[spec->op].group == GROUP_COMPARE) {
        struct spec masked = *spec;
        masked.flags |= FLAG_LANE_MASKS;
        return graph_add(g, &masked);
    }
    if (spec->flags & FLAG_IDIOM)
        return graph_add(g, spec);
    if (reads_mask && (spec->op == GATE_OP_SEXT || spec->op == GATE_OP_ZEXT))
        return spec->op == GATE_OP_SEXT ? first : make_unary(g, GATE_OP_NEG, first);
    if (spec->op == GATE_OP_TRUNC && bits_in(s, id) == 1)
        return make_unary(g, GATE_OP_NEG, make_with(g, GATE_OP_AND, first, 1));
    return make_gate(g, spec);
}

static id_vec split_lanewise(const struct splitter *s, gate_id id)
{
    struct gate gate = *graph_gate(s->g, id);
    const struct type *whole = type_of(s, id);
    uint32_t mask_bits = mask_bits_of(s, id);
    uint32_t widest = mask_bits > whole->bits ? mask_bits : whole->bits;
    id_vec list = {0};
    for (uint32_t first = 0, count; first < whole->count; first += count) {
        count = next_count(s, whole->count - first, widest);
        gate_id operands[3] = {0};
        struct spec spec = {gate.op, piece_type(s, whole, count, mask_bits), gate.flags,
                            .count = graph_value_count(s->g, id), .inputs = operands};
        for (uint32_t i = 0; i < spec.count; i++)
            operands[i] = lanes_of(s, graph_value(s->g, id, i), first, count, mask_bits);
        gate_id piece = compute_piece(s, id, &spec);
        vec_push(s->arena, &list, piece);
    }
    return list;
}

/* Each piece of the mask is as wide as the lanes that it is for. */
static id_vec split_masked_access(const struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    struct masked_access access = query_masked_access(g, id);
    const struct type *whole = type_at(s->m, access.type);
    uint32_t widest = access.offsets && bits_in(s, access.offsets) == 64 ? 64 : whole->bits;
    gate_id second = access.value ? access.value : access.offsets;
    id_vec list = {0};
    for (uint32_t first = 0, count; first < whole->count; first += count) {
        count = next_count(s, whole->count - first, widest);
        gate_id inputs[4] = {
            graph_input(g, id, 0),
            make_offset(g, access.base, access.offsets ? 0 : first * whole->bits / 8)};
        struct spec spec = {graph_op(g, id),
                            access.value ? TYPE_VOID : piece_type(s, whole, count, 0),
                            FLAG_LANE_MASKS, .count = 2, .inputs = inputs};
        if (second)
            inputs[spec.count++] = lanes_of(s, second, first, count, 0);
        inputs[spec.count++] = lanes_of(s, access.mask, first, count, whole->bits);
        gate_id piece = graph_add(g, &spec);
        graph_set_input(g, id, 0, piece);
        vec_push(s->arena, &list, piece);
    }
    return list;
}

static id_vec split_splat(const struct splitter *s, gate_id id)
{
    const struct type *whole = type_of(s, id);
    id_vec list = {0};
    for (uint32_t first = 0, count; first < whole->count; first += count) {
        count = next_count(s, whole->count - first, usual_bits(whole));
        gate_id piece = lanes_of(s, id, first, count, usual_bits(whole));
        vec_push(s->arena, &list, piece);
    }
    return list;
}

/* Whether the last operand of an `extract` or `insert` is constant, and if so the lane. */
static bool find_lane(const struct splitter *s, gate_id id, uint32_t *lane)
{
    uint128 index = 0;
    bool is_constant =
        query_bits(s->g, graph_input(s->g, id, graph_input_count(s->g, id) - 1), &index);
    *lane = (uint32_t)(index % type_of(s, graph_input(s->g, id, 0))->count);
    return is_constant;
}

/* An index that is not constant is into a power of two of regular lanes. It wraps within each part,
 * and its higher bits choose among those. */
static gate_id split_extract(const struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    gate_id vector = graph_input(g, id, 0);
    uint32_t lane;
    if (find_lane(s, id, &lane))
        return lanes_of(s, vector, lane, 1, 1);
    id_vec parts = split_parts(s, vector);
    gate_id index =
        make_resize(g, split_pieces(s, graph_input(g, id, 1)).items[0], TYPE_I64, false);
    uint32_t bit = lanes_in(s, parts.items[0]);
    for (uint32_t i = 0; bit > 1 && i < parts.count; i++)
        parts.items[i] = make_binary(g, GATE_OP_EXTRACT, parts.items[i], index);
    for (; parts.count > 1; bit *= 2) {
        gate_id is_odd = make_with(g, GATE_OP_NE, make_with(g, GATE_OP_AND, index, bit), 0);
        parts.count /= 2;
        for (size_t i = 0; i < parts.count; i++)
            parts.items[i] = make_select(g, is_odd, parts.items[2 * i + 1], parts.items[2 * i]);
    }
    return parts.items[0];
}

static id_vec split_insert(const struct splitter *s, gate_id id)
{
    id_vec old = split_pieces(s, graph_input(s->g, id, 0));
    id_vec list = list_of(s, old.items, old.count);
    gate_id *piece = list.items;
    uint32_t lane;
    find_lane(s, id, &lane);
    while (lane >= lanes_in(s, *piece))
        lane -= lanes_in(s, *piece++);
    gate_id value = to_lane(s, graph_input(s->g, id, 1), graph_type(s->g, *piece));
    *piece = lanes_in(s, *piece) == 1 ? value : make_insert(s->g, *piece, value, lane);
    return list;
}

/* Takes in the lanes of one source after another: the first two at once, and scalars last. */
static gate_id gather(const struct splitter *s, type_id type, gate_id *sources,
                      const uint32_t *lanes)
{
    uint32_t count = type_at(s->m, type)->count;
    uint32_t indices[MOST_REGISTER_LANES] = {0};
    gate_id result = 0;
    bool is_shuffled = false;
    for (uint32_t i = 0; i < count; i++) {
        gate_id source = sources[i];
        if (!source || lanes_in(s, source) == 1)
            continue;
        for (uint32_t k = i; k < count; k++) {
            if (sources[k] == source) {
                indices[k] = lanes[k] + (result ? lanes_in(s, result) : 0);
                sources[k] = 0;
            }
        }
        is_shuffled = result;
        result = result ? shuffle(s, result, source, indices, count) : source;
        for (uint32_t k = 0; is_shuffled && k < count; k++)
            indices[k] = k;
    }
    if (!is_shuffled)
        result = result ? shuffle(s, result, result, indices, count) : make_zero(s->g, type);
    for (uint32_t i = 0; i < count; i++)
        if (sources[i])
            result = make_insert(s->g, result, to_lane(s, sources[i], type), i);
    return result;
}

static uint32_t picked_lane(const struct splitter *s, gate_id id, uint32_t lane)
{
    uint128 index = constant_lane(s->m, graph_gate(s->g, id)->payload, lane);
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a vector has lanes
    return (uint32_t)index % (2 * type_of(s, graph_input(s->g, id, 0))->count);
}

static id_vec split_shuffle(const struct splitter *s, gate_id id)
{
    const struct type *whole = type_of(s, id);
    uint32_t bits = mask_bits_of(s, id);
    id_vec both = {0};
    for (uint32_t i = 0; i < 2; i++) {
        gate_id operand = graph_input(s->g, id, i);
        for (uint32_t first = 0, count; first < type_of(s, operand)->count; first += count) {
            count = next_count(s, type_of(s, operand)->count - first, bits);
            gate_id piece = lanes_of(s, operand, first, count, bits);
            vec_push(s->arena, &both, piece);
        }
    }
    id_vec list = {0};
    for (uint32_t first = 0, count; first < whole->count; first += count) {
        count = next_count(s, whole->count - first, bits);
        gate_id sources[MOST_REGISTER_LANES];
        uint32_t lanes[MOST_REGISTER_LANES];
        for (uint32_t i = 0; i < count; i++) {
            lanes[i] = picked_lane(s, id, first + i);
            sources[i] = piece_at(s, both, &lanes[i]);
        }
        gate_id piece = count == 1 ? slice(s, both, picked_lane(s, id, first), whole->element)
                                   : gather(s, piece_type(s, whole, count, bits), sources, lanes);
        vec_push(s->arena, &list, piece);
    }
    return list;
}

/* Of at most 64 lanes. */
static gate_id mask_to_integer(const struct splitter *s, gate_id mask, type_id type)
{
    struct graph *g = s->g;
    id_vec pieces = split_pieces(s, mask);
    gate_id result = 0;
    for (uint32_t i = 0, first = 0; i < pieces.count; first += lanes_in(s, pieces.items[i++])) {
        gate_id bits = pieces.items[i];
        if (lanes_in(s, bits) > 1)
            bits = graph_add(
                g, &(struct spec){GATE_OP_BITCAST, TYPE_I32, FLAG_LANE_MASKS, INPUTS(bits)});
        bits = make_resize(g, bits, type, false);
        result =
            i ? make_binary(g, GATE_OP_OR, result, make_with(g, GATE_OP_SHL, bits, first)) : bits;
    }
    return result;
}

/* Two types of regular lanes and one size have parts of the same sizes. */
static id_vec split_bitcast(const struct splitter *s, gate_id id)
{
    gate_id value = graph_input(s->g, id, 0);
    if (bits_in(s, value) == 1)
        return LIST(s, mask_to_integer(s, value, graph_type(s->g, id)));
    part_vec parts = split_type(s, graph_type(s->g, id));
    id_vec list = split_parts(s, value);
    for (uint32_t i = 0; i < list.count; i++)
        if (graph_type(s->g, list.items[i]) != parts.items[i].type)
            list.items[i] = make_convert(s->g, GATE_OP_BITCAST, list.items[i], parts.items[i].type);
    return list;
}

/* Irregular lanes are only moved about. Each is one scalar, or the two halves of a wide one. */
static id_vec move_irregular_lanes(const struct splitter *s, gate_id id, const struct type *vector)
{
    gate_opcode op = graph_op(s->g, id);
    uint32_t width = vector->bits > 64 ? 2 : 1;
    id_vec a = split_pieces(s, graph_input(s->g, id, 0));
    id_vec b = op == GATE_OP_SPLAT ? a : split_pieces(s, graph_input(s->g, id, 1));
    uint32_t named = 0;
    if (op == GATE_OP_EXTRACT || op == GATE_OP_INSERT)
        find_lane(s, id, &named);
    if (op == GATE_OP_EXTRACT)
        return list_of(s, a.items + (size_t)named * width, width);
    id_vec list = {0};
    for (uint32_t lane = 0; lane < vector->count; lane++) {
        /* Where the lane lies in the two lists, laid end to end. */
        uint32_t at = op == GATE_OP_SHUFFLE                  ? picked_lane(s, id, lane) * width
                      : op == GATE_OP_SPLAT || lane == named ? a.count
                                                             : lane * width;
        for (uint32_t i = at; i < at + width; i++)
            vec_push(s->arena, &list, i < a.count ? a.items[i] : b.items[i - a.count]);
    }
    return list;
}

static id_vec split_by_opcode(const struct splitter *s, gate_id id)
{
    gate_opcode op = graph_op(s->g, id);
    const struct type *vector = type_of(s, op == GATE_OP_EXTRACT ? graph_input(s->g, id, 0) : id);
    if (is_irregular(vector))
        return move_irregular_lanes(s, id, vector);
    switch (op) {
    case GATE_OP_MASKED_LOAD:
    case GATE_OP_MASKED_STORE:
    case GATE_OP_GATHER:
        return split_masked_access(s, id);
    case GATE_OP_SPLAT:
        return split_splat(s, id);
    case GATE_OP_EXTRACT:
        return LIST(s, split_extract(s, id));
    case GATE_OP_INSERT:
        return split_insert(s, id);
    case GATE_OP_SHUFFLE:
        return split_shuffle(s, id);
    case GATE_OP_BITCAST:
        return split_bitcast(s, id);
    default:
        return split_lanewise(s, id);
    }
}

void split_vector_operation(struct splitter *s, gate_id id)
{
    split_define(s, id, split_by_opcode(s, id));
}
