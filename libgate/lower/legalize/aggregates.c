/* Splits struct and array values into their scalars.
 *
 *     %pair = load {i32, f64} %p              %first = load i32 %p
 *     %x = extract {i32, f64} %pair, 1   =>   %at = offset %p, 8
 *                                             %x = load f64 %at
 *
 * Each aggregate gate gets a list of the scalars that stand for it, in an order that has operands
 * first. No old gate changes until all lists are made, so none is merged away meanwhile. */
#include "lower/legalize/legalize.h"

#include "analysis/order.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/cleanup.h"

struct part {
    type_id type;
    uint32_t offset;
};

typedef VEC(struct part) part_vec;

struct replacement {
    gate_id old;
    gate_id value; /* or 0 for an effect whose value, if any, has only dead users left */
};

struct splitter {
    struct arena *arena;
    struct graph *g;
    struct module *m;
    gate_id **lists;        /* by gate id, for the old aggregates */
    uint32_t *first_params; /* by old index */
    gate_id result_pointer; /* the argument that says where the result goes, or 0 */
    VEC(struct replacement) replacements;
};

uint32_t legalize_count_floats(const struct module *m, type_id id)
{
    const struct type *type = type_at(m, id);
    if (type->kind == GATE_TYPE_ARRAY)
        return type->count * legalize_count_floats(m, type->element);
    uint32_t count = type->kind == GATE_TYPE_FLOAT;
    for (uint32_t i = 0; type->kind == GATE_TYPE_STRUCT && i < type->count; i++)
        count += legalize_count_floats(m, type->members[i].type);
    return count;
}

static void add_parts(const struct splitter *s, part_vec *parts, type_id type, uint32_t offset)
{
    if (!type_is_aggregate(s->m, type)) {
        vec_push(s->arena, parts, (struct part){type, offset});
        return;
    }
    for (uint32_t i = 0; type_at(s->m, type)->parts && i < type_at(s->m, type)->count; i++)
        add_parts(s, parts, type_member(s->m, type, i), offset + type_offset(s->m, type, i));
}

static part_vec parts_of(const struct splitter *s, type_id type)
{
    part_vec parts = {0};
    add_parts(s, &parts, type, 0);
    return parts;
}

static uint32_t part_count(const struct splitter *s, gate_id value)
{
    return type_at(s->m, graph_type(s->g, value))->parts;
}

static bool is_aggregate(const struct graph *g, gate_id value)
{
    return graph_type(g, value) > TYPE_TAGGED && type_is_aggregate(g->module, graph_type(g, value));
}

static gate_id part_at(const struct splitter *s, gate_id value, uint32_t index)
{
    return is_aggregate(s->g, value) ? s->lists[value][index] : value;
}

static void append_parts(const struct splitter *s, id_vec *values, gate_id value)
{
    for (uint32_t i = 0; i < part_count(s, value); i++)
        vec_push(s->arena, values, part_at(s, value, i));
}

static void replace_later(struct splitter *s, gate_id old, gate_id value)
{
    vec_push(s->arena, &s->replacements, (struct replacement){old, value});
}

bool legalize_returns_in_memory(const struct module *m, type_id result)
{
    const struct engine_legality *fast = &m->target->legality->fast;
    if (!type_is_aggregate(m, result))
        return false;
    uint32_t floats = legalize_count_floats(m, result);
    return floats > fast->float_results ||
           type_at(m, result)->parts - floats > fast->integer_results;
}

static type_id flat_struct(const struct splitter *s, part_vec parts)
{
    type_id *fields = NEW_ARRAY(s->arena, type_id, parts.count);
    for (uint32_t i = 0; i < parts.count; i++)
        fields[i] = parts.items[i].type;
    return type_struct(s->m, fields, parts.count, false);
}

/* LLVM keeps an array together if all its parts have one type, in which a pointer is an integer. */
static uint32_t joining_flag(const struct module *m, type_id whole, part_vec parts)
{
    for (uint32_t i = 1; i < parts.count; i++) {
        type_id left = parts.items[i - 1].type;
        type_id right = parts.items[i].type;
        if ((left == TYPE_PTR ? TYPE_I64 : left) != (right == TYPE_PTR ? TYPE_I64 : right))
            return 0;
    }
    return type_kind(m, whole) == GATE_TYPE_ARRAY ? PARAM_JOINS_NEXT : 0;
}

/* Also says where each old parameter starts, unless `firsts` is NULL. Extra arguments count as
 * named ones, which may be of any type. */
static type_id flat_signature(const struct splitter *s, type_id old, uint32_t *firsts)
{
    struct signature signature = type_signature(s->m, old);
    VEC(struct member) params = {0};
    if (legalize_returns_in_memory(s->m, type_at(s->m, old)->result.type)) {
        vec_push(s->arena, &params, (struct member){.type = TYPE_PTR, .flags = GATE_PARAM_SRET});
        signature.result = (struct member){.type = TYPE_VOID};
    } else if (type_is_aggregate(s->m, signature.result.type)) {
        signature.result.type = flat_struct(s, parts_of(s, signature.result.type));
    }
    for (uint32_t i = 0; i < signature.count; i++) {
        struct member param = signature.params[i];
        part_vec parts = parts_of(s, param.type);
        if (firsts)
            firsts[i] = params.count;
        if (!type_is_aggregate(s->m, param.type))
            vec_push(s->arena, &params, param);
        else
            for (uint32_t p = 0, joins = joining_flag(s->m, param.type, parts); p < parts.count;
                 p++)
                vec_push(
                    s->arena, &params,
                    (struct member){parts.items[p].type, .flags = p + 1 < parts.count ? joins : 0});
    }
    signature.params = params.items;
    signature.count = params.count;
    signature.extras = 0;
    signature.is_split = true;
    return type_function(s->m, &signature);
}

/* An old argument may still have the index. */
static gate_id new_arg(const struct splitter *s, type_id type, uint32_t index)
{
    return graph_add_unshared(s->g, &(struct spec){GATE_OP_ARG, type, .payload = index});
}

static void split_constant(const struct splitter *s, constant_id constant, id_vec *list)
{
    const struct type *type = type_at(s->m, constant_at(s->m, constant)->type);
    if (type->kind != GATE_TYPE_STRUCT && type->kind != GATE_TYPE_ARRAY) {
        gate_id scalar = make_constant(s->g, constant);
        vec_push(s->arena, list, scalar);
        return;
    }
    for (uint32_t i = 0; type->parts && i < type->count; i++)
        split_constant(s, constant_member(s->m, constant, i), list);
}

/* How many parts come before the member that an `extract` or `insert` names. */
static uint32_t first_part(const struct splitter *s, gate_id id)
{
    const struct type *whole = type_at(s->m, graph_type(s->g, graph_input(s->g, id, 0)));
    uint128 index = 0;
    query_bits(s->g, graph_input(s->g, id, graph_input_count(s->g, id) - 1), &index);
    if (whole->kind == GATE_TYPE_ARRAY)
        return (uint32_t)index * type_at(s->m, whole->element)->parts;
    uint32_t first = 0;
    for (uint32_t i = 0; i < index; i++)
        first += type_at(s->m, whole->members[i].type)->parts;
    return first;
}

/* Loads the parts of a type into a list, or stores them from it. */
static void access_parts(const struct splitter *s, gate_opcode op, gate_id before, gate_id address,
                         access_id whole, type_id type, gate_id *list)
{
    part_vec parts = parts_of(s, type);
    for (uint32_t i = 0; i < parts.count; i++) {
        struct access access =
            access_past(access_complete(s->m, whole, type), parts.items[i].offset);
        gate_id inputs[] = {make_offset(s->g, address, parts.items[i].offset), list[i]};
        struct spec spec = {op, .payload = access_intern(s->m, access), .count = 2,
                            .inputs = inputs};
        if (op == GATE_OP_STORE) {
            chain_insert(s->g, before, &spec);
        } else {
            spec.type = parts.items[i].type;
            spec.count = 1;
            list[i] = chain_insert(s->g, before, &spec);
        }
    }
}

static bool has_aggregates(const struct module *m, const struct type *signature)
{
    bool has_any = type_is_aggregate(m, signature->result.type);
    for (uint32_t i = 0; i < signature->count; i++)
        has_any |= type_is_aggregate(m, signature->members[i].type);
    return has_any;
}

static void split_call(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    type_id old = graph_gate(g, id)->payload;
    type_id result = graph_type(g, id);
    gate_id room = legalize_returns_in_memory(s->m, type_at(s->m, old)->result.type)
                       ? make_temporary(g, result, 0)
                       : 0;
    id_vec inputs = {0};
    vec_push(s->arena, &inputs, graph_input(g, id, 0));
    for (uint32_t i = 0; i < graph_value_count(g, id); i++) {
        append_parts(s, &inputs, graph_value(g, id, i));
        if (!i && room)
            vec_push(s->arena, &inputs, room);
    }
    type_id signature = flat_signature(s, old, NULL);
    if (!signature)
        return;
    gate_id call = graph_add(g, &(struct spec){GATE_OP_CALL, type_at(s->m, signature)->result.type,
                                               .payload = signature, .count = inputs.count,
                                               .inputs = inputs.items});
    graph_set_input(g, id, 0, call);
    replace_later(s, id, is_aggregate(g, id) || result == TYPE_VOID ? 0 : call);
    if (room)
        access_parts(s, GATE_OP_LOAD, id, room, 0, result, s->lists[id]);
    else
        for (uint32_t i = 0; is_aggregate(g, id) && i < part_count(s, id); i++)
            s->lists[id][i] = make_extract(g, call, i);
}

static void split_return(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    id_vec values = {0};
    if (graph_value_count(g, id)) {
        gate_id value = graph_value(g, id, 0);
        if (s->result_pointer && is_aggregate(g, value))
            access_parts(s, GATE_OP_STORE, id, s->result_pointer, 0, graph_type(g, value),
                         s->lists[value]);
        else
            append_parts(s, &values, value);
        graph_remove_input(g, id, graph_first_value(g, id));
    }
    if (s->result_pointer && !values.count)
        vec_push(s->arena, &values, s->result_pointer);
    for (uint32_t i = 0; i < values.count; i++)
        graph_append_input(g, id, values.items[i]);
}

/* One part of an aggregate that is made part by part. */
static gate_id make_part(struct splitter *s, gate_id id, uint32_t index, type_id type)
{
    struct graph *g = s->g;
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_ARG)
        return new_arg(s, type, s->first_params[graph_gate(g, id)->payload] + index);
    if (op == GATE_OP_SELECTOR)
        return graph_add(g, &(struct spec){GATE_OP_SELECTOR, type, INPUTS(graph_input(g, id, 0))});
    if (op == GATE_OP_SELECT)
        return make_select(g, graph_input(g, id, 0), part_at(s, graph_input(g, id, 1), index),
                           part_at(s, graph_input(g, id, 2), index));
    if (op == GATE_OP_FREEZE)
        return make_unary(g, op, part_at(s, graph_input(g, id, 0), index));
    return make_extract(g, id, index); /* of a checked operation */
}

static void split_aggregate(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_EXTRACT) {
        s->lists[id] = s->lists[graph_input(g, id, 0)] + first_part(s, id);
        return;
    }
    id_vec list = {.items = NEW_ARRAY(s->arena, gate_id, part_count(s, id)),
                   .capacity = part_count(s, id)};
    s->lists[id] = list.items;
    if (op == GATE_OP_CONST) {
        split_constant(s, graph_gate(g, id)->payload, &list);
    } else if (op == GATE_OP_INSERT) {
        append_parts(s, &list, graph_input(g, id, 0));
        list.count = first_part(s, id);
        append_parts(s, &list, graph_input(g, id, 1));
    } else if (op == GATE_OP_LOAD) {
        access_parts(s, op, id, graph_value(g, id, 0), graph_gate(g, id)->payload,
                     graph_type(g, id), list.items);
        replace_later(s, id, 0);
    } else if (op == GATE_OP_CALL) {
        split_call(s, id);
    } else {
        part_vec parts = parts_of(s, graph_type(g, id));
        for (uint32_t i = 0; i < parts.count; i++)
            list.items[i] = make_part(s, id, i, parts.items[i].type);
    }
}

static void split_gate(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    struct gate gate = *graph_gate(g, id);
    if (is_aggregate(g, id)) {
        split_aggregate(s, id);
    } else if (gate.op == GATE_OP_ARG) {
        replace_later(s, id, new_arg(s, gate.type, s->first_params[gate.payload]));
        if (graph_signature(g)->members[gate.payload].flags & GATE_PARAM_SRET)
            s->result_pointer = id;
    } else if (gate.op == GATE_OP_EXTRACT) {
        replace_later(s, id, s->lists[graph_input(g, id, 0)][first_part(s, id)]);
    } else if (gate.op == GATE_OP_STORE && is_aggregate(g, graph_value(g, id, 1))) {
        gate_id value = graph_value(g, id, 1);
        access_parts(s, GATE_OP_STORE, id, graph_value(g, id, 0), gate.payload,
                     graph_type(g, value), s->lists[value]);
        replace_later(s, id, 0);
    } else if (gate.op == GATE_OP_CALL && has_aggregates(s->m, type_at(s->m, gate.payload))) {
        split_call(s, id);
    } else if (gate.op == GATE_OP_WATCH) {
        replace_later(s, id, 0);
    }
}

static void fill_selectors(const struct splitter *s, gate_id old)
{
    for (uint32_t i = 0; i < graph_value_count(s->g, old); i++)
        for (uint32_t part = 0; part < part_count(s, old); part++)
            graph_append_input(s->g, s->lists[old][part],
                               part_at(s, graph_value(s->g, old, i), part));
}

static void replace_all(const struct splitter *s)
{
    struct graph *g = s->g;
    for (uint32_t i = 0; i < s->replacements.count; i++) {
        gate_id old = graph_resolve(g, s->replacements.items[i].old);
        gate_id value = graph_resolve(g, s->replacements.items[i].value);
        if (old != s->replacements.items[i].old)
            continue; /* it was merged into an equal gate, which has an entry of its own */
        if (graph_shape(g, old) != SHAPE_EFFECT)
            graph_replace(g, old, value);
        else if (value)
            chain_remove(g, old, value);
        else
            graph_set_input(g, chain_next(g, old), graph_first_value(g, chain_next(g, old)) - 1,
                            chain_previous(g, old));
    }
}

static uint32_t sret_index(const struct type *signature)
{
    uint32_t index = 0;
    while (index < signature->count && !(signature->members[index].flags & GATE_PARAM_SRET))
        index++;
    return index;
}

static bool is_split(const struct graph *g)
{
    const struct type *signature = graph_signature(g);
    if (has_aggregates(g->module, signature) || sret_index(signature) < signature->count)
        return false;
    for (gate_id id = 1; id < graph_bound(g); id++) {
        if (!is_aggregate(g, id))
            continue;
        if (opcode_table[graph_op(g, id)].group != GROUP_CHECKED)
            return false;
        FOR_EACH_USE(g, id, use)
            if (graph_op(g, edge_user(g, use)) != GATE_OP_EXTRACT)
                return false;
    }
    return true;
}

static void split_all(struct splitter *s)
{
    struct graph *g = s->g;
    const struct type *signature = graph_signature(g);
    s->first_params = NEW_ARRAY(s->arena, uint32_t, signature->count);
    type_id flat = flat_signature(s, symbol_at(s->m, g->symbol)->type, s->first_params);
    id_vec order = order_gates(s->arena, cfg_build(s->arena, g)).gates;
    s->lists = NEW_ARRAY(s->arena, gate_id *, graph_bound(g));
    for (uint32_t i = 0; i < order.count && !module_failed(s->m); i++)
        split_gate(s, order.items[i]);
    if (module_failed(s->m))
        return;
    if (legalize_returns_in_memory(s->m, signature->result.type))
        s->result_pointer = new_arg(s, TYPE_PTR, 0);
    else if (!s->result_pointer && sret_index(signature) < signature->count)
        s->result_pointer = new_arg(s, TYPE_PTR, s->first_params[sret_index(signature)]);
    for (uint32_t i = 0; i < order.count; i++) {
        if (graph_op(g, order.items[i]) == GATE_OP_RETURN)
            split_return(s, order.items[i]);
        else if (graph_op(g, order.items[i]) == GATE_OP_SELECTOR && is_aggregate(g, order.items[i]))
            fill_selectors(s, order.items[i]);
    }
    replace_all(s);
    symbol_at(s->m, g->symbol)->type = flat;
    cleanup_graph(g);
}

void legalize_aggregates(struct graph *g)
{
    if (is_split(g))
        return;
    /* The folder would look through the old aggregates, to gates that are on their way out. */
    struct splitter s = {arena_new(g->arena), g, .m = g->module};
    graph_start_editing(g, 0, false);
    split_all(&s);
    arena_free(s.arena);
    legalize_operations(g, s.m->target->legality);
}
