/* A hash set of non-zero ids whose keys live elsewhere: the caller hashes and compares.
 *
 *     struct probe probe = table_probe(&table, hash);
 *     for (uint32_t id; (id = table_next(&table, &probe));)
 *         if (same(id, key))
 *             return id;
 *
 * A zeroed table is empty. */
#ifndef LIBGATE_BASE_TABLE_H
#define LIBGATE_BASE_TABLE_H

#include "base/arena.h"

#include <stdint.h>

enum {
    TABLE_FIRST_CAPACITY = 32
};

struct table_slot {
    uint32_t hash;
    uint32_t id;
};

struct table {
    struct table_slot *slots;
    uint32_t count;
    uint32_t capacity; /* zero or a power of two */
};

struct probe {
    uint32_t hash;
    uint32_t position;
};

static inline uint64_t hash_mix(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ (hash >> 32);
}

uint32_t hash_bytes(const void *bytes, size_t size);

static inline struct probe table_probe(const struct table *table, uint32_t hash)
{
    return (struct probe){hash, hash & (table->capacity - 1)};
}

/* The next id that was stored under the probe's hash, or 0. */
static inline uint32_t table_next(const struct table *table, struct probe *probe)
{
    if (!table->count)
        return 0;
    for (;;) {
        struct table_slot slot = table->slots[probe->position];
        probe->position = (probe->position + 1) & (table->capacity - 1);
        if (!slot.id || slot.hash == probe->hash)
            return slot.id;
    }
}

void table_insert(struct arena *arena, struct table *table, uint32_t hash, uint32_t id);
/* The id must be there, under this hash. */
void table_remove(struct table *table, uint32_t hash, uint32_t id);
void table_copy(struct arena *arena, struct table *to, const struct table *from);
/* Gives back the memory of a table that is not used again. */
void table_release(struct arena *arena, const struct table *table);

#endif
