/* An image: what a compiler makes of a module, and what the ELF writer and the loader take. It is
 * position-independent, and holds no address of this process.
 *
 * Sections, symbols and relocations are those of a relocatable ELF object, and use its numbers, for
 * 32 and 64 bits alike. Targets are little-endian. Only sections with contents of their own are
 * listed. Item 0 of the sections and of the symbols is ELF's null entry. */
#ifndef LIBGATE_IMAGE_IMAGE_H
#define LIBGATE_IMAGE_IMAGE_H

#include "base/buffer.h"
#include "base/vec.h"
#include "ir/ids.h"
#include "target/linking.h"

#include <elf.h>

struct image_relocation {
    uint64_t offset;
    int64_t addend; /* 0 in a 32-bit image, which keeps it in the relocated bytes */
    uint32_t symbol;
    uint32_t type;
};

struct image_section {
    const char *name;
    uint32_t type;
    uint32_t link; /* the section that it is ordered by, or 0 */
    uint64_t flags;
    uint64_t alignment;
    uint64_t entry_size;
    struct buffer contents; /* of SHT_NOBITS, just a size */
    VEC(struct image_relocation) relocations;
    uint32_t symbol;  /* what image_section_symbol has made, or 0 */
    uint64_t offset;  /* in the file, once read or written */
    uint64_t address; /* 0, except in an object that tells a debugger where code was loaded */
};

struct image_symbol {
    const char *name;
    uint64_t value;
    uint64_t size;
    uint32_t section; /* or SHN_UNDEF, SHN_ABS or SHN_COMMON */
    /* The module's symbol that it stands for. It has none if a compiler has made it up, as for a
     * helper, or if it was read from a file. */
    symbol_id origin;
    uint8_t binding;
    uint8_t type;
    uint8_t visibility;
};

/* What is known of the code from one offset to the next site. */
struct site {
    uint32_t section;
    uint32_t offset;
    const char *file; /* NULL if it has no source position */
    uint32_t line;
    uint32_t column;
};

struct image {
    struct arena *arena;
    bool is_64_bit;
    uint8_t os_abi;
    uint16_t machine;
    uint32_t flags;
    VEC(struct image_section) sections;
    VEC(struct image_symbol) symbols; /* in any order */
    VEC(struct site) sites;           /* ascending within each function */
};

/* Each may bring a table of relocations, and ELF numbers sections plainly only up to 0xff00. */
enum {
    LIMIT_SECTIONS = 32000
};

/* An image without contents. */
struct image *image_new(struct arena *arena, const struct linking *linking);
/* The first section of this name, or 0. */
uint32_t image_find_section(const struct image *image, const char *name);
/* The same; but if there is none, an empty one is added. That moves the others. */
uint32_t image_open_section(struct image *image, const char *name, uint32_t type, uint64_t flags);
/* Adds zeros to a section, at a multiple of a power of two. Returns their offset. */
uint64_t image_reserve(struct image *image, uint32_t section, uint64_t size, uint64_t alignment);
uint32_t image_add_symbol(struct image *image, struct image_symbol symbol);
/* A symbol for the start of a section. */
uint32_t image_section_symbol(struct image *image, uint32_t section);
void image_relocate(struct image *image, uint32_t section, struct image_relocation relocation);

/* One image with the contents of all, as `ld -r` would make it: sections of one name follow each
 * other, and global symbols of one origin, or else of one name, are one. They are used up. */
struct image *image_join(struct arena *arena, struct image *const *images, uint32_t count);

static inline struct image_section *image_section_at(const struct image *image, uint32_t index)
{
    return &image->sections.items[index];
}

static inline bool image_is_in_section(const struct image_symbol *symbol)
{
    return symbol->section != SHN_UNDEF && symbol->section < SHN_LORESERVE;
}

#endif
