/* The pool of code memory: chunks of one block size each, as two shared mappings of one memfd.
 *
 * A fork shares those mappings with the child, which may go on running code that the parent frees,
 * or the other way round. So a chunk that has seen a fork gives out no more blocks, and for the
 * same reason no bookkeeping lives inside one. */
#include "engine/code.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/queue.h>
#include <unistd.h>

enum {
    CHUNK_SIZE = 256 * 1024,
    CLASS_COUNT = 11, /* blocks of 64 bytes to 64 KiB; a larger one has a chunk to itself */
};

struct chunk {
    LIST_ENTRY(chunk) link;
    bool is_listed;
    struct code_pool *pool;
    struct code whole;
    size_t block_size;
    uint32_t size_class;
    uint32_t forks;
    uint32_t block_count;
    uint32_t free_count;
    uint16_t free_blocks[];
};

struct code_pool {
    pthread_mutex_t lock;
    LIST_HEAD(, chunk) with_room[CLASS_COUNT];
};

struct block {
    struct chunk *chunk;
    uint16_t index;
};

static atomic_uint fork_count;

static void count_fork(void)
{
    fork_count++;
}

static void watch_forks(void)
{
    pthread_atfork(count_fork, count_fork, count_fork);
}

struct code_pool *code_pool_new(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    struct code_pool *pool = calloc(1, sizeof *pool);
    if (pool)
        pthread_mutex_init(&pool->lock, NULL);
    return pool;
}

static void list_chunk(struct chunk *chunk)
{
    LIST_INSERT_HEAD(&chunk->pool->with_room[chunk->size_class], chunk, link);
    chunk->is_listed = true;
}

static void unlist_chunk(struct chunk *chunk)
{
    if (chunk->is_listed)
        LIST_REMOVE(chunk, link);
    chunk->is_listed = false;
}

static void free_chunk(struct chunk *chunk)
{
    unlist_chunk(chunk);
    if (chunk->whole.writable != MAP_FAILED)
        munmap(chunk->whole.writable, chunk->whole.size);
    if (chunk->whole.executable != MAP_FAILED)
        munmap(chunk->whole.executable, chunk->whole.size);
    free(chunk);
}

void code_pool_free(struct code_pool *pool)
{
    if (!pool)
        return;
    for (uint32_t size_class = 0; size_class < CLASS_COUNT; size_class++) {
        for (struct chunk *chunk = LIST_FIRST(&pool->with_room[size_class]), *next; chunk;
             chunk = next) {
            next = LIST_NEXT(chunk, link);
            free_chunk(chunk);
        }
    }
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

static struct code map_twice(size_t size)
{
    struct code code = {MAP_FAILED, MAP_FAILED, size};
    int file = memfd_create("libgate", MFD_CLOEXEC);
    if (file < 0)
        return code;
    if (ftruncate(file, (off_t)size) == 0) {
        code.writable = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
        code.executable = mmap(NULL, size, PROT_READ | PROT_EXEC, MAP_SHARED, file, 0);
    }
    close(file);
    return code;
}

static struct chunk *new_chunk(struct code_pool *pool, uint32_t size_class, size_t block_size)
{
    uint32_t count = size_class < CLASS_COUNT ? CHUNK_SIZE / block_size : 1;
    struct chunk *chunk = malloc(sizeof *chunk + count * sizeof(uint16_t));
    if (!chunk)
        return NULL;
    *chunk = (struct chunk){.pool = pool,
                            .forks = fork_count,
                            .block_size = block_size,
                            .size_class = size_class,
                            .block_count = count};
    chunk->whole = map_twice(count * block_size);
    if (chunk->whole.writable == MAP_FAILED || chunk->whole.executable == MAP_FAILED) {
        free_chunk(chunk);
        return NULL;
    }
    while (count)
        chunk->free_blocks[chunk->free_count++] = --count;
    return chunk;
}

static struct chunk *chunk_with_room(struct code_pool *pool, size_t size)
{
    uint32_t size_class = 0;
    while (size_class < CLASS_COUNT && (size_t)CODE_ALIGNMENT << size_class < size)
        size_class++;
    if (size_class == CLASS_COUNT)
        return new_chunk(pool, size_class, size);

    struct chunk *chunk;
    while ((chunk = LIST_FIRST(&pool->with_room[size_class])) && chunk->forks != fork_count) {
        unlist_chunk(chunk);
        if (chunk->free_count == chunk->block_count)
            free_chunk(chunk);
    }
    if (!chunk && (chunk = new_chunk(pool, size_class, (size_t)CODE_ALIGNMENT << size_class)))
        list_chunk(chunk);
    return chunk;
}

static void release_block(void *resource)
{
    const struct block *block = resource;
    struct chunk *chunk = block->chunk;
    struct code_pool *pool = chunk->pool;
    pthread_mutex_lock(&pool->lock);
    chunk->free_blocks[chunk->free_count++] = block->index;
    unlist_chunk(chunk);
    bool is_empty = chunk->free_count == chunk->block_count;
    bool is_reusable = chunk->size_class < CLASS_COUNT && chunk->forks == fork_count;
    /* The last chunk of a size stays, so that adding and removing one unit maps nothing. */
    if (is_reusable && (!is_empty || LIST_EMPTY(&pool->with_room[chunk->size_class])))
        list_chunk(chunk);
    else if (is_empty)
        free_chunk(chunk);
    pthread_mutex_unlock(&pool->lock);
}

struct code code_allocate(struct code_pool *pool, struct arena *owner, size_t size)
{
    struct block *block = NEW(owner, struct block);
    pthread_mutex_lock(&pool->lock);
    struct chunk *chunk = chunk_with_room(pool, size);
    if (chunk) {
        *block = (struct block){chunk, chunk->free_blocks[--chunk->free_count]};
        if (!chunk->free_count)
            unlist_chunk(chunk);
    }
    pthread_mutex_unlock(&pool->lock);
    if (!chunk)
        arena_exhausted(owner);
    arena_defer(owner, release_block, block);
    size_t offset = block->index * chunk->block_size;
    return (struct code){chunk->whole.writable + offset, chunk->whole.executable + offset, size};
}

void code_publish(struct code code)
{
    __builtin___clear_cache((char *)code.executable, (char *)code.executable + code.size);
}
