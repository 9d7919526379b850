/* Unwind tables: an image's .eh_frame. */
#ifndef LIBGATE_IMAGE_UNWIND_H
#define LIBGATE_IMAGE_UNWIND_H

#include "image/dwarf.h"
#include "image/image.h"

#define UNWIND_SECTION ".eh_frame"

/* The call frame instructions that describe one function. The canonical frame address (CFA) is the
 * stack pointer of its caller, and registers go by their DWARF numbers. */
enum frame_rule {
    FRAME_REMEMBER = 0x0a,
    FRAME_RECALL = 0x0b,
    FRAME_CFA = 0x0c,              /* it is a register plus a number of bytes */
    FRAME_SAVED = 0x05,            /* a register is a number of words below it */
    FRAME_RESTORED = 0x06,         /* a register has its value again */
    FRAME_TOGGLE_SIGNATURE = 0x2d, /* of the return address, on AArch64 */
};

/* Writes one function's entry, whose rules come in the order of their offsets. */
struct unwind_writer {
    struct image *image;
    const struct linking *linking;
    uint32_t section;
    size_t entry;    /* where it starts in the section */
    uint32_t offset; /* in the function, of the last rule */
};

/* For `size` bytes of code at a symbol. */
struct unwind_writer unwind_begin(struct image *image, const struct linking *linking,
                                  uint32_t symbol, uint64_t offset, uint32_t size);
/* Adds a rule, which holds from an offset in the function on. It ignores operands that it lacks. */
void unwind_add_rule(struct unwind_writer *writer, uint32_t offset, enum frame_rule rule,
                     uint32_t dwarf_register, uint32_t number);
void unwind_end(const struct unwind_writer *writer);

struct unwind_entry {
    const char *entry;
    uintptr_t start; /* of its code, if the table is relocated */
};

/* Moves on to the next entry that describes a function. False if there is none. */
bool unwind_next_entry(struct cursor *table, struct unwind_entry *found);

#endif
