/* The live gates, in an order that depends on the graph's shape alone. */
#ifndef LIBGATE_ANALYSIS_ORDER_H
#define LIBGATE_ANALYSIS_ORDER_H

#include "analysis/cfg.h"

struct order {
    /* Every live gate but the heads, each after its inputs, a selector's aside. Within a block, a
     * pure gate stands just before the first effect that needs it. */
    id_vec gates;
    id_vec selectors; /* those among them */
    /* If a cycle passes through no selector: a gate on it, and an input of that gate. */
    gate_id cycle_user;
    gate_id cycle_input;
};

/* Also enters in `cfg` the block of each live gate that does not float; that is NO_BLOCK where its
 * head cannot be reached. Only control need be well formed. */
struct order order_gates(struct arena *arena, struct cfg *cfg);

/* The value that a selector takes when control comes from `predecessor`. */
static inline gate_id selector_value(const struct cfg *cfg, gate_id selector, block_id predecessor)
{
    return graph_input(cfg->graph, selector, 1 + cfg->blocks[predecessor].position);
}

#endif
