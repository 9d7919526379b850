/* Splits each value that fits no register into values that do.
 *
 *     %pair = load {i32, i128} %p              %first = load i32 %p
 *     %x = extract {i32, i128} %pair, 1   =>   %at = offset %p, 16
 *                                              %x.low = load i64 %at
 *                                              %next = offset %p, 24
 *                                              %x.high = load i64 %next
 *
 * A first round takes structs and arrays apart, and a second wide integers and vectors. In each, a
 * gate gets a list of those that stand for it, in an order that has operands first. No old gate
 * changes until all lists are made, so none is merged away meanwhile. This file has the gates that
 * treat all types alike. */
#include "lower/legalize/split.h"

#include "analysis/order.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "lower/legalize/legalize.h"
#include "opt/cleanup.h"

static bool fits_register(const struct splitter *s, const struct type *type)
{
    if (type->kind != GATE_TYPE_VECTOR)
        return type->bits <= 64;
    return has_regular_lanes(type) && type->count > 1 && is_power_of_two(type->count) &&
           type->size <= s->registers->vector_bytes;
}

bool split_applies(const struct splitter *s, type_id type)
{
    if (type <= TYPE_TAGGED)
        return type == TYPE_I128 && s->splits_wide;
    return type_is_aggregate(s->m, type) ||
           (s->splits_wide && !fits_register(s, type_at(s->m, type)));
}

static void add_parts(const struct splitter *s, part_vec *parts, type_id id, uint32_t offset)
{
    const struct type *type = type_at(s->m, id);
    if (!split_applies(s, id)) {
        vec_push(s->arena, parts, (struct part){id, offset});
    } else if (type->kind == GATE_TYPE_INT) {
        type_id high = type_int(s->m, type->bits - 64);
        vec_push(s->arena, parts, (struct part){TYPE_I64, offset});
        vec_push(s->arena, parts, (struct part){high, offset + sizeof(uint64_t)});
    } else if (type->kind == GATE_TYPE_VECTOR) {
        split_vector_type(s, parts, id, offset);
    } else {
        for (uint32_t i = 0; type->parts && i < type->count; i++)
            add_parts(s, parts, type_member(s->m, id, i), offset + type_offset(s->m, id, i));
    }
}

part_vec split_type(const struct splitter *s, type_id type)
{
    part_vec parts = {0};
    add_parts(s, &parts, type, 0);
    return parts;
}

id_vec split_pieces(const struct splitter *s, gate_id value)
{
    return split_applies(s, graph_type(s->g, value)) ? s->lists[value] : LIST(s, value);
}

static id_vec regroup(const struct splitter *s, id_vec pieces, type_id type)
{
    bool is_vector = type_kind(s->m, type) == GATE_TYPE_VECTOR;
    return is_vector && s->splits_wide ? split_regroup(s, pieces, type) : pieces;
}

id_vec split_parts(const struct splitter *s, gate_id value)
{
    return regroup(s, split_pieces(s, value), graph_type(s->g, value));
}

void split_define(struct splitter *s, gate_id old, id_vec pieces)
{
    type_id type = graph_type(s->g, old);
    gate_id value = 0;
    if (split_applies(s, type))
        s->lists[old] = pieces;
    else if (type != TYPE_VOID)
        value = regroup(s, pieces, type).items[0];
    if (value != old && (value || graph_shape(s->g, old) == SHAPE_EFFECT))
        vec_push(s->arena, &s->replacements, (struct replacement){old, value});
}

static id_vec access_parts(const struct splitter *s, gate_id before, gate_id address,
                           access_id whole, type_id type, const gate_id *stored)
{
    part_vec parts = split_type(s, type);
    id_vec list = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        struct part part = parts.items[i];
        struct access access = access_past(access_complete(s->m, whole, type), part.offset);
        gate_id inputs[] = {make_offset(s->g, address, part.offset), stored ? stored[i] : 0};
        gate_id made = chain_insert(s->g, before,
                                    &(struct spec){stored ? GATE_OP_STORE : GATE_OP_LOAD,
                                                   stored ? 0 : part.type,
                                                   .payload = access_intern(s->m, access),
                                                   .count = stored ? 2 : 1, .inputs = inputs});
        vec_push(s->arena, &list, made);
    }
    return list;
}

id_vec split_load(const struct splitter *s, gate_id before, gate_id address, access_id access,
                  type_id type)
{
    return access_parts(s, before, address, access, type, NULL);
}

void split_store(const struct splitter *s, gate_id before, gate_id address, access_id access,
                 gate_id value)
{
    access_parts(s, before, address, access, graph_type(s->g, value), split_parts(s, value).items);
}

static void append(const struct splitter *s, id_vec *list, id_vec more)
{
    for (uint32_t i = 0; i < more.count; i++)
        vec_push(s->arena, list, more.items[i]);
}

static void split_constant(const struct splitter *s, constant_id constant, id_vec *list)
{
    type_id id = constant_at(s->m, constant)->type;
    const struct type *type = type_at(s->m, id);
    if (!split_applies(s, id)) {
        append(s, list, LIST(s, make_constant(s->g, constant)));
    } else if (type->kind == GATE_TYPE_INT) {
        uint128 bits = constant_lane(s->m, constant, 0);
        append(s, list,
               LIST(s, make_int(s->g, TYPE_I64, (uint64_t)bits),
                    make_int(s->g, type_int(s->m, type->bits - 64), bits >> 64)));
    } else if (type->kind == GATE_TYPE_VECTOR && (type->bits == 1 || has_regular_lanes(type))) {
        append(s, list, split_vector_constant(s, constant));
    } else {
        for (uint32_t i = 0; type->parts && i < type->count; i++)
            split_constant(s, constant_member(s->m, constant, i), list);
    }
}

static uint32_t count_parts(const struct splitter *s, type_id type)
{
    return s->splits_wide ? split_type(s, type).count : type_at(s->m, type)->parts;
}

/* How many parts come before the member that an `extract` or `insert` names. */
static uint32_t first_part(const struct splitter *s, gate_id id)
{
    const struct type *whole = type_at(s->m, graph_type(s->g, graph_input(s->g, id, 0)));
    uint128 index = 0;
    query_bits(s->g, graph_input(s->g, id, graph_input_count(s->g, id) - 1), &index);
    if (whole->kind == GATE_TYPE_ARRAY)
        return (uint32_t)index * count_parts(s, whole->element);
    uint32_t first = 0;
    for (uint32_t i = 0; i < index; i++)
        first += count_parts(s, whole->members[i].type);
    return first;
}

static id_vec split_member_access(const struct splitter *s, gate_id id)
{
    id_vec whole = s->lists[graph_input(s->g, id, 0)];
    uint32_t first = first_part(s, id);
    if (graph_op(s->g, id) == GATE_OP_EXTRACT)
        return (id_vec){whole.items + first, .count = count_parts(s, graph_type(s->g, id))};
    id_vec list = list_of(s, whole.items, whole.count);
    id_vec member = split_parts(s, graph_input(s->g, id, 1));
    for (uint32_t i = 0; i < member.count; i++)
        list.items[first + i] = member.items[i];
    return list;
}

/* For a gate that does to each part what it did to the whole. A selector gets its values later. */
static id_vec split_part_by_part(const struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    gate_opcode op = graph_op(g, id);
    part_vec parts = split_type(s, graph_type(g, id));
    bool has_operand = op == GATE_OP_SELECT || op == GATE_OP_FREEZE || op == GATE_OP_OPAQUE;
    id_vec first =
        has_operand ? split_parts(s, graph_value(g, id, op == GATE_OP_SELECT)) : (id_vec){0};
    id_vec second = op == GATE_OP_SELECT ? split_parts(s, graph_value(g, id, 2)) : (id_vec){0};
    id_vec list = {0};
    for (uint32_t i = 0; i < parts.count; i++) {
        gate_id part;
        if (op == GATE_OP_SELECTOR)
            part = graph_add(
                g, &(struct spec){op, parts.items[i].type, INPUTS(graph_input(g, id, 0))});
        else if (op == GATE_OP_SELECT)
            part = make_select(g, graph_value(g, id, 0), first.items[i], second.items[i]);
        else if (op == GATE_OP_OPAQUE)
            part = chain_insert(g, id, &(struct spec){op, INPUTS(first.items[i])});
        else if (op == GATE_OP_FREEZE)
            part = make_unary(g, op, first.items[i]);
        else
            part = make_extract(g, id, i); /* of a checked operation */
        vec_push(s->arena, &list, part);
    }
    return list;
}

static bool is_part_by_part(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_SELECT)
        return graph_type(g, graph_value(g, id, 0)) == TYPE_I1;
    return op == GATE_OP_SELECTOR || op == GATE_OP_FREEZE || op == GATE_OP_OPAQUE ||
           opcode_table[op].group == GROUP_CHECKED;
}

/* Whether a gate's type or an operand's passes a test. */
static bool involves(const struct splitter *s, gate_id id,
                     bool (*test)(const struct splitter *, type_id))
{
    bool does = test(s, graph_type(s->g, id));
    for (uint32_t i = 0; !does && i < graph_value_count(s->g, id); i++)
        does = test(s, graph_type(s->g, graph_value(s->g, id, i)));
    return does;
}

static bool is_vector(const struct splitter *s, type_id type)
{
    return type_kind(s->m, type) == GATE_TYPE_VECTOR;
}

static void split_operation(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    struct gate gate = *graph_gate(g, id);
    id_vec list = {0};
    if (gate.op == GATE_OP_CONST) {
        split_constant(s, gate.payload, &list);
    } else if (gate.op == GATE_OP_LOAD) {
        list = split_load(s, id, graph_value(g, id, 0), gate.payload, gate.type);
    } else if (gate.op == GATE_OP_STORE) {
        split_store(s, id, graph_value(g, id, 0), gate.payload, graph_value(g, id, 1));
    } else if (is_part_by_part(g, id)) {
        list = split_part_by_part(s, id);
    } else if (type_is_aggregate(s->m, graph_type(g, graph_value(g, id, 0)))) {
        list = split_member_access(s, id);
    } else {
        (involves(s, id, is_vector) ? split_vector_operation : split_integer_operation)(s, id);
        return;
    }
    split_define(s, id, list);
}

static void split_gate(struct splitter *s, gate_id id)
{
    gate_opcode op = graph_op(s->g, id);
    s->g->source = graph_note(s->g, id).source;
    if (op == GATE_OP_ARG)
        split_argument(s, id);
    else if (op == GATE_OP_WATCH)
        split_define(s, id, (id_vec){0});
    else if (op == GATE_OP_CALL && involves(s, id, split_changes_passing))
        split_call(s, id);
    else if (op != GATE_OP_RETURN && involves(s, id, split_applies))
        split_operation(s, id);
}

static void fill_selectors(const struct splitter *s, gate_id old)
{
    for (uint32_t i = 0; i < graph_value_count(s->g, old); i++) {
        id_vec parts = split_parts(s, graph_value(s->g, old, i));
        for (uint32_t part = 0; part < parts.count; part++)
            graph_append_input(s->g, s->lists[old].items[part], parts.items[part]);
    }
}

static void replace_all(const struct splitter *s)
{
    struct graph *g = s->g;
    for (uint32_t i = 0; i < s->replacements.count; i++) {
        gate_id old = graph_resolve(g, s->replacements.items[i].old);
        gate_id value = graph_resolve(g, s->replacements.items[i].value);
        if (old != s->replacements.items[i].old || old == value)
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

static void split_all(struct splitter *s)
{
    struct graph *g = s->g;
    id_vec order = order_gates(s->arena, cfg_build(s->arena, g)).gates;
    s->lists = NEW_ARRAY(s->arena, id_vec, graph_bound(g));
    type_id flat = split_own_signature(s);
    for (uint32_t i = 0; i < order.count && !module_failed(s->m); i++)
        split_gate(s, order.items[i]);
    for (uint32_t i = 0; i < order.count && !module_failed(s->m); i++) {
        gate_id id = order.items[i];
        if (graph_op(g, id) == GATE_OP_RETURN)
            split_return(s, id);
        else if (graph_op(g, id) == GATE_OP_SELECTOR && split_applies(s, graph_type(g, id)))
            fill_selectors(s, id);
    }
    if (module_failed(s->m))
        return;
    replace_all(s);
    symbol_at(s->m, g->symbol)->type = flat;
    cleanup_graph(g);
}

static void run_round(struct splitter s)
{
    s.arena = arena_new(s.g->arena);
    /* The folder would look through the old values, to gates that are on their way out. */
    graph_start_editing(s.g, 0, false);
    split_all(&s);
    arena_free(s.arena);
    legalize_operations(s.g, s.m->target->legality);
}

/* The pair of a checked operation can stay if it is only taken apart. */
static bool needs_first_round(const struct splitter *s, gate_id id)
{
    const struct graph *g = s->g;
    if (opcode_table[graph_op(g, id)].group != GROUP_CHECKED)
        return split_changes_passing(s, graph_type(g, id));
    FOR_EACH_USE(g, id, use)
        if (graph_op(g, edge_user(g, use)) != GATE_OP_EXTRACT)
            return true;
    return false;
}

void legalize_types(struct graph *g)
{
    struct module *m = g->module;
    struct splitter first = {.g = g, .m = m, .registers = &m->target->legality->fast_registers};
    struct splitter second = first;
    second.splits_wide = true;
    bool has_first = split_changes_signature(&first, graph_signature(g));
    for (gate_id id = 1; g->may_have_unusual_types && !has_first && id < graph_bound(g); id++)
        has_first = graph_type(g, id) > TYPE_TAGGED && needs_first_round(&first, id);
    if (has_first)
        run_round(first);
    g->may_have_vectors = legalize_has_wide_types(g);
    if (module_failed(m) || !g->may_have_vectors)
        return;
    find_idioms(g);
    run_round(second);
}
