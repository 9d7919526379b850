/* Code that fills, links and unlinks frames. frame_link makes:
 *
 *     %current = offset %glue, 8                 ; where the glue layout has the current frame
 *     %previous = load ptr %current
 *     store ptr %frame, %previous
 *     store ptr %current, %frame */
#include "lower/frames.h"

#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"

#define FIELD(f, name) frame_at(f, offsetof(struct described_frame, name))

uint32_t frame_grow(struct framing *f, uint64_t words)
{
    uint32_t first = f->size;
    type_id type = type_array(f->g->module, TYPE_I64, first / FRAME_WORD + words);
    if (type) {
        graph_gate(f->g, f->frame)->payload = type;
        f->size = type_at(f->g->module, type)->size;
    }
    return first;
}

gate_id frame_at(const struct framing *f, uint32_t offset)
{
    return make_offset(f->g, f->frame, offset);
}

uint32_t frame_place_of(const struct framing *f, gate_id value)
{
    uint128 bits;
    uint64_t offset = 0;
    if (query_bits(f->g, value, &bits))
        return site_table_add_constant(f->table, (uint64_t)bits);
    if (graph_type(f->g, value) == TYPE_PTR)
        alias_constant_step(f->g, value, &offset);
    return (uint32_t)offset;
}

root_vec frame_slot_roots(const struct framing *f)
{
    root_vec roots = {0};
    site_table_add_roots(f->arena, &roots, FRAME_HEADER, f->slot_words);
    return roots;
}

struct site_record frame_site(const struct framing *f, const logical_vec *frames)
{
    return (struct site_record){.kind = f->g->vm.frame_kind,
                                .flags =
                                    (f->maps ? SITE_USES_MAPS : 0) |
                                    (f->g->vm.has_mapped_callers ? SITE_HAS_MAPPED_CALLERS : 0),
                                .frames = SITE_TABLE_ADD_VEC(f->table, frames)};
}

static gate_id machine_pointer(struct graph *g, gate_id before, gate_opcode op)
{
    return chain_insert(g, before, &(struct spec){.op = op});
}

void frame_store_stack_pointer(const struct framing *f, gate_id before)
{
    chain_store(f->g, before, FIELD(f, stack_pointer),
                machine_pointer(f->g, before, GATE_OP_STACK_POINTER));
}

/* Stack maps count from the stack pointer, which need not lie a fixed way from the callee's frame
 * pointer. And the size in a map leaves out the room for realignment. */
void frame_prepare_mapped(const struct framing *f, gate_id before)
{
    if (f->g->module->target->conventions->frame_record_size)
        return;
    struct spec on_entry = {.op = GATE_OP_STACK_POINTER, .flags = FLAG_STATEPOINT};
    runtime_store(f->g, before, FIELD(f, caller_stack_pointer),
                  chain_insert(f->g, before, &on_entry), f->access);
}

void frame_store_pointers(const struct framing *f, gate_id before)
{
    struct graph *g = f->g;
    frame_store_stack_pointer(f, before);
    gate_id frame_pointer = machine_pointer(g, before, GATE_OP_FRAME_ADDRESS);
    chain_store(g, before, FIELD(f, frame_pointer), frame_pointer);
    if (!f->maps)
        return;
    frame_prepare_mapped(f, before);
    uint32_t distance = g->module->target->conventions->frame_record_size;
    if (distance)
        chain_store(g, before, FIELD(f, caller_stack_pointer),
                    make_offset(g, frame_pointer, distance));
}

static gate_id current_frame(struct graph *g)
{
    return runtime_glue(g, vm_glue_layout(g->module)->current_frame);
}

void frame_link(struct graph *g, gate_id before, gate_id frame)
{
    chain_store(g, before, frame, chain_load(g, before, TYPE_PTR, current_frame(g)));
    chain_store(g, before, current_frame(g), frame);
}

void frame_unlink(struct graph *g, gate_id before, gate_id frame)
{
    chain_store(g, before, current_frame(g), chain_load(g, before, TYPE_PTR, frame));
}

/* Neighbouring fields are stored as one little-endian word. */
void frame_keep_entry(struct graph *g)
{
    gate_id first = chain_next(g, ENTRY_START);
    type_id type = type_array(g->module, TYPE_I64, sizeof(struct frame) / FRAME_WORD);
    gate_id frame = make_temporary(g, type, 0);
    uint64_t header =
        g->vm.frame_kind | (uint64_t)FRAME_VERSION << 32 | (uint64_t)FRAME_ENTRY << 48;
    chain_store(g, first, make_offset(g, frame, offsetof(struct frame, kind)),
                make_int(g, TYPE_I64, header));
    chain_store(g, first, make_offset(g, frame, offsetof(struct frame, count)),
                make_zero(g, TYPE_I64));
    chain_store(g, first, make_offset(g, frame, offsetof(struct frame, stack_pointer)),
                machine_pointer(g, first, GATE_OP_STACK_POINTER));
    chain_store(g, first, make_offset(g, frame, offsetof(struct frame, frame_pointer)),
                machine_pointer(g, first, GATE_OP_FRAME_ADDRESS));
    frame_link(g, first, frame);
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_RETURN || graph_op(g, id) == GATE_OP_TAIL_CALL)
            frame_unlink(g, id, frame);
    }
}
