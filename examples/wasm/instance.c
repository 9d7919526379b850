/* Instantiation: binding a module's imports, making what it defines, and running its start. */
#include "compile.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static bool fits_limits(uint32_t size, struct limits actual, struct limits wanted)
{
    return size >= wanted.least &&
           (!wanted.has_most || (actual.has_most && actual.most <= wanted.most));
}

/* Binds an import, and says whether the types allow that. */
static bool bind_import(struct instance *instance, const struct link *import,
                        struct external external)
{
    const struct module *module = instance->module;
    uint32_t i = import->index;
    if (external.kind != import->kind)
        return false;
    switch (import->kind) {
    case KIND_FUNCTION:
        instance->functions[i] = external.function;
        return !strcmp(external.function->signature, module_signature(module, i)->text);
    case KIND_TABLE:
        instance->tables[i] = external.table;
        return external.table->declaration.type == module->tables.items[i].type &&
               fits_limits(external.table->size, external.table->declaration.limits,
                           module->tables.items[i].limits);
    case KIND_MEMORY:
        instance->memory = external.memory;
        return fits_limits(external.memory->size / PAGE_BYTES, external.memory->limits,
                           module->memories.items[i]);
    case KIND_GLOBAL:
        instance->globals[i] = external.global;
        return external.global->declaration->type == module->globals.items[i].type &&
               external.global->declaration->is_mutable == module->globals.items[i].is_mutable;
    }
    return false;
}

static bool bind_imports(struct instance *instance, resolver *resolve, void *user,
                         struct error *error)
{
    for (uint32_t i = 0; i < instance->module->imports.count; i++) {
        const struct link *import = &instance->module->imports.items[i];
        struct external external;
        bool is_known = resolve(user, import, &external);
        if (is_known && bind_import(instance, import, external))
            continue;
        sprintf(error->message, "%s: %s.%s",
                is_known ? "incompatible import type" : "unknown import",
                printable(import->module).text, printable(import->name).text);
        return false;
    }
    return true;
}

static union value evaluate(const struct instance *instance, struct constant constant)
{
    if (constant.kind == CONSTANT_GLOBAL)
        return instance->globals[constant.index]->value;
    if (constant.kind == CONSTANT_FUNCTION)
        return (union value){.reference = instance->functions[constant.index]};
    return constant.value;
}

/* Each function that has no code yet becomes the instance's own, and will get it there. */
static void define_functions(struct instance *instance)
{
    const struct module *module = instance->module;
    for (uint32_t i = 0; i < module->types.count; i++)
        instance->types[i] = store_type(instance->store, module->types.items[i].text);

    struct function *own = NEW(&instance->store->arena, struct function, module->functions.count);
    for (uint32_t i = 0; i < module->functions.count; i++) {
        const struct function *imported = instance->functions[i];
        if (imported && imported->code)
            continue;
        if (imported)
            own[i] = *imported;
        own[i].signature = module_signature(module, i)->text;
        own[i].type = instance->types[module->functions.items[i].type];
        instance->functions[i] = &own[i];
    }
}

static void define_globals(struct instance *instance)
{
    const struct module *module = instance->module;
    struct global *own = NEW(&instance->store->arena, struct global, module->globals.count);
    for (uint32_t i = module->imported[KIND_GLOBAL]; i < module->globals.count; i++) {
        const struct global_declaration *declaration = &module->globals.items[i];
        own[i] = (struct global){evaluate(instance, declaration->value), declaration};
        instance->globals[i] = &own[i];
    }
}

static bool define_storage(struct instance *instance, struct error *error)
{
    const struct module *module = instance->module;
    for (uint32_t i = module->imported[KIND_TABLE]; i < module->tables.count; i++)
        if (!(instance->tables[i] = table_new(instance->store, module->tables.items[i]))) {
            sprintf(error->message, "no room for table %u: the limit is %d elements in all", i,
                    MAX_TABLE_ELEMENTS);
            return false;
        }
    if (module->memories.count > module->imported[KIND_MEMORY] &&
        !(instance->memory = memory_new(instance->store, module->memories.items[0]))) {
        sprintf(error->message, "no room for the memory: %s", strerror(errno));
        return false;
    }
    return true;
}

struct instance *instance_new(struct store *store, const struct module *module, const char *name,
                              resolver *resolve, void *user, struct error *error)
{
    struct arena *arena = &store->arena;
    struct instance *instance = NEW(arena, struct instance, 1);
    *instance = (struct instance){
        .store = store,
        .module = module,
        .name = name,
        .functions = NEW(arena, struct function *, module->functions.count),
        .tables = NEW(arena, struct table *, module->tables.count),
        .globals = NEW(arena, struct global *, module->globals.count),
        .dropped_elements = NEW(arena, bool, module->elements.count),
        .dropped_data = NEW(arena, bool, module->data.count),
        .types = NEW(arena, uint32_t, module->types.count),
        .entries = NEW(arena, gate_function *, module->types.count),
    };
    *APPEND(arena, store->instances) = instance;
    if (!bind_imports(instance, resolve, user, error) || !define_storage(instance, error))
        return NULL;
    define_functions(instance);
    define_globals(instance);
    return compile(instance, error) ? instance : NULL;
}

bool instance_copy_data(struct instance *instance, uint32_t segment, uint32_t to, uint32_t from,
                        uint32_t count)
{
    struct bytes bytes = instance->module->data.items[segment].bytes;
    if (!is_within(from, count, instance->dropped_data[segment] ? 0 : bytes.count) ||
        !is_within(to, count, instance->memory->size))
        return false;
    memcpy(instance->memory->base + to, bytes.items + from, count);
    return true;
}

bool instance_copy_elements(struct instance *instance, uint32_t segment, struct table *table,
                            uint32_t to, uint32_t from, uint32_t count)
{
    const struct element_segment *elements = &instance->module->elements.items[segment];
    if (!is_within(from, count, instance->dropped_elements[segment] ? 0 : elements->count) ||
        !is_within(to, count, table->size))
        return false;
    for (uint32_t i = 0; i < count; i++)
        table->elements[to + i] = evaluate(instance, elements->items[from + i]).reference;
    return true;
}

uint32_t instance_start(struct instance *instance)
{
    const struct module *module = instance->module;
    for (uint32_t i = 0; i < module->elements.count; i++) {
        const struct element_segment *segment = &module->elements.items[i];
        if (segment->mode == SEGMENT_ACTIVE &&
            !instance_copy_elements(instance, i, instance->tables[segment->table],
                                    evaluate(instance, segment->offset).i32, 0, segment->count))
            return TRAP_TABLE_BOUNDS;
        instance->dropped_elements[i] = segment->mode != SEGMENT_PASSIVE;
    }
    for (uint32_t i = 0; i < module->data.count; i++) {
        const struct data_segment *segment = &module->data.items[i];
        if (segment->is_active &&
            !instance_copy_data(instance, i, evaluate(instance, segment->offset).i32, 0,
                                segment->bytes.count))
            return TRAP_MEMORY_BOUNDS;
        instance->dropped_data[i] = segment->is_active;
    }
    return module->has_start ? function_call(instance->functions[module->start], NULL) : 0;
}

bool instance_export(const struct instance *instance, struct bytes name, struct external *external)
{
    const struct link *export = module_export(instance->module, name);
    if (!export)
        return false;
    external->kind = export->kind;
    switch (export->kind) {
    case KIND_FUNCTION:
        external->function = instance->functions[export->index];
        break;
    case KIND_TABLE:
        external->table = instance->tables[export->index];
        break;
    case KIND_MEMORY:
        external->memory = instance->memory;
        break;
    case KIND_GLOBAL:
        external->global = instance->globals[export->index];
        break;
    }
    return true;
}
