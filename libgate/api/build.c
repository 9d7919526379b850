/* The exports of <gate/build.h>. */
#include "api/boundary.h"
#include "api/construct.h"
#include "ir/make.h"
#include "ir/query.h"

#include <gate/build.h>

gate_label gate_label_new(gate_circuit *c, const char *name)
{
    ENTER_CIRCUIT(c, NULL);
    if ((name && !boundary_check_name(c->module, name)) || !circuit_builder(c))
        return NULL;
    return handle_make(c->tag, HANDLE_LABEL,
                       builder_label(c->builder, name_intern(c->module->ir, name)));
}

bool gate_bind(gate_circuit *c, gate_label label)
{
    ENTER_CIRCUIT(c, false);
    label_id id = label_of(c, label);
    return id && builder_bind(c->builder, id);
}

bool gate_circuit_is_open(gate_circuit *c)
{
    ENTER_CIRCUIT(c, false);
    return c->builder ? builder_is_open(c->builder) : circuit_is_blank(c);
}

bool gate_jump(gate_circuit *c, gate_label to)
{
    ENTER_CIRCUIT(c, false);
    label_id id = label_of(c, to);
    return id && builder_jump(c->builder, (struct exit){.label = id});
}

static bool branch(gate_circuit *c, gate_ref condition, const gate_label labels[2],
                   const uint32_t weights[2])
{
    gate_id test = ref_of(c, condition);
    struct exit if_true = {label_of(c, labels[0]), .weight = weights[0]};
    struct exit if_false = {label_of(c, labels[1]), .weight = weights[1]};
    return c->builder && builder_branch(c->builder, test, if_true, if_false);
}

bool gate_branch(gate_circuit *c, gate_ref condition, gate_label if_true, gate_label if_false)
{
    ENTER_CIRCUIT(c, false);
    return branch(c, condition, (gate_label[]){if_true, if_false}, (uint32_t[]){0, 0});
}

bool gate_branch_weighted(gate_circuit *c, gate_ref condition, gate_label if_true,
                          gate_label if_false, uint32_t true_weight, uint32_t false_weight)
{
    ENTER_CIRCUIT(c, false);
    return branch(c, condition, (gate_label[]){if_true, if_false},
                  (uint32_t[]){true_weight, false_weight});
}

gate_ref gate_switch(gate_circuit *c, gate_ref value, gate_label otherwise, uint32_t weight)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id tested = ref_of(c, value);
    struct exit to = {label_of(c, otherwise), .weight = weight};
    return to.label ? ref_handle(c, builder_switch(c->builder, tested, to)) : NULL;
}

bool gate_switch_case(gate_circuit *c, gate_ref a_switch, gate_ref value, gate_label to,
                      uint32_t weight)
{
    ENTER_CIRCUIT(c, false);
    gate_id end = ref_of(c, a_switch);
    gate_id matched = ref_of(c, value);
    label_id label = label_of(c, to);
    if (!end || !matched || !label)
        return false;
    constant_id constant = query_constant(c->graph, matched);
    if (!constant)
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the value is `%s`, expected `const`",
                             opcode_table[graph_op(c->graph, matched)].name);
    return builder_case(c->builder, end, (struct exit){label, weight, .value = constant});
}

bool gate_return(gate_circuit *c, gate_ref value)
{
    ENTER_CIRCUIT(c, false);
    return circuit_end(c, &(struct spec){GATE_OP_RETURN, INPUTS(ref_of(c, value))});
}

bool gate_return_void(gate_circuit *c)
{
    ENTER_CIRCUIT(c, false);
    return circuit_end(c, &(struct spec){.op = GATE_OP_RETURN});
}

/* The values of a call. A bad argument shows as a callee of 0, which makers pass on as failure. */
static struct spec call_spec(gate_circuit *c, gate_opcode op, type_id signature, gate_id callee,
                             const gate_ref *items, size_t count)
{
    static const gate_id failed[1];
    gate_id *inputs = refs_of(c, 1, items, count);
    if (!inputs || !signature)
        return (struct spec){op, .payload = TYPE_VOID, .count = 1, .inputs = failed};
    inputs[0] = callee;
    return (struct spec){op, .payload = signature, .count = (uint32_t)count + 1, .inputs = inputs};
}

bool gate_tail_call(gate_circuit *c, gate_ref callee, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, false);
    type_id signature = symbol_at(c->module->ir, c->symbol)->type;
    struct spec call = call_spec(c, GATE_OP_TAIL_CALL, signature, ref_of(c, callee), items, count);
    return circuit_end(c, &call);
}

bool gate_tail_call_as(gate_circuit *c, gate_type signature, gate_ref callee, const gate_ref *items,
                       size_t count)
{
    ENTER_CIRCUIT(c, false);
    struct spec call = call_spec(c, GATE_OP_TAIL_CALL, type_of(c->module, signature),
                                 ref_of(c, callee), items, count);
    return circuit_end(c, &call);
}

gate_ref gate_trap_if(gate_circuit *c, gate_ref condition, uint32_t code)
{
    ENTER_CIRCUIT(c, NULL);
    return circuit_add(
        c, &(struct spec){GATE_OP_TRAP_IF, .payload = code, INPUTS(ref_of(c, condition))});
}

bool gate_trap(gate_circuit *c, uint32_t code)
{
    ENTER_CIRCUIT(c, false);
    return circuit_end(c, &(struct spec){GATE_OP_TRAP, .payload = code});
}

bool gate_unreachable(gate_circuit *c)
{
    ENTER_CIRCUIT(c, false);
    return circuit_end(c, &(struct spec){.op = GATE_OP_UNREACHABLE});
}

gate_var gate_var_new(gate_circuit *c, const char *name, gate_ref value)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id first = ref_of(c, value);
    if (!first || (name && !boundary_check_name(c->module, name)) || !circuit_builder(c))
        return NULL;
    var_id var =
        builder_variable(c->builder, name_intern(c->module->ir, name), graph_type(c->graph, first));
    return builder_set(c->builder, var, first) ? handle_make(c->tag, HANDLE_VAR, var) : NULL;
}

gate_ref gate_get(gate_circuit *c, gate_var var)
{
    ENTER_CIRCUIT(c, NULL);
    var_id id = var_of(c, var);
    return id ? ref_handle(c, builder_get(c->builder, id)) : NULL;
}

bool gate_set(gate_circuit *c, gate_var var, gate_ref value)
{
    ENTER_CIRCUIT(c, false);
    var_id id = var_of(c, var);
    return id && builder_set(c->builder, id, ref_of(c, value));
}

gate_ref gate_arg(gate_circuit *c, uint32_t index)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_arg(c->graph, index));
}

gate_ref gate_const(gate_circuit *c, gate_constant constant)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_constant(c->graph, constant_of(c->module, constant)));
}

gate_ref gate_int(gate_circuit *c, gate_type type, int64_t value)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_constant(c->graph, boundary_int(c->module, type, value)));
}

gate_ref gate_float(gate_circuit *c, gate_type type, double value)
{
    ENTER_CIRCUIT(c, NULL);
    constant_id constant = constant_float(c->module->ir, type_of(c->module, type), value);
    return ref_handle(c, make_constant(c->graph, constant));
}

gate_ref gate_address(gate_circuit *c, gate_symbol symbol)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_address(c->graph, symbol_of(c->module, symbol)));
}

gate_ref gate_apply(gate_circuit *c, gate_opcode op, uint64_t flags, const gate_ref *items,
                    size_t count)
{
    return construct_plain(c, op, flags, items, count);
}

gate_ref gate_convert(gate_circuit *c, gate_opcode op, uint64_t flags, gate_ref value,
                      gate_type type)
{
    if (opcode_is_valid(op) && opcode_table[op].group == GROUP_CONVERT)
        return construct_typed(c, op, flags, value, type);
    ENTER_CIRCUIT(c, NULL);
    boundary_fail(c->module, GATE_ERROR_ARGUMENT, "opcode %u is no conversion", op);
    return NULL;
}

gate_ref gate_resize(gate_circuit *c, gate_ref value, gate_type type, bool is_signed)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id from = ref_of(c, value);
    type_id to = type_of(c->module, type);
    struct module *m = c->module->ir;
    if (to && type_kind(m, type_lane(m, to)) != GATE_TYPE_INT) {
        boundary_fail(c->module, GATE_ERROR_TYPE, "the type is %s, expected an integer",
                      type_name(m, to));
        return NULL;
    }
    return ref_handle(c, make_resize(c->graph, from, to, is_signed));
}

gate_ref gate_opaque(gate_circuit *c, gate_ref value)
{
    return construct_plain(c, GATE_OP_OPAQUE, 0, &value, 1);
}

gate_ref gate_opaque_memory(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_OPAQUE, 0, NULL, 0);
}

gate_ref gate_extract_at(gate_circuit *c, gate_ref whole, uint32_t index)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_extract(c->graph, ref_of(c, whole), index));
}

gate_ref gate_insert_at(gate_circuit *c, gate_ref whole, gate_ref member, uint32_t index)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id old = ref_of(c, whole);
    return ref_handle(c, make_insert(c->graph, old, ref_of(c, member), index));
}

gate_ref gate_shuffle(gate_circuit *c, gate_ref a, gate_ref b, const uint32_t *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    struct module *m = c->module->ir;
    if (!boundary_check_array(c->module, items, count, LIMIT_LANES))
        return NULL;
    constant_id *lanes = boundary_ids(c->module, count);
    for (size_t i = 0; i < count; i++)
        lanes[i] = constant_scalar(m, TYPE_I32, items[i]);
    constant_id mask = constant_list(m, type_vector(m, TYPE_I32, count), lanes, count);
    return circuit_add(
        c, &(struct spec){GATE_OP_SHUFFLE, .payload = mask, INPUTS(ref_of(c, a), ref_of(c, b))});
}

gate_ref gate_reduce(gate_circuit *c, gate_opcode op, uint64_t flags, gate_ref vector)
{
    ENTER_CIRCUIT(c, NULL);
    if (!circuit_check_flags(c, flags))
        return NULL;
    return circuit_add(c, &(struct spec){GATE_OP_REDUCE, .flags = (uint32_t)flags, .payload = op,
                                         INPUTS(ref_of(c, vector))});
}

gate_ref gate_call(gate_circuit *c, gate_symbol callee, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    symbol_id symbol = symbol_of(c->module, callee);
    if (!symbol)
        return NULL;
    struct spec call = call_spec(c, GATE_OP_CALL, symbol_at(c->module->ir, symbol)->type,
                                 make_address(c->graph, symbol), items, count);
    return circuit_add(c, &call);
}

gate_ref gate_call_indirect(gate_circuit *c, gate_type signature, gate_ref callee,
                            const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    type_id type = type_of(c->module, signature);
    struct spec call = call_spec(c, GATE_OP_CALL, type, ref_of(c, callee), items, count);
    return circuit_add(c, &call);
}

gate_type gate_type_va_list(gate_module *m)
{
    ENTER_MODULE(m, NULL);
    m->ir->target_is_built_in = true;
    return type_handle(m, type_va_list(m->ir));
}
