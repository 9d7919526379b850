/* Joins the images of one module's parts. They define no global symbol twice, and have no groups.
 */
#include "base/map.h"
#include "base/pool.h"
#include "image/image.h"

#include <string.h>

/* A map from names to indices, in which an absent name reads as 0. */
struct directory {
    struct pool names;
    id_vec indices;
};

struct joiner {
    struct image *whole;
    struct directory sections;
    struct directory globals;
    struct directory section_symbols;
    struct map origins;
};

/* Where a part's section or symbol has gone. */
struct move {
    uint32_t index;
    uint64_t offset;
};

static uint32_t *entry(struct arena *arena, struct directory *directory, const char *name)
{
    uint32_t id = pool_intern(arena, &directory->names, name, strlen(name));
    if (id > directory->indices.count)
        vec_push(arena, &directory->indices, 0);
    return &directory->indices.items[id - 1];
}

/* These describe the processor and the hardening, which are the same in all parts. A processor's
 * own section that is not loaded holds its build attributes. */
static bool describes_whole(const struct image_section *section)
{
    bool is_of_processor = section->type >= SHT_LOPROC && section->type <= SHT_HIPROC;
    return (is_of_processor && !(section->flags & SHF_ALLOC)) ||
           !strcmp(section->name, NOTE_GNU_PROPERTY_SECTION_NAME);
}

static struct move add_section(struct joiner *joiner, const struct image_section *section)
{
    struct image *whole = joiner->whole;
    uint32_t *index = entry(whole->arena, &joiner->sections, section->name);
    if (!*index) {
        struct image_section first = *section;
        vec_forget(&first.relocations);
        first.symbol = 0;
        if (section->type != SHT_NOBITS) {
            first.contents = (struct buffer){.arena = whole->arena};
            buffer_append(&first.contents, section->contents.bytes, section->contents.size);
        }
        *index = whole->sections.count;
        vec_push(whole->arena, &whole->sections, first);
        return (struct move){*index, 0};
    }
    struct image_section *joined = &whole->sections.items[*index];
    if (describes_whole(section))
        return (struct move){*index, 0};
    joined->flags |= section->flags & SHF_GNU_RETAIN;

    struct buffer *contents = &joined->contents;
    uint64_t offset = contents->size + -contents->size % section->alignment;
    if (section->type == SHT_NOBITS) {
        contents->size = offset + section->contents.size;
    } else {
        buffer_add_zeros(contents, offset - contents->size);
        buffer_append(contents, buffer_text(&section->contents), section->contents.size);
    }
    if (joined->alignment < section->alignment)
        joined->alignment = section->alignment;
    /* A linker that merges constants would take an anchor (see below) for the one referred to. */
    if (!whole->is_64_bit)
        joined->flags &= ~(uint64_t)(SHF_MERGE | SHF_STRINGS);
    return (struct move){*index, offset};
}

/* Relocations against a section must now reach its part's share. Where they have addends, those
 * grow. Elsewhere the addends are spread over instructions, and an anchor at that offset is
 * simpler. */
static struct move add_section_symbol(struct joiner *joiner, struct image_symbol symbol)
{
    struct image *whole = joiner->whole;
    uint64_t offset = symbol.value;
    if (offset && !whole->is_64_bit) {
        symbol.name = ".Lpart";
        symbol.type = STT_NOTYPE;
        return (struct move){image_add_symbol(whole, symbol), 0};
    }
    uint32_t *index =
        entry(whole->arena, &joiner->section_symbols, whole->sections.items[symbol.section].name);
    symbol.value = 0;
    if (!*index)
        *index = image_add_symbol(whole, symbol);
    return (struct move){*index, offset};
}

static uint32_t add_by_origin(struct joiner *joiner, struct image_symbol symbol)
{
    struct image *whole = joiner->whole;
    uint32_t index = map_get(&joiner->origins, symbol.origin);
    if (!index)
        map_put(whole->arena, &joiner->origins, symbol.origin,
                index = image_add_symbol(whole, symbol));
    else if (symbol.section != SHN_UNDEF)
        whole->symbols.items[index] = symbol;
    return index;
}

static struct move add_symbol(struct joiner *joiner, struct image_symbol symbol)
{
    struct image *whole = joiner->whole;
    if (symbol.type == STT_SECTION)
        return add_section_symbol(joiner, symbol);
    if (symbol.origin)
        return (struct move){add_by_origin(joiner, symbol), 0};
    if (symbol.binding == STB_LOCAL)
        return (struct move){image_add_symbol(whole, symbol), 0};
    uint32_t *index = entry(whole->arena, &joiner->globals, symbol.name);
    if (!*index)
        *index = image_add_symbol(whole, symbol);
    else if (symbol.section != SHN_UNDEF)
        whole->symbols.items[*index] = symbol;
    return (struct move){*index, 0};
}

static void add_image(struct joiner *joiner, const struct image *part, bool is_first)
{
    struct image *whole = joiner->whole;
    struct move *sections = NEW_ARRAY(whole->arena, struct move, part->sections.count);
    struct move *symbols = NEW_ARRAY(whole->arena, struct move, part->symbols.count);
    /* Linkers heed SHF_GNU_RETAIN only in an image that claims GNU's extensions. */
    if (part->os_abi != ELFOSABI_NONE)
        whole->os_abi = part->os_abi;
    for (uint32_t i = 1; i < part->sections.count; i++)
        sections[i] = add_section(joiner, &part->sections.items[i]);

    for (uint32_t i = 0; i < part->sites.count; i++) {
        struct site site = part->sites.items[i];
        site.offset += sections[site.section].offset;
        site.section = sections[site.section].index;
        vec_push(whole->arena, &whole->sites, site);
    }

    for (uint32_t i = 1; i < part->symbols.count; i++) {
        struct image_symbol symbol = part->symbols.items[i];
        if (image_is_in_section(&symbol)) {
            symbol.value += sections[symbol.section].offset;
            symbol.section = sections[symbol.section].index;
        }
        if (is_first || symbol.type != STT_FILE)
            symbols[i] = add_symbol(joiner, symbol);
    }

    for (uint32_t i = 1; i < part->sections.count; i++) {
        const struct image_section *section = &part->sections.items[i];
        struct image_section *joined = &whole->sections.items[sections[i].index];
        joined->link = sections[section->link].index;
        for (uint32_t k = 0; k < section->relocations.count; k++) {
            struct image_relocation relocation = section->relocations.items[k];
            relocation.offset += sections[i].offset;
            relocation.addend += (int64_t)symbols[relocation.symbol].offset;
            relocation.symbol = symbols[relocation.symbol].index;
            vec_push(whole->arena, &joined->relocations, relocation);
        }
    }
}

struct image *image_join(struct arena *arena, struct image *const *images, uint32_t count)
{
    const struct image *first = images[0];
    if (count == 1)
        return images[0];
    struct image *whole = NEW(arena, struct image);
    *whole = (struct image){.arena = arena,
                            .is_64_bit = first->is_64_bit,
                            .machine = first->machine,
                            .flags = first->flags};
    vec_push(whole->arena, &whole->sections, first->sections.items[0]);
    image_add_symbol(whole, first->symbols.items[0]);
    struct joiner joiner = {.whole = whole};
    for (uint32_t i = 0; i < count; i++)
        add_image(&joiner, images[i], i == 0);
    return whole;
}
