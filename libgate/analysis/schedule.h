/* A block and a position for every live gate, after Click (1995).
 *
 * A pure gate goes as late as its uses allow, then out of the loops that it does not depend on.
 * Gates without inputs (arg, const, address, slot) stand first in block 0. A branch's condition
 * stands last if nothing else in the block uses it. The result depends on the graph's shape alone,
 * and any edit outdates it. */
#ifndef LIBGATE_ANALYSIS_SCHEDULE_H
#define LIBGATE_ANALYSIS_SCHEDULE_H

#include "analysis/order.h"

struct schedule {
    struct cfg *cfg; /* its block_of covers every live gate */
    gate_id *gates;
    uint32_t *starts; /* block b holds gates[starts[b]] up to gates[starts[b + 1]] */
};

/* A block's live selectors, then its effects and pure gates in an order to run them, then its end.
 * Heads, starts and `depend_and` are live, but not listed. */
struct block_gates {
    const gate_id *items;
    uint32_t count;
};

/* The graph must verify. The result lives in `arena`. */
struct schedule *schedule_build(struct arena *arena, const struct graph *g);
/* The same from what order_gates has found. The cfg becomes part of the result. */
struct schedule *schedule_from_order(struct arena *arena, struct arena *scratch, struct cfg *cfg,
                                     const struct order *order);

/* Only the first half of that: enters the block of every live gate in the cfg. */
void schedule_place(struct arena *scratch, struct cfg *cfg, const struct order *order);

static inline struct block_gates schedule_block(const struct schedule *schedule, block_id block)
{
    uint32_t start = schedule->starts[block];
    return (struct block_gates){schedule->gates + start, schedule->starts[block + 1] - start};
}

/* The selectors with which a block starts. */
static inline struct block_gates schedule_selectors(const struct schedule *schedule, block_id block)
{
    struct block_gates gates = {schedule_block(schedule, block).items, 0};
    while (graph_op(schedule->cfg->graph, gates.items[gates.count]) == GATE_OP_SELECTOR)
        gates.count++;
    return gates;
}

static inline bool schedule_is_live(const struct schedule *schedule, gate_id id)
{
    return id < schedule->cfg->gate_bound && schedule->cfg->block_of[id] != NO_BLOCK;
}

#endif
