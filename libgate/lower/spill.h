/* Carries tagged values over collecting calls in a frame, where the collector can rewrite them. */
#ifndef LIBGATE_LOWER_SPILL_H
#define LIBGATE_LOWER_SPILL_H

#include "ir/graph.h"

struct spill_area {
    gate_id frame;
    uint32_t first; /* the words before this one are not for spills */
    access_id access;
    /* Filled in by the id of each collecting call: during it, the words from `first` up to this one
     * hold exactly the values that are live after it. */
    uint32_t *root_counts;
};

void spill_tagged(struct arena *arena, struct graph *g, const struct spill_area *area);

#endif
