/* The LLVM engine's way into a unit: through an object, made just now or earlier. */
#include "driver/jit_load.h"

#include "driver/helpers.h"
#include "engine/debugger.h"
#include "host/environment.h"
#include "llvm/names.h"

#include <dlfcn.h>

struct linking {
    struct orc *orc;
    struct object_load *object;
    const struct buffer *file;
    bool is_linked;
};

static void link_object(void *context)
{
    struct linking *linking = context;
    linking->is_linked =
        orc_load_object(linking->orc, linking->object, linking->file->bytes, linking->file->size);
}

static bool load_object(struct unit *unit, struct object_load *object, struct buffer *file)
{
    helpers_set_apart(file);
    object->owner = unit->arena;
    object->tell_gdb = unit->jit->tell_gdb;
    struct linking linking = {unit->jit->orc, object, file, false};
    environment_run(unit->arena, link_object, &linking);
    if (!linking.is_linked)
        return false;
    unit->report.stack_maps = object->stack_maps;
    unit->report.stack_maps_size = object->stack_maps_size;
    if (!unit->jit->tell_perf)
        return true;
    VEC(struct named_code) code = {0};
    for (uint32_t i = 0; i < object->symbols.count; i++) {
        const struct loaded_symbol *symbol = &object->symbols.items[i];
        if (symbol->is_function)
            vec_push(object->scratch, &code,
                     (struct named_code){symbol->name, symbol->address, symbol->size});
    }
    debugger_tell_perf(object->scratch, code.items, code.count);
    return true;
}

/* A name that the module has not bound is a helper that LLVM has chosen to call. */
static void *resolve_for_module(void *context, const char *name, enum need need)
{
    const struct loader *loader = context;
    symbol_id id = symbol_find(loader->load.module, name);
    void *address = id ? loader->load.placements[id].address : NULL;
    if (address || need != NEED_REQUIRED)
        return address;
    if (helpers_real_name(name))
        name = helpers_real_name(name);
    if (!(address = dlsym(RTLD_DEFAULT, name)))
        error_set(loader->error, GATE_ERROR_SYMBOL, "the process lacks '%s', which LLVM calls",
                  name);
    return address;
}

/* With `c_rules`, LLVM would take a symbol for the process's function of that name. It keeps the
 * flag only if it is that function, or there is none. */
static void distinguish_from_process(const struct loader *loader, struct module *part)
{
    FOR_EACH_SYMBOL(part, id) {
        struct symbol *symbol = symbol_at(part, id);
        if (names_stands_in_object(part, id))
            continue;
        const void *real = dlsym(RTLD_DEFAULT, symbol_name(part, id));
        if (real && real != loader->load.placements[id].address)
            symbol->flags &= ~(uint32_t)GATE_SYMBOL_C_RULES;
    }
}

/* `part` has the symbol ids of the loader's module. */
static bool compile_part(struct loader *loader, struct module *part)
{
    distinguish_from_process(loader, part);
    struct buffer bytes = {.arena = loader->load.scratch};
    if (!compile_generate(&loader->compile, part, &bytes))
        return error_copy(loader->error, &part->error);
    struct object_load object = {.scratch = loader->load.scratch,
                                 .error = loader->error,
                                 .resolve = resolve_for_module,
                                 .context = loader};
    if (!load_object(loader->unit, &object, &bytes))
        return false;
    for (uint32_t i = 0; i < object.symbols.count; i++) {
        const struct loaded_symbol *symbol = &object.symbols.items[i];
        symbol_id id = symbol_find(loader->load.module, symbol->name);
        if (!id || symbol->linkage == GATE_LINKAGE_INTERNAL)
            continue;
        loader->load.placements[id].address = symbol->address;
        loader->load.placements[id].code_size = symbol->is_function ? symbol->size : 0;
    }
    return true;
}

bool loader_use_llvm(struct loader *loader)
{
    return compile_part(loader, loader->load.module);
}

bool loader_fall_back(struct loader *loader)
{
    const struct placement *placements = loader->load.placements;
    struct module *part = module_copy(loader->load.scratch, loader->load.module);
    FOR_EACH_SYMBOL(part, id) {
        struct symbol *symbol = symbol_at(part, id);
        if (symbol->kind == GATE_SYMBOL_IMPORT)
            continue;
        symbol_id body =
            symbol->kind == GATE_SYMBOL_ALIAS ? constant_at(part, symbol->value)->symbol : id;
        if (placements[body].declined)
            symbol->linkage = GATE_LINKAGE_HIDDEN;
        else
            loader_demote(part, id);
    }
    return compile_part(loader, part);
}

struct earlier_object {
    const void *bytes;
    size_t size;
};

struct binding {
    struct unit *unit;
    struct error *error;
};

/* Another tool's object may have an import that only looks as if it were marked as a helper. */
static void *resolve_for_object(void *context, const char *name, enum need need)
{
    const struct binding *binding = context;
    const char *helper = helpers_real_name(name);
    void *address = helper && names_is_in_library(helper) ? dlsym(RTLD_DEFAULT, helper) : NULL;
    struct import import = {.name = helper ? helper : name, .need = need};
    return address ? address : unit_bind(binding->unit, &import, binding->error);
}

static bool fill_from_object(struct unit *unit, struct error *error, const void *context)
{
    const struct earlier_object *earlier = context;
    struct object_load object = {.scratch = arena_new(unit->arena),
                                 .error = error,
                                 .resolve = resolve_for_object,
                                 .context = &(struct binding){unit, error}};
    struct buffer file = {.arena = object.scratch};
    buffer_append(&file, earlier->bytes, earlier->size);
    if (!load_object(unit, &object, &file) || error->code)
        return false;
    for (uint32_t i = 0; i < object.symbols.count; i++) {
        const struct loaded_symbol *symbol = &object.symbols.items[i];
        if (symbol->linkage == GATE_LINKAGE_INTERNAL)
            continue;
        struct definition *definition = unit_define(unit, symbol->name, symbol->address);
        definition->size = symbol->size;
        definition->is_weak = symbol->linkage == GATE_LINKAGE_WEAK;
    }
    unit->rooting = object.stack_maps_size ? ROOTING_MAPS : ROOTING_NONE;
    bool has_started = unit_start(unit, object.constructors, object.destructors, error);
    arena_free(object.scratch);
    return has_started;
}

uint32_t jit_add_object(gate_jit *jit, const void *bytes, size_t size)
{
    return jit_add_unit(jit, fill_from_object, &(struct earlier_object){bytes, size});
}
