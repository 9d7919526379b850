/* What remains to be done to LLVM's objects: one out of many, real names, and usable stack maps. */
#include "engine/stack_maps.h"
#include "image/elf.h"
#include "llvm/captures.h"
#include "llvm/generate.h"
#include "llvm/names.h"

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

struct image *llvm_join(struct arena *arena, const struct module *m, const struct buffer *objects,
                        uint32_t count, struct error *error)
{
    struct image **parts = NEW_ARRAY(arena, struct image *, count);
    for (uint32_t i = 0; i < count; i++) {
        /* LLVM's own object is whole, so this is the one limit that it can pass. */
        struct error fault = {0};
        if ((parts[i] = elf_read(arena, objects[i].bytes, objects[i].size, &fault))) {
            captures_resolve(m->target, parts[i]);
            continue;
        }
        error_set(error, fault.code,
                  "%s; constructors need one for each of their different priorities",
                  error_message(&fault));
        error_clear(&fault);
        return NULL;
    }
    struct image *object = image_join(arena, parts, count);
    for (uint32_t i = 1; i < object->symbols.count; i++)
        if (object->symbols.items[i].type != STT_FILE)
            restore_name(arena, m, &object->symbols.items[i]);
    uint32_t maps = image_find_section(object, LLVM_MAPS_SECTION);
    if (maps && image_section_at(object, maps)->contents.size)
        stack_maps_adopt(object, image_section_at(object, maps));
    stack_maps_bind_locally(m, object);
    return object;
}
