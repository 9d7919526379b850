/* Questions about one gate. */
#include "ir/query.h"

bool query_bits(const struct graph *g, gate_id id, uint128 *bits)
{
    constant_id constant = query_constant(g, id);
    if (!constant || constant_at(g->module, constant)->form != CONSTANT_BITS)
        return false;
    *bits = constant_bits(constant_at(g->module, constant));
    return true;
}

type_id query_full_signature(const struct graph *g, gate_id call)
{
    type_id declared = query_signature(g, call);
    struct signature signature = type_signature(g->module, declared);
    uint32_t count = graph_value_count(g, call) - 1;
    if (count == signature.count)
        return declared;
    struct member *params = NEW_UNSET(g->arena, struct member, count);
    for (uint32_t i = 0; i < count; i++)
        params[i] = i < signature.count
                        ? signature.params[i]
                        : (struct member){.type = graph_type(g, graph_value(g, call, i + 1))};
    signature.params = params;
    signature.extras += count - signature.count;
    signature.count = count;
    return type_function(g->module, &signature);
}

bool query_divisor_may_be(const struct graph *g, gate_id division, int value)
{
    gate_opcode op = graph_op(g, division);
    if ((graph_gate(g, division)->flags & GATE_FLAG_UNCHECKED) ||
        (value && op != GATE_OP_SDIV && op != GATE_OP_SREM))
        return false;
    constant_id divisor = query_constant(g, graph_value(g, division, 1));
    if (!divisor)
        return true;
    const struct type *type = type_at(g->module, graph_type(g, division));
    uint128 bits = (uint128)(int128)value & bits_mask(type->bits);
    for (uint32_t lane = 0; lane < (type->count ? type->count : 1); lane++)
        if (constant_lane(g->module, divisor, lane) == bits)
            return true;
    return false;
}

static uint32_t call_effects(const struct graph *g, gate_id call)
{
    if (type_at(g->module, query_signature(g, call))->flags & GATE_SIGNATURE_COLLECTS)
        return EFFECTS_UNKNOWN | GATE_EFFECT_COLLECTS;
    symbol_id callee = query_callee(g, call);
    uint32_t promises = callee ? symbol_at(g->module, callee)->flags : 0;
    const struct type *signature = type_at(g->module, query_signature(g, call));
    if ((promises & GATE_SYMBOL_NORETURN) || (signature->flags & GATE_SIGNATURE_RETURNS_TWICE) ||
        !(promises & (GATE_SYMBOL_READNONE | GATE_SYMBOL_READONLY)))
        return EFFECTS_UNKNOWN;
    /* Passing by pointer touches memory, whatever the callee promises. */
    uint32_t effects = promises & GATE_SYMBOL_READNONE ? EFFECTS_NONE : EFFECTS_READS;
    for (uint32_t i = 0; i < signature->count; i++)
        if (signature->members[i].pointee)
            effects |=
                signature->members[i].flags & GATE_PARAM_SRET ? EFFECTS_WRITES : EFFECTS_READS;
    return effects;
}

static uint32_t access_effects(struct access access)
{
    return (access.trap ? GATE_EFFECT_TRAPS : 0) |
           (access.is_volatile || access.ordering ? GATE_EFFECT_UNKNOWN : 0);
}

static bool is_ordered(const struct module *m, enum immediate kind, uint32_t word)
{
    return kind == IMMEDIATE_ORDERING ||
           (kind == IMMEDIATE_ACCESS && access_effects(access_at(m, word)) & GATE_EFFECT_UNKNOWN);
}

uint32_t query_fault_code(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    bool is_described = gate->payload && opcode_table[gate->op].payload == IMMEDIATE_ACCESS;
    return is_described ? access_at(g->module, gate->payload).trap : 0;
}

uint32_t query_effects(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    const struct opcode_info *info = &opcode_table[gate->op];
    if (gate->op == GATE_OP_LOAD || gate->op == GATE_OP_STORE)
        return info->effects | access_effects(access_at(g->module, gate->payload));
    if (query_signature(g, id))
        return call_effects(g, id);
    if (gate->op == GATE_OP_OPAQUE)
        return gate->type != TYPE_VOID ? EFFECTS_NONE : EFFECTS_UPDATES | GATE_EFFECT_UNKNOWN;
    if (info->group == GROUP_INTEGER && info->shape == SHAPE_EFFECT) {
        bool traps = query_divisor_may_be(g, id, 0) ||
                     (gate->op == GATE_OP_SDIV && query_divisor_may_be(g, id, -1));
        return traps ? EFFECTS_TRAPS : EFFECTS_NONE;
    }
    uint32_t effects = info->effects | (query_fault_code(g, id) ? GATE_EFFECT_TRAPS : 0);
    if (is_ordered(g->module, info->payload, gate->payload) ||
        is_ordered(g->module, info->extra, gate->extra))
        return effects | GATE_EFFECT_UNKNOWN;
    return effects;
}

bool query_call_has(const struct graph *g, gate_id id, uint32_t flag)
{
    gate_opcode op = graph_op(g, id);
    return (op == GATE_OP_CALL || op == GATE_OP_CALL_STUB) &&
           (type_at(g->module, query_signature(g, id))->flags & flag);
}

bool query_passes_glue(const struct graph *g, gate_id call, const struct graph *callee)
{
    uint32_t first = graph_op(g, call) == GATE_OP_CALL_STUB ? 0 : 1;
    const struct gate *glue = graph_gate(g, graph_value(g, call, first + callee->vm.glue - 1));
    return glue->op == GATE_OP_ARG && glue->payload + 1 == g->vm.glue;
}

bool query_calls_returns_twice(const struct graph *g)
{
    if (!g->module->has_returns_twice)
        return false;
    FOR_EACH_GATE(g, id) {
        type_id signature = graph_shape(g, id) < SHAPE_SELECTOR ? query_signature(g, id) : 0;
        if (signature && (type_at(g->module, signature)->flags & GATE_SIGNATURE_RETURNS_TWICE))
            return true;
    }
    return false;
}

bool query_uniform_bits(const struct graph *g, gate_id id, uint128 *bits)
{
    constant_id vector = query_constant(g, id);
    if (!vector || type_kind(g->module, graph_type(g, id)) != GATE_TYPE_VECTOR)
        return query_bits(g, id, bits);
    const struct constant *constant = constant_at(g->module, vector);
    uint32_t count = type_at(g->module, constant->type)->count;
    for (uint32_t lane = 1; constant->form == CONSTANT_LIST && lane < count; lane++)
        if (constant->items[lane] != constant->items[0])
            return false;
    *bits = constant_lane(g->module, vector, 0);
    return true;
}

gate_id query_only_value(const struct graph *g, gate_id selector)
{
    gate_id only = 0;
    for (uint32_t i = 1; i < graph_input_count(g, selector); i++) {
        gate_id value = graph_input(g, selector, i);
        if (value == selector || value == only)
            continue;
        if (only)
            return 0;
        only = value;
    }
    return only;
}

bool query_has_gate(const struct graph *g, gate_opcode op)
{
    for (gate_id id = 1; graph_may_have(g, op) && id < graph_bound(g); id++)
        if (graph_op(g, id) == op)
            return true;
    return false;
}

struct masked_access query_masked_access(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    uint32_t last = graph_value_count(g, id) - 1;
    bool has_offsets = gate->op == GATE_OP_GATHER || gate->op == GATE_OP_SCATTER;
    gate_id value = gate->type == TYPE_VOID ? graph_value(g, id, 1) : 0;
    type_id type = graph_type(g, value ? value : id);
    return (struct masked_access){
        graph_value(g, id, 0),
        value,
        has_offsets ? graph_value(g, id, last - 1) : 0,
        graph_value(g, id, last),
        type,
        access_complete(g->module, gate->payload, type_lane(g->module, type))};
}
