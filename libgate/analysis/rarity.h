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

static inline void rarity_lower_to(uint32_t *rarity, uint32_t other)
{
    if (other < *rarity)
        *rarity = other;
}

#endif
