/* A relocatable ELF object in memory, the same for 32 and 64 bits. Targets are little-endian.
 *
 * Only sections with contents of their own are listed: tables of symbols, names and relocations are
 * taken apart when reading, and made anew when writing. Item 0 of both lists is ELF's null entry.
 */
#ifndef LIBGATE_ELF_OBJECT_H
#define LIBGATE_ELF_OBJECT_H

#include "base/buffer.h"
#include "base/vec.h"

#include <elf.h>

struct elf_relocation {
    uint64_t offset;
    int64_t addend; /* 0 in a 32-bit object, which keeps it in the relocated bytes */
    uint32_t symbol;
    uint32_t type;
};

struct elf_section {
    const char *name;
    uint32_t type;
    uint32_t link; /* the section that it is ordered by, or 0 */
    uint64_t flags;
    uint64_t alignment;
    uint64_t entry_size;
    struct buffer contents; /* of SHT_NOBITS, just a size */
    VEC(struct elf_relocation) relocations;
    uint64_t offset; /* in the file, once written */
};

struct elf_symbol {
    const char *name;
    uint64_t value;
    uint64_t size;
    uint32_t section; /* or SHN_UNDEF, SHN_ABS or SHN_COMMON */
    uint8_t binding;
    uint8_t type;
    uint8_t visibility;
};

struct elf_object {
    struct arena *arena;
    bool is_64_bit;
    uint8_t os_abi;
    uint16_t machine;
    uint32_t flags;
    VEC(struct elf_section) sections;
    VEC(struct elf_symbol) symbols; /* in any order */
};

/* Each may bring a table of relocations, and ELF numbers sections plainly only up to 0xff00. */
enum {
    LIMIT_SECTIONS = 32000
};

/* Reads what LLVM has written, which is trusted. Names point into the bytes. NULL if it has too
 * many sections. */
struct elf_object *elf_read(struct arena *arena, const char *bytes);
/* Appends the file to an empty buffer, and sets each section's `offset`. */
void elf_write(struct elf_object *object, struct buffer *out);

/* One object with the contents of all, as `ld -r` would make it: sections of one name follow each
 * other, and global symbols of one name are one. They share an arena, and are used up. */
struct elf_object *elf_join(struct elf_object *const *objects, uint32_t count);

static inline bool elf_is_in_section(const struct elf_symbol *symbol)
{
    return symbol->section != SHN_UNDEF && symbol->section < SHN_LORESERVE;
}

#endif
