/* The table grows while circuits are lowered, and gets its initialiser after the last. */
#include "lower/site_table.h"

#include "lower/lower.h"
#include "lower/mapped.h"

#include <string.h>

enum {
    NUMBER = sizeof(uint32_t),
    WORD = sizeof(uint64_t)
};

struct site_table *site_table_open(struct pass *pass)
{
    struct module *m = pass->module;
    if (pass->plans->sites)
        return pass->plans->sites;
    struct site_table *table = pass->plans->sites = NEW(m->arena, struct site_table);
    table->arena = m->arena;
    table->symbol = symbol_add_unique(m, GATE_SYMBOL_GLOBAL, "gate.sites", TYPE_I64);
    vec_resize(table->arena, &table->numbers, WORD / NUMBER);
    return table;
}

uint32_t site_table_add(struct site_table *table, const void *bytes, size_t size)
{
    uint32_t start = table->numbers.count;
    vec_resize(table->arena, &table->numbers, start + size / NUMBER);
    if (size)
        memcpy(table->numbers.items + start, bytes, size);
    return start * NUMBER;
}

uint32_t site_table_add_list(struct site_table *table, const void *items, size_t size)
{
    uint32_t count = (uint32_t)(size / NUMBER);
    uint64_t hash = size ? hash_bytes(items, size) : 0;
    uint32_t known = (uint32_t)map_get(&table->lists, hash);
    const uint32_t *list = table->numbers.items + known / NUMBER;
    if (known && *list == count && (!size || !memcmp(list + 1, items, size)))
        return known;
    uint32_t offset = site_table_add(table, &count, NUMBER);
    site_table_add(table, items, size);
    map_put(table->arena, &table->lists, hash, offset);
    return offset;
}

uint32_t site_table_add_constant(struct site_table *table, uint64_t bits)
{
    return site_table_add_list(table, &bits, WORD) + NUMBER + VALUE_IS_CONSTANT;
}

void site_table_add_roots(struct arena *arena, root_vec *roots, uint32_t first, uint32_t count)
{
    if (roots->count && vec_last(roots).first + vec_last(roots).count * WORD == first)
        vec_last(roots).count += count;
    else if (count)
        vec_push(arena, roots, (struct root_run){first, count});
}

bool finish_site_table(struct pass *pass)
{
    struct module *m = pass->module;
    const struct site_table *table = pass->plans->sites;
    if (!table)
        return false;
    symbol_id marker = pass->plans->stack_maps ? mapped_marker(pass->plans->stack_maps) : 0;
    uint32_t skipped = m->target->pointer_size;
    constant_id parts[] = {marker ? constant_symbol(m, TYPE_PTR, marker, 0)
                                  : constant_zero(m, TYPE_PTR),
                           constant_string(m, (const char *)table->numbers.items + skipped,
                                           (size_t)table->numbers.count * NUMBER - skipped)};
    if (!parts[1])
        return false;
    type_id type = type_struct(m, (type_id[]){TYPE_PTR, constant_at(m, parts[1])->type}, 2, false);
    struct symbol *symbol = symbol_at(m, table->symbol);
    symbol->type = type;
    symbol->value = constant_list(m, type, parts, 2);
    symbol->flags |= GATE_SYMBOL_CONSTANT;
    return true;
}
