/* The calling convention LP64D of the RISC-V psABI. LLVM does what remains for carriers: it splits
 * two words between a7 and the stack, and gives a variadic i128 an even pair of registers. */
#include "target/answers.h"

enum {
    REGISTERS = 8, /* of each sort */
    WORD = 8
};

/* A float for which no register is left goes as an integer does. */
static void add_registers(struct register_count needs, struct call_state *state)
{
    uint32_t left = state->role == ROLE_EXTRA ? 0 : REGISTERS - state->used.floating;
    uint32_t floats = needs.floating < left ? needs.floating : left;
    state->used.floating += floats;
    state->used.integer += needs.integer + needs.floating - floats;
}

/* Whether the hardware floating-point convention takes a struct: it has one float, or two, or one
 * and an integer, and there are registers for all. A pointer is no integer here. As gcc has it, an
 * empty array is overlooked only beside a single float that fills the struct. */
static bool goes_by_leaves(const struct flat_type *flat, const struct call_state *state)
{
    if (state->role == ROLE_EXTRA || flat->count > 2 || !flat->needs.floating ||
        (flat->has_empty_array && flat->leaves[0].size != flat->size))
        return false;
    for (const struct flat_leaf *leaf = flat->leaves; leaf < flat->leaves + flat->count; leaf++)
        if ((leaf->kind != FLAT_FLOAT && leaf->kind != FLAT_INTEGER) || leaf->size > WORD)
            return false;
    return state->used.floating + flat->needs.floating <= REGISTERS &&
           (!flat->needs.integer || state->used.integer < REGISTERS);
}

static struct carrier_unit unit_of(const struct flat_leaf *leaf)
{
    return (struct carrier_unit){leaf->kind == FLAT_FLOAT, leaf->size};
}

static struct classification classify(const struct flat_type *flat, struct call_state *state)
{
    if (goes_by_leaves(flat, state)) {
        struct classification leaves = {WAY_CARRIER, 1, .first = unit_of(&flat->leaves[0])};
        if (flat->count == 2) {
            leaves.second = unit_of(&flat->leaves[1]);
            leaves.is_packed = flat->leaves[1].is_misaligned;
        }
        add_registers(flat->needs, state);
        return leaves;
    }
    state->used.integer += flat->size > WORD && flat->size <= 2 * WORD ? 2 : 1;
    if (flat->size > 2 * WORD)
        return place_in(WAY_REFERENCE);
    if (flat->kind == FLAT_INTEGER)
        return place_in(WAY_CARRIER);
    return place_as((struct carrier_unit){false, flat->alignment > WORD ? 2 * WORD : WORD},
                    flat->size);
}

static void take(const struct flat_type *flat, struct call_state *state)
{
    add_registers(flat->needs, state);
}

const struct conventions riscv64_conventions = {
    /* arguments */ {REGISTERS, REGISTERS},
    /* handler_integers */ REGISTERS,
    /* float_results */ UINT32_MAX,
    /* upper_bits */ UPPER_BITS_FROM_BIT_31,
    /* max_argument_alignment */ UINT32_MAX,
    /* frame_record_size */ 0,
    /* byval_is_reference */ true,
    /* structs_stand_in */ false,
    /* va_list: a pointer */ {.size = WORD},
    classify,
    take,
};
