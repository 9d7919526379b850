/* Globals go where a C compiler would put them: zeros take no room, and constants are read-only
 * unless they hold an address. */
#include "image/symbols.h"

#include <string.h>

struct image_builder image_builder_new(struct arena *arena, const struct module *m,
                                       bool is_for_linker)
{
    return (struct image_builder){image_new(arena, m->target->linking), m, is_for_linker,
                                  .symbols = NEW_ARRAY(arena, uint32_t, m->symbols.count + 1)};
}

uint32_t image_symbol_for(struct image_builder *builder, symbol_id id)
{
    const struct symbol *symbol = symbol_at(builder->module, id);
    if (symbol->helper)
        return image_helper(builder, symbol->helper);
    if (!builder->symbols[id])
        builder->symbols[id] = image_add_symbol(
            builder->image,
            (struct image_symbol){
                .name = symbol_name(builder->module, id),
                .origin = id,
                .binding = symbol->linkage == GATE_LINKAGE_WEAK ? STB_WEAK : STB_GLOBAL,
                .type = symbol_is_thread_local(builder->module, id) ? STT_TLS : STT_NOTYPE,
                .visibility = symbol_is_hidden(symbol)                ? STV_HIDDEN
                              : symbol->flags & GATE_SYMBOL_PROTECTED ? STV_PROTECTED
                                                                      : STV_DEFAULT});
    return builder->symbols[id];
}

uint32_t image_helper(struct image_builder *builder, const char *name)
{
    struct image *image = builder->image;
    for (uint32_t i = 0; i < builder->helpers.count; i++)
        if (!strcmp(image->symbols.items[builder->helpers.items[i]].name, name))
            return builder->helpers.items[i];
    uint32_t index = image_add_symbol(
        image, (struct image_symbol){name, .binding = STB_GLOBAL, .type = STT_FUNC});
    vec_push(image->arena, &builder->helpers, index);
    return index;
}

void image_define(struct image_builder *builder, symbol_id id, uint32_t section, uint64_t offset,
                  uint64_t size)
{
    uint32_t index = image_symbol_for(builder, id);
    struct image_symbol *symbol = &builder->image->symbols.items[index];
    symbol->section = section;
    symbol->value = offset;
    symbol->size = size;
    const struct symbol *own = symbol_at(builder->module, id);
    if (symbol->type != STT_TLS)
        symbol->type = symbol_is_function(builder->module, id) ? STT_FUNC : STT_OBJECT;
    if (own->linkage == GATE_LINKAGE_INTERNAL)
        symbol->binding = STB_LOCAL;
    if (own->flags & GATE_SYMBOL_RETAIN && builder->is_for_linker && section != SHN_COMMON) {
        image_section_at(builder->image, section)->flags |= SHF_GNU_RETAIN;
        builder->image->os_abi = ELFOSABI_GNU;
    }
}

static uint32_t choose_section(const struct image_builder *builder, const struct symbol *global)
{
    struct image *image = builder->image;
    bool is_zero = constant_is_zero(builder->module, global->value);
    if (global->flags & GATE_SYMBOL_THREAD_LOCAL)
        return image_open_section(image, is_zero ? ".tbss" : ".tdata",
                                  is_zero ? SHT_NOBITS : SHT_PROGBITS,
                                  SHF_ALLOC | SHF_WRITE | SHF_TLS);
    if (is_zero)
        return image_open_section(image, ".bss", SHT_NOBITS, SHF_ALLOC | SHF_WRITE);
    if (!(global->flags & GATE_SYMBOL_CONSTANT))
        return image_open_section(image, ".data", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    if (constant_at(builder->module, global->value)->holds_symbol)
        return image_open_section(image, ".data.rel.ro", SHT_PROGBITS, SHF_ALLOC | SHF_WRITE);
    return image_open_section(image, ".rodata", SHT_PROGBITS, SHF_ALLOC);
}

struct initializer {
    struct image_builder *builder;
    uint32_t section;
    uint64_t offset;
};

static void add_address(void *context, uint32_t at, symbol_id symbol, int64_t offset)
{
    const struct initializer *initializer = context;
    struct image_builder *builder = initializer->builder;
    struct image_relocation relocation = {initializer->offset + at, offset,
                                          image_symbol_for(builder, symbol),
                                          builder->module->target->linking->absolute_word};
    image_relocate(builder->image, initializer->section, relocation);
}

/* One of no size still has an address of its own. */
static void add_global(struct image_builder *builder, symbol_id id)
{
    const struct module *m = builder->module;
    const struct symbol *global = symbol_at(m, id);
    uint32_t size = type_at(m, global->type)->size;
    if (global->flags & GATE_SYMBOL_COMMON && builder->is_for_linker) {
        image_define(builder, id, SHN_COMMON, symbol_alignment(m, id), size ? size : 1);
        builder->image->symbols.items[builder->symbols[id]].binding = STB_GLOBAL;
        return;
    }
    uint32_t section = choose_section(builder, global);
    uint64_t offset =
        image_reserve(builder->image, section, size ? size : 1, symbol_alignment(m, id));
    image_define(builder, id, section, offset, size);
    struct image_section *at = image_section_at(builder->image, section);
    if (at->type == SHT_NOBITS)
        return;
    constant_store(m, global->value, (uint8_t *)at->contents.bytes + offset);
    constant_visit_symbols(m, global->value, add_address,
                           &(struct initializer){builder, section, offset});
}

static void add_alias(struct image_builder *builder, symbol_id id)
{
    const struct constant *location =
        constant_at(builder->module, symbol_at(builder->module, id)->value);
    struct image_symbol target = builder->image->symbols.items[builder->symbols[location->symbol]];
    if (image_is_in_section(&target))
        image_define(builder, id, target.section, target.value + location->offset,
                     location->offset ? 0 : target.size);
}

const char *constructor_section(struct arena *arena, struct constructor constructor)
{
    enum {
        LAST_PRIORITY = 65535
    };
    const char *name = constructor.is_destructor ? ".fini_array" : ".init_array";
    return constructor.priority < LAST_PRIORITY
               ? arena_format(arena, "%s.%05u", name, constructor.priority)
               : name;
}

static void add_constructor(struct image_builder *builder, struct constructor constructor)
{
    struct image *image = builder->image;
    uint32_t section = image_open_section(
        image, constructor_section(image->arena, constructor),
        constructor.is_destructor ? SHT_FINI_ARRAY : SHT_INIT_ARRAY, SHF_ALLOC | SHF_WRITE);
    uint64_t offset = image_reserve(image, section, sizeof(uint64_t), sizeof(uint64_t));
    add_address(&(struct initializer){builder, section, offset}, 0, constructor.function, 0);
}

void image_add_data(struct image_builder *builder)
{
    const struct module *m = builder->module;
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->kind == GATE_SYMBOL_GLOBAL)
            add_global(builder, id);
    for (uint32_t i = 0; builder->is_for_linker && i < m->constructors.count; i++)
        add_constructor(builder, m->constructors.items[i]);
}

void image_add_aliases(struct image_builder *builder)
{
    const struct module *m = builder->module;
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->kind == GATE_SYMBOL_ALIAS)
            add_alias(builder, id);
}
