/* Makes one module of circuits for an instance, and one unit of a JIT from that.
 *
 * Every function has the tail convention, which C cannot call. So the host comes in by an entry,
 * and a guest goes out by a thunk. Both keep arguments and results in an array of values. */
#include "compile.h"

#include "translator.h"

#include <stdio.h>

static void describe_types(struct translator *t)
{
    gate_module *m = t->m;
    gate_type *types = t->types;
    types[CONDITION] = gate_type_int(m, 1);
    types[I32] = gate_type_int(m, 32);
    types[I64] = gate_type_int(m, 64);
    types[F32] = gate_type_f32(m);
    types[F64] = gate_type_f64(m);
    types[POINTER] = types[FUNCREF] = types[EXTERNREF] = gate_type_ptr(m);
    types[I8X16] = gate_type_vector(m, gate_type_int(m, 8), 16);
    types[I16X8] = gate_type_vector(m, gate_type_int(m, 16), 8);
    types[I32X4] = types[V128] = gate_type_vector(m, types[I32], 4);
    types[I64X2] = gate_type_vector(m, types[I64], 2);
    types[F32X4] = gate_type_vector(m, types[F32], 4);
    types[F64X2] = gate_type_vector(m, types[F64], 2);
}

static gate_access access_in(gate_module *m, const char *region, uint32_t alignment)
{
    gate_access access = gate_access_with_alignment(m, gate_access_plain(m), alignment);
    return gate_access_with_region(m, access, gate_region_get(m, region));
}

/* Regions tell libgate that a guest's store changes no global or size, which may then stay in a
 * register across it. */
static void describe_accesses(struct translator *t)
{
    t->access.memory = access_in(t->m, "memory", 1);
    t->access.globals = access_in(t->m, "globals", 0);
    t->access.elements = access_in(t->m, "elements", 0);
    t->access.runtime = access_in(t->m, "runtime", 0);
    if (t->instance->store->bounds == BOUNDS_GUARD_PAGES)
        t->access.guest = gate_access_with_trap(t->m, t->access.memory, TRAP_MEMORY_BOUNDS);
    else
        t->access.guest = t->access.memory;
}

static void load_values(struct translator *t, gate_ref values, struct types types)
{
    for (uint32_t i = 0; i < types.count; i++)
        push(t, types.items[i],
             load_at(t, types.items[i], values, i * sizeof(union value), gate_access_plain(t->m)));
}

static void store_values(struct translator *t, gate_ref values, struct types types)
{
    for (uint32_t i = types.count; i--;)
        store_at(t, values, i * sizeof(union value), pop(t, types.items[i]),
                 gate_access_plain(t->m));
}

/* void entry(void *code, union value *values) */
static gate_symbol build_entry(struct translator *t, uint32_t type)
{
    const struct signature *signature = &t->module->types.items[type];
    gate_type params[] = {t->types[POINTER], t->types[POINTER]};
    char name[20];
    sprintf(name, "entry%u", type);
    t->c = gate_circuit_new(t->m, name, gate_type_function(t->m, gate_type_void(t->m), params, 2));
    load_values(t, gate_arg(t->c, 1), signature->params);
    call_code(t, type, gate_arg(t->c, 0));
    store_values(t, gate_arg(t->c, 1), signature->results);
    gate_return_void(t->c);
    return gate_circuit_symbol(t->c);
}

static void build_thunk(struct translator *t, const struct function *function,
                        const struct signature *signature)
{
    struct types params = signature->params, results = signature->results;
    uint32_t count = params.count > results.count ? params.count : results.count;
    gate_ref values = gate_slot(t->c, gate_type_array(t->m, t->types[V128], count), 0);
    for (uint32_t i = 0; i < params.count; i++)
        push(t, params.items[i], gate_arg(t->c, i));
    store_values(t, values, params);
    gate_ref goes_on = CALL_C(t, CONDITION, function->host, pointer(t, function->user),
                              pointer(t, t->instance->memory), values);
    gate_trap_if(t->c, gate_not(t->c, goes_on), GATE_TRAP_HOST);
    load_values(t, values, results);
    return_values(t, results);
}

/* A circuit whose address nobody needs stays internal, so it can be inlined and dropped. The `$`
 * keeps a guest's names apart from ours. */
static gate_symbol declare_function(struct translator *t, uint32_t index)
{
    const struct function_declaration *declaration = &t->module->functions.items[index];
    char name[1 + sizeof(struct printable)];
    if (declaration->name.count)
        sprintf(name, "$%s", printable(declaration->name).text);
    else
        sprintf(name, "$%u", index);
    gate_circuit *c = gate_circuit_new_unique(t->m, name, signature_of(t, declaration->type));
    if (declaration->is_referenced || declaration->is_entered)
        gate_symbol_set_linkage(t->m, gate_circuit_symbol(c), GATE_LINKAGE_EXPORT);
    return gate_circuit_symbol(c);
}

static void build_circuits(struct translator *t, gate_symbol *entries)
{
    struct function **functions = t->instance->functions;
    for (uint32_t i = 0; i < t->module->functions.count; i++)
        if (!functions[i]->code)
            t->symbols[i] = declare_function(t, i);

    for (uint32_t i = 0; i < t->module->functions.count; i++) {
        const struct function_declaration *declaration = &t->module->functions.items[i];
        if (!t->symbols[i])
            continue;
        if (declaration->is_entered && !entries[declaration->type])
            entries[declaration->type] = build_entry(t, declaration->type);
        t->c = gate_symbol_circuit(t->m, t->symbols[i]);
        if (functions[i]->host)
            build_thunk(t, functions[i], module_signature(t->module, i));
        else
            translate_function(t, i);
    }
}

static void look_up_code(struct translator *t, const gate_symbol *entries)
{
    struct instance *instance = t->instance;
    for (uint32_t i = 0; i < t->module->types.count; i++)
        if (entries[i])
            instance->entries[i] =
                gate_jit_function(instance->jit, gate_symbol_name(t->m, entries[i]));

    for (uint32_t i = 0; i < t->module->functions.count; i++) {
        gate_symbol symbol = t->symbols[i];
        if (!symbol || gate_symbol_linkage(t->m, symbol) != GATE_LINKAGE_EXPORT)
            continue;
        instance->functions[i]->code =
            gate_jit_lookup(instance->jit, gate_symbol_name(t->m, symbol));
        instance->functions[i]->entry = instance->entries[t->module->functions.items[i].type];
    }
}

bool compile(struct instance *instance, struct error *error)
{
    const struct module *module = instance->module;
    struct translator t = {.instance = instance, .module = module, .r.module = module};
    t.m = gate_module_new(instance->name, NULL);
    t.signatures = NEW(&t.arena, gate_type, module->types.count);
    t.symbols = NEW(&t.arena, gate_symbol, module->functions.count);
    gate_symbol *entries = NEW(&t.arena, gate_symbol, module->types.count);
    describe_types(&t);
    describe_accesses(&t);
    build_circuits(&t, entries);

    gate_jit *jit = instance->jit = allocated(gate_jit_new());
    gate_jit_define(jit, INTERRUPTION_WORD, &instance->store->is_interrupted);
    if (gate_jit_add(jit, t.m, instance->store->options))
        look_up_code(&t, entries);
    gate_module_free(t.m);
    arena_free(&t.arena);
    if (gate_jit_error(jit))
        snprintf(error->message, sizeof error->message, "%s", gate_jit_error(jit));
    return !gate_jit_error(jit);
}
