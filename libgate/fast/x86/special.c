/* The instructions behind the rarer opcodes, and behind the idioms of lower/legalize/idioms.c. */
#include "fast/x86/vectors.h"

enum {
    PDEP = PREFIX_F2 | MAP_0F38 | 0xf5,
    CRC32 = PREFIX_F2 | MAP_0F38 | 0xf1,
    CMPXCHG16B = LOCKED | WIDE | MAP_0F | 0xc7,
    PAUSE = PREFIX_F3 | 0x90,
    VPCLMULQDQ = PACKED_3A(0x44),
    VPEXTRQ = WIDE | PACKED_3A(0x16),
    VPADDUSB = PACKED(0xdc),
    VPCMPEQD = PACKED(0x76),
    VPMASKMOVD = PACKED_38(0x8c),
    VPMASKMOVD_TO = PACKED_38(0x8e),
    VPGATHERDD = PACKED_38(0x90), /* the next one is for offsets of 64 bits */
    VPAVGB = PACKED(0xe0),
    VPAVGW = PACKED(0xe3),
    VPMADDWD = PACKED(0xf5),
};

void write_bit_move(struct compiler *c)
{
    register_id value = step_read(c, step_value(c, 0));
    struct operand mask = step_operand(c, step_value(c, 1));
    encode_vex(c, word_form(c->step->op == GATE_OP_PEXT ? PEXT : PDEP, c->step->bits),
               step_define_last(c), value, mask);
}

void write_carryless_product(struct compiler *c)
{
    register_id other = step_temporary(c, FLOAT_REGISTERS);
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    move_word(c, other, left);
    move_word(c, XMM15, right);
    encode_vex(c, VPCLMULQDQ, other, other, in_register(XMM15));
    encode_immediate(c, 0, 1);
    encode_vex(c, VPEXTRQ, other, 0, in_register(result));
    encode_immediate(c, c->step->op == GATE_OP_CLMULH, 1);
}

/* The form has a prefix of its own, so that for 16 bits comes apart. */
void write_crc(struct compiler *c)
{
    uint32_t bits = operand_bits(c);
    struct operand data = step_operand(c, step_value(c, 0));
    register_id crc = step_define_copy(c, step_value(c, 1));
    if (bits == 16)
        encode_short(c, OPERAND_SIZE, 0);
    encode(c, sized_form(CRC32, bits == 16 ? 32 : bits), crc, data);
}

void write_pause(struct compiler *c)
{
    encode_short(c, PAUSE, 0);
}

/* Its second operand points at the expected value and the new one. */
static void write_pair_exchange(struct compiler *c)
{
    step_claim(c, RBX);
    step_claim(c, RCX);
    step_claim(c, RDX);
    c->frame.used |= register_bit(RBX);
    struct operand address = step_address(c);
    struct operand words = pointed_at(c, step_value(c, FIRST_STORED), 0);
    static const register_id order[] = {RAX, RDX, RBX, RCX};
    for (int32_t i = 0; i < 4; i++)
        encode(c, WIDE | MOV, order[i], in_memory(words.base, words.displacement + i * STACK_WORD));
    encode(c, CMPXCHG16B, 1, address);
    move_to_memory(c, words, RAX);
    move_to_memory(c, in_memory(words.base, words.displacement + STACK_WORD), RDX);
}

/* A byte's index gives zero if its top bit is set, and a word's is taken modulo 8. */
void write_swizzle(struct compiler *c)
{
    bool may_miss = !(graph_gate(c->graph, c->step->gate)->flags & GATE_FLAG_UNCHECKED);
    register_id vector = step_read(c, step_value(c, 0));
    register_id indices = step_read(c, step_value(c, 1));
    register_id result = step_define(c);
    if (c->step->bits == 8) {
        if (may_miss)
            encode_with_lanes(c, VPADDUSB, XMM15, indices, 8, 0x80 - HALF_SIZE);
        encode_lanes(c, VPSHUFB, result, vector, may_miss ? XMM15 : indices);
        return;
    }
    encode_lanes(c, VPERMD, result, indices, vector);
    if (!may_miss)
        return;
    encode_with_lanes(c, VPAND, XMM15, indices, 32, 7);
    encode_lanes(c, VPCMPEQD, XMM15, XMM15, indices);
    encode_lanes(c, VPAND, result, result, XMM15);
}

void write_masked_access(struct compiler *c)
{
    bool stores = c->step->op == GATE_OP_MASKED_STORE;
    gate_id mask = step_value(c, c->step->use_count - 1);
    uint32_t form = word_form(stores ? VPMASKMOVD_TO : VPMASKMOVD,
                              bits_of(c, graph_value(c->graph, c->step->gate, 1)));
    struct operand address = pointed_at(c, step_value(c, 0), 0);
    register_id lanes = step_read(c, mask);
    register_id data = stores ? step_read(c, step_value(c, 1)) : step_define_last(c);
    encode_vex(c, size_of(c, mask) > HALF_SIZE ? LONG | form : form, data, lanes, address);
}

/* The instruction clears its mask, and keeps what the result held in the lanes that are off. */
void write_gather(struct compiler *c)
{
    gate_id offsets = graph_value(c->graph, c->step->gate, 1);
    uint32_t form = word_form(VPGATHERDD + (bits_of(c, offsets) == 64), c->step->bits);
    bool is_long = size_of(c, offsets) > HALF_SIZE || size_of(c, c->step->gate) > HALF_SIZE;
    struct operand address = pointed_at(c, step_value(c, 0), 0);
    address.index = step_read(c, step_value(c, 1));
    register_id mask = step_read(c, step_value(c, 2));
    register_id result = step_define(c);
    x86_move(c, XMM15, mask, size_of(c, step_value(c, 2)));
    encode_vex(c, VPXOR, result, result, in_register(result));
    encode_vex(c, is_long ? LONG | form : form, result, XMM15, address);
}

static void write_saturation(struct compiler *c)
{
    static const uint16_t forms[2][2] = {{PACKED(0x67), PACKED(0x63)},
                                         {PACKED_38(0x2b), PACKED(0x6b)}};
    bool is_signed = graph_gate(c->graph, c->step->gate)->flags & GATE_FLAG_NSW;
    register_id low = step_read(c, step_value(c, 0));
    register_id high = step_read(c, step_value(c, c->step->use_count - 1));
    register_id result = step_define_last(c);
    if (size_of(c, step_value(c, 0)) > HALF_SIZE) {
        encode_vex(c, VEXTRACTI128, low, 0, in_register(high = XMM15));
        encode_immediate(c, 1, 1);
    }
    encode_vex(c, forms[c->step->bits == 16][is_signed], result, low, in_register(high));
}

void write_idiom(struct compiler *c)
{
    if (c->step->op == GATE_OP_CMPXCHG) {
        write_pair_exchange(c);
    } else if (c->step->op == GATE_OP_TRUNC) {
        write_saturation(c);
    } else {
        uint32_t form = c->step->op == GATE_OP_MUL ? VPMADDWD
                        : c->step->bits == 8       ? VPAVGB
                                                   : VPAVGW;
        register_id left = step_read(c, step_value(c, 0));
        register_id right = step_read(c, step_value(c, 1));
        encode_lanes(c, form, step_define_last(c), left, right);
    }
}
