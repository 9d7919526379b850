/* Addresses, and the accesses that order nothing. */
#include "fast/aarch64/steps.h"

static struct address pointed_at(struct compiler *c, gate_id pointer, int32_t displacement)
{
    int32_t offset;
    if (frame_offset_of(c, pointer, &offset) &&
        !__builtin_add_overflow(offset, displacement, &offset))
        return (struct address){FRAME_POINTER, .displacement = offset};
    return (struct address){step_read(c, pointer), .displacement = displacement};
}

static struct address step_address(struct compiler *c)
{
    if (!step_value(c, 1))
        return pointed_at(c, step_value(c, 0), c->step->displacement);
    register_id base = step_read(c, step_value(c, 0));
    return (struct address){base, 0, step_read(c, step_value(c, 1)), c->step->scale,
                            c->step->index_is_i32};
}

void a64_write_offset(struct compiler *c)
{
    struct address address = step_address(c);
    register_id result = step_define_last(c);
    if (address.index)
        a64_binary(c, extended_form(WIDE | ADD, address.index_is_i32 ? SXTW : UXTX, c->step->scale),
                   result, address.base, address.index);
    else
        a64_add(c, result, address.base, address.displacement, SCRATCH);
}

void a64_write_load(struct compiler *c)
{
    gate_id id = c->step->gate;
    if (ordering_of(c, id) > GATE_ORDERING_RELAXED) {
        a64_write_atomic_load(c);
        return;
    }
    uint32_t signed_bits = a64_signed_load_bits(c, id);
    uint32_t form = !signed_bits ? LOAD : signed_bits == 64 ? LOAD_SIGNED_64 : LOAD_SIGNED_32;
    struct address address = step_address(c);
    register_id result = step_define_last(c);
    a64_access(c, access_form(form, result, accessed_size(c, id)), result, address);
    if (c->step->bits % 8)
        a64_wrap(c, result, c->step->bits);
}

void a64_write_store(struct compiler *c)
{
    gate_id id = c->step->gate;
    if (ordering_of(c, id) > GATE_ORDERING_RELAXED) {
        a64_write_atomic_store(c);
        return;
    }
    struct address address = step_address(c);
    register_id value = a64_read(c, step_value(c, FIRST_STORED));
    a64_access(c, access_form(STORE, value, accessed_size(c, id)), value, address);
}

void a64_write_copy(struct compiler *c)
{
    uint32_t size;
    if (!step_is_short_copy(c, &size))
        return;
    struct address to = pointed_at(c, step_value(c, 0), 0);
    struct address from = pointed_at(c, step_value(c, 1), 0);
    a64_move_bytes(c, to, &from, size);
}

void a64_write_fill(struct compiler *c)
{
    uint32_t size;
    if (!step_is_short_copy(c, &size))
        return;
    uint64_t byte;
    constant_of(c, step_value(c, 1), &byte);
    struct address to = pointed_at(c, step_value(c, 0), 0);
    a64_fill_vector(c, VECTOR_SCRATCH, (uint8_t)byte);
    a64_move_bytes(c, to, NULL, size);
}

/* In place of a register it has whether it is for a store, the cache's level, and whether the data
 * is used only once. */
void a64_write_prefetch(struct compiler *c)
{
    const struct gate *gate = graph_gate(c->graph, c->step->gate);
    uint32_t hint = (gate->payload ? 16 : 0) | (gate->extra ? (3 - gate->extra) << 1 : 1);
    a64_access(c, PRFM, X(hint), step_address(c));
}
