/* Code that fills, links and unlinks the records of rt/frame.h. A frame is a `slot`. */
#ifndef LIBGATE_LOWER_FRAMES_H
#define LIBGATE_LOWER_FRAMES_H

#include "ir/graph.h"
#include "rt/frame.h"

/* A frame with no room after its header, until frame_reserve makes some. */
gate_id frame_new(struct graph *g);
/* Makes room for at least this many words after the header. */
void frame_reserve(struct graph *g, gate_id frame, uint64_t words);
/* The address of a word after the header. */
gate_id frame_word(struct graph *g, gate_id frame, uint64_t index);

struct frame_header {
    enum frame_layout layout;
    gate_id count_and_site;
    uint8_t extras; /* frame_extra bits; the caller stores the words */
};

/* The `count` and `site` fields, as one i64. */
gate_id frame_count_and_site(struct graph *g, uint32_t count, uint32_t site);
/* These put their effects just before an effect or an end. */
void frame_describe(struct graph *g, gate_id before, gate_id frame,
                    const struct frame_header *header, access_id access);
/* Describes the frame, and makes it the glue's current one. */
void frame_link(struct graph *g, gate_id before, gate_id frame, const struct frame_header *header);
void frame_unlink(struct graph *g, gate_id before, gate_id frame);

#endif
