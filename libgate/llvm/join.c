/* What remains to be done to LLVM's objects: one out of many, real names, and usable stack maps. */
#include "image/elf.h"
#include "ir/graph.h"
#include "llvm/generate.h"
#include "llvm/names.h"

#include <string.h>

/* A name that is neither a stand-in nor the module's own is one of LLVM's: see helpers.h. */
static void identify(const struct module *m, struct image_symbol *symbol)
{
    symbol_id id = symbol->binding == STB_LOCAL ? 0 : symbol_find(m, symbol->name);
    if (id && !names_stands_in_object(m, id))
        symbol->origin = id;
    else if (symbol->section == SHN_UNDEF && symbol->type == STT_NOTYPE &&
             names_is_in_library(symbol->name))
        symbol->type = STT_FUNC;
}

static void restore_name(struct arena *arena, const struct module *m, struct image_symbol *symbol)
{
    const char *suffix = "";
    symbol_id id = names_stood_for(symbol->name, &suffix);
    if (!id) {
        identify(m, symbol);
        return;
    }
    symbol->origin = *suffix ? 0 : id;
    symbol->name =
        *suffix ? arena_format(arena, "%s%s", symbol_name(m, id), suffix) : symbol_name(m, id);
    if (symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL) {
        symbol->binding = STB_LOCAL;
        symbol->visibility = STV_DEFAULT;
    }
}

/* LLVM's section is read-only yet holds addresses, which a PIE cannot have; nothing keeps a linker
 * from dropping it; and only a name that C can spell gets __start_ and __stop_ symbols. */
static void expose_stack_maps(struct image *object, struct image_section *section)
{
    section->name = "gate_stack_maps";
    section->flags |= SHF_WRITE | SHF_GNU_RETAIN;
    object->os_abi = ELFOSABI_GNU;
}

/* By the index of each global symbol that takes part in a mapped call: a new local one that stands
 * for the same code. */
static uint32_t *add_local_twins(struct arena *arena, const struct module *m, struct image *object)
{
    uint32_t count = object->symbols.count;
    uint32_t *twins = NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 1; i < count; i++) {
        struct image_symbol twin = object->symbols.items[i];
        if (twin.binding == STB_LOCAL || twin.type != STT_FUNC || !image_is_in_section(&twin))
            continue;
        const struct graph *g = twin.origin ? symbol_at(m, twin.origin)->graph : NULL;
        if (!g || !(g->vm.root_slot || g->vm.has_mapped_callers))
            continue;
        twins[i] = object->symbols.count;
        vec_push(object->arena, &object->symbols,
                 (struct image_symbol){.name = arena_format(arena, ".L%s$mapped", twin.name),
                                       .value = twin.value,
                                       .section = twin.section});
    }
    return twins;
}

/* A linker may bind a global name elsewhere: to the PLT entry of a host that is not position
 * independent, or to another definition of a weak or preempted symbol. But a map must name the code
 * that it describes, and a mapped call must reach the circuit that it was compiled for. */
static void bind_locally(struct arena *arena, const struct module *m, struct image *object,
                         const struct image_section *maps)
{
    const uint32_t *twins = add_local_twins(arena, m, object);
    for (uint32_t i = 1; i < object->sections.count; i++) {
        struct image_section *section = &object->sections.items[i];
        for (uint32_t j = 0; j < section->relocations.count; j++) {
            struct image_relocation *relocation = &section->relocations.items[j];
            if (!twins[relocation->symbol])
                continue;
            bool is_weak = object->symbols.items[relocation->symbol].binding == STB_WEAK;
            if (section == maps || (relocation->type == m->target->call_relocation && !is_weak))
                relocation->symbol = twins[relocation->symbol];
        }
    }
}

struct image *llvm_join(struct arena *arena, const struct module *m, const struct buffer *objects,
                        uint32_t count, struct error *error)
{
    struct image **parts = NEW_ARRAY(arena, struct image *, count);
    for (uint32_t i = 0; i < count; i++) {
        /* LLVM's own object is whole, so this is the one limit that it can pass. */
        struct error fault = {0};
        if ((parts[i] = elf_read(arena, objects[i].bytes, objects[i].size, &fault)))
            continue;
        error_set(error, fault.code,
                  "%s; constructors need one for each of their different priorities",
                  error_message(&fault));
        error_clear(&fault);
        return NULL;
    }
    struct image *object = image_join(parts, count);
    for (uint32_t i = 1; i < object->symbols.count; i++)
        if (object->symbols.items[i].type != STT_FILE)
            restore_name(arena, m, &object->symbols.items[i]);
    for (uint32_t i = 1; i < object->sections.count; i++) {
        struct image_section *section = &object->sections.items[i];
        if (strcmp(section->name, ".llvm_stackmaps") != 0)
            continue;
        expose_stack_maps(object, section);
        bind_locally(arena, m, object, section);
    }
    return object;
}
