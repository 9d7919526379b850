/* Hands out the bytes of a frame. */
#include "fast/frame.h"

#include "base/align.h"

int32_t frame_allocate(struct compiler *c, uint32_t size, uint32_t alignment)
{
    c->frame.is_needed = true;
    if (c->machine->frame_grows_up) {
        c->frame.size = align_up(c->frame.size, alignment) + size;
        return (int32_t)(c->frame.size - size);
    }
    c->frame.size = align_up(c->frame.size + size, alignment);
    return -(int32_t)c->frame.size;
}

int32_t frame_slot_offset(struct compiler *c, gate_id slot)
{
    const struct gate *gate = graph_gate(c->graph, slot);
    if (c->values[slot].frame_offset)
        return c->values[slot].frame_offset;
    const struct type *type = type_at(c->module, gate->payload);
    return c->values[slot].frame_offset = frame_allocate(
               c, type->size ? type->size : 1, gate->extra ? gate->extra : type->alignment);
}

bool frame_offset_of(struct compiler *c, gate_id value, int32_t *offset)
{
    gate_opcode op = graph_op(c->graph, value);
    if (!c->values[value].is_rematerialized || (op != GATE_OP_SLOT && op != GATE_OP_ARG))
        return false;
    *offset = frame_slot_offset(c, value);
    return true;
}

/* The slots that are free for a value: those of its size, or of a word if it is smaller. */
static uint32_t size_class_of(const struct compiler *c, gate_id value)
{
    uint32_t size = size_of(c, value);
    return size <= SMALLEST_SPILL_SLOT ? 0 : __builtin_ctz(size / SMALLEST_SPILL_SLOT);
}

location_id frame_new_slot(struct compiler *c, uint32_t size)
{
    uint32_t most = c->module->target->stack_alignment;
    struct location slot = {.offset = frame_allocate(c, size, size < most ? size : most)};
    vec_push(c->arena, &c->locations, slot);
    return c->locations.count - 1;
}

location_id frame_swap_slot(struct compiler *c)
{
    if (!c->frame.swap_slot)
        c->frame.swap_slot = frame_new_slot(c, SMALLEST_SPILL_SLOT << (SPILL_SLOT_SIZES - 1));
    return c->frame.swap_slot;
}

location_id frame_spill_slot(struct compiler *c, gate_id id)
{
    struct value *value = &c->values[id];
    if (value->spill_slot)
        return value->spill_slot;
    uint32_t size_class = size_class_of(c, id);
    id_vec *free_slots = &c->free_slots[size_class];
    value->next_expiring = c->blocks[value->last_block].expiring;
    c->blocks[value->last_block].expiring = id;
    return value->spill_slot = free_slots->count
                                   ? vec_pop(free_slots)
                                   : frame_new_slot(c, SMALLEST_SPILL_SLOT << size_class);
}

void frame_adopt_slot(struct compiler *c, gate_id value, int32_t offset)
{
    c->frame.is_needed = true;
    c->values[value].spill_slot = c->locations.count;
    vec_push(c->arena, &c->locations, (struct location){.offset = offset});
}

void frame_free_slot(struct compiler *c, gate_id id)
{
    struct value *value = &c->values[id];
    if (value->spill_slot && c->frame.shares_slots && value->last_use) {
        vec_push(c->arena, &c->free_slots[size_class_of(c, id)], value->spill_slot);
        value->last_use = 0;
    }
}

void frame_expire_slots(struct compiler *c)
{
    for (gate_id id = c->blocks[c->block].expiring; id; id = c->values[id].next_expiring)
        frame_free_slot(c, id);
}

register_set frame_saved_registers(const struct compiler *c)
{
    bool is_handler = graph_signature(c->graph)->convention == GATE_CONVENTION_HANDLER;
    return is_handler ? 0 : c->frame.used & c->machine->preserved_registers;
}
