/* Works through values lane by lane or member by member. A scalar counts as one lane. */
#include "interp/compound.h"

#include <string.h>

/* An instruction with its operands found. The result shares no word with them, and starts zero. */
struct work {
    struct operation operation;
    const struct compound *compound;
    uint64_t *result;
    const uint64_t *a;
    const uint64_t *b;
    const uint64_t *c;
};

static uint32_t lane_count(const struct type *type)
{
    return type->kind == GATE_TYPE_VECTOR ? type->count : 1;
}

/* Lanes are packed bit by bit, so one may start and end anywhere in a byte. */
static uint128 get_lane(const void *value, uint32_t width, uint32_t lane)
{
    const uint8_t *bytes = value;
    uint128 bits = 0;
    for (uint32_t done = 0; done < width;) {
        uint32_t at = lane * width + done;
        bits |= (uint128)(bytes[at / 8] >> at % 8) << done;
        done += 8 - at % 8;
    }
    return bits & bits_mask(width);
}

static void set_lane(void *value, uint32_t width, uint32_t lane, uint128 bits)
{
    uint8_t *bytes = value;
    uint128 changes = get_lane(value, width, lane) ^ bits;
    for (uint32_t done = 0; done < width;) {
        uint32_t at = lane * width + done;
        bytes[at / 8] ^= (uint8_t)(changes >> done << at % 8);
        done += 8 - at % 8;
    }
}

void compound_load(uint64_t *value, const void *memory, const struct type *type)
{
    memset(value, 0, words_of(type) * sizeof *value);
    memcpy(value, memory, type->store_size);
    uint32_t bits = lane_count(type) * type->bits;
    if (bits % 64)
        value[bits / 64] &= (uint64_t)bits_mask(bits % 64);
}

static gate_trap_code apply_to_lanes(const struct work *work)
{
    struct operation operation = work->operation;
    gate_trap_code found = GATE_TRAP_NONE;
    for (uint32_t lane = 0; lane < lane_count(work->compound->operand); lane++) {
        uint128 a = get_lane(work->a, operation.width, lane);
        uint128 b = get_lane(work->b, operation.width, lane);
        uint128 c = get_lane(work->c, operation.width, lane);
        gate_trap_code trap = evaluate_trap(operation, a, b);
        /* A zero in any lane comes before an overflow in another. */
        if (trap == GATE_TRAP_DIVIDE_BY_ZERO)
            return trap;
        if (trap)
            found = trap;
        else
            set_lane(work->result, operation.result_width, lane, evaluate(operation, a, b, c));
    }
    return found;
}

static void check_lanes(const struct work *work)
{
    uint32_t width = work->operation.width;
    uint8_t *flags = (uint8_t *)work->result + work->compound->result->members[1].offset;
    for (uint32_t lane = 0; lane < lane_count(work->compound->operand); lane++) {
        struct checked checked =
            evaluate_checked(work->operation.op, width, get_lane(work->a, width, lane),
                             get_lane(work->b, width, lane));
        set_lane(work->result, width, lane, checked.bits);
        set_lane(flags, 1, lane, checked.overflows);
    }
}

/* A lane of the result of `select`, `splat`, `swizzle` or `shuffle`. */
static uint128 pick_lane(const struct work *work, uint32_t lane)
{
    uint32_t width = work->operation.result_width;
    if (work->operation.op == GATE_OP_SPLAT)
        return get_lane(work->a, width, 0);
    if (work->operation.op == GATE_OP_SELECT)
        return get_lane(get_lane(work->a, 1, lane) ? work->b : work->c, width, lane);
    uint32_t count = work->compound->operand->count;
    if (work->operation.op == GATE_OP_SWIZZLE) {
        uint128 index = get_lane(work->b, width, lane);
        return index < count ? get_lane(work->a, width, (uint32_t)index) : 0;
    }
    uint32_t pick = work->compound->picks[lane] % (2 * count);
    return get_lane(pick < count ? work->a : work->b, width, pick % count);
}

static void compress(const struct work *work)
{
    uint32_t width = work->operation.width;
    for (uint32_t lane = 0, kept = 0; lane < work->compound->operand->count; lane++)
        if (get_lane(work->b, 1, lane))
            set_lane(work->result, width, kept++, get_lane(work->a, width, lane));
}

static void access_lanes(const struct work *work, const uint64_t *mask)
{
    const struct type *vector = work->compound->member;
    bool loads = work->compound->result == vector;
    uint32_t size = vector->bits / 8;
    uint32_t width = work->compound->offset_width;
    for (uint32_t lane = 0; lane < vector->count; lane++) {
        if (!get_lane(mask, 1, lane))
            continue;
        uint64_t at = (uint64_t)lane * size;
        uint64_t offset =
            width ? bits_signed(get_lane(loads ? work->b : work->c, width, lane), width) : at;
        if (loads)
            memcpy((uint8_t *)work->result + at, word_pointer(*work->a + offset), size);
        else
            memcpy(word_pointer(*work->a + offset), (const uint8_t *)work->b + at, size);
    }
}

static void reduce(const struct work *work)
{
    uint32_t width = work->operation.width;
    uint128 bits = get_lane(work->a, width, 0);
    for (uint32_t lane = 1; lane < work->compound->operand->count; lane++)
        bits =
            evaluate_binary(work->compound->combiner, width, bits, get_lane(work->a, width, lane));
    set_lane(work->result, width, 0, bits);
}

static void extract(const struct work *work)
{
    const struct compound *compound = work->compound;
    uint32_t width = work->operation.width;
    if (compound->member)
        compound_load(work->result, (const uint8_t *)work->a + compound->offset, compound->member);
    else
        set_lane(work->result, width, 0,
                 get_lane(work->a, width, (uint32_t)(*work->b % compound->operand->count)));
}

static void insert(const struct work *work)
{
    const struct compound *compound = work->compound;
    uint32_t width = work->operation.width;
    memcpy(work->result, work->a, compound->result->size);
    if (compound->member)
        memcpy((uint8_t *)work->result + compound->offset, work->b, compound->member->store_size);
    else
        set_lane(work->result, width, (uint32_t)(*work->c % compound->operand->count),
                 get_lane(work->b, width, 0));
}

gate_trap_code compound_execute(const struct instruction *instruction, uint64_t *words)
{
    struct work work = {.operation = instruction->operation,
                        .compound = instruction->compound,
                        .result = words + instruction->result,
                        .a = words + instruction->a,
                        .b = words + instruction->b,
                        .c = words + instruction->c};
    memset(work.result, 0, words_of(work.compound->result) * sizeof *words);
    switch (opcode_table[work.operation.op].rule) {
    case RULE_OVERFLOW:
        check_lanes(&work);
        break;
    case RULE_SELECT:
    case RULE_SPLAT:
    case RULE_SWIZZLE:
    case RULE_SHUFFLE:
        for (uint32_t lane = 0; lane < work.compound->result->count; lane++)
            set_lane(work.result, work.operation.result_width, lane, pick_lane(&work, lane));
        break;
    case RULE_COMPRESS:
        compress(&work);
        break;
    case RULE_MASKED_LOAD:
    case RULE_MASKED_STORE:
    case RULE_GATHER:
    case RULE_SCATTER:
        access_lanes(&work, words + work.compound->mask);
        break;
    case RULE_REDUCE:
        reduce(&work);
        break;
    case RULE_EXTRACT:
        extract(&work);
        break;
    case RULE_INSERT:
        insert(&work);
        break;
    default:
        return apply_to_lanes(&work);
    }
    return GATE_TRAP_NONE;
}
