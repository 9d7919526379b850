/* The calling convention of AAPCS with hard floats. An integer of over 64 bits, which C lacks here,
 * travels as a struct of two uint64_t. */
#include "target/answers.h"

enum {
    SINGLES = 16,
    ALL_SINGLES = (1 << SINGLES) - 1,
    /* Larger values are copied by a loop rather than word by word. They lie in the same places. */
    LARGEST_CARRIER = 64,
};

/* Takes the first run of free single-precision registers that suits a homogeneous aggregate. If
 * there is none, all are used up, and it returns false. */
static bool take_singles(uint32_t member_size, uint32_t size, struct call_state *state)
{
    uint32_t run = (UINT32_C(1) << size / 4) - 1;
    while (run <= ALL_SINGLES && run & state->used_singles)
        run <<= member_size / 4;
    state->used_singles |= run <= ALL_SINGLES ? run : ALL_SINGLES;
    return run <= ALL_SINGLES;
}

/* On the stack, a packed struct of doubles is aligned to 4, but LLVM aligns every double to 8. So
 * it travels as floats, after enough unused ones to fill the registers. LLVM keeps up to four
 * floats together, which has the same effect. */
static struct classification place_floats(const struct flat_type *flat, uint32_t member_size,
                                          struct call_state *state)
{
    uint32_t unused = 4 * (SINGLES - __builtin_popcount(state->used_singles));
    if (take_singles(member_size, flat->size, state) || flat->alignment >= 8 || member_size < 8)
        return place_as((struct carrier_unit){true, member_size}, flat->size);
    if (unused + flat->size <= 16)
        unused = 0;
    return (struct classification){
        WAY_CARRIER, (unused + flat->size) / 4, {true, 4}, .offset = unused};
}

/* A variadic function uses no floating-point register, even for its named parameters. */
static struct classification classify(const struct flat_type *flat, struct call_state *state)
{
    uint32_t member_size = state->is_variadic ? 0 : homogeneous_member_size(flat);
    if (member_size)
        return place_floats(flat, member_size, state);
    if (state->role == ROLE_RESULT && flat->size > (flat->kind == FLAT_VECTOR ? 16 : 4))
        return place_in(WAY_REFERENCE);
    if (flat->size > LARGEST_CARRIER)
        return place_in(WAY_STACK);
    return place_as((struct carrier_unit){false, flat->alignment >= 8 ? 8 : 4}, flat->size);
}

static void take(const struct flat_type *flat, struct call_state *state)
{
    uint32_t member_size = homogeneous_member_size(flat);
    if (member_size)
        take_singles(member_size, flat->size, state);
}

const struct conventions armv7_conventions = {
    /* arguments */ {4, SINGLES},
    /* handler_integers */ 4,
    /* float_results */ UINT32_MAX,
    /* upper_bits */ UPPER_BITS_AS_TYPED,
    /* max_argument_alignment */ 8,
    /* frame_record_size */ 0,
    /* byval_is_reference */ false,
    /* structs_stand_in */ false,
    /* va_list: a pointer */ {.size = 4},
    classify,
    take,
};
