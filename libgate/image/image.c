/* Building an image piece by piece. */
#include "image/image.h"

#include <string.h>

struct image *image_new(struct arena *arena, const struct linking *linking)
{
    enum {
        USUAL_COUNT = 4
    };
    struct image *image = NEW(arena, struct image);
    *image = (struct image){.arena = arena, .is_64_bit = true, .machine = linking->elf_machine};
    vec_reserve(arena, &image->sections, USUAL_COUNT);
    vec_reserve(arena, &image->symbols, USUAL_COUNT);
    vec_push(arena, &image->sections, (struct image_section){.name = "", .alignment = 1});
    image_add_symbol(image, (struct image_symbol){.name = ""});
    return image;
}

uint32_t image_find_section(const struct image *image, const char *name)
{
    for (uint32_t i = 1; i < image->sections.count; i++)
        if (!strcmp(image_section_at(image, i)->name, name))
            return i;
    return 0;
}

uint32_t image_open_section(struct image *image, const char *name, uint32_t type, uint64_t flags)
{
    uint32_t index = image_find_section(image, name);
    if (index)
        return index;
    struct image_section section = {name, type, .flags = flags, .alignment = 1,
                                    .contents.arena = image->arena};
    vec_push(image->arena, &image->sections, section);
    return image->sections.count - 1;
}

uint64_t image_reserve(struct image *image, uint32_t section, uint64_t size, uint64_t alignment)
{
    struct image_section *at = image_section_at(image, section);
    uint64_t padding = -at->contents.size & (alignment - 1);
    if (at->alignment < alignment)
        at->alignment = alignment;
    if (at->type == SHT_NOBITS)
        at->contents.size += padding + size;
    else
        buffer_add_zeros(&at->contents, padding + size);
    return at->contents.size - size;
}

uint32_t image_add_symbol(struct image *image, struct image_symbol symbol)
{
    vec_push(image->arena, &image->symbols, symbol);
    return image->symbols.count - 1;
}

uint32_t image_section_symbol(struct image *image, uint32_t section)
{
    struct image_section *at = image_section_at(image, section);
    if (!at->symbol)
        at->symbol = image_add_symbol(
            image, (struct image_symbol){.name = "", .section = section, .type = STT_SECTION});
    return at->symbol;
}

void image_relocate(struct image *image, uint32_t section, struct image_relocation relocation)
{
    vec_push(image->arena, &image_section_at(image, section)->relocations, relocation);
}
