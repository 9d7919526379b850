/* Growth of vectors: doubling while small, by a quarter once slack would cost real memory. */
#include "base/vec.h"

#include <string.h>

enum {
    FIRST_ITEMS = 4,
    DOUBLING_BYTES = 128 * 1024
};

void *vec_grow(struct arena *arena, void *items, uint32_t *capacity, size_t wanted,
               size_t item_size)
{
    size_t old = *capacity;
    size_t size = old * item_size;
    size_t grown = old + (size < DOUBLING_BYTES ? old : old / 4) + VEC_FIRST_BYTES / item_size;
    if (grown < FIRST_ITEMS)
        grown = FIRST_ITEMS;
    if (grown < wanted || grown > UINT32_MAX)
        grown = wanted;
    if (grown > UINT32_MAX)
        arena_exhausted(arena);
    items = items ? arena_resize(arena, items, size, grown * item_size)
                  : arena_take(arena, grown * item_size);
    *capacity = (uint32_t)grown;
    return items;
}

void *vec_fit(struct arena *arena, void *items, uint32_t count, uint32_t *capacity,
              size_t item_size)
{
    if (count < *capacity)
        items = arena_resize(arena, items, *capacity * item_size, count * item_size);
    *capacity = count;
    return items;
}

void *vec_extend(struct arena *arena, void *items, uint32_t *count, uint32_t *capacity,
                 size_t wanted, size_t item_size)
{
    if (wanted > *capacity)
        items = vec_grow(arena, items, capacity, wanted, item_size);
    if (wanted > *count)
        memset((char *)items + *count * item_size, 0, (wanted - *count) * item_size);
    *count = (uint32_t)wanted;
    return items;
}
