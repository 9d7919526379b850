/* The fast engine: decides which circuits it can take, and compiles them into an image. */
#include "fast/fast.h"

#include "fast/compiler.h"
#include "image/lines.h"
#include "ir/codegen.h"
#include "lower/legalize/legalize.h"

/* Offsets in a frame and in a unit's code have 32 bits, and a sign. */
enum {
    LIMIT_SLOT_BYTES = 1 << 30,
    LIMIT_CODE_BYTES = 1 << 30,
    MOST_NEAR_DATA_BYTES = 1 << 29,
};

/* NULL if the target has none. */
static const struct machine *machine_for(const struct target *target)
{
    static const struct machine *const machines[] = {&x86_machine};
    for (size_t i = 0; target->linking && i < COUNT_OF(machines); i++)
        if (machines[i]->elf_machine == target->linking->elf_machine)
            return machines[i];
    return NULL;
}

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

static const char *signature_fault(const struct machine *machine, const struct module *m,
                                   const struct type *signature)
{
    const char *fault = type_fault(m, signature->result.type);
    for (uint32_t i = 0; !fault && i < signature->count; i++)
        fault = type_fault(m, signature->members[i].type);
    return fault ? fault : machine->signature_fault(m, signature);
}

static const char *circuit_fault(const struct machine *machine, const struct graph *g)
{
    const struct module *m = g->module;
    if (symbol_at(m, g->symbol)->alignment > machine->entry_alignment)
        return "its code is to be aligned further than 16 bytes";
    for (enum codegen which = 0; which < CODEGEN_COUNT; which++)
        if (codegen_table[which].needs_llvm && codegen_get(m, g->symbol, which))
            return "it asks for hardening that only LLVM does";
    const char *fault = signature_fault(machine, m, graph_signature(g));
    uint64_t slot_bytes = 0;
    for (gate_id id = 1; !fault && id < graph_bound(g); id++) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->type == TYPE_I128 || gate->type > TYPE_TAGGED)
            fault = type_fault(m, gate->type);
        if (gate->op == GATE_OP_SLOT)
            slot_bytes += (uint64_t)type_at(m, gate->payload)->size + gate->extra +
                          m->target->stack_alignment;
        else if (gate->op == GATE_OP_CALL && !fault)
            fault = machine->signature_fault(m, type_at(m, gate->payload));
    }
    return slot_bytes > LIMIT_SLOT_BYTES ? "its slots take more than 1 GiB" : fault;
}

const char *fast_declines(const struct graph *g, const struct gate_options *options)
{
    const struct machine *machine = machine_for(g->module->target);
    if (options->stack_maps)
        return "only LLVM makes stack maps";
    if (!machine)
        return "it has no code generator for this target";
    const char *fault = machine->host_fault();
    return fault ? fault : circuit_fault(machine, g);
}

static bool has_near_data(const struct module *m)
{
    uint64_t total = 0;
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->kind == GATE_SYMBOL_GLOBAL)
            total += (uint64_t)type_at(m, symbol_at(m, id)->type)->size + symbol_alignment(m, id);
    return total <= MOST_NEAR_DATA_BYTES;
}

static bool compile_circuit(struct module_compiler *shared, struct graph *g)
{
    struct image *image = shared->builder.image;
    legalize_aggregates(g);
    if (module_failed(g->module))
        return false;
    struct arena *arena = arena_new(image->arena);
    circuit_compile(arena, shared, g);
    arena_free(arena);
    const struct image_symbol *symbol = &image->symbols.items[shared->builder.symbols[g->symbol]];
    return symbol->value + symbol->size <= LIMIT_CODE_BYTES ||
           module_fail(g->module, GATE_ERROR_LIMIT, "a unit has at most 1 GiB of code");
}

static struct image *generate(struct compile *compile, struct module *m)
{
    struct module_compiler shared = {machine_for(m->target), image_builder_new(compile->arena, m),
                                     has_near_data(m)};
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (g && g->engine == GATE_ENGINE_FAST && !compile_circuit(&shared, g))
            return NULL;
    }
    image_add_data(&shared.builder);
    if (compile->options->debug && compile->is_watched)
        lines_write(shared.builder.image, m->target->linking);
    compile_end_phase(compile, "generate");
    return shared.builder.image;
}

const struct engine fast_engine = {.generate = generate};
