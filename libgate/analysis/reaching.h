/* Which definition of a variable reaches a block: the part of SSA construction that the builder and
 * slot promotion share.
 *
 * A variable may need a selector in the iterated dominance frontier of the blocks that set it
 * (Cytron et al., 1991). The nearest such join or setting above a block is found by a binary search
 * over the dominator tree's preorder, so a variable costs nothing in the blocks that it merely
 * passes through. */
#ifndef LIBGATE_ANALYSIS_REACHING_H
#define LIBGATE_ANALYSIS_REACHING_H

#include "analysis/cfg.h"

/* The dominance frontier of block b is blocks[starts[b]] up to blocks[starts[b + 1]]. */
struct frontiers {
    uint32_t *starts;
    block_id *blocks;
};

/* NULL if they are out of all proportion to the graph, as in loops nested many thousands deep. */
const struct frontiers *frontiers_build(struct arena *arena, const struct cfg *cfg);
/* The blocks in a preorder of the dominator tree. */
const block_id *preorder_build(struct arena *arena, const struct cfg *cfg);

/* From this preorder number on, the nearest dominator with a definition is `block`. */
struct span {
    uint32_t first;
    block_id block;
};

/* What a block does to a variable. Each field counts while it names the variable at hand. */
struct block_role {
    uint32_t sets;
    uint32_t joins;
};

struct reaching {
    struct arena *arena;
    const struct cfg *cfg;
    const struct frontiers *frontiers;
    const block_id *preorder;
    struct block_role *roles; /* by block */
    uint32_t variable;
    id_vec defining; /* blocks, until reaching_solve */
    id_vec stack;
    VEC(struct span) spans;
};

struct reaching reaching_new(struct arena *arena, const struct cfg *cfg,
                             const struct frontiers *frontiers, const block_id *preorder);
/* Goes on to another variable, which no block sets so far. */
void reaching_begin(struct reaching *r);
void reaching_note_setting(struct reaching *r, block_id block);
/* Follows the last setting. Joins are only looked for strictly below the block `scope`. */
void reaching_solve(struct reaching *r, block_id scope);
/* The block itself or its nearest dominator that sets or joins the variable, or else NO_BLOCK. */
block_id reaching_nearest(const struct reaching *r, block_id block);

static inline bool reaching_sets(const struct reaching *r, block_id block)
{
    return r->roles[block].sets == r->variable;
}

static inline bool reaching_joins(const struct reaching *r, block_id block)
{
    return r->roles[block].joins == r->variable;
}

#endif
