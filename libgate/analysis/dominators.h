/* The parts of a cfg that follow from its edges. Only cfg_build calls these. */
#ifndef LIBGATE_ANALYSIS_DOMINATORS_H
#define LIBGATE_ANALYSIS_DOMINATORS_H

#include "analysis/cfg.h"

/* A node of the depth-first spanning tree, whose index is its preorder number. */
struct spanning_node {
    block_id block;
    uint32_t parent;
};

void dominators_find(struct arena *scratch, struct cfg *cfg, const struct spanning_node *tree);
void dominators_find_loops(struct arena *scratch, struct cfg *cfg);

#endif
