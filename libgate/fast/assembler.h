/* Machine code as fragments: runs of bytes whose closing jumps are still symbolic.
 *
 * Fragments may be written in any order and laid out in another. So a prologue can be written once
 * the frame is known, and the moves on an edge once its target has chosen its registers. Laying out
 * drops the fragments that only jump, rotates loops, gives each jump its shortest form, and turns
 * what was noted of the bytes into the image's relocations, sites and unwind table. */
#ifndef LIBGATE_FAST_ASSEMBLER_H
#define LIBGATE_FAST_ASSEMBLER_H

#include "fast/machine.h"
#include "host/trap_table.h"
#include "image/symbols.h"
#include "image/unwind.h"

/* Names a fragment; 0 is none. */
typedef uint32_t label_id;

struct fragment {
    uint32_t start; /* among the assembler's bytes */
    uint32_t size;
    uint32_t first_note;
    label_id taken;    /* where it goes if `condition` holds */
    label_id next;     /* where it goes otherwise */
    label_id follower; /* the fragment to lay out after it */
    uint32_t offset;   /* in the circuit, once laid out */
    uint32_t condition;
    label_id original; /* whose bytes and notes it repeats, or 0 */
    uint32_t position; /* in the order of all, from 1, until copies are made */
    uint8_t loop_size; /* of a small loop that starts here, at most; or 0 */
    uint8_t padding;   /* before it, which keeps that loop within a line of the cache */
    bool closes_loop;  /* it jumps back, and is worth a copy of the code that it jumps to */
    bool is_pinned;    /* it stays even if it only jumps; every cycle has such a fragment */
    bool taken_is_near;
    bool next_is_near;
};

/* What is known at one offset of a fragment. A fragment's notes follow each other, and ascend. */
struct note {
    enum {
        NOTE_RELOCATION,
        NOTE_SOURCE,
        NOTE_FRAME_RULE,
        NOTE_MAPPED_CALL,
        NOTE_SITE,
    } kind;
    label_id fragment;
    uint32_t at;
    union {
        struct {
            uint32_t type;
            uint32_t symbol;
            int32_t addend;
        } relocation;
        source_id source;
        uint32_t call_id;
        uint32_t site; /* among the assembler's */
        struct {
            enum frame_rule kind;
            uint32_t dwarf_register;
            uint32_t number;
        } rule;
    };
};

typedef VEC(uint8_t) byte_vec;

/* A word of a jump table. */
struct table_entry {
    uint32_t offset;
    label_id target;
};

/* A call that a stack map records, by the offset in its circuit that it returns to. */
struct mapped_return {
    uint32_t offset;
    uint32_t id;
};

/* One circuit on its way into an image. */
struct assembler {
    struct arena *arena;
    struct image_builder *builder;
    const struct jumps *jumps;
    byte_vec bytes;
    VEC(struct fragment) fragments;
    VEC(struct note) notes;
    VEC(struct table_entry) table_entries;
    VEC(struct code_site) sites;
    VEC(struct mapped_return) mapped_calls; /* once it is laid out */
    bool rotates;                           /* some fragment closes a loop */
    bool pads;                              /* some fragment has a loop_size */
    label_id current;
    source_id source; /* the last that was noted in the current fragment */
};

/* The labels from 1 to `label_count` exist from the start. */
struct assembler assembler_new(struct arena *arena, struct image_builder *builder,
                               const struct jumps *jumps, uint32_t label_count);
/* A new label, which will be laid out directly after `leader`. */
label_id assembler_label_after(struct assembler *a, label_id leader);

static inline struct fragment *assembler_fragment(const struct assembler *a, label_id label)
{
    return &a->fragments.items[label];
}

static inline void assembler_begin(struct assembler *a, label_id label)
{
    a->current = label;
    a->source = 0;
    assembler_fragment(a, label)->start = a->bytes.count;
    assembler_fragment(a, label)->first_note = a->notes.count;
}

/* Ends the current fragment, which goes on to `next` unless that is 0. */
static inline void assembler_end(struct assembler *a, label_id next)
{
    struct fragment *fragment = assembler_fragment(a, a->current);
    fragment->size = a->bytes.count - fragment->start;
    fragment->next = next;
}

static inline void assembler_branch(struct assembler *a, uint32_t condition, label_id taken,
                                    label_id next)
{
    assembler_fragment(a, a->current)->condition = condition;
    assembler_fragment(a, a->current)->taken = taken;
    assembler_end(a, next);
}

/* Says that the current fragment will end with a hot jump back. */
static inline void assembler_close_loop(struct assembler *a)
{
    assembler_fragment(a, a->current)->closes_loop = a->rotates = true;
}

/* These are about the bytes that come next. A symbol is one of the image's. */
void assembler_note_relocation(struct assembler *a, uint32_t type, uint32_t symbol, int32_t addend);
void assembler_note_source(struct assembler *a, source_id source);
void assembler_note_mapped_return(struct assembler *a, uint32_t id);
/* Unlike the others, this is about the last `site.size` bytes. */
void assembler_note_site(struct assembler *a, struct code_site site);
/* How to unwind the frame: see image/unwind.h. Rules last until others come, in memory's order. */
void assembler_note_frame_rule(struct assembler *a, enum frame_rule kind, uint32_t dwarf_register,
                               uint32_t number);

/* Read-only bytes, aligned to the largest power of two that divides their size. */
struct image_offset assembler_add_constant(struct assembler *a, const uint8_t *bytes,
                                           uint32_t size);

/* A table of addresses. Its entries are the next to be added. */
struct image_offset assembler_begin_table(struct assembler *a);
void assembler_add_table_entry(struct assembler *a, label_id target);

/* Appends a circuit to the image: each of `leaders` in turn, with its followers. The first one is
 * the entry. */
void assembler_finish(struct assembler *a, symbol_id circuit, uint32_t alignment, id_vec leaders);

#endif
