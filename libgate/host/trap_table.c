/* Traps are rare, so a table is searched from end to end, and costs nothing to load. */
#include "host/trap_table.h"

#include "host/code_pool.h"
#include "host/lock.h"

#include <stdatomic.h>
#include <stdlib.h>

struct linked {
    struct trap_tables tables;
    struct linked *next;
};

static _Atomic(struct linked *) all_linked;

static const struct code_site *sites_of(const struct trap_table *table)
{
    return (const struct code_site *)(table + 1);
}

static const struct site_position *positions_of(const struct trap_table *table)
{
    return (const struct site_position *)(sites_of(table) + table->site_count);
}

static bool is_sound(const struct trap_table *table, size_t room)
{
    if (room < sizeof *table || table->magic != TRAP_TABLE_MAGIC || table->size > room ||
        table->size % _Alignof(struct trap_table) ||
        sizeof *table + (uint64_t)table->site_count * sizeof(struct code_site) +
                (uint64_t)table->position_count * sizeof(struct site_position) >=
            table->size ||
        ((const char *)table)[table->size - 1])
        return false;
    for (uint32_t i = 0; i < table->site_count; i++)
        if (sites_of(table)[i].circuit >= table->size)
            return false;
    for (uint32_t i = 0; i < table->position_count; i++)
        if (positions_of(table)[i].file >= table->size ||
            positions_of(table)[i].inlined >= table->size)
            return false;
    return true;
}

bool trap_tables_are_sound(struct trap_tables tables)
{
    if ((uintptr_t)tables.bytes % _Alignof(struct trap_table))
        return false;
    for (size_t at = 0; at < tables.size;
         at += ((const struct trap_table *)(tables.bytes + at))->size)
        if (!is_sound((const struct trap_table *)(tables.bytes + at), tables.size - at))
            return false;
    return true;
}

bool trap_table_add_linked(const void *bytes, size_t size)
{
    struct trap_tables tables = {bytes, size};
    struct linked *linked = trap_tables_are_sound(tables) ? malloc(sizeof *linked) : NULL;
    if (!linked)
        return false;
    *linked = (struct linked){tables, all_linked};
    while (!atomic_compare_exchange_weak(&all_linked, &linked->next, linked))
        continue;
    return true;
}

static struct found_site search(struct trap_tables tables, uintptr_t address)
{
    const struct trap_table *table;
    for (size_t at = 0; at < tables.size; at += table->size) {
        table = (const struct trap_table *)(tables.bytes + at);
        for (const struct code_site *site = sites_of(table);
             site < sites_of(table) + table->site_count; site++)
            if (address - ((uintptr_t)site + site->start) < site->size)
                return (struct found_site){table, site};
    }
    return (struct found_site){0};
}

struct found_site trap_table_find(uintptr_t address)
{
    host_begin_reading();
    const struct trap_tables *owner =
        code_find_owner((const void *)address); // NOLINT(performance-no-int-to-ptr)
    struct found_site found = owner ? search(*owner, address) : (struct found_site){0};
    host_end_reading();
    for (const struct linked *linked = all_linked; linked && !found.site; linked = linked->next)
        found = search(linked->tables, address);
    return found;
}

static int compare_positions(const void *id, const void *position)
{
    uint32_t wanted = *(const uint32_t *)id;
    uint32_t own = ((const struct site_position *)position)->id;
    return (wanted > own) - (wanted < own);
}

struct site_position trap_table_position(const struct trap_table *table, uint32_t id)
{
    const struct site_position *found =
        bsearch(&id, positions_of(table), table->position_count, sizeof *found, compare_positions);
    return found ? *found : (struct site_position){0};
}
