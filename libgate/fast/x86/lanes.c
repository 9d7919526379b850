/* Lanes on their way into and out of vectors. */
#include "fast/x86/vectors.h"

#include <string.h>

enum {
    VMOVMSKPS = MAP_0F | 0x50,
    VPMOVMSKB = PACKED(0xd7),
};

void encode_with_constant(struct compiler *c, uint32_t form, register_id to, register_id left,
                          const uint8_t *bytes)
{
    struct image_offset at =
        assembler_add_constant(&c->code, bytes, form & LONG ? MOST_VECTOR_BYTES : HALF_SIZE);
    encode_vex(c, form, to, left, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, R_X86_64_PC32, at.symbol, (int32_t)at.offset);
}

void encode_with_lanes(struct compiler *c, uint32_t form, register_id to, register_id left,
                       uint32_t bits, uint64_t number)
{
    uint8_t bytes[MOST_VECTOR_BYTES];
    for (uint32_t at = 0; at < sizeof bytes; at += bits / 8)
        memcpy(bytes + at, &number, bits / 8);
    encode_with_constant(c, step_form(c, form), to, left, bytes);
}

static void broadcast(struct compiler *c, register_id to, register_id scalar)
{
    static const uint8_t opcodes[] = {0x78, 0x79, 0x58, 0x59};
    if (scalar < XMM0)
        move_word(c, XMM15, scalar);
    encode_lanes(c, PACKED_38(opcodes[lane_index(c->step->bits)]), to, 0,
                 scalar < XMM0 ? XMM15 : scalar);
}

void write_splat(struct compiler *c)
{
    register_id scalar = step_read(c, step_value(c, 0));
    broadcast(c, step_define_last(c), scalar);
}

/* By way of memory. */
static void extract_by_index(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    struct operand lane = operand_at(c, frame_swap_slot(c));
    register_id vector = step_read(c, step_value(c, 0));
    step_copy(c, RAX, step_value(c, 1));
    register_id result = step_define_last(c);
    x86_move(c, frame_swap_slot(c), vector, c->step->vector_size);
    encode_arithmetic_immediate(c, AND, 32, in_register(RAX),
                                8 * c->step->vector_size / (int)bits - 1);
    lane.index = RAX;
    lane.scale = lane_index(bits);
    if (result < XMM0)
        move_zero_extended(c, result, lane, bits);
    else
        move_vector(c, VMOV, result, lane, bits / 8);
}

void write_lane_extraction(struct compiler *c)
{
    static const uint16_t forms[] = {PACKED_3A(0x14), PACKED_3A(0x15), PACKED_3A(0x16),
                                     WIDE | PACKED_3A(0x16)};
    uint32_t size = c->step->bits / 8;
    uint64_t index;
    if (!constant_of(c, step_value(c, 1), &index)) {
        extract_by_index(c);
        return;
    }
    uint32_t at = index * size % c->step->vector_size;
    register_id vector = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    if (at >= HALF_SIZE) {
        encode_vex(c, VEXTRACTI128, vector, 0, in_register(XMM15));
        encode_immediate(c, 1, 1);
        vector = XMM15;
        at -= HALF_SIZE;
    }
    if (result < XMM0) {
        encode_vex(c, forms[lane_index(c->step->bits)], vector, 0, in_register(result));
        encode_immediate(c, at / size, 1);
    } else if (at) {
        encode_vex(c, VPSHUFD, result, 0, in_register(vector));
        encode_immediate(c, 0xe4 >> at / 2, 1);
    } else {
        move_word(c, result, vector);
    }
}

/* Only an integer has an instruction for this, and only within 16 bytes. Otherwise the scalar goes
 * into every lane, and one is blended in. */
void write_lane_insertion(struct compiler *c)
{
    static const uint16_t forms[] = {PACKED_3A(0x20), VPINSRW, PACKED_3A(0x22),
                                     WIDE | PACKED_3A(0x22)};
    uint32_t size = c->step->bits / 8;
    uint64_t index;
    constant_of(c, step_value(c, 2), &index);
    uint32_t at = index * size % c->step->vector_size;
    register_id vector = step_read(c, step_value(c, 0));
    register_id scalar = step_read(c, step_value(c, 1));
    if (scalar < XMM0 && c->step->vector_size <= HALF_SIZE) {
        encode_lanes(c, forms[lane_index(c->step->bits)], step_define_last(c), vector, scalar);
        encode_immediate(c, at / size, 1);
    } else if (size >= 4) {
        register_id result = step_define_last(c);
        broadcast(c, XMM15, scalar);
        encode_lanes(c, VPBLENDD, result, vector, XMM15);
        encode_immediate(c, bits_mask(size / 4) << at / 4, 1);
    } else {
        uint8_t mask[MOST_VECTOR_BYTES] = {0};
        memset(mask + at, UINT8_MAX, size);
        register_id result = step_define(c);
        broadcast(c, XMM15, scalar);
        encode_with_constant(c, LONG | VMOV, result, 0, mask);
        encode_blend(c, result, result, XMM15, vector);
    }
}

void write_blend(struct compiler *c)
{
    register_id mask = step_read(c, step_value(c, 0));
    register_id if_set = step_read(c, step_value(c, 1));
    register_id otherwise = step_read(c, step_value(c, 2));
    encode_blend(c, step_define_last(c), mask, if_set, otherwise);
}

/* Lanes of 16 bits give two bits each, of which every other one is kept. */
static void write_mask_bits(struct compiler *c)
{
    static const uint16_t forms[] = {VPMOVMSKB, VPMOVMSKB, VMOVMSKPS, PREFIX_66 | VMOVMSKPS};
    uint32_t bits = operand_bits(c);
    uint32_t size = size_of(c, step_value(c, 0));
    register_id mask = step_read(c, step_value(c, 0));
    register_id result = step_define(c);
    encode_lanes(c, forms[lane_index(bits)], result, 0, mask);
    if (bits == 16) {
        encode_constant(c, RAX, bits_mask(size) / 3);
        encode_vex(c, PEXT, result, result, in_register(RAX));
    } else if (size < HALF_SIZE) {
        move_wrap(c, result, 8 * size / bits);
    }
}

void write_vector_bitcast(struct compiler *c)
{
    if (graph_gate(c->graph, c->step->gate)->flags & FLAG_LANE_MASKS)
        write_mask_bits(c);
    else
        write_reinterpretation(c);
}
