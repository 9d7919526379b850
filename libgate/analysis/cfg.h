/* The blocks that `entry` reaches, with dominators and loops.
 *
 * Blocks are numbered from 0 in a reverse postorder that depends on the graph's shape alone, so a
 * dominator comes before what it dominates. Only natural loops count as loops; an irreducible cycle
 * is legal, and shows as an edge to an earlier block that is no dominator. */
#ifndef LIBGATE_ANALYSIS_CFG_H
#define LIBGATE_ANALYSIS_CFG_H

#include "ir/graph.h"

typedef uint32_t block_id;
#define NO_BLOCK UINT32_MAX

struct block {
    gate_id head;
    gate_id end;
    /* After a branch: true, false. After a switch: the cases in unsigned order, then default. */
    const block_id *successors;
    const block_id *predecessors; /* those that can be reached, in block order */
    uint32_t successor_count;
    uint32_t predecessor_count;
    uint32_t position;   /* if it ends in a jump: which input of the join that is */
    block_id dominator;  /* the immediate one; block 0 is its own */
    uint32_t depth;      /* in the dominator tree */
    block_id loop;       /* the header of the innermost loop that holds it, or NO_BLOCK */
    block_id outer_loop; /* for a header: the header of the loop around its own, or NO_BLOCK */
    uint32_t loop_depth;
    block_id ancestor_jump; /* a far dominator, which makes searches up the tree logarithmic */
    uint32_t first;         /* its subtree of the dominator tree, as a range of preorder numbers */
    uint32_t last;
};

struct cfg {
    const struct graph *graph;
    struct block *blocks;
    uint32_t count;
    /* By gate id: the block of each head and end, and after scheduling of every live gate.
     * Otherwise NO_BLOCK. Gates that are added later lie beyond it. */
    block_id *block_of;
    uint32_t gate_bound;
    bool has_cycles;
};

/* The graph's control must be well formed. The result lives in `arena`. */
struct cfg *cfg_build(struct arena *arena, const struct graph *g);
/* The same, but kept with the graph for as long as it holds, so that neither this nor cfg_build
 * works it out again. One that holds no longer may still be in use, and passes to `heir`. */
const struct cfg *cfg_keep(struct graph *g, struct arena *heir);
/* Whether the one that is kept, if any, is what would be worked out now. */
bool cfg_is_kept_rightly(struct arena *arena, const struct graph *g);

/* The one that is kept, or NULL if the graph has changed since. */
static inline const struct cfg *cfg_kept(const struct graph *g)
{
    return g->kept.revision == g->revision ? g->kept.cfg : NULL;
}

/* For an edit of the blocks that the graph's revision does not show, or that no pass declares. */
static inline void cfg_forget(struct graph *g)
{
    g->kept.cfg = NULL;
}

/* Says that the edits since `cfg` was kept have left the blocks and their edges alone. */
static inline void cfg_confirm(struct graph *g, const struct cfg *cfg)
{
    if (cfg == g->kept.cfg)
        g->kept.revision = g->revision;
}

/* Brings the blocks' positions up to date, after joins have lost inputs that cannot be reached. */
void cfg_find_positions(const struct cfg *cfg);

/* The nearest block that dominates both. */
block_id cfg_common_dominator(const struct cfg *cfg, block_id a, block_id b);

/* Every block dominates itself. */
static inline bool cfg_dominates(const struct cfg *cfg, block_id a, block_id b)
{
    const struct block *blocks = cfg->blocks;
    return blocks[a].first <= blocks[b].first && blocks[b].first <= blocks[a].last;
}

#endif
