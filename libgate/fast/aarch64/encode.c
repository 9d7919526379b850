/* Fits numbers into instructions: immediates, displacements and the distances of jumps. */
#include "fast/aarch64/encode.h"

#include <string.h>

#define OPERATION_BITS 0xe0000000U /* what the register and immediate forms have in common */
#define ARITHMETIC_IMMEDIATE 0x11000000U
#define LOGICAL_IMMEDIATE 0x12000000U
#define SCALED_DISPLACEMENT 0x01000000U
#define INDEXED 0x00200800U
#define PAIR_OF_GENERAL 0xa8000000U
#define PAIR_OF_DOUBLES 0x6c000000U
#define PAIR_LOADS 0x00400000U
#define BRANCH_CLASS 0x7e000000U

enum {
    IMMEDIATE_LIMIT = 1 << 12,
    UNSCALED_REACH = 256,
};

void a64_emit(struct compiler *c, uint32_t word)
{
    byte_vec *bytes = &c->code.bytes;
    vec_reserve(c->arena, bytes, (size_t)bytes->count + sizeof word);
    memcpy(bytes->items + bytes->count, &word, sizeof word);
    bytes->count += sizeof word;
}

static uint64_t magnitude_of(int64_t number)
{
    return number < 0 ? -(uint64_t)number : (uint64_t)number;
}

/* Twelve bits, which may be shifted up by twelve. */
bool a64_is_arithmetic_immediate(int64_t number)
{
    uint64_t magnitude = magnitude_of(number);
    return (magnitude % IMMEDIATE_LIMIT ? magnitude : magnitude / IMMEDIATE_LIMIT) <
           IMMEDIATE_LIMIT;
}

/* Adding a negative number sets the same flags as subtracting its magnitude. */
bool a64_try_arithmetic(struct compiler *c, uint32_t form, register_id to, register_id from,
                        int64_t number)
{
    if (!a64_is_arithmetic_immediate(number))
        return false;
    uint32_t magnitude = (uint32_t)magnitude_of(number);
    uint32_t field =
        magnitude < IMMEDIATE_LIMIT ? magnitude : IMMEDIATE_LIMIT | magnitude / IMMEDIATE_LIMIT;
    if (number < 0)
        form ^= ADD ^ SUB;
    a64_unary(c, (form & OPERATION_BITS) | ARITHMETIC_IMMEDIATE | field << 10, to, from);
    return true;
}

static uint64_t rotate_right(uint64_t bits, uint32_t count)
{
    return bits >> count % 64 | bits << -count % 64;
}

/* A logical immediate repeats an element of 2 to 64 bits, which is one run of ones, rotated.
 * Returns its fields N, immr and imms, or -1. */
static int32_t logical_fields(uint64_t bits, uint32_t width)
{
    if (width == 32)
        bits = (uint32_t)bits * (UINT64_C(1) << 32 | 1);
    if (!bits || !~bits)
        return -1;
    uint32_t start = __builtin_ctzll(bits & ~rotate_right(bits, 63));
    uint64_t aligned = rotate_right(bits, start);
    uint32_t ones = __builtin_ctzll(~aligned);
    uint32_t size = ones + __builtin_clzll(aligned);
    if (rotate_right(bits, size) != bits)
        return -1;
    return (int32_t)((size & 64) << 6 | (-start & (size - 1)) << 6 |
                     ((-2 * size | (ones - 1)) & 63));
}

bool a64_is_logical_immediate(uint64_t bits, uint32_t width)
{
    return logical_fields(bits, width) >= 0;
}

bool a64_try_logical(struct compiler *c, uint32_t form, register_id to, register_id from,
                     uint64_t bits)
{
    int32_t fields = logical_fields(bits, form & WIDE ? 64 : 32);
    if (fields >= 0)
        a64_unary(c, (form & OPERATION_BITS) | LOGICAL_IMMEDIATE | (uint32_t)fields << 10, to,
                  from);
    return fields >= 0;
}

static uint32_t count_halfwords(uint64_t bits, uint32_t width, uint16_t unlike)
{
    uint32_t count = 0;
    for (uint32_t position = 0; position < width; position += 16)
        count += (uint16_t)(bits >> position) != unlike;
    return count;
}

/* The first instruction fills the other halfwords with zeros or with ones, whichever are more. */
void a64_constant(struct compiler *c, register_id to, uint64_t bits)
{
    uint32_t width = bits > UINT32_MAX ? 64 : 32;
    bool inverts = count_halfwords(bits, width, UINT16_MAX) < count_halfwords(bits, width, 0);
    uint16_t filler = inverts ? UINT16_MAX : 0;
    uint32_t count = count_halfwords(bits, width, filler);
    if (count > 1 && a64_try_logical(c, word_form(ORR, width), to, ZERO, bits))
        return;
    uint32_t form = inverts ? MOVN : MOVZ;
    for (uint32_t position = 0; position < width; position += 16) {
        uint16_t halfword = (uint16_t)(bits >> position);
        if (halfword == filler && (count || position))
            continue;
        uint32_t field = form == MOVK ? halfword : halfword ^ filler;
        a64_emit(c, word_form(form, width) | position / 16 << 21 | field << 5 | number_of(to));
        form = MOVK;
    }
}

void a64_add(struct compiler *c, register_id to, register_id from, int64_t number,
             register_id temporary)
{
    if (a64_try_arithmetic(c, WIDE | ADD, to, from, number))
        return;
    a64_constant(c, temporary, magnitude_of(number));
    a64_binary(c, extended_form(WIDE | (number < 0 ? SUB : ADD), UXTX, 0), to, from, temporary);
}

/* Wide forms of bit-field moves and of EXTR have a second bit that says so. */
static uint32_t field_form(uint32_t form)
{
    return form & WIDE ? form | 1U << 22 : form;
}

void a64_extract(struct compiler *c, uint32_t form, register_id to, register_id from,
                 uint32_t position, uint32_t width)
{
    a64_unary(c, field_form(form) | position << 16 | (position + width - 1) << 10, to, from);
}

void a64_shift(struct compiler *c, enum shift shift, uint32_t bits, register_id to,
               register_id from, uint32_t count)
{
    if (shift == ROR)
        a64_binary(c, field_form(word_form(EXTR, bits)) | count << 10, to, from, from);
    else if (shift == LSL)
        a64_unary(c,
                  field_form(word_form(UBFM, bits)) | (-count & (bits - 1)) << 16 |
                      (bits - 1 - count) << 10,
                  to, from);
    else
        a64_extract(c, word_form(shift == ASR ? SBFM : UBFM, bits), to, from, count, bits - count);
}

static int32_t size_of_access(uint32_t form)
{
    uint32_t whole_vector = sized_form(IN_VECTOR_REGISTER, 16);
    return (form & whole_vector) == whole_vector ? 16 : 1 << (form >> 30);
}

void a64_access(struct compiler *c, uint32_t form, register_id data, struct address address)
{
    int32_t size = size_of_access(form);
    int32_t displacement = address.displacement;
    if (address.index) {
        form |= INDEXED | (uint32_t)(address.index_is_i32 ? SXTW : UXTX) << 13;
        a64_binary(c, form | (uint32_t)address.is_scaled << 12, data, address.base, address.index);
    } else if (displacement >= 0 && !(displacement % size) &&
               displacement / size < IMMEDIATE_LIMIT) {
        form |= SCALED_DISPLACEMENT | (uint32_t)(displacement / size) << 10;
        a64_unary(c, form, data, address.base);
    } else if (displacement >= -UNSCALED_REACH && displacement < UNSCALED_REACH) {
        a64_unary(c, form | (displacement & (2 * UNSCALED_REACH - 1)) << 12, data, address.base);
    } else {
        bool is_in_frame = address.base == FRAME_POINTER || address.base == STACK_POINTER ||
                           address.base == SECOND_SCRATCH;
        address.index = is_in_frame ? LINK : SECOND_SCRATCH;
        a64_constant(c, address.index, (uint64_t)(int64_t)displacement);
        a64_access(c, form, data, address);
    }
}

void a64_pair(struct compiler *c, bool loads, enum pair_mode mode, register_id first,
              register_id second, int32_t offset)
{
    uint32_t form = is_vector_register(first) ? PAIR_OF_DOUBLES : PAIR_OF_GENERAL;
    form |= (uint32_t)mode << 23 | (loads ? PAIR_LOADS : 0) | (offset / 8 & 0x7f) << 15;
    a64_unary(c, form | number_of(second) << 10, first, STACK_POINTER);
}

void a64_near_address(struct compiler *c, register_id to, uint32_t symbol, int32_t offset)
{
    assembler_note_relocation(&c->code, R_AARCH64_ADR_PREL_PG_HI21, symbol, offset);
    a64_emit(c, ADRP | number_of(to));
    assembler_note_relocation(&c->code, R_AARCH64_ADD_ABS_LO12_NC, symbol, offset);
    a64_try_arithmetic(c, WIDE | ADD, to, to, 0);
}

void a64_far_address(struct compiler *c, register_id to, uint32_t symbol)
{
    assembler_note_relocation(&c->code, R_AARCH64_ADR_GOT_PAGE, symbol, 0);
    a64_emit(c, ADRP | number_of(to));
    assembler_note_relocation(&c->code, R_AARCH64_LD64_GOT_LO12_NC, symbol, 0);
    a64_access(c, sized_form(LOAD, 8), to, (struct address){.base = to});
}

/* How many bits a jump has for its distance, in instructions. */
static uint32_t distance_bits(uint32_t condition)
{
    return condition == CONDITION_ALWAYS ? 26 : (condition & BRANCH_CLASS) == TBZ ? 14 : 19;
}

static uint32_t jump_word(uint32_t condition, int32_t distance)
{
    uint32_t field =
        (uint32_t)(distance / INSTRUCTION_SIZE) & ((1U << distance_bits(condition)) - 1);
    return condition == CONDITION_ALWAYS ? B | field : condition | field << 5;
}

void a64_jump(struct compiler *c, uint32_t condition, int32_t distance)
{
    a64_emit(c, jump_word(condition, distance));
}

static uint32_t near_reach(uint32_t condition)
{
    return ((1U << (distance_bits(condition) - 1)) - 1) * INSTRUCTION_SIZE;
}

static uint32_t invert(uint32_t condition)
{
    return condition ^ ((condition & BRANCH_CLASS) == B_COND ? 1 : IF_NONZERO);
}

/* A far conditional jump skips over a plain one, which reaches all of a unit. */
static uint8_t *write_jump(uint8_t *at, uint32_t condition, bool is_near, const uint8_t *target)
{
    if (condition != CONDITION_ALWAYS && !is_near) {
        at = write_jump(at, invert(condition), true, at + (ptrdiff_t)2 * INSTRUCTION_SIZE);
        condition = CONDITION_ALWAYS;
    }
    uint32_t word = jump_word(condition, (int32_t)(target - at));
    return mempcpy(at, &word, sizeof word);
}

const struct jumps aarch64_jumps = {{{4, 4}, {8, 4}}, near_reach, invert, write_jump, NULL};
