/* Signatures, calls and returns. Several results travel as one struct. */
#include "translator.h"

enum {
    MAX_C_ARGUMENTS = 6
};

static void list_types(struct translator *t, struct types types, gate_type *list)
{
    for (uint32_t i = 0; i < types.count; i++)
        list[i] = t->types[(enum type)types.items[i]];
}

static gate_type result_of(struct translator *t, struct types results)
{
    gate_type fields[MAX_ARITY];
    list_types(t, results, fields);
    if (results.count > 1)
        return gate_type_struct(t->m, fields, results.count);
    return results.count ? fields[0] : gate_type_void(t->m);
}

gate_type signature_of(struct translator *t, uint32_t type)
{
    if (!t->signatures[type]) {
        const struct signature *signature = &t->module->types.items[type];
        gate_type params[MAX_ARITY];
        list_types(t, signature->params, params);
        gate_type plain = gate_type_function(t->m, result_of(t, signature->results), params,
                                             signature->params.count);
        t->signatures[type] = gate_signature_with_convention(t->m, plain, GATE_CONVENTION_TAIL);
    }
    return t->signatures[type];
}

void return_values(struct translator *t, struct types types)
{
    if (!types.count) {
        gate_return_void(t->c);
    } else if (types.count == 1) {
        gate_return(t->c, pop(t, types.items[0]));
    } else {
        gate_ref all = gate_const(t->c, gate_constant_zero(t->m, result_of(t, types)));
        for (uint32_t i = types.count; i--;)
            all = gate_insert_at(t->c, all, pop(t, types.items[i]), i);
        gate_return(t->c, all);
    }
}

static void pop_arguments(struct translator *t, struct types params, gate_ref *arguments)
{
    for (uint32_t i = params.count; i--;)
        arguments[i] = pop(t, params.items[i]);
}

void call_code(struct translator *t, uint32_t type, gate_ref code)
{
    struct types params = t->module->types.items[type].params;
    struct types results = t->module->types.items[type].results;
    gate_ref arguments[MAX_ARITY];
    pop_arguments(t, params, arguments);
    gate_ref call = gate_call_indirect(t->c, signature_of(t, type), code, arguments, params.count);
    for (uint32_t i = 0; i < results.count; i++)
        push(t, results.items[i], results.count == 1 ? call : gate_extract_at(t->c, call, i));
}

static gate_ref call_or_leave(struct translator *t, uint32_t type, gate_ref code)
{
    locate(t);
    if (t->operation == GATE_OP_CALL) {
        call_code(t, type, code);
        return NULL;
    }
    struct types params = t->module->types.items[type].params;
    gate_ref arguments[MAX_ARITY];
    pop_arguments(t, params, arguments);
    gate_tail_call_as(t->c, signature_of(t, type), code, arguments, params.count);
    t->is_reachable = false;
    return NULL;
}

/* A call to a circuit's address is a direct one. */
gate_ref rule_call(struct translator *t)
{
    uint32_t index = t->instruction.immediates[0];
    gate_ref code = t->symbols[index] ? gate_address(t->c, t->symbols[index])
                                      : pointer(t, t->instance->functions[index]->code);
    return call_or_leave(t, t->module->functions.items[index].type, code);
}

gate_ref rule_call_indirect(struct translator *t)
{
    uint32_t type = t->instruction.immediates[0], table = t->instruction.immediates[1];
    gate_ref element = element_address(t, table, t->operands[0], TRAP_UNDEFINED_ELEMENT);
    gate_ref function = load_at(t, FUNCREF, element, 0, t->access.elements);
    trap_if(t, gate_eq(t->c, function, pointer(t, NULL)), TRAP_NULL_ELEMENT);
    gate_ref actual = load_at(t, I32, function, offsetof(struct function, type), t->access.runtime);
    trap_if(t, gate_ne(t->c, actual, integer(t, I32, t->instance->types[type])), TRAP_SIGNATURE);
    gate_ref code =
        load_at(t, POINTER, function, offsetof(struct function, code), t->access.runtime);
    return call_or_leave(t, type, code);
}

gate_ref call_c(struct translator *t, enum type result, uintptr_t function,
                const gate_ref *arguments, size_t count)
{
    gate_type params[MAX_C_ARGUMENTS];
    for (size_t i = 0; i < count; i++)
        params[i] = gate_ref_type(t->c, arguments[i]);
    gate_type signature = gate_type_function(t->m, t->types[result], params, count);
    return gate_call_indirect(t->c, signature, integer(t, POINTER, function), arguments, count);
}
