/* Writes a circuit's stack map in LLVM's format, which is what rt/section.c reads and what objects
 * of either engine hold. Every mapped call names the same slot, that of the circuit's roots. */
#include "fast/frame.h"

#include "engine/stack_maps.h"
#include "rt/section_format.h"

struct call_record {
    struct record record;
    struct location_record locations[FRAME_LOCATION + 1];
    struct live_outs live_outs;
    uint32_t padding;
};

int32_t stack_map_frame_offset(struct compiler *c)
{
    gate_id slot = c->graph->vm.root_slot;
    return graph_op(c->graph, slot) == GATE_OP_SLOT ? frame_slot_offset(c, slot) : 0;
}

void stack_map_write(struct compiler *c, uint32_t frame_size)
{
    struct image *image = c->code.builder->image;
    uint32_t section = stack_maps_open(image);
    struct buffer *out = &image_section_at(image, section)->contents;
    uint32_t count = c->code.mapped_calls.count;
    buffer_append(out, &(struct header){FORMAT_VERSION, .function_count = 1, .record_count = count},
                  sizeof(struct header));
    image_relocate(image, section,
                   (struct image_relocation){out->size, 0,
                                             image_symbol_for(c->code.builder, c->graph->symbol),
                                             c->module->target->linking->absolute_word});
    buffer_append(out, &(struct function){0, frame_size, count}, sizeof(struct function));

    struct call_record call = {.record.location_count = COUNT_OF(call.locations)};
    for (uint32_t i = 0; i < FRAME_LOCATION; i++)
        call.locations[i] = (struct location_record){LOCATION_CONSTANT, .size = STACK_WORD};
    call.locations[FRAME_LOCATION - 1].offset = 1; /* how many locations follow */
    call.locations[FRAME_LOCATION] =
        (struct location_record){LOCATION_DIRECT, 0, STACK_WORD, c->machine->dwarf_frame_pointer,
                                 .offset = stack_map_frame_offset(c)};
    for (uint32_t i = 0; i < count; i++) {
        call.record.id = RECORD_HAS_SITE | c->code.mapped_calls.items[i].id;
        call.record.offset = c->code.mapped_calls.items[i].offset;
        buffer_append(out, &call, sizeof call);
    }
}
