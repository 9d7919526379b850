/* What remains to be done to LLVM's objects: one out of many, real names, and usable stack maps. */
#include "llvm/generate.h"
#include "llvm/names.h"

#include <string.h>

static void restore_name(struct arena *arena, const struct module *m, struct elf_symbol *symbol)
{
    const char *suffix = "";
    symbol_id id = names_stood_for(symbol->name, &suffix);
    if (!id)
        return;
    symbol->name =
        *suffix ? arena_format(arena, "%s%s", symbol_name(m, id), suffix) : symbol_name(m, id);
    if (symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL) {
        symbol->binding = STB_LOCAL;
        symbol->visibility = STV_DEFAULT;
    }
}

/* LLVM's section is read-only yet holds addresses, which a PIE cannot have; nothing keeps a linker
 * from dropping it; and only a name that C can spell gets __start_ and __stop_ symbols. */
static void expose_stack_maps(struct elf_object *object, struct elf_section *section)
{
    section->name = "gate_stack_maps";
    section->flags |= SHF_WRITE | SHF_GNU_RETAIN;
    object->os_abi = ELFOSABI_GNU;
}

struct elf_object *llvm_join(struct arena *arena, const struct module *m,
                             const struct buffer *objects, uint32_t count, struct error *error)
{
    struct elf_object **parts = NEW_ARRAY(arena, struct elf_object *, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!(parts[i] = elf_read(arena, objects[i].bytes))) {
            error_set(
                error, GATE_ERROR_LIMIT,
                "constructors have too many different priorities, each of which needs a section");
            return NULL;
        }
    }
    struct elf_object *object = elf_join(parts, count);
    for (uint32_t i = 1; i < object->symbols.count; i++)
        if (object->symbols.items[i].type != STT_FILE)
            restore_name(arena, m, &object->symbols.items[i]);
    for (uint32_t i = 1; i < object->sections.count; i++)
        if (!strcmp(object->sections.items[i].name, ".llvm_stackmaps"))
            expose_stack_maps(object, &object->sections.items[i]);
    return object;
}
