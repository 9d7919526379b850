/* The C ABI: rewrites signatures, and the calls and circuits that have them, to what the platform
 * passes. On x86-64, which has a struct of two floats in one register:
 *
 *     func @first({f32, f32} %pair) -> f32 {        func @first(f64 %bits) -> f32 {
 *         %x = extract f32 %pair, 0                     %copy = slot {f32, f32}
 *         return %x                            =>       store f64 %copy, %bits
 *     }                                                 %pair = load {f32, f32} %copy
 *                                                       ...
 */
#include "lower/abi.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/lower.h"
#include "opt/cleanup.h"

struct plan {
    const struct type *original;
    type_id lowered;
    struct passing result;
    struct passing *params;
    bool uses_memory;
};

struct lowering {
    struct module *module;
    struct arena *arena; /* made with the first plan: most modules need none */
    struct map plan_by_signature;
    VEC(struct plan *) plans;
};

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

gate_id abi_reinterpret(struct graph *g, gate_id before, gate_id value, type_id type,
                        int64_t offset)
{
    if (!value || graph_type(g, value) == type)
        return value;
    const struct type *from = type_at(g->module, graph_type(g, value));
    const struct type *to = type_at(g->module, type);
    gate_id slot = make_temporary(g, from->size > to->size ? graph_type(g, value) : type,
                                  larger(from->alignment, to->alignment));
    chain_store(g, before, make_offset(g, slot, offset < 0 ? -offset : 0), value);
    return chain_load(g, before, type, make_offset(g, slot, offset > 0 ? offset : 0));
}

/* The alignment of a copy among the stack arguments. */
static uint32_t stack_alignment(const struct module *m, type_id type)
{
    uint32_t alignment = larger(type_at(m, type)->alignment, m->target->pointer_size);
    uint32_t most = m->target->conventions->max_argument_alignment;
    return alignment < most ? alignment : most;
}

static struct member carried(struct member member, type_id carrier)
{
    return member.type == carrier ? member
                                  : (struct member){.type = carrier, .flags = GATE_PARAM_DIRECT};
}

static struct member lower_param(const struct module *m, struct member param,
                                 struct passing passing)
{
    if (passing.copied)
        return (struct member){.type = TYPE_PTR};
    if (passing.way != WAY_STACK)
        return carried(param, passing.carrier);
    return (struct member){.type = TYPE_PTR,
                           .flags = GATE_PARAM_BYVAL,
                           .alignment = stack_alignment(m, param.type),
                           .pointee = param.type};
}

static void lower_signature(struct lowering *l, struct plan *plan)
{
    const struct type *original = plan->original;
    struct member *params = NEW_ARRAY(l->arena, struct member, original->count + 1);
    struct signature lowered = {.convention = original->convention,
                                .flags = original->flags,
                                .result.type = TYPE_VOID,
                                .params = params};
    plan->uses_memory = plan->result.way == WAY_REFERENCE;
    if (plan->result.way == WAY_CARRIER)
        lowered.result = carried(original->result, plan->result.carrier);
    else if (plan->result.way == WAY_REFERENCE)
        params[lowered.count++] = (struct member){.type = TYPE_PTR,
                                                  .flags = GATE_PARAM_SRET | GATE_PARAM_NOALIAS,
                                                  .pointee = original->result.type};
    for (uint32_t i = 0; i < original->count; i++) {
        if (plan->params[i].way == WAY_NONE)
            continue;
        params[lowered.count++] = lower_param(l->module, original->members[i], plan->params[i]);
        lowered.extras += i >= original->fixed;
        plan->uses_memory |= plan->params[i].way != WAY_CARRIER || plan->params[i].copied;
    }
    plan->lowered = type_function(l->module, &lowered);
}

static bool needs_plan(const struct module *m, const struct type *signature)
{
    if (signature->kind != GATE_TYPE_FUNCTION)
        return false;
    for (uint32_t i = 0; i < signature->count; i++)
        if (!abi_is_settled(m, signature, &signature->members[i]))
            return true;
    return !abi_is_settled(m, signature, &signature->result);
}

/* NULL if the signature stays as it is. */
static const struct plan *plan_of(struct lowering *l, type_id signature)
{
    struct module *m = l->module;
    const struct type *original = type_at(m, signature);
    uint64_t number = map_get(&l->plan_by_signature, signature);
    if (number)
        return l->plans.items[number - 1];
    if (!needs_plan(m, original))
        return NULL;
    if (!l->arena)
        l->arena = arena_new(m->arena);
    struct plan *plan = NEW(l->arena, struct plan);
    plan->original = original;
    plan->result = abi_result(m, original);
    plan->params = NEW_ARRAY(l->arena, struct passing, original->count);
    abi_parameters(m, original, plan->params);
    lower_signature(l, plan);
    vec_push(l->arena, &l->plans, plan->lowered && plan->lowered != signature ? plan : NULL);
    map_put(l->arena, &l->plan_by_signature, signature, l->plans.count);
    return vec_last(&l->plans);
}

/* A call's signature, extended by its variadic arguments if one of those needs a plan. */
static type_id planned_signature(const struct graph *g, gate_id call)
{
    type_id id = graph_gate(g, call)->payload;
    bool is_simple = true;
    for (uint32_t i = 1 + type_at(g->module, id)->count; i < graph_value_count(g, call); i++)
        is_simple &= abi_is_simple(g->module, graph_type(g, graph_value(g, call, i)));
    type_id full = is_simple ? 0 : query_full_signature(g, call);
    return full ? full : id;
}

static gate_id copy_pointee(struct graph *g, gate_id before, gate_id pointer,
                            const struct member *param)
{
    gate_id copy = make_temporary(g, param->pointee, param->alignment);
    gate_id size = make_int(g, type_intptr(g->module), type_at(g->module, param->pointee)->size);
    chain_insert(g, before, &(struct spec){GATE_OP_MEMCPY, INPUTS(copy, pointer, size)});
    return copy;
}

static gate_id send(struct graph *g, gate_id before, gate_id value, struct passing passing)
{
    if (passing.copied)
        return copy_pointee(g, before, value, passing.copied);
    if (passing.extension)
        return make_convert(g, passing.extension, value, passing.carrier);
    if (passing.way == WAY_CARRIER)
        return abi_reinterpret(g, before, value, passing.carrier, -(int64_t)passing.offset);
    type_id type = graph_type(g, value);
    gate_id copy = make_temporary(g, type, stack_alignment(g->module, type));
    chain_store(g, before, copy, value);
    return copy;
}

/* The value of this type that came as `received`. */
static gate_id receive(struct graph *g, gate_id before, gate_id received, type_id type,
                       struct passing passing)
{
    if (passing.way == WAY_NONE)
        return make_zero(g, type);
    if (passing.extension)
        return make_convert(g, GATE_OP_TRUNC, received, type);
    if (passing.way == WAY_CARRIER)
        return abi_reinterpret(g, before, received, type, passing.offset);
    return chain_load(g, before, type, received);
}

static void lower_call(struct lowering *l, struct graph *g, gate_id call, const struct plan *plan)
{
    struct gate old = *graph_gate(g, call);
    pass_work_on(g, call);
    id_vec values = {0};
    vec_push(l->arena, &values, graph_value(g, call, 0));
    gate_id result_slot = plan->result.way == WAY_REFERENCE ? make_temporary(g, old.type, 0) : 0;
    if (result_slot)
        vec_push(l->arena, &values, result_slot);
    for (uint32_t i = 0; i + 1 < graph_value_count(g, call); i++) {
        gate_id argument = graph_value(g, call, i + 1);
        if (i < plan->original->count && plan->params[i].way == WAY_NONE)
            continue;
        if (i < plan->original->count)
            argument = send(g, call, argument, plan->params[i]);
        vec_push(l->arena, &values, argument);
    }
    gate_id lowered = chain_insert(g, call,
                                   &(struct spec){GATE_OP_CALL, 0, old.flags, plan->lowered,
                                                  old.extra, values.count, values.items});
    if (!lowered)
        return;
    graph_edit_note(g, lowered)->attributes = graph_note(g, call).attributes;
    gate_id result = receive(g, call, result_slot ? result_slot : lowered, old.type, plan->result);
    if (result)
        chain_remove(g, call, result);
}

/* Its signature is the circuit's own and has only scalars, so each argument keeps its place. */
static void lower_tail_call(struct graph *g, gate_id end, const struct plan *own)
{
    pass_work_on(g, end);
    for (uint32_t i = 0; i < own->original->count; i++)
        graph_set_input(g, end, graph_first_value(g, end) + i + 1,
                        send(g, end, graph_value(g, end, i + 1), own->params[i]));
    graph_gate(g, end)->payload = own->lowered;
}

static void lower_return(struct graph *g, gate_id end, struct passing passing)
{
    pass_work_on(g, end);
    gate_id value = graph_value(g, end, 0);
    if (passing.way == WAY_CARRIER) {
        graph_set_input(g, end, 2, send(g, end, value, passing));
        return;
    }
    if (passing.way == WAY_REFERENCE)
        chain_store(g, end, make_arg(g, 0), value);
    graph_remove_input(g, end, 2);
}

/* Old and new `arg` gates would be confused, so placeholders stand in while the signature changes.
 */
static void lower_parameters(struct lowering *l, struct graph *g, const struct plan *plan)
{
    const struct type *original = plan->original;
    gate_id *standing = NEW_ARRAY(l->arena, gate_id, original->count);
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_ARG)
            continue;
        gate_id *placeholder = &standing[graph_gate(g, id)->payload];
        if (!*placeholder)
            *placeholder = make_placeholder(g, graph_type(g, id));
        graph_replace(g, id, *placeholder);
    }
    symbol_at(g->module, g->symbol)->type = plan->lowered;

    struct param_note *notes = NEW_ARRAY(l->arena, struct param_note, original->count);
    for (uint32_t i = 0; i < original->count; i++)
        notes[i] = graph_param_note(g, i);
    g->params.count = 0;
    g->source = 0;
    gate_id first = chain_next(g, ENTRY_START);
    uint32_t index = plan->result.way == WAY_REFERENCE;
    for (uint32_t i = 0; i < original->count; i++) {
        gate_id received = plan->params[i].way == WAY_NONE ? 0 : make_arg(g, index++);
        if (received && graph_type(g, received) == original->members[i].type)
            *graph_edit_param_note(g, index - 1) = notes[i];
        if (standing[i])
            graph_replace(g, standing[i],
                          receive(g, first, received, original->members[i].type, plan->params[i]));
    }
}

static void lower_graph(struct lowering *l, struct graph *g, const struct plan *own)
{
    uint64_t revision = g->revision;
    uint32_t bound = graph_bound(g);
    if (own)
        lower_parameters(l, g, own);
    for (gate_id id = 1; id < bound && !module_failed(g->module); id++) {
        const struct plan *plan =
            graph_op(g, id) == GATE_OP_CALL ? plan_of(l, planned_signature(g, id)) : NULL;
        if (plan)
            lower_call(l, g, id, plan);
        else if (own && graph_op(g, id) == GATE_OP_RETURN && graph_value_count(g, id))
            lower_return(g, id, own->result);
        else if (own && graph_op(g, id) == GATE_OP_TAIL_CALL)
            lower_tail_call(g, id, own);
    }
    g->source = 0;
    if (g->revision != revision && !module_failed(g->module))
        cleanup_graph(g);
}

bool lower_c_abi(struct pass *pass)
{
    struct module *m = pass->module;
    struct lowering l = {.module = m};
    FOR_EACH_SYMBOL(m, id) {
        const struct plan *plan = plan_of(&l, symbol_at(m, id)->type);
        struct graph *g = symbol_at(m, id)->graph;
        if (g && (plan || graph_may_have(g, GATE_OP_CALL)))
            lower_graph(&l, g, plan);
        if (plan)
            symbol_at(m, id)->type = plan->lowered;
        if (plan && plan->uses_memory)
            symbol_at(m, id)->flags &= ~(uint32_t)(GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE);
    }
    arena_free(l.arena);
    return !module_failed(m);
}
