/* The passes over one graph, and what they share. Each takes a tidy graph, leaves it tidy, and
 * returns whether it changed anything. */
#ifndef LIBGATE_OPT_PASS_H
#define LIBGATE_OPT_PASS_H

#include "analysis/cfg.h"
#include "opt/optimize.h"

/* The dominance frontier of block b is blocks[starts[b]] up to blocks[starts[b + 1]]. */
struct frontiers {
    uint32_t *starts;
    block_id *blocks;
};

struct pass {
    struct graph *graph;
    struct arena *arena; /* lasts until the last pass over this graph is done */
    const struct optimize_settings *settings;
    /* Analyses of control, made on demand and kept until it changes. */
    const struct cfg *cfg;
    const block_id *preorder;
    const struct frontiers *frontiers;
    id_vec effects;
    bool calls_setjmp; /* or any function that returns twice, which keeps slots in memory */
};

const struct cfg *pass_cfg(struct pass *pass);
/* The blocks in a preorder of the dominator tree. In this order, what is known in a block that does
 * not dominate the current one is never of use again, so tables need no scopes. */
const block_id *pass_preorder(struct pass *pass);
/* NULL if they are out of all proportion to the graph, as in loops nested many thousands deep. */
const struct frontiers *pass_frontiers(struct pass *pass);
/* A block's effects in order, as they are now. The list lasts until the next call. */
const id_vec *pass_effects(struct pass *pass, block_id block);
/* Whether a block has no effects and closes no cycle, so that control may go around it. */
bool pass_can_skip(const struct cfg *cfg, block_id block);
void pass_forget_control(struct pass *pass);
/* Tidies the graph if it has changed, and passes the answer on. */
bool pass_finish(struct pass *pass, bool changed);

void pass_list_selectors(const struct graph *g, gate_id join, struct arena *arena, id_vec *found);
/* Whether a gate is pure, and two copies of it are sure to agree. */
bool pass_can_repeat(const struct graph *g, gate_id id);

/* Has the gates that are made from now on take the source range of this one. */
static inline void pass_work_on(struct graph *g, gate_id id)
{
    g->source = id < g->notes.count ? g->notes.items[id].source : 0;
}

enum {
    SIMPLIFY_VALUES = 1,
    SIMPLIFY_CONTROL = 2,
    SIMPLIFY_ALL = 3
};

bool simplify_graph(struct pass *pass, uint32_t what);
/* These two leave constant branches and joins of one input for simplify_graph. */
bool thread_jumps(struct pass *pass);
bool shortcut_blocks(struct pass *pass);
bool dead_remove(struct pass *pass);
bool number_values(struct pass *pass);
bool promote_slots(struct pass *pass);
/* Promotes slots that are only loaded and stored, whole and as their own type, whatever that is. */
bool promote_these(struct pass *pass, id_vec slots);
bool forward_loads(struct pass *pass);
bool checks_remove(struct pass *pass);

#endif
