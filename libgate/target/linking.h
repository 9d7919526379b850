/* What a target's ABI says of relocations and unwind tables, as far as libgate writes or loads them
 * itself. Only the targets that can be hosts have this. */
#ifndef LIBGATE_TARGET_LINKING_H
#define LIBGATE_TARGET_LINKING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A relocation's value is the address of its referent, plus its addend, less its base. */
enum referent {
    REFERENT_SYMBOL,
    REFERENT_CALLEE,      /* the symbol, or a stub that jumps to it */
    REFERENT_TABLE_ENTRY, /* a word of the global offset table, which holds the symbol's address */
    REFERENT_TLS_INDEX,   /* two words of it, for __tls_get_addr */
    REFERENT_TLS_BLOCK,   /* the same for the start of the object's own thread-locals */
    REFERENT_TLS_DESCRIPTOR, /* two words of it: a function, and that one's argument */
    REFERENT_TLS_OFFSET,     /* no address, but where the symbol lies among those thread-locals */
};

enum relocation_base {
    BASE_NONE,
    BASE_PLACE, /* the address that is relocated */
    BASE_PAGE,  /* that one's 4 KiB page, which is taken from the referent's page */
};

/* The value goes into a field of `bits` bits, `position` bits up in a word of `size` bytes. */
struct relocation_kind {
    uint16_t type;
    uint8_t referent;
    uint8_t base;
    uint8_t size;
    uint8_t bits;
    uint8_t position;
    uint8_t shift;     /* the value's low bits are left out */
    bool is_truncated; /* and so are its high ones; otherwise it must fit, with its sign */
    /* Rearranges the field's bits within the word, if they are not in one run. */
    uint64_t (*scatter)(uint64_t field);
};

struct linking {
    uint16_t elf_machine;
    const struct relocation_kind *kinds;
    size_t kind_count;
    uint16_t absolute_word; /* the type that holds an address */
    uint16_t relative_32;   /* and one that holds a 32-bit distance */

    /* Code that jumps to where a table entry says, and the relocations that name the entry. */
    uint8_t stub[12];
    uint8_t stub_size;
    struct stub_relocation {
        uint16_t type; /* 0 for none */
        uint8_t offset;
        int8_t addend;
    } stub_relocations[2];

    /* The common information entry of unwind tables. */
    uint8_t code_factor;
    int8_t data_factor;
    uint8_t return_column;
    uint8_t entry_rules[7]; /* at a function's first instruction, padded with no-ops */
};

extern const struct linking x86_64_linking;
extern const struct linking aarch64_linking;

#endif
