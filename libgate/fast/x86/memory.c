/* Addresses, loads, stores and atomics. x86-64 orders accesses so strongly that only a sequentially
 * consistent store or fence needs more than a plain instruction. */
#include "fast/x86/steps.h"

enum {
    FENCE = MAP_0F | 0xae,
    FENCE_ALL = 6,
};

struct operand pointed_at(struct compiler *c, gate_id pointer, int32_t displacement)
{
    int32_t offset;
    if (frame_offset_of(c, pointer, &offset) &&
        !__builtin_add_overflow(offset, displacement, &offset))
        return in_memory(RBP, offset);
    return in_memory(step_read(c, pointer), displacement);
}

struct operand address_from(struct compiler *c, uint32_t first)
{
    struct operand address = pointed_at(c, step_value(c, first), c->step->displacement);
    if (step_value(c, first + 1)) {
        address.index = step_read(c, step_value(c, first + 1));
        address.scale = c->step->scale;
    }
    return address;
}

static uint32_t stored_bits(uint32_t bits)
{
    return (bits + 7) & -8;
}

void write_offset(struct compiler *c)
{
    struct operand address = step_address(c);
    encode(c, WIDE | LEA, step_define_last(c), address);
}

void write_load(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    struct operand address = step_address(c);
    register_id result = step_define_last(c);
    if (result >= XMM0) {
        move_vector(c, VMOV, result, address, size_of(c, c->step->gate));
        return;
    }
    move_zero_extended(c, result, address, stored_bits(bits));
    if (bits != stored_bits(bits))
        move_wrap(c, result, bits);
}

void write_store(struct compiler *c)
{
    gate_id id = c->step->gate;
    gate_id value = step_value(c, FIRST_STORED);
    struct operand address = step_address(c);
    int32_t number;
    uint32_t bits = 8 * accessed_size(c, id);
    if (ordering_of(c, id) == GATE_ORDERING_SEQ_CST) {
        step_copy(c, RAX, value);
        encode(c, sized_form(XCHG, bits), RAX, address);
    } else if (bits <= 64 && immediate_of(c, value, bits, &number)) {
        encode(c, sized_form(MOV_IMMEDIATE, bits), 0, address);
        encode_immediate(c, number, bits == 64 ? 4 : bits / 8);
    } else if (must_rematerialize(c, value) &&
               !is_vector_type(c->module, graph_type(c->graph, value))) {
        x86_rematerialize(c, RAX, value);
        encode(c, sized_form(MOV_TO, bits), RAX, address);
    } else if (registers_for(c, value) == FLOAT_REGISTERS) {
        move_vector(c, VMOV_TO, step_read(c, value), address, bits / 8);
    } else {
        encode(c, sized_form(MOV_TO, bits), step_read(c, value), address);
    }
}

void write_copy(struct compiler *c)
{
    uint32_t size;
    if (!step_is_short_copy(c, &size))
        return;
    struct operand to = pointed_at(c, step_value(c, 0), 0);
    move_bytes(c, to, pointed_at(c, step_value(c, 1), 0), size);
}

void write_fill(struct compiler *c)
{
    uint32_t size;
    if (!step_is_short_copy(c, &size))
        return;
    uint64_t byte;
    constant_of(c, step_value(c, 1), &byte);
    struct operand to = pointed_at(c, step_value(c, 0), 0);
    encode_constant(c, RAX, byte * (UINT64_MAX / UINT8_MAX));
    for (uint32_t bits = 64; size; size -= bits / 8, to.displacement += (int32_t)bits / 8) {
        while (bits / 8 > size)
            bits /= 2;
        encode(c, sized_form(MOV_TO, bits), RAX, to);
    }
}

/* Combines the operand with the old value, which `fresh` holds. */
static void combine(struct compiler *c, gate_rmw rmw, uint32_t bits, register_id fresh,
                    struct operand operand)
{
    static const uint8_t operations[] = {
        [GATE_RMW_AND] = AND, [GATE_RMW_NAND] = AND, [GATE_RMW_OR] = OR, [GATE_RMW_XOR] = XOR};
    static const uint8_t loses_if[] = {[GATE_RMW_SMIN] = GREATER,
                                       [GATE_RMW_SMAX] = LESS,
                                       [GATE_RMW_UMIN] = ABOVE,
                                       [GATE_RMW_UMAX] = BELOW};
    if (rmw >= GATE_RMW_SMIN) {
        encode(c, sized_form(arithmetic_form(CMP), bits), fresh, operand);
        encode(c, WIDE | (CMOV + loses_if[rmw]), fresh, operand);
        return;
    }
    encode(c, WIDE | arithmetic_form(operations[rmw]), fresh, operand);
    if (rmw == GATE_RMW_NAND)
        encode(c, WIDE | UNARY, UNARY_NOT, in_register(fresh));
}

void write_atomic(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    gate_rmw rmw = graph_gate(c->graph, c->step->gate)->extra;
    struct operand address = step_address(c);
    struct operand operand = step_operand(c, step_value(c, FIRST_STORED));
    register_id result = step_define(c);
    if (rmw == GATE_RMW_XCHG || rmw == GATE_RMW_ADD || rmw == GATE_RMW_SUB) {
        encode(c, WIDE | MOV, RAX, operand);
        if (rmw == GATE_RMW_SUB)
            encode(c, WIDE | UNARY, UNARY_NEG, in_register(RAX));
        encode(c, sized_form(rmw == GATE_RMW_XCHG ? XCHG : XADD, bits), RAX, address);
    } else {
        move_zero_extended(c, RAX, address, bits);
        uint32_t retry = c->code.bytes.count;
        move_word(c, result, RAX);
        combine(c, rmw, bits, result, operand);
        encode(c, sized_form(CMPXCHG, bits), result, address);
        encode_repeat(c, NOT_EQUAL, retry);
    }
    move_zero_extended(c, result, in_register(RAX), bits);
}

void write_compare_exchange(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    struct operand address = step_address(c);
    register_id fresh = step_read(c, step_value(c, FIRST_STORED + 1));
    step_copy(c, RAX, step_value(c, FIRST_STORED));
    encode(c, sized_form(CMPXCHG, bits), fresh, address);
    move_zero_extended(c, step_define_last(c), in_register(RAX), bits);
}

void write_fence(struct compiler *c)
{
    if (graph_gate(c->graph, c->step->gate)->payload == GATE_ORDERING_SEQ_CST)
        encode(c, FENCE, FENCE_ALL, in_register(RAX));
}

/* The digits 0 to 3 stand for the localities 0, 3, 2 and 1. */
void write_prefetch(struct compiler *c)
{
    encode(c, PREFETCH, -graph_gate(c->graph, c->step->gate)->extra & 3, step_address(c));
}
