/* The exports of <gate/graph.h> that make gates, and the immediates that they take. */
#include "api/boundary.h"
#include "ir/make.h"
#include "ir/typing.h"

#include <gate/graph.h>

gate_ref gate_circuit_entry(gate_circuit *c)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, ENTRY_GATE);
}

gate_ref gate_circuit_depend_entry(gate_circuit *c)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, ENTRY_START);
}

gate_ref gate_placeholder(gate_circuit *c, gate_type type)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, make_placeholder(c->graph, type_of(c->module, type)));
}

/* An immediate that names something is the bits of its handle, and is checked as one. */
static void *as_handle(uint64_t immediate)
{
    return (void *)(uintptr_t)immediate; // NOLINT(performance-no-int-to-ptr): never dereferenced
}

static bool decode(gate_circuit *c, enum immediate kind, uint64_t immediate, uint32_t *word)
{
    gate_module *m = c->module;
    const id_vec *variables = &c->graph->variables;
    *word = 0;
    if (kind == IMMEDIATE_ACCESS)
        return !immediate || access_of(m, as_handle(immediate), word);
    if (kind == IMMEDIATE_TYPE)
        *word = type_of(m, as_handle(immediate));
    else if (kind == IMMEDIATE_CONSTANT)
        *word = constant_of(m, as_handle(immediate));
    else if (kind == IMMEDIATE_SYMBOL)
        *word = symbol_of(m, as_handle(immediate));
    else if (kind == IMMEDIATE_STUB)
        *word = handle_of_module(m, as_handle(immediate), HANDLE_STUB, m->ir->vm.stubs.count);
    else if (kind != IMMEDIATE_VARIABLE)
        return (*word = (uint32_t)immediate) == immediate ||
               boundary_fail(c->module, GATE_ERROR_ARGUMENT, "an immediate does not fit 32 bits");
    else if (boundary_check_index(m, "declared variable", immediate, variables->count))
        *word = variables->items[immediate];
    return *word != 0;
}

static uint64_t encode(const gate_circuit *c, enum immediate kind, uint32_t word)
{
    const gate_module *m = c->module;
    if (kind == IMMEDIATE_ACCESS)
        return (uintptr_t)access_handle(m, word);
    if (kind == IMMEDIATE_TYPE)
        return (uintptr_t)type_handle(m, word);
    if (kind == IMMEDIATE_CONSTANT)
        return (uintptr_t)constant_handle(m, word);
    if (kind == IMMEDIATE_SYMBOL)
        return (uintptr_t)symbol_handle(m, word);
    if (kind == IMMEDIATE_STUB)
        return (uintptr_t)handle_make(m->tag, HANDLE_STUB, word);
    if (kind != IMMEDIATE_VARIABLE)
        return word;
    uint32_t index = 0;
    while (index < c->graph->variables.count && c->graph->variables.items[index] != word)
        index++;
    return index;
}

static gate_id make_raw(gate_circuit *c, struct spec spec, uint64_t first, uint64_t second,
                        const gate_ref *items, size_t count)
{
    if (!opcode_is_valid(spec.op))
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT, "unknown opcode %u", spec.op);
    if (spec.op == GATE_OP_ENTRY || spec.op == GATE_OP_DEPEND_ENTRY)
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the circuit has its `%s` already",
                             opcode_table[spec.op].name);
    if (!opcode_floats(spec.op) && !circuit_complete(c))
        return 0;
    if (spec.type == TYPE_VOID && !typing_needs_type(spec.op))
        spec.type = 0;
    spec.inputs = refs_of(c, 0, items, count);
    spec.count = (uint32_t)count;
    if (!spec.inputs || !decode(c, opcode_table[spec.op].payload, first, &spec.payload) ||
        !decode(c, opcode_table[spec.op].extra, second, &spec.extra))
        return 0;
    return make_gate(c->graph, &spec);
}

gate_ref gate_ref_new_with(gate_circuit *c, gate_opcode op, gate_type type, uint64_t flags,
                           uint64_t first, uint64_t second, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    struct spec spec = {op, type_of(c->module, type), .flags = (uint32_t)flags};
    if (!spec.type || !circuit_check_flags(c, flags))
        return NULL;
    return ref_handle(c, make_raw(c, spec, first, second, items, count));
}

gate_ref gate_ref_new(gate_circuit *c, gate_opcode op, gate_type type, uint64_t flags,
                      const gate_ref *items, size_t count)
{
    return gate_ref_new_with(c, op, type, flags, 0, 0, items, count);
}

uint64_t gate_ref_immediate(gate_circuit *c, gate_ref ref, uint32_t index)
{
    ENTER_CIRCUIT(c, 0);
    const struct gate *gate = graph_gate(c->graph, ref_of(c, ref));
    if (!boundary_check_index(c->module, "immediate", index, 2))
        return 0;
    const struct opcode_info *info = &opcode_table[gate->op];
    return index ? encode(c, info->extra, gate->extra) : encode(c, info->payload, gate->payload);
}

uint64_t gate_type_immediate(gate_module *m, gate_type type)
{
    ENTER_MODULE(m, 0);
    return type_of(m, type) ? (uintptr_t)type : 0;
}

uint64_t gate_constant_immediate(gate_module *m, gate_constant constant)
{
    ENTER_MODULE(m, 0);
    return constant_of(m, constant) ? (uintptr_t)constant : 0;
}

uint64_t gate_symbol_immediate(gate_module *m, gate_symbol symbol)
{
    ENTER_MODULE(m, 0);
    return symbol_of(m, symbol) ? (uintptr_t)symbol : 0;
}

uint64_t gate_access_immediate(gate_module *m, gate_access access)
{
    ENTER_MODULE(m, 0);
    access_id id;
    return access_of(m, access, &id) ? (uintptr_t)access : 0;
}

uint64_t gate_stub_immediate(gate_module *m, gate_stub stub)
{
    ENTER_MODULE(m, 0);
    return handle_of_module(m, stub, HANDLE_STUB, m->ir->vm.stubs.count) ? (uintptr_t)stub : 0;
}
