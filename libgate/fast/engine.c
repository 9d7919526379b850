/* The fast engine: decides which circuits it can take, compiles them into one block of code, and
 * fills in the addresses there once every symbol has one. */
#include "fast/compiler.h"

#include "ir/codegen.h"
#include "lower/aggregates.h"

#include <string.h>

/* Offsets in a frame and in a unit's code have 32 bits, and a sign. */
enum {
    LIMIT_SLOT_BYTES = 1 << 30,
    LIMIT_CODE_BYTES = 1 << 30,
};

struct unit_code {
    struct image image;
    struct code code;
};

static const char *type_fault(const struct module *m, type_id id)
{
    const struct type *type = type_at(m, id);
    if (type->kind == GATE_TYPE_VECTOR)
        return "it uses vectors";
    if (type->kind == GATE_TYPE_INT && type->bits > 64)
        return "it uses integers wider than 64 bits";
    if (type->kind == GATE_TYPE_ARRAY)
        return type_fault(m, type->element);
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && type->kind == GATE_TYPE_STRUCT && i < type->count; i++)
        fault = type_fault(m, type->members[i].type);
    return fault;
}

static const char *signature_fault(const struct module *m, const struct type *signature)
{
    const char *fault = type_fault(m, signature->result.type);
    for (uint32_t i = 0; !fault && i < signature->count; i++)
        fault = type_fault(m, signature->members[i].type);
    return fault ? fault : machine_signature_fault(m, signature);
}

/* Why the engine cannot compile a circuit, or NULL. */
static const char *circuit_fault(const struct graph *g)
{
    const struct module *m = g->module;
    if (symbol_at(m, g->symbol)->alignment > ENTRY_ALIGNMENT)
        return "its code is to be aligned further than 16 bytes";
    for (enum codegen which = 0; which < CODEGEN_COUNT; which++)
        if (codegen_table[which].needs_llvm && codegen_get(m, g->symbol, which))
            return "it asks for hardening that only LLVM does";
    const char *fault = signature_fault(m, graph_signature(g));
    uint64_t slot_bytes = 0;
    for (gate_id id = 1; !fault && id < graph_bound(g); id++) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->type == TYPE_I128 || gate->type > TYPE_TAGGED)
            fault = type_fault(m, gate->type);
        if (gate->op == GATE_OP_SLOT)
            slot_bytes += (uint64_t)type_at(m, gate->payload)->size + gate->extra + STACK_ALIGNMENT;
        else if (gate->op == GATE_OP_CALL && !fault)
            fault = machine_signature_fault(m, type_at(m, gate->payload));
    }
    return slot_bytes > LIMIT_SLOT_BYTES ? "its slots take more than 1 GiB" : fault;
}

static void decline_circuits(const struct load *load)
{
    const struct module *m = load->module;
    const char *host_fault =
        load->options->stack_maps ? "only LLVM makes stack maps" : machine_host_fault();
    FOR_EACH_SYMBOL(m, id) {
        const struct graph *g = symbol_at(m, id)->graph;
        if (g)
            load->placements[id].declined = host_fault ? host_fault : circuit_fault(g);
    }
}

static bool compile_circuit(const struct load *load, struct graph *g, struct image *image,
                            uint32_t *offset)
{
    aggregates_split(g, machine_returns_in_registers);
    expand_circuit(g);
    if (module_failed(g->module))
        return false;
    struct arena *arena = arena_new(load->scratch);
    *offset = circuit_compile(arena, load, g, image);
    arena_free(arena);
    load->placements[g->symbol].code_size = image->bytes.count - *offset;
    return image->bytes.count <= LIMIT_CODE_BYTES ||
           module_fail(g->module, GATE_ERROR_LIMIT, "a unit has at most 1 GiB of code");
}

static bool compile(struct load *load)
{
    struct module *m = load->module;
    struct unit_code *unit = load->state = NEW(load->scratch, struct unit_code);
    uint32_t *offsets = NEW_ARRAY(load->scratch, uint32_t, m->symbols.count + 1);
    unit->image.arena = load->scratch;
    decline_circuits(load);
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (g && !load->placements[id].declined &&
            !compile_circuit(load, g, &unit->image, &offsets[id]))
            return false;
    }
    if (!unit->image.bytes.count)
        return true;
    unit->code = code_allocate(load->code, load->arena, unit->image.bytes.count);
    FOR_EACH_SYMBOL(m, id)
        if (load->placements[id].code_size)
            load->placements[id].address = unit->code.executable + offsets[id];
    return true;
}

static bool link_code(struct load *load)
{
    const struct unit_code *unit = load->state;
    if (!unit->code.size)
        return true;
    memcpy(unit->code.writable, unit->image.bytes.items, unit->code.size);
    for (uint32_t i = 0; i < unit->image.references.count; i++) {
        const struct reference *reference = &unit->image.references.items[i];
        uintptr_t address =
            (uintptr_t)load->placements[reference->symbol].address + reference->offset;
        uint32_t distance = address - ((uintptr_t)unit->code.executable + reference->at + 4);
        if (reference->form == REFERENCE_RELATIVE)
            memcpy(unit->code.writable + reference->at, &distance, sizeof distance);
        else
            memcpy(unit->code.writable + reference->at, &address, sizeof address);
    }
    code_publish(unit->code);
    return true;
}

const struct engine fast_engine = {.compile = compile, .link = link_code};
