/* Rarities, from the weights of arms. */
#include "analysis/rarity.h"

enum {
    UNLIKELY_SHARE = 16 /* an arm is unlikely if it has less than this share of the weight */
};

uint32_t *rarity_build(struct arena *arena, const struct cfg *cfg)
{
    uint32_t *rarities = NEW_ARRAY(arena, uint32_t, cfg->count);
    for (block_id id = 1; id < cfg->count; id++)
        rarities[id] = RARITY_NEVER;
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *block = &cfg->blocks[id];
        for (uint32_t i = 0; i < block->successor_count; i++) {
            block_id next = block->successors[i];
            rarity_lower_to(&rarities[next],
                            rarities[id] + rarity_is_unlikely(cfg, block, next, UNLIKELY_SHARE));
        }
    }
    return rarities;
}

void rarity_gather_loops(const struct cfg *cfg, uint32_t *rarities)
{
    for (block_id id = cfg->count; id--;) {
        const struct block *block = &cfg->blocks[id];
        block_id loop = block->loop == id ? block->outer_loop : block->loop;
        if (loop != NO_BLOCK)
            rarity_lower_to(&rarities[loop], rarities[id]);
    }
}
