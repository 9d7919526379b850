/* Memories and tables. */
#include "store.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* A memory never moves: its addresses are reserved at the start, and opened as it grows. With guard
 * pages, they take in all that an access can reach, which is a 32-bit address, plus a 32-bit
 * offset, plus its own size. */
struct memory *memory_new(struct store *store, struct limits limits)
{
    bool is_guarded = store->bounds == BOUNDS_GUARD_PAGES;
    uint64_t pages = is_guarded ? 2 * MAX_PAGES : smaller(limits.most, MAX_PAGES);
    uint64_t reserved = (pages + 1) * PAGE_BYTES;
    void *base = mmap(NULL, reserved, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (base == MAP_FAILED)
        return NULL;
    struct memory *memory = NEW(&store->arena, struct memory, 1);
    *memory = (struct memory){base, 0, reserved, limits};
    *APPEND(&store->arena, store->memories) = memory;
    return memory_grow(memory, limits.least) == UINT32_MAX ? NULL : memory;
}

uint32_t memory_grow(struct memory *memory, uint32_t pages)
{
    uint32_t old_pages = memory->size / PAGE_BYTES;
    uint64_t bytes = (uint64_t)pages * PAGE_BYTES;
    if (!is_within(old_pages, pages, smaller(memory->limits.most, MAX_PAGES)) ||
        (pages && mprotect(memory->base + memory->size, bytes, PROT_READ | PROT_WRITE)))
        return UINT32_MAX;
    memory->size += bytes;
    return old_pages;
}

struct table *table_new(struct store *store, struct table_declaration declaration)
{
    struct table *table = NEW(&store->arena, struct table, 1);
    table->declaration = declaration;
    *APPEND(&store->arena, store->tables) = table;
    table->store = store;
    return table_grow(table, NULL, declaration.limits.least) == UINT32_MAX ? NULL : table;
}

uint32_t table_grow(struct table *table, void *value, uint32_t count)
{
    uint32_t old_size = table->size;
    if (!count && table->elements)
        return old_size; /* without moving them, since code relies on that of a full table */
    if (!is_within(old_size, count, table->declaration.limits.most) ||
        !is_within(table->store->element_count, count, MAX_TABLE_ELEMENTS))
        return UINT32_MAX;
    void **elements = reallocarray(table->elements, old_size + count + 1, sizeof *elements);
    if (!elements)
        return UINT32_MAX;
    table->elements = elements;
    table->size += count;
    table->store->element_count += count;
    table_fill(table, old_size, value, count);
    return old_size;
}

bool table_fill(struct table *table, uint32_t at, void *value, uint32_t count)
{
    if (!is_within(at, count, table->size))
        return false;
    for (uint32_t i = 0; i < count; i++)
        table->elements[at + i] = value;
    return true;
}

bool table_copy(struct table *table, const struct table *source, uint32_t to, uint32_t from,
                uint32_t count)
{
    if (!is_within(to, count, table->size) || !is_within(from, count, source->size))
        return false;
    memmove(table->elements + to, source->elements + from, count * sizeof *table->elements);
    return true;
}
