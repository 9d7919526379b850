/* A hash map from 64-bit keys to 64-bit values, in which an absent key reads as 0. A zeroed map is
 * empty. Entries stand in the order of their first insertion, so walking them is deterministic. */
#ifndef LIBGATE_BASE_MAP_H
#define LIBGATE_BASE_MAP_H

#include "base/table.h"
#include "base/vec.h"

struct map_entry {
    uint64_t key;
    uint64_t value;
};

struct map {
    VEC(struct map_entry) entries;
    struct table index;
};

static inline uint64_t map_pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

uint64_t map_get(const struct map *map, uint64_t key);
void map_put(struct arena *arena, struct map *map, uint64_t key, uint64_t value);

#endif
