/* An image's way into a unit, whether it was made just now or read from an object. */
#include "jit/jit.h"

#include "engine/stack_maps.h"
#include "host/cpu.h"
#include "host/process.h"
#include "host/trap.h"
#include "image/elf.h"
#include "image/lines.h"
#include "image/stamp.h"
#include "jit/debugger.h"
#include "jit/thread_local.h"
#include "lower/lower.h"

#include <stdlib.h>
#include <string.h>

bool unit_load(struct unit *unit, struct loading *loading)
{
    loading->owner = unit->arena;
    loading->is_debugged = unit->jit->tell_gdb;
    if (!loader_load(loading))
        return false;
    const struct code_map *map = loading->contents.owner = code_map_new(unit, loading);
    if (!trap_tables_are_sound(map->tables))
        return error_set(loading->error, GATE_ERROR_SYNTAX,
                         "the object's table of sites is damaged");
    if (!code_publish(loading->code, &loading->contents))
        arena_exhausted(unit->arena);
    uint32_t maps = image_find_section(loading->image, STACK_MAPS_SECTION);
    if ((unit->report.stack_maps = loading->sections[maps]))
        unit->report.stack_maps_size = image_section_at(loading->image, maps)->contents.size;
    if (unit->jit->tell_perf)
        debugger_tell_perf(loading->scratch, map);
    if (loading->is_debugged)
        debugger_tell_gdb(loading);
    return true;
}

void *unit_find_helper(const char *name, struct error *error)
{
    void *address = host_find_symbol(name);
    if (!address)
        error_set(error, GATE_ERROR_SYMBOL, "the process lacks '%s', which the code calls", name);
    return address;
}

struct binding {
    struct unit *unit;
    struct error *error;
};

/* libgate marks the helpers in its objects as undefined functions: see llvm/helpers.h. Another tool
 * may mark any import so. */
static void *resolve(void *context, const struct image_symbol *symbol, enum need need)
{
    const struct binding *binding = context;
    if (need == NEED_REPLACEMENT && !strcmp(symbol->name, LOWER_TRAP_HELPER))
        return (void *)trap_raise;
    if (need != NEED_REPLACEMENT && !strcmp(symbol->name, LOWER_BACKTRACE_HELPER))
        return (void *)trap_record;
    if (need != NEED_REPLACEMENT && !strcmp(symbol->name, "__tls_get_addr"))
        return (void *)thread_entry_address;
    if (need == NEED_REQUIRED && symbol->type == STT_FUNC && unit_is_helper(symbol->name))
        return unit_find_helper(symbol->name, binding->error);
    struct import import = {symbol->name, need, symbol->type == STT_TLS,
                            .size = symbol->type == STT_FUNC ? 0 : symbol->size};
    return unit_bind(binding->unit, &import, binding->error);
}

static void define_symbols(struct unit *unit, const struct loading *loading)
{
    for (uint32_t i = 1; i < loading->image->symbols.count; i++) {
        const struct image_symbol *symbol = &loading->image->symbols.items[i];
        if (symbol->binding == STB_LOCAL || symbol->section == SHN_UNDEF ||
            loading->symbols[i].is_foreign || !loading->symbols[i].address)
            continue;
        struct definition *definition =
            unit_define(unit, symbol->name, loading->symbols[i].address);
        definition->size = symbol->size;
        definition->is_weak = symbol->binding != STB_GLOBAL || symbol->section == SHN_COMMON;
        definition->is_thread_local = symbol->type == STT_TLS;
    }
}

/* A section's priority follows its name, as in ".init_array.00100". Its type and its name must
 * agree, or one damaged byte would have any data called. */
static hook_vec read_hooks(const struct loading *loading, uint32_t type, const char *name)
{
    enum {
        DEFAULT_PRIORITY = 65535
    };
    hook_vec hooks = {0};
    for (uint32_t i = 1; i < loading->image->sections.count; i++) {
        const struct image_section *section = image_section_at(loading->image, i);
        if (section->type != type || !loading->sections[i] ||
            strncmp(section->name, name, strlen(name)) != 0)
            continue;
        const char *suffix = strchr(section->name + 1, '.');
        struct hook hook = {.priority = suffix ? strtoul(suffix + 1, NULL, 10) : DEFAULT_PRIORITY};
        for (size_t at = 0; at + sizeof(void *) <= section->contents.size; at += sizeof(void *)) {
            memcpy(&hook.function, loading->sections[i] + at, sizeof(void *));
            hook.order = hooks.count;
            if (hook.function)
                vec_push(loading->scratch, &hooks, hook);
        }
    }
    return hooks;
}

static bool suits_this_machine(const struct image *image, struct error *error)
{
    const struct target *host = target_host();
    if (!image->is_64_bit || image->machine != host->linking->elf_machine)
        return error_set(error, GATE_ERROR_TARGET, "the object is not for this machine, %s",
                         host->triple);
    const char *missing = host_cpu_lacks(image->arena, stamp_features(image));
    return !missing ||
           error_set(error, GATE_ERROR_TARGET,
                     "the object needs CPU features that this machine lacks: %s", missing);
}

struct object_file {
    const void *bytes;
    size_t size;
};

static bool fill_from_object(struct unit *unit, struct error *error, const void *context)
{
    const struct object_file *file = context;
    struct arena *scratch = arena_new(unit->arena);
    struct loading loading = {.image = elf_read(scratch, file->bytes, file->size, error),
                              .scratch = scratch,
                              .error = error,
                              .resolve = resolve,
                              .context = &(struct binding){unit, error}};
    if (!loading.image || !stamp_check(loading.image, file->bytes, file->size, error) ||
        !suits_this_machine(loading.image, error))
        return false;
    lines_read(loading.image);
    if (!unit_load(unit, &loading))
        return false;
    define_symbols(unit, &loading);
    unit->rooting = unit->report.stack_maps_size ? ROOTING_MAPS : ROOTING_NONE;
    bool has_started = unit_start(unit, read_hooks(&loading, SHT_INIT_ARRAY, ".init_array"),
                                  read_hooks(&loading, SHT_FINI_ARRAY, ".fini_array"), error);
    arena_free(scratch);
    return has_started;
}

uint32_t jit_add_object(gate_jit *jit, const void *bytes, size_t size)
{
    return jit_add_unit(jit, fill_from_object, &(struct object_file){bytes, size});
}
