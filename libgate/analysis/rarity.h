/* How rarely each block runs, as the fewest unlikely arms that a way to it must take. Blocks of one
 * rarity are about as hot as each other, wherever they lie. */
#ifndef LIBGATE_ANALYSIS_RARITY_H
#define LIBGATE_ANALYSIS_RARITY_H

#include "analysis/cfg.h"

#define RARITY_NEVER UINT32_MAX

/* By block. The result lives in `arena`. */
uint32_t *rarity_build(struct arena *arena, const struct cfg *cfg);
/* Takes a rarity for each block, and gives each loop's header the least of its loop's. */
void rarity_gather_loops(const struct cfg *cfg, uint32_t *rarities);

static inline uint64_t rarity_weight(const struct cfg *cfg, block_id arm)
{
    return graph_gate(cfg->graph, cfg->blocks[arm].head)->extra;
}

/* Whether a successor is an arm of a branch with less than one `share` of its weight. The way out
 * of a loop is never unlikely, since it is taken in the end. */
static inline bool rarity_is_unlikely(const struct cfg *cfg, const struct block *from, block_id to,
                                      uint32_t share)
{
    return from->successor_count == 2 && cfg->blocks[to].loop_depth >= from->loop_depth &&
           rarity_weight(cfg, to) * share <
               rarity_weight(cfg, from->successors[0]) + rarity_weight(cfg, from->successors[1]);
}

static inline void rarity_lower_to(uint32_t *rarity, uint32_t other)
{
    if (other < *rarity)
        *rarity = other;
}

#endif
