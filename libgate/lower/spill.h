/* Carries tagged values over collecting calls in a frame, where the collector can rewrite them. */
#ifndef LIBGATE_LOWER_SPILL_H
#define LIBGATE_LOWER_SPILL_H

#include "ir/graph.h"

struct spill_area {
    gate_id frame;
    uint32_t first; /* the words before this one are not for spills */
    access_id access;
    /* Called for each collecting call, in the schedule's order, once the words from `first` up to
     * `root_count` hold exactly the values that are live after it. */
    void (*at_call)(void *context, struct graph *g, gate_id call, uint32_t root_count);
    void *context;
};

void spill_tagged(struct arena *arena, struct graph *g, const struct spill_area *area);

#endif
