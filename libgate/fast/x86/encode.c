/* Writes prefixes, opcodes and operands. */
#include "fast/x86/encode.h"

#include <string.h>

enum {
    INSTRUCTION_ROOM = 24, /* the longest, and a whole word for its immediate */
    LOCK_PREFIX = 0xf0,
    FS_PREFIX = 0x64,
    REX = 0x40,
    VEX_SHORT = 0xc5,
    VEX_LONG = 0xc4,
    JUMP_NEAR = 0xeb,
    BRANCH_NEAR = 0x70,
    BRANCH_FAR = 0x80,
};

enum mode {
    MODE_PLAIN = 0x00,
    MODE_BYTE = 0x40,
    MODE_WORD = 0x80,
    MODE_REGISTER = 0xc0
};

static uint8_t *begin(struct compiler *c)
{
    byte_vec *bytes = &c->code.bytes;
    vec_reserve(c->arena, bytes, (size_t)bytes->count + INSTRUCTION_ROOM);
    return bytes->items + bytes->count;
}

static void end(struct compiler *c, const uint8_t *at)
{
    c->code.bytes.count = at - c->code.bytes.items;
}

static bool fits_byte(int32_t number)
{
    return number == (int8_t)number;
}

/* The bits W, R, X and B. */
static uint8_t extensions(uint32_t form, register_id reg, struct operand operand)
{
    return (form & WIDE ? 8 : 0) | (reg & 8) >> 1 | (operand.index & 8) >> 2 |
           (operand.base & 8) >> 3;
}

static inline uint8_t *write_opcode(uint8_t *at, uint32_t form, uint8_t extension)
{
    static const uint8_t prefixes[] = {0, 0x66, 0xf3, 0xf2};
    if (form & LOCKED)
        *at++ = LOCK_PREFIX;
    if (form & PREFIX_F2)
        *at++ = prefixes[(form & PREFIX_F2) / PREFIX_66];
    if (extension || form & BYTE_REGISTERS)
        *at++ = REX | extension;
    if (form & MAP_0F3A)
        *at++ = 0x0f;
    if ((form & MAP_0F3A) == MAP_0F38)
        *at++ = 0x38;
    *at++ = (uint8_t)form;
    return at;
}

static inline uint8_t *write_operand(uint8_t *at, register_id reg, struct operand operand)
{
    uint8_t middle = (reg & 7) << 3;
    uint8_t base = operand.base & 7;
    if (!operand.is_memory || operand.base == NEXT_INSTRUCTION) {
        *at++ = middle | (operand.is_memory ? MODE_PLAIN | RBP : MODE_REGISTER | base);
        return at;
    }
    enum mode mode = !operand.displacement && base != RBP ? MODE_PLAIN
                     : fits_byte(operand.displacement)    ? MODE_BYTE
                                                          : MODE_WORD;
    if (operand.index == NO_INDEX && base != RSP) {
        *at++ = mode | middle | base;
    } else {
        *at++ = mode | middle | RSP;
        *at++ = operand.scale << 6 | (operand.index & 7) << 3 | base;
    }
    memcpy(at, &operand.displacement, sizeof operand.displacement);
    return at + (mode == MODE_WORD ? 4 : mode == MODE_BYTE);
}

void encode(struct compiler *c, uint32_t form, register_id reg, struct operand operand)
{
    uint8_t *at = write_opcode(begin(c), form, extensions(form, reg, operand));
    end(c, write_operand(at, reg, operand));
}

void encode_vex(struct compiler *c, uint32_t form, register_id reg, register_id second,
                struct operand operand)
{
    uint8_t *at = begin(c);
    uint8_t extension = extensions(form, reg, operand);
    uint8_t inverted = (~extension & 7) << 5;
    uint8_t last = (~second & 15) << 3 | (form & LONG ? 4 : 0) | (form & PREFIX_F2) / PREFIX_66;
    if ((form & MAP_0F3A) == MAP_0F && !(extension & ~4)) {
        *at++ = VEX_SHORT;
        *at++ = (inverted & 0x80) | last;
    } else {
        *at++ = VEX_LONG;
        *at++ = inverted | (form & MAP_0F3A) / MAP_0F;
        *at++ = (extension & 8) << 4 | last;
    }
    *at++ = (uint8_t)form;
    end(c, write_operand(at, reg, operand));
}

void encode_thread_load(struct compiler *c, register_id to, int32_t offset)
{
    uint8_t *at = begin(c);
    *at++ = FS_PREFIX;
    at = write_opcode(at, WIDE | MOV, extensions(WIDE | MOV, to, in_register(RAX)));
    *at++ = MODE_PLAIN | (to & 7) << 3 | RSP;
    *at++ = RSP << 3 | RBP; /* neither index nor base */
    end(c, mempcpy(at, &offset, sizeof offset));
}

void encode_clear_upper_halves(struct compiler *c)
{
    static const uint8_t vzeroupper[] = {VEX_SHORT, 0xf8, 0x77};
    if (c->largest_vector == MOST_VECTOR_BYTES)
        end(c, mempcpy(begin(c), vzeroupper, sizeof vzeroupper));
}

void encode_short(struct compiler *c, uint32_t form, register_id reg)
{
    end(c, write_opcode(begin(c), form + (reg & 7), extensions(form, 0, in_register(reg))));
}

void encode_immediate(struct compiler *c, uint64_t number, uint32_t size)
{
    memcpy(c->code.bytes.items + c->code.bytes.count, &number, sizeof number);
    c->code.bytes.count += size;
}

void encode_arithmetic_immediate(struct compiler *c, enum arithmetic operation, uint32_t bits,
                                 struct operand operand, int32_t number)
{
    bool is_short = bits > 8 && fits_byte(number);
    encode(c, sized_form(is_short ? ARITHMETIC_BYTE : ARITHMETIC_IMMEDIATE, bits), operation,
           operand);
    encode_immediate(c, number, is_short ? 1 : bits == 64 ? 4 : bits / 8);
}

void encode_shift(struct compiler *c, enum shift shift, uint32_t bits, register_id reg,
                  uint32_t count)
{
    if (!count)
        return;
    encode(c, sized_form(SHIFT_IMMEDIATE, bits), shift, in_register(reg));
    encode_immediate(c, count, 1);
}

void encode_constant(struct compiler *c, register_id reg, uint64_t bits)
{
    bool is_wide = bits > UINT32_MAX;
    if (is_wide && (int64_t)bits == (int32_t)bits) {
        encode(c, WIDE | MOV_IMMEDIATE, 0, in_register(reg));
        encode_immediate(c, bits, 4);
    } else {
        encode_short(c, is_wide ? WIDE | MOV_CONSTANT : MOV_CONSTANT, reg);
        encode_immediate(c, bits, is_wide ? 8 : 4);
    }
}

void encode_distance(struct compiler *c, uint32_t type, uint32_t symbol, int32_t offset)
{
    assembler_note_relocation(&c->code, type, symbol, offset - (int32_t)sizeof offset);
    encode_immediate(c, 0, sizeof offset);
}

static uint8_t *write_jump(uint8_t *at, uint32_t condition, bool is_near, const uint8_t *target)
{
    if (condition == CONDITION_ALWAYS)
        *at++ = is_near ? JUMP_NEAR : JUMP_RELATIVE;
    else
        at = write_opcode(at, (is_near ? BRANCH_NEAR : MAP_0F | BRANCH_FAR) + condition, 0);
    if (is_near) {
        *at = (uint8_t)(target - (at + 1));
        return at + 1;
    }
    int32_t distance = (int32_t)(target - (at + sizeof distance));
    return mempcpy(at, &distance, sizeof distance);
}

static uint32_t near_reach(uint32_t condition)
{
    (void)condition;
    return INT8_MAX;
}

static uint32_t invert(uint32_t condition)
{
    return condition ^ 1;
}

/* Intel's manual recommends these, under NOP. */
static void pad(uint8_t *at, uint32_t size)
{
    static const uint8_t nops[][8] = {{0x90},
                                      {0x66, 0x90},
                                      {0x0f, 0x1f, 0x00},
                                      {0x0f, 0x1f, 0x40},
                                      {0x0f, 0x1f, 0x44},
                                      {0x66, 0x0f, 0x1f, 0x44},
                                      {0x0f, 0x1f, 0x80},
                                      {0x0f, 0x1f, 0x84}};
    for (uint32_t length; size; size -= length) {
        length = size < COUNT_OF(nops) ? size : COUNT_OF(nops);
        at = mempcpy(at, nops[length - 1], length);
    }
}

const struct jumps x86_jumps = {{{5, 2}, {6, 2}}, near_reach, invert, write_jump, pad};

void encode_repeat(struct compiler *c, enum condition condition, uint32_t position)
{
    uint8_t *at = begin(c);
    end(c, write_jump(at, condition, true, c->code.bytes.items + position));
}

uint32_t encode_skip(struct compiler *c, enum condition condition)
{
    encode_repeat(c, condition, c->code.bytes.count);
    return c->code.bytes.count;
}

void encode_land(struct compiler *c, uint32_t skip)
{
    c->code.bytes.items[skip - 1] = (uint8_t)(c->code.bytes.count - skip);
}
