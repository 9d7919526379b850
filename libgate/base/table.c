/* Open addressing with linear probing. Removal closes the gap, so there are no tombstones. */
#include "base/table.h"

#include <string.h>

uint32_t hash_bytes(const void *bytes, size_t size)
{
    const uint8_t *next = bytes;
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        hash = hash_mix(hash, word);
    }
    for (word = 0; size; size--)
        word = word << 8 | next[size - 1];
    return (uint32_t)hash_mix(hash_mix(hash, word), 0);
}

static void place(struct table *table, struct table_slot slot)
{
    uint32_t mask = table->capacity - 1;
    uint32_t position = slot.hash & mask;
    while (table->slots[position].id)
        position = (position + 1) & mask;
    table->slots[position] = slot;
}

static void grow(struct arena *arena, struct table *table)
{
    struct table old = *table;
    uint32_t capacity = old.capacity ? 2 * old.capacity : TABLE_FIRST_CAPACITY;
    if (!capacity)
        arena_exhausted(arena);
    table->slots = NEW_ARRAY(arena, struct table_slot, capacity);
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.slots[i].id)
            place(table, old.slots[i]);
    table_release(arena, &old);
}

void table_insert(struct arena *arena, struct table *table, uint32_t hash, uint32_t id)
{
    if (table->count >= table->capacity / 4 * 3)
        grow(arena, table);
    place(table, (struct table_slot){hash, id});
    table->count++;
}

void table_remove(struct table *table, uint32_t hash, uint32_t id)
{
    struct table_slot *slots = table->slots;
    uint32_t mask = table->capacity - 1;
    uint32_t gap = hash & mask;
    while (slots[gap].id != id)
        gap = (gap + 1) & mask;
    for (uint32_t next = (gap + 1) & mask; slots[next].id; next = (next + 1) & mask) {
        bool probed_past_gap = ((next - slots[next].hash) & mask) >= ((next - gap) & mask);
        if (probed_past_gap) {
            slots[gap] = slots[next];
            gap = next;
        }
    }
    slots[gap].id = 0;
    table->count--;
}

void table_release(struct arena *arena, const struct table *table)
{
    arena_release(arena, table->slots, table->capacity * sizeof *table->slots);
}

void table_copy(struct arena *arena, struct table *to, const struct table *from)
{
    *to = *from;
    to->slots = arena_copy(arena, from->slots, from->capacity * sizeof *from->slots);
}
