/* Moving values between locations, and making those that have none. */
#include "fast/x86/vectors.h"

void move_vector(struct compiler *c, uint32_t form, register_id id, struct operand memory,
                 uint32_t size)
{
    if (size > 2) {
        encode_vex(c,
                   size <= STACK_WORD  ? float_form(form, 8 * size)
                   : size == HALF_SIZE ? form
                                       : LONG | form,
                   id, 0, memory);
        return;
    }
    encode_vex(c, form == VMOV ? VPINSRW : VPEXTRW, id, form == VMOV ? id : 0, memory);
    encode_immediate(c, 0, 1);
}

void move_to_memory(struct compiler *c, struct operand to, register_id from)
{
    if (from >= XMM0)
        move_vector(c, VMOV_TO, from, to, STACK_WORD);
    else
        encode(c, WIDE | MOV_TO, from, to);
}

static void move_to_register(struct compiler *c, register_id to, struct operand from, uint32_t size)
{
    bool from_float = !from.is_memory && from.base >= XMM0;
    if (to < XMM0 && from_float)
        encode_vex(c, WIDE | VMOVD_TO, from.base, 0, in_register(to));
    else if (to < XMM0)
        encode(c, WIDE | MOV, to, from);
    else if (from.is_memory)
        move_vector(c, VMOV, to, from, size > STACK_WORD ? size : STACK_WORD);
    else
        encode_vex(c,
                   !from_float        ? WIDE | VMOVD
                   : size > HALF_SIZE ? LONG | VMOVAPS
                                      : VMOVAPS,
                   to, 0, from);
}

void x86_move(struct compiler *c, location_id to, location_id from, uint32_t size)
{
    if (to == from)
        return;
    if (to < REGISTER_LIMIT) {
        move_to_register(c, (register_id)to, operand_at(c, from), size);
        return;
    }
    if (from >= REGISTER_LIMIT) {
        move_to_register(c, XMM15, operand_at(c, from), size);
        from = XMM15;
    }
    if (size > STACK_WORD)
        move_vector(c, VMOV_TO, (register_id)from, operand_at(c, to), size);
    else
        move_to_memory(c, operand_at(c, to), (register_id)from);
}

static void rematerialize_vector(struct compiler *c, location_id to, gate_id value)
{
    uint8_t bytes[MOST_VECTOR_BYTES];
    vector_constant_bytes(c, value, bytes);
    register_id first = to < REGISTER_LIMIT ? (register_id)to : XMM15;
    uint32_t length = size_of(c, value) > HALF_SIZE ? LONG : 0;
    if (is_one_byte_repeated(bytes) && (!bytes[0] || bytes[0] == UINT8_MAX))
        encode_vex(c, bytes[0] ? length | VPCMPEQB : VPXOR, first, first, in_register(first));
    else
        encode_with_constant(c, length | VMOV, first, 0, bytes);
    x86_move(c, to, first, size_of(c, value));
}

static void rematerialize_address(struct compiler *c, register_id to, gate_id value)
{
    int32_t offset;
    if (frame_offset_of(c, value, &offset)) {
        encode(c, WIDE | LEA, to, in_memory(RBP, offset));
        return;
    }
    struct reference reference = reference_to(c, value);
    encode(c, WIDE | (reference.is_near ? LEA : MOV), to, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, reference.is_near ? R_X86_64_PC32 : R_X86_64_GOTPCREL, reference.symbol, 0);
}

void x86_rematerialize(struct compiler *c, location_id to, gate_id value)
{
    register_id first = to < XMM0 ? (register_id)to : RAX;
    uint64_t bits;
    if (is_vector_type(c->module, graph_type(c->graph, value))) {
        rematerialize_vector(c, to, value);
        return;
    }
    if (!constant_of(c, value, &bits)) {
        rematerialize_address(c, first, value);
    } else if (to >= REGISTER_LIMIT && (int64_t)bits == (int32_t)bits) {
        encode(c, WIDE | MOV_IMMEDIATE, 0, operand_at(c, to));
        encode_immediate(c, bits, 4);
        return;
    } else if (to >= XMM0 && !bits) {
        encode_vex(c, VXORPS, (register_id)to, (register_id)to, operand_at(c, to));
        return;
    } else {
        encode_constant(c, first, bits);
    }
    move_word(c, to, first);
}

static void move_low_word(struct compiler *c, register_id to, struct operand from, uint32_t bits)
{
    if (from.is_memory || from.base != to)
        encode(c, word_form(MOV, bits), to, from);
}

void move_zero_extended(struct compiler *c, register_id to, struct operand from, uint32_t bits)
{
    if (bits == 8 || bits == 16 || bits == 32) {
        encode(c, bits == 8 ? MOVZX_8 : bits == 16 ? MOVZX_16 : MOV, to, from);
        return;
    }
    move_low_word(c, to, from, bits);
    if (bits < 32) {
        encode_arithmetic_immediate(c, AND, 32, in_register(to), (int32_t)bits_mask(bits));
    } else {
        encode_shift(c, SHL, 64, to, 64 - bits);
        encode_shift(c, SHR, 64, to, 64 - bits);
    }
}

void move_sign_extended(struct compiler *c, register_id to, struct operand from, uint32_t bits,
                        uint32_t new_bits)
{
    uint32_t word = word_bits(new_bits);
    if (bits == 8 || bits == 16 || (bits == 32 && word == 64)) {
        encode(c,
               word_form(bits == 8    ? MOVSX_8
                         : bits == 16 ? MOVSX_16
                                      : MOVSX_32,
                         word),
               to, from);
        return;
    }
    move_low_word(c, to, from, bits);
    encode_shift(c, SHL, word, to, word - bits);
    encode_shift(c, SAR, word, to, word - bits);
}

void x86_extend(struct compiler *c, register_id to, register_id from, uint32_t bits, bool is_signed)
{
    if (is_signed)
        move_sign_extended(c, to, in_register(from), bits, 64);
    else
        move_zero_extended(c, to, in_register(from), bits);
}

static void move_piece(struct compiler *c, struct operand to, struct operand from, int32_t offset,
                       uint32_t size)
{
    to.displacement += offset;
    from.displacement += offset;
    if (size == HALF_SIZE) {
        encode_vex(c, VMOV, XMM15, 0, from);
        encode_vex(c, VMOV_TO, XMM15, 0, to);
    } else {
        move_zero_extended(c, RAX, from, 8 * size);
        encode(c, sized_form(MOV_TO, 8 * size), RAX, to);
    }
}

/* All pieces have one size, and the last may overlap the one before. */
void move_bytes(struct compiler *c, struct operand to, struct operand from, uint32_t size)
{
    uint32_t piece = HALF_SIZE;
    while (piece > size && piece > 1)
        piece /= 2;
    if (size % piece)
        move_piece(c, to, from, (int32_t)(size - piece), piece);
    size -= size % piece;
    if (size <= INLINE_COPY_SIZE) {
        for (uint32_t done = 0; done < size; done += piece)
            move_piece(c, to, from, (int32_t)done, piece);
        return;
    }
    to.index = from.index = RAX;
    encode_constant(c, RAX, size);
    uint32_t loop = c->code.bytes.count;
    move_piece(c, to, from, -HALF_SIZE, HALF_SIZE);
    encode_arithmetic_immediate(c, SUB, 32, in_register(RAX), HALF_SIZE);
    encode_repeat(c, NOT_EQUAL, loop);
}
