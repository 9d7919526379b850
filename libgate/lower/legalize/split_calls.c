/* Splits signatures, and with them arguments, calls and returns. Values travel just as LLVM would
 * have passed the whole, so that code from the two engines can call each other.
 *
 *     fast func({i8, i128}) -> [5 x f64]    =>    fast func(ptr sret, i8, i64, i64) */
#include "lower/legalize/split.h"

#include "ir/chain.h"
#include "ir/query.h"
#include "lower/abi.h"

/* A part travels as a value of a type, or if `lanes` is not 0, as so many. */
struct part_passing {
    type_id type;
    uint32_t lanes;
};

/* A vector in a signature is at most 16 bytes of regular lanes: see abi_is_usual_vector. It gets
 * more lanes to make a power of two; but if that is still too short for a register, it goes lane by
 * lane. The first round sees to this. */
static struct part_passing passing_of(const struct splitter *s, type_id id)
{
    const struct type *type = type_at(s->m, id);
    uint32_t least = s->registers->least_vector_bytes;
    bool stretches = s->registers->stretches_short_vectors;
    if (type->kind != GATE_TYPE_VECTOR || s->splits_wide || !has_regular_lanes(type) ||
        type->size > 16)
        return (struct part_passing){id, 0};
    uint32_t lanes = 8 * type->size / type->bits;
    if (type->size >= least && lanes > 1)
        return (struct part_passing){type_vector(s->m, type->element, lanes), 0};
    if (lanes != type->count || (lanes == 1 && !stretches))
        return (struct part_passing){stretches ? TYPE_I32 : type->element, type->count};
    if (!stretches || type->size == least)
        return (struct part_passing){stretches ? TYPE_F64 : id, 0};
    type_id lane = lanes > 1 ? type_int(s->m, 8 * least / lanes) : type->element;
    return (struct part_passing){type_vector(s->m, lane, 8 * least / lane_bits(s->g, lane)), 0};
}

bool split_changes_passing(const struct splitter *s, type_id type)
{
    return split_applies(s, type) || (type > TYPE_TAGGED && passing_of(s, type).type != type);
}

/* Changes the number of a vector's lanes, or the width of its lanes or of an integer, or the type
 * alone. */
static gate_id convert(struct graph *g, gate_id value, type_id type)
{
    const struct type *from = type_at(g->module, graph_type(g, value));
    const struct type *to = type_at(g->module, type);
    if (from == to)
        return value;
    if (from->kind != to->kind)
        return make_convert(g, GATE_OP_BITCAST, value, type);
    return from->count == to->count ? make_resize(g, value, type, false)
                                    : make_lanes(g, value, 0, to->count);
}

static void append_passed(const struct splitter *s, id_vec *values, gate_id value)
{
    id_vec parts = split_parts(s, value);
    for (uint32_t i = 0; i < parts.count; i++) {
        struct part_passing passing = passing_of(s, graph_type(s->g, parts.items[i]));
        for (uint32_t lane = 0; !lane || lane < passing.lanes; lane++) {
            gate_id piece =
                passing.lanes ? make_extract(s->g, parts.items[i], lane) : parts.items[i];
            piece = piece ? convert(s->g, piece, passing.type) : 0;
            vec_push(s->arena, values, piece);
        }
    }
}

/* The parts of a value, from the gates that it has travelled as. */
static id_vec receive(const struct splitter *s, type_id whole, const gate_id *passed)
{
    part_vec parts = split_type(s, whole);
    id_vec list = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        type_id type = parts.items[i].type;
        struct part_passing passing = passing_of(s, type);
        gate_id part = passing.lanes ? make_zero(s->g, type) : convert(s->g, *passed++, type);
        for (uint32_t lane = 0; lane < passing.lanes; lane++)
            part = make_insert(s->g, part, convert(s->g, *passed++, type_lane(s->m, type)), lane);
        vec_push(s->arena, &list, part);
    }
    return list;
}

static id_vec passed_types(const struct splitter *s, type_id whole)
{
    part_vec parts = split_type(s, whole);
    id_vec types = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        struct part_passing passing = passing_of(s, parts.items[i].type);
        for (uint32_t lane = 0; !lane || lane < passing.lanes; lane++)
            vec_push(s->arena, &types, passing.type);
    }
    return types;
}

/* Whether the caller passes a pointer to room for a result, before the arguments. */
static bool returns_in_memory(const struct splitter *s, type_id result)
{
    if (!split_changes_passing(s, result))
        return false;
    id_vec types = passed_types(s, result);
    uint32_t integers = 0;
    uint32_t floats = 0;
    for (uint32_t i = 0; i < types.count; i++) {
        const struct type *type = type_at(s->m, types.items[i]);
        if (type->kind == GATE_TYPE_FLOAT || type->kind == GATE_TYPE_VECTOR)
            floats++;
        else
            integers += type->bits > 64 ? 2 : 1;
    }
    return integers > s->registers->integer_results || floats > s->registers->float_results;
}

/* LLVM keeps an array together if all its parts have one type, in which a pointer is an integer. */
static bool stays_together(const struct splitter *s, type_id whole)
{
    part_vec parts = split_type(s, whole);
    for (uint32_t i = 1; i < parts.count; i++) {
        type_id left = parts.items[i - 1].type;
        type_id right = parts.items[i].type;
        if ((left == TYPE_PTR ? TYPE_I64 : left) != (right == TYPE_PTR ? TYPE_I64 : right))
            return false;
    }
    return type_kind(s->m, whole) == GATE_TYPE_ARRAY;
}

typedef VEC(struct member) member_vec;

static void add_parameter(const struct splitter *s, member_vec *params, struct member param)
{
    if (!split_changes_passing(s, param.type)) {
        vec_push(s->arena, params, param);
        return;
    }
    id_vec types = passed_types(s, param.type);
    bool is_halved = type_kind(s->m, param.type) == GATE_TYPE_INT;
    uint32_t joins = 0;
    if (is_halved && abi_pairs_halves(s->m, param.type, param.flags & PARAM_WIDE_FIELD))
        joins = PARAM_JOINS_NEXT | PARAM_LOW_HALF | (param.flags & PARAM_WIDE_ELEMENT);
    else if (!is_halved && stays_together(s, param.type))
        joins = PARAM_JOINS_NEXT;
    uint32_t last = is_halved ? param.flags | PARAM_HIGH_HALF : param.flags;
    for (uint32_t i = 0; i < types.count; i++) {
        struct member part = {types.items[i], .flags = i + 1 < types.count ? joins : last};
        if (type_kind(s->m, part.type) == GATE_TYPE_INT && type_at(s->m, part.type)->bits > 64)
            part.flags |= PARAM_WIDE_FIELD | (joins ? PARAM_WIDE_ELEMENT : 0);
        vec_push(s->arena, params, part);
    }
}

/* Also says where each old parameter starts, unless `firsts` is NULL. Extra arguments count as
 * named ones, which may be of any type. A result that changes becomes a flat struct. */
static type_id split_signature(const struct splitter *s, type_id old, uint32_t *firsts)
{
    struct signature signature = type_signature(s->m, old);
    member_vec params = {0};
    if (returns_in_memory(s, signature.result.type)) {
        vec_push(s->arena, &params, (struct member){.type = TYPE_PTR, .flags = GATE_PARAM_SRET});
        signature.result = (struct member){.type = TYPE_VOID};
    } else if (split_changes_passing(s, signature.result.type)) {
        id_vec types = passed_types(s, signature.result.type);
        signature.result =
            (struct member){.type = type_struct(s->m, types.items, types.count, false)};
    }
    for (uint32_t i = 0; i < signature.count; i++) {
        if (firsts)
            firsts[i] = params.count;
        add_parameter(s, &params, signature.params[i]);
    }
    signature.params = params.items;
    signature.count = params.count;
    signature.extras = 0;
    signature.is_split = true;
    return type_function(s->m, &signature);
}

static uint32_t sret_index(const struct type *signature)
{
    uint32_t index = 0;
    while (index < signature->count && !(signature->members[index].flags & GATE_PARAM_SRET))
        index++;
    return index;
}

bool split_changes_signature(const struct splitter *s, const struct type *signature)
{
    bool changes = split_changes_passing(s, signature->result.type);
    for (uint32_t i = 0; i < signature->count; i++)
        changes |= split_changes_passing(s, signature->members[i].type);
    return changes || sret_index(signature) < signature->count;
}

/* An old argument may still have the index. */
static gate_id new_argument(const struct splitter *s, type_id type, uint32_t index)
{
    return graph_add_unshared(s->g, &(struct spec){GATE_OP_ARG, type, .payload = index});
}

type_id split_own_signature(struct splitter *s)
{
    const struct type *signature = graph_signature(s->g);
    s->first_params = NEW_ARRAY(s->arena, uint32_t, signature->count);
    type_id flat = split_signature(s, symbol_at(s->m, s->g->symbol)->type, s->first_params);
    if (returns_in_memory(s, signature->result.type))
        s->result_pointer = new_argument(s, TYPE_PTR, 0);
    else if (sret_index(signature) < signature->count)
        s->result_pointer = new_argument(s, TYPE_PTR, s->first_params[sret_index(signature)]);
    return flat;
}

void split_argument(struct splitter *s, gate_id id)
{
    struct gate gate = *graph_gate(s->g, id);
    id_vec passed = passed_types(s, gate.type);
    uint32_t first = s->first_params[gate.payload];
    for (uint32_t i = 0; i < passed.count; i++)
        passed.items[i] = s->result_pointer && graph_gate(s->g, s->result_pointer)->payload == first
                              ? s->result_pointer
                              : new_argument(s, passed.items[i], first + i);
    split_define(s, id, receive(s, gate.type, passed.items));
}

void split_call(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    type_id result = graph_type(g, id);
    gate_id room = returns_in_memory(s, result) ? make_temporary(g, result, 0) : 0;
    id_vec inputs = LIST(s, graph_input(g, id, 0), graph_value(g, id, 0));
    if (room)
        vec_push(s->arena, &inputs, room);
    for (uint32_t i = 1; i < graph_value_count(g, id); i++)
        append_passed(s, &inputs, graph_value(g, id, i));
    type_id old = graph_gate(g, id)->payload;
    if (type_at(s->m, old)->count + 1 < graph_value_count(g, id))
        old = query_full_signature(g, id);
    type_id signature = old ? split_signature(s, old, NULL) : 0;
    if (!signature)
        return;
    type_id flat = type_at(s->m, signature)->result.type;
    gate_id call = graph_add(g, &(struct spec){GATE_OP_CALL, flat, .payload = signature,
                                               .count = inputs.count, .inputs = inputs.items});
    graph_set_input(g, id, 0, call);
    if (room || !split_changes_passing(s, result)) {
        split_define(s, id, room ? split_load(s, id, room, 0, result) : LIST(s, call));
        return;
    }
    id_vec passed = passed_types(s, result);
    for (uint32_t i = 0; i < passed.count; i++)
        passed.items[i] = make_extract(g, call, i);
    split_define(s, id, receive(s, result, passed.items));
}

/* A circuit with an `sret` parameter returns that pointer. */
void split_return(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    id_vec values = {0};
    for (uint32_t i = 0; i < graph_value_count(g, id); i++) {
        if (returns_in_memory(s, graph_signature(g)->result.type))
            split_store(s, id, s->result_pointer, 0, graph_value(g, id, i));
        else
            append_passed(s, &values, graph_value(g, id, i));
    }
    while (graph_value_count(g, id))
        graph_remove_input(g, id, graph_input_count(g, id) - 1);
    if (s->result_pointer && !values.count)
        vec_push(s->arena, &values, s->result_pointer);
    for (uint32_t i = 0; i < values.count; i++)
        graph_append_input(g, id, values.items[i]);
}
