/* The table of mapped calls: open addressing, at most half full. */
#include "rt/maps.h"

#include "rt/section.h"

#include <stdatomic.h>
#include <stdlib.h>

struct call_entry {
    _Atomic uintptr_t address; /* 0 while it is free */
    struct mapped_call call;
};

struct call_table {
    struct call_table *outgrown;
    size_t count;
    size_t mask;
    struct call_entry entries[];
};

static size_t first_position(const struct call_table *table, uintptr_t address)
{
    return (size_t)((uint64_t)address * UINT64_C(0x9e3779b97f4a7c15) >> 32) & table->mask;
}

/* The entry with this address, or else one that was free. */
static struct call_entry *probe(struct call_table *table, uintptr_t address)
{
    for (size_t at = first_position(table, address);; at = (at + 1) & table->mask) {
        uintptr_t found = atomic_load(&table->entries[at].address);
        if (!found || found == address)
            return &table->entries[at];
    }
}

const struct mapped_call *maps_find(const struct maps *maps, uintptr_t address)
{
    struct call_table *table = atomic_load(&maps->table);
    struct call_entry *entry = table && address ? probe(table, address) : NULL;
    return entry && atomic_load(&entry->address) == address ? &entry->call : NULL;
}

bool maps_have_function(const struct maps *maps, uintptr_t address)
{
    return maps_find(maps, section_function_key(address));
}

static void insert(void *context, uintptr_t address, struct mapped_call call)
{
    struct call_table *table = context;
    struct call_entry *entry = probe(table, address);
    if (atomic_load(&entry->address))
        return;
    entry->call = call;
    atomic_store(&entry->address, address);
    table->count++;
}

/* Puts the rest of the run in again, so that no probe stops short at the gap. */
static void erase(void *context, uintptr_t address, struct mapped_call call)
{
    (void)call;
    struct call_table *table = context;
    size_t at = (size_t)(probe(table, address) - table->entries);
    for (uintptr_t found; (found = atomic_exchange(&table->entries[at].address, 0));
         at = (at + 1) & table->mask) {
        table->count--;
        if (found != address)
            insert(table, found, table->entries[at].call);
    }
}

static void count_call(void *context, uintptr_t address, struct mapped_call call)
{
    (void)address;
    (void)call;
    ++*(size_t *)context;
}

static bool make_room(struct maps *maps, size_t added)
{
    struct call_table *old = atomic_load(&maps->table);
    size_t wanted = 2 * (added + (old ? old->count : 0));
    if (old && wanted <= old->mask + 1)
        return true;
    size_t capacity = 2;
    while (capacity < wanted)
        capacity *= 2;
    struct call_table *table = calloc(1, sizeof *table + capacity * sizeof table->entries[0]);
    if (!table)
        return false;
    table->outgrown = old;
    table->mask = capacity - 1;
    for (size_t i = 0; old && i <= old->mask; i++)
        if (old->entries[i].address)
            insert(table, old->entries[i].address, old->entries[i].call);
    atomic_store(&maps->table, table);
    return true;
}

bool maps_add(struct maps *maps, const void *bytes, size_t size)
{
    size_t count = 0;
    return section_visit(bytes, size, count_call, &count) && make_room(maps, count) &&
           section_visit(bytes, size, insert, atomic_load(&maps->table));
}

bool maps_were_added(const struct maps *maps)
{
    return atomic_load(&maps->table);
}

static void free_tables(struct call_table *table)
{
    while (table) {
        struct call_table *outgrown = table->outgrown;
        free(table);
        table = outgrown;
    }
}

bool maps_remove(struct maps *maps, const void *bytes, size_t size)
{
    size_t count = 0;
    struct call_table *table = atomic_load(&maps->table);
    if (!section_visit(bytes, size, count_call, &count))
        return false;
    if (!table)
        return true;
    free_tables(table->outgrown);
    table->outgrown = NULL;
    return section_visit(bytes, size, erase, table);
}

void maps_free(struct maps *maps)
{
    free_tables(atomic_load(&maps->table));
}
