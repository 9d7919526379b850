/* A pool is a vector of records and a table of their ids. */
#include "base/pool.h"

#include <pthread.h>
#include <string.h>

static uint32_t find(const struct pool *pool, uint32_t hash, const void *record, size_t size)
{
    struct probe probe = table_probe(&pool->index, hash);
    for (uint32_t id; (id = table_next(&pool->index, &probe));)
        if (pool_size(pool, id) == size && (!size || !memcmp(pool_record(pool, id), record, size)))
            return id;
    return 0;
}

uint32_t pool_find(const struct pool *pool, const void *record, size_t size)
{
    return find(pool, hash_bytes(record, size), record, size);
}

void pool_mirror(struct arena *arena, struct pool *mirror, struct pool_origin *origin)
{
    const struct pool *pool = origin->pool;
    if (!mirror->origin && pool_count(pool)) {
        vec_copy(arena, &mirror->entries, &pool->entries);
        if (pool->index.count)
            table_copy(arena, &mirror->index, &pool->index);
    }
    mirror->origin = origin;
    while (pool_count(mirror) < pool_count(pool)) {
        struct pool_entry entry = pool->entries.items[pool_count(mirror)];
        vec_push(arena, &mirror->entries, entry);
        table_insert(arena, &mirror->index, hash_bytes(entry.record, entry.size),
                     pool_count(mirror));
    }
}

struct request {
    struct arena *arena;
    struct pool *mirror;
    struct pool_entry entry;
    uint32_t id;
};

static void add_to_origin(void *context)
{
    struct request *request = context;
    const struct pool_origin *origin = request->mirror->origin;
    request->id =
        pool_intern(origin->arena, origin->pool, request->entry.record, request->entry.size);
}

static void catch_up(void *context)
{
    struct request *request = context;
    pool_mirror(request->arena, request->mirror, request->mirror->origin);
}

/* Running out of memory must not leave the lock held. */
static uint32_t intern_through_mirror(struct request request)
{
    const struct pool_origin *origin = request.mirror->origin;
    pthread_mutex_lock(origin->lock);
    bool is_added = arena_protect(origin->arena, add_to_origin, &request) &&
                    arena_protect(request.arena, catch_up, &request);
    pthread_mutex_unlock(origin->lock);
    if (!is_added)
        arena_exhausted(request.arena);
    return request.id;
}

uint32_t pool_intern(struct arena *arena, struct pool *pool, const void *record, size_t size)
{
    uint32_t hash = hash_bytes(record, size);
    uint32_t id = find(pool, hash, record, size);
    if (id)
        return id;
    if (pool->origin)
        return intern_through_mirror((struct request){arena, pool, {record, size}, 0});
    id = pool_append(arena, pool, record, size);
    table_insert(arena, &pool->index, hash, id);
    return id;
}

uint32_t pool_append(struct arena *arena, struct pool *pool, const void *record, size_t size)
{
    char *copy = arena_take(arena, size + 1);
    if (size)
        memcpy(copy, record, size);
    copy[size] = '\0';
    vec_push(arena, &pool->entries, (struct pool_entry){copy, size});
    return pool->entries.count;
}

/* With room for the final zero. */
static size_t stride(size_t size)
{
    return (size + 8) & ~(size_t)7;
}

void pool_copy(struct arena *arena, struct pool *to, const struct pool *from)
{
    *to = (struct pool){0};
    if (!pool_count(from))
        return;
    size_t total = 0;
    for (uint32_t id = 1; id <= pool_count(from); id++)
        total += stride(pool_size(from, id));
    char *next = arena_take(arena, total);
    vec_copy(arena, &to->entries, &from->entries);
    table_copy(arena, &to->index, &from->index);
    for (uint32_t i = 0; i < to->entries.count; i++) {
        struct pool_entry *entry = &to->entries.items[i];
        entry->record = memcpy(next, entry->record, entry->size + 1);
        next += stride(entry->size);
    }
}
