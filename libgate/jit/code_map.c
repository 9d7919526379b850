/* The pool knows whose each cell of code is, and two binary searches do the rest. */
#include "jit/code_map.h"

#include "base/sort.h"
#include "host/lock.h"
#include "jit/jit.h"

#include <stdlib.h>

static int compare_functions(const void *a, const void *b)
{
    const struct mapped_function *left = a;
    const struct mapped_function *right = b;
    if (left->offset != right->offset)
        return left->offset < right->offset ? -1 : 1;
    return (left->size > right->size) - (left->size < right->size);
}

static bool is_code(const struct loading *loading, uint32_t section)
{
    return loading->sections[section] &&
           image_section_at(loading->image, section)->flags & SHF_EXECINSTR;
}

static bool is_function(const struct loading *loading, uint32_t index)
{
    const struct image_symbol *symbol = &loading->image->symbols.items[index];
    return symbol->type == STT_FUNC && symbol->size && image_is_in_section(symbol) &&
           is_code(loading, symbol->section) && !loading->symbols[index].is_foreign;
}

static void map_functions(struct code_map *map, const struct loading *loading)
{
    const struct image *image = loading->image;
    uint32_t count = 0;
    for (uint32_t i = 1; i < image->symbols.count; i++)
        count += is_function(loading, i);
    map->functions = NEW_UNSET(loading->owner, struct mapped_function, count);
    for (uint32_t i = 1; i < image->symbols.count; i++)
        if (is_function(loading, i))
            map->functions[map->function_count++] = (struct mapped_function){
                (const uint8_t *)loading->symbols[i].address - map->start,
                image->symbols.items[i].size,
                arena_string(loading->owner, image->symbols.items[i].name)};
    if (count > 1)
        qsort(map->functions, count, sizeof *map->functions, compare_functions);
}

static void map_sites(struct code_map *map, const struct loading *loading)
{
    const struct image *image = loading->image;
    struct map files = {0}; /* from the image's string to the unit's */
    map->sites = NEW_UNSET(loading->owner, struct site, image->sites.count);
    for (uint32_t i = 0; i < image->sites.count; i++) {
        struct site site = image->sites.items[i];
        if (!is_code(loading, site.section))
            continue;
        if (site.file && !map_get(&files, (uintptr_t)site.file))
            map_put(loading->scratch, &files, (uintptr_t)site.file,
                    (uintptr_t)arena_string(loading->owner, site.file));
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        site.file = (const char *)(uintptr_t)map_get(&files, (uintptr_t)site.file);
        site.offset += loading->sections[site.section] - map->start;
        map->sites[map->site_count++] = site;
    }
    SORT_BY(loading->scratch, map->sites, map->site_count, offset);
}

const struct code_map *code_map_new(const struct unit *unit, const struct loading *loading)
{
    struct code_map *map = NEW(loading->owner, struct code_map);
    *map = (struct code_map){.unit = unit, .start = loading->code->executable};
    uint32_t tables = image_find_section(loading->image, TRAP_TABLE_SECTION);
    if ((map->tables.bytes = loading->sections[tables]))
        map->tables.size = image_section_at(loading->image, tables)->contents.size;
    map_functions(map, loading);
    if (loading->image->sites.count)
        map_sites(map, loading);
    return map;
}

/* How many of some ascending items have an offset of at most `offset`. */
static uint32_t count_up_to(const uint32_t *first_offset, size_t item_size, uint32_t count,
                            uint32_t offset)
{
    uint32_t low = 0;
    for (uint32_t high = count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (*(const uint32_t *)((const char *)first_offset + middle * item_size) <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct code_place look_up(const struct code_map *map, uint32_t offset)
{
    struct code_place place = {.serial = map->unit->serial};
    uint32_t count = map->function_count
                         ? count_up_to(&map->functions->offset, sizeof *map->functions,
                                       map->function_count, offset)
                         : 0;
    if (!count || offset - map->functions[count - 1].offset >= map->functions[count - 1].size)
        return place;
    const struct mapped_function *function = &map->functions[count - 1];
    place.function = function->name;
    count = map->site_count
                ? count_up_to(&map->sites->offset, sizeof *map->sites, map->site_count, offset)
                : 0;
    if (count && map->sites[count - 1].offset >= function->offset)
        place.site = map->sites[count - 1];
    return place;
}

struct code_place code_map_find(const gate_jit *jit, const void *address)
{
    struct code_place place = {0};
    host_begin_reading();
    const struct code_map *map = code_find_owner(address);
    if (map && map->unit->jit == jit)
        place = look_up(map, (const uint8_t *)address - map->start);
    host_end_reading();
    return place;
}
