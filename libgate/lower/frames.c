/* Code that fills, links and unlinks frames. frame_link makes, in outline:
 *
 *     %current = offset %glue, 8                 ; where the glue layout has the current frame
 *     %previous = load ptr %current
 *     store ptr %frame, %previous
 *     ...                                        ; the kind, the site and the machine's pointers
 *     store ptr %current, %frame
 *
 * Neighbouring fields are stored as one little-endian word. */
#include "lower/frames.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "lower/runtime.h"

enum {
    WORD = sizeof(uint64_t),
    HEADER_WORDS = offsetof(struct frame, words) / WORD,
};

#define FIELD(g, base, name) make_offset(g, base, offsetof(struct frame, name))

gate_id frame_new(struct graph *g)
{
    return make_temporary(g, type_array(g->module, TYPE_I64, HEADER_WORDS), 0);
}

void frame_reserve(struct graph *g, gate_id frame, uint64_t words)
{
    struct module *m = g->module;
    if (type_at(m, graph_gate(g, frame)->payload)->count >= HEADER_WORDS + words)
        return;
    type_id type = type_array(m, TYPE_I64, HEADER_WORDS + words);
    if (type)
        graph_gate(g, frame)->payload = type;
}

gate_id frame_word(struct graph *g, gate_id frame, uint64_t index)
{
    return make_offset(g, frame, (int64_t)((HEADER_WORDS + index) * WORD));
}

gate_id frame_count_and_site(struct graph *g, uint32_t count, uint32_t site)
{
    return make_int(g, TYPE_I64, (uint64_t)site << 32 | count);
}

static gate_id current_frame(struct graph *g)
{
    return runtime_glue(g, vm_glue_layout(g->module)->current_frame);
}

static gate_id machine_pointer(struct graph *g, gate_id before, gate_opcode op)
{
    return chain_insert(g, before, &(struct spec){.op = op});
}

static gate_id entry_stack_pointer(struct graph *g, gate_id before)
{
    gate_id pointer = machine_pointer(g, before, GATE_OP_STACK_POINTER);
    if (pointer)
        graph_gate(g, pointer)->flags |= FLAG_STATEPOINT;
    return pointer;
}

/* Stack maps count from the stack pointer, which need not lie a fixed way from the callee's
 * frame pointer. */
static gate_id caller_stack_pointer(struct graph *g, gate_id before, gate_id frame_pointer)
{
    uint32_t distance = g->module->target->conventions->frame_record_size;
    return distance ? make_offset(g, frame_pointer, distance) : entry_stack_pointer(g, before);
}

void frame_describe(struct graph *g, gate_id before, gate_id frame,
                    const struct frame_header *header, access_id access)
{
    bool is_mapped = header->layout == FRAME_MAPPED;
    uint64_t version = header->extras || is_mapped ? FRAME_VERSION_2 : FRAME_VERSION_1;
    uint64_t bits = g->vm.frame_kind | version << 32 | (uint64_t)header->layout << 48 |
                    (uint64_t)header->extras << 56;
    runtime_store(g, before, FIELD(g, frame, kind), make_int(g, TYPE_I64, bits), access);
    runtime_store(g, before, FIELD(g, frame, count), header->count_and_site, access);
    /* The size in a map leaves out the room for realignment and for scalable vectors. */
    if (is_mapped && !g->module->target->conventions->frame_record_size)
        runtime_store(g, before, FIELD(g, frame, caller_stack_pointer),
                      entry_stack_pointer(g, before), access);
}

void frame_link(struct graph *g, gate_id before, gate_id frame, const struct frame_header *header)
{
    gate_id previous = chain_load(g, before, TYPE_PTR, current_frame(g));
    chain_store(g, before, FIELD(g, frame, previous), previous);
    frame_describe(g, before, frame, header, 0);

    gate_id stack_pointer = machine_pointer(g, before, GATE_OP_STACK_POINTER);
    gate_id frame_pointer = machine_pointer(g, before, GATE_OP_FRAME_ADDRESS);
    chain_store(g, before, FIELD(g, frame, stack_pointer), stack_pointer);
    chain_store(g, before, FIELD(g, frame, frame_pointer), frame_pointer);
    if (header->layout == FRAME_NATIVE) {
        gate_id callers = caller_stack_pointer(g, before, frame_pointer);
        chain_store(g, before, FIELD(g, frame, caller_stack_pointer), callers);
    }
    chain_store(g, before, current_frame(g), frame);
}

void frame_unlink(struct graph *g, gate_id before, gate_id frame)
{
    gate_id previous = chain_load(g, before, TYPE_PTR, FIELD(g, frame, previous));
    chain_store(g, before, current_frame(g), previous);
}
