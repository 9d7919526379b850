/* Lays out and initialises a unit's globals. */
#include "engine/data.h"

#include <string.h>

uint32_t data_alignment(const struct module *m, symbol_id global)
{
    const struct symbol *symbol = symbol_at(m, global);
    uint32_t natural = type_at(m, symbol->type)->alignment;
    return symbol->alignment > natural ? symbol->alignment : natural;
}

void data_place(const struct load *load)
{
    const struct module *m = load->module;
    FOR_EACH_SYMBOL(m, id) {
        if (symbol_at(m, id)->kind != GATE_SYMBOL_GLOBAL)
            continue;
        size_t alignment = data_alignment(m, id);
        char *memory =
            arena_alloc(load->arena, type_at(m, symbol_at(m, id)->type)->size + alignment);
        load->placements[id].address = memory + (-(uintptr_t)memory & (alignment - 1));
    }
}

void data_place_aliases(const struct load *load)
{
    const struct module *m = load->module;
    FOR_EACH_SYMBOL(m, id) {
        if (symbol_at(m, id)->kind != GATE_SYMBOL_ALIAS)
            continue;
        const struct constant *target = constant_at(m, symbol_at(m, id)->value);
        char *address = load->placements[target->symbol].address;
        if (address)
            load->placements[id].address = address + target->offset;
    }
}

struct image {
    const struct placement *placements;
    uint8_t *memory;
};

static void write_address(void *context, uint32_t at, symbol_id symbol, int64_t offset)
{
    const struct image *image = context;
    uintptr_t address = (uintptr_t)image->placements[symbol].address + (uintptr_t)offset;
    memcpy(image->memory + at, &address, sizeof address);
}

void data_initialize(const struct load *load)
{
    const struct module *m = load->module;
    FOR_EACH_SYMBOL(m, id) {
        const struct symbol *symbol = symbol_at(m, id);
        if (symbol->kind != GATE_SYMBOL_GLOBAL)
            continue;
        struct image image = {load->placements, load->placements[id].address};
        constant_store(m, symbol->value, image.memory);
        constant_visit_symbols(m, symbol->value, write_address, &image);
    }
}
