/* Interns records by their bytes: equal records get one id, counted from 1.
 *
 * Records never change or move, are aligned to 8 bytes and are followed by a zero byte, so a string
 * is a record too. They hold no pointers and no undefined padding. A zeroed pool is empty. */
#ifndef LIBGATE_BASE_POOL_H
#define LIBGATE_BASE_POOL_H

#include "base/table.h"
#include "base/vec.h"

#include <sys/types.h>

struct pool_entry {
    const void *record;
    size_t size;
};

struct pool {
    VEC(struct pool_entry) entries;
    struct table index;
    struct pool_origin *origin; /* NULL unless it is a mirror */
};

/* A pool that several threads add to, each through a mirror of its own, which it reads without a
 * lock. Meanwhile nothing else may use the pool, or any arena under the same root. */
struct pool_origin {
    struct pool *pool;
    struct arena *arena;
    pthread_mutex_t *lock;
};

uint32_t pool_intern(struct arena *arena, struct pool *pool, const void *record, size_t size);
/* Adds a record that is known by its id alone: no search finds it, and none may be made for it. */
uint32_t pool_append(struct arena *arena, struct pool *pool, const void *record, size_t size);
/* The id of an equal record, or 0. */
uint32_t pool_find(const struct pool *pool, const void *record, size_t size);
/* Makes `to` an independent copy with the same ids. */
void pool_copy(struct arena *arena, struct pool *to, const struct pool *from);
/* Makes a zeroed pool a mirror, or gives a mirror the records that it lacks. */
void pool_mirror(struct arena *arena, struct pool *mirror, struct pool_origin *origin);

static inline const void *pool_record(const struct pool *pool, uint32_t id)
{
    return pool->entries.items[id - 1].record;
}

static inline size_t pool_size(const struct pool *pool, uint32_t id)
{
    return pool->entries.items[id - 1].size;
}

/* The highest id. */
static inline uint32_t pool_count(const struct pool *pool)
{
    return pool->entries.count;
}

#endif
