/* What either engine's stack maps need so that a linker leaves them right. */
#include "engine/stack_maps.h"

#include "ir/graph.h"

void stack_maps_adopt(struct image *image, struct image_section *section)
{
    section->name = STACK_MAPS_SECTION;
    section->flags |= SHF_ALLOC | SHF_WRITE | SHF_GNU_RETAIN;
    section->alignment = sizeof(uint64_t);
    image->os_abi = ELFOSABI_GNU;
}

uint32_t stack_maps_open(struct image *image)
{
    uint32_t index = image_open_section(image, STACK_MAPS_SECTION, SHT_PROGBITS, 0);
    stack_maps_adopt(image, image_section_at(image, index));
    return index;
}

/* By the index of each global symbol that takes part in a mapped call: a new local one that stands
 * for the same code. */
static uint32_t *add_local_twins(const struct module *m, struct image *object)
{
    struct arena *arena = object->arena;
    uint32_t count = object->symbols.count;
    uint32_t *twins = NEW_ARRAY(arena, uint32_t, count);
    for (uint32_t i = 1; i < count; i++) {
        struct image_symbol twin = object->symbols.items[i];
        if (twin.binding == STB_LOCAL || twin.type != STT_FUNC || !image_is_in_section(&twin))
            continue;
        const struct graph *g = twin.origin ? symbol_at(m, twin.origin)->graph : NULL;
        if (!g || !(g->vm.root_slot || g->vm.has_mapped_callers))
            continue;
        twins[i] = object->symbols.count;
        vec_push(object->arena, &object->symbols,
                 (struct image_symbol){.name = arena_format(arena, ".L%s$mapped", twin.name),
                                       .value = twin.value,
                                       .section = twin.section});
    }
    return twins;
}

/* A linker may bind a global name elsewhere: to the PLT entry of a host that is not position
 * independent, or to another definition of a weak or preempted symbol. But a map must name the code
 * that it describes, and a mapped call must reach the circuit that it was compiled for. */
void stack_maps_bind_locally(const struct module *m, struct image *object)
{
    uint32_t maps = image_find_section(object, STACK_MAPS_SECTION);
    if (!maps)
        return;
    const uint32_t *twins = add_local_twins(m, object);
    for (uint32_t i = 1; i < object->sections.count; i++) {
        struct image_section *section = &object->sections.items[i];
        for (uint32_t j = 0; j < section->relocations.count; j++) {
            struct image_relocation *relocation = &section->relocations.items[j];
            if (!twins[relocation->symbol])
                continue;
            bool is_weak = object->symbols.items[relocation->symbol].binding == STB_WEAK;
            if (i == maps || (relocation->type == m->target->call_relocation && !is_weak))
                relocation->symbol = twins[relocation->symbol];
        }
    }
}
