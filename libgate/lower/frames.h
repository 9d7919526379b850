/* A circuit's frame, while its roots, states and guards are lowered. The frame is a `slot` that
 * holds a `struct described_frame`. After the header come, as far as it has them:
 *
 *     its tagged slots | the states of calls | the homes of roots | what an exit hands over */
#ifndef LIBGATE_LOWER_FRAMES_H
#define LIBGATE_LOWER_FRAMES_H

#include "lower/site_table.h"
#include "rt/frame.h"

enum {
    FRAME_WORD = sizeof(uint64_t),
    FRAME_HEADER = offsetof(struct described_frame, words)
};

struct framing {
    struct pass *pass;
    struct arena *arena;
    struct graph *g;
    struct site_table *table;
    const struct mapped_plan *maps; /* NULL for leave frames */
    gate_id frame;
    access_id access;    /* of the words that a walk reads */
    uint32_t size;       /* of the frame so far */
    uint32_t slot_words; /* in its tagged slots */
    struct map states;   /* from a guard, or a call with a state, to its index plus one */
    VEC(struct flat_state *) flat_states;
};

/* Adds words to the frame, and returns the offset of the first. */
uint32_t frame_grow(struct framing *f, uint64_t words);
gate_id frame_at(const struct framing *f, uint32_t offset);
/* How the table lists a constant, or the word at an address from frame_at; else 0. */
uint32_t frame_place_of(const struct framing *f, gate_id value);
/* The circuit's tagged slots, as the start of a list of roots. */
root_vec frame_slot_roots(const struct framing *f);
/* The record of a site of the circuit. */
struct site_record frame_site(const struct framing *f, const logical_vec *frames);

/* These put their effects just before an effect or an end. */
void frame_store_stack_pointer(const struct framing *f, gate_id before);
/* What a mapped frame needs for a walk to go on to its caller, if anything. */
void frame_prepare_mapped(const struct framing *f, gate_id before);
/* All of the machine's pointers. */
void frame_store_pointers(const struct framing *f, gate_id before);
/* These two serve a record of either form. */
void frame_link(struct graph *g, gate_id before, gate_id frame);
void frame_unlink(struct graph *g, gate_id before, gate_id frame);

/* Has a circuit keep an entry frame from its start to its returns. */
void frame_keep_entry(struct graph *g);

#endif
