/* An arena is a chain of the C library's allocations. */
#include "arena.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

struct allocation {
    struct allocation *previous;
    max_align_t contents[];
};

void *allocated(void *pointer)
{
    if (!pointer)
        errx(EXIT_FAILURE, "out of memory");
    return pointer;
}

void *arena_allocate(struct arena *arena, size_t count, size_t size)
{
    struct allocation *allocation = allocated(calloc(1, sizeof *allocation + count * size));
    allocation->previous = arena->last;
    arena->last = allocation;
    return allocation->contents;
}

void arena_free(struct arena *arena)
{
    while (arena->last) {
        struct allocation *allocation = arena->last;
        arena->last = allocation->previous;
        free(allocation);
    }
}

void *arena_grow(struct arena *arena, const void *items, uint32_t *capacity, size_t size)
{
    size_t count = *capacity;
    *capacity = count ? 2 * count : 8;
    void *copy = arena_allocate(arena, *capacity, size);
    return count ? memcpy(copy, items, count * size) : copy;
}
