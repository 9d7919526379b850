/* A map is a vector of entries and a table of their positions. */
#include "base/map.h"

static uint32_t hash_key(uint64_t key)
{
    return (uint32_t)hash_mix(hash_mix(0, key), 0);
}

static struct map_entry *find(const struct map *map, uint64_t key)
{
    struct probe probe = table_probe(&map->index, hash_key(key));
    for (uint32_t id; (id = table_next(&map->index, &probe));)
        if (map->entries.items[id - 1].key == key)
            return &map->entries.items[id - 1];
    return NULL;
}

uint64_t map_get(const struct map *map, uint64_t key)
{
    const struct map_entry *entry = find(map, key);
    return entry ? entry->value : 0;
}

void map_put(struct arena *arena, struct map *map, uint64_t key, uint64_t value)
{
    struct map_entry *entry = find(map, key);
    if (entry) {
        entry->value = value;
        return;
    }
    vec_push(arena, &map->entries, (struct map_entry){key, value});
    table_insert(arena, &map->index, hash_key(key), map->entries.count);
}
