/* Machine code as fragments: runs of bytes whose closing jumps are still symbolic.
 *
 * Fragments may be written in any order and laid out in another. So a prologue can be written once
 * the frame is known, and the moves on an edge once its target has chosen its registers. Laying out
 * drops the fragments that only jump, and gives each jump its shortest form. */
#ifndef LIBGATE_FAST_ASSEMBLER_H
#define LIBGATE_FAST_ASSEMBLER_H

#include "base/vec.h"
#include "ir/ids.h"

/* Names a fragment; 0 is none. */
typedef uint32_t label_id;

struct fragment {
    uint32_t start; /* among the assembler's bytes */
    uint32_t size;
    label_id taken;    /* where it goes if `condition` holds */
    label_id next;     /* where it goes otherwise */
    label_id follower; /* the fragment to lay out after it */
    uint32_t offset;   /* in the image, once laid out */
    uint8_t condition;
    bool is_pinned; /* it stays even if it only jumps; every cycle has such a fragment */
    bool taken_is_near;
    bool next_is_near;
};

enum reference_form {
    REFERENCE_RELATIVE, /* 32 bits, counted from their own end */
    REFERENCE_ABSOLUTE, /* 64 bits */
};

/* A place in the code that is to hold the address of a symbol, plus an offset. */
struct reference {
    uint32_t at;
    enum reference_form form;
    symbol_id symbol;
    uint32_t offset;
    label_id fragment; /* the one that holds it */
    label_id target;   /* if set, the offset will be this fragment's */
};

typedef VEC(uint8_t) byte_vec;

/* The code of a unit, as yet at no address. */
struct image {
    struct arena *arena;
    byte_vec bytes;
    VEC(struct reference) references;
};

/* One circuit on its way into an image. */
struct assembler {
    struct arena *arena;
    struct image *image;
    symbol_id symbol;
    uint32_t first_reference;
    byte_vec bytes;
    VEC(struct fragment) fragments;
    label_id current;
};

/* The labels from 1 to `label_count` exist from the start. */
struct assembler assembler_new(struct arena *arena, struct image *image, symbol_id symbol,
                               uint32_t label_count);
/* A new label, which will be laid out directly after `leader`. */
label_id assembler_label_after(struct assembler *a, label_id leader);

static inline struct fragment *assembler_fragment(const struct assembler *a, label_id label)
{
    return &a->fragments.items[label];
}

static inline void assembler_begin(struct assembler *a, label_id label)
{
    a->current = label;
    assembler_fragment(a, label)->start = a->bytes.count;
}

/* Ends the current fragment, which goes on to `next` unless that is 0. */
static inline void assembler_end(struct assembler *a, label_id next)
{
    struct fragment *fragment = assembler_fragment(a, a->current);
    fragment->size = a->bytes.count - fragment->start;
    fragment->next = next;
}

static inline void assembler_branch(struct assembler *a, uint8_t condition, label_id taken,
                                    label_id next)
{
    assembler_fragment(a, a->current)->condition = condition;
    assembler_fragment(a, a->current)->taken = taken;
    assembler_end(a, next);
}

/* These add the bytes of an address to the current fragment. */
void assembler_add_symbol(struct assembler *a, enum reference_form form, symbol_id symbol);
void assembler_add_label(struct assembler *a, enum reference_form form, label_id label);

/* Appends the circuit to the image: each of `leaders` in turn, with its followers. The first one is
 * the entry. Returns its offset. */
uint32_t assembler_finish(struct assembler *a, const label_id *leaders, uint32_t count);

#endif
