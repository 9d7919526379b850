/* The calling convention of AAPCS64. LLVM keeps the members of an array together, in registers or
 * on the stack, as the standard does. So no carrier depends on the registers that are left. */
#include "target/answers.h"

static struct classification classify(const struct flat_type *flat, struct call_state *state)
{
    (void)state;
    uint32_t member = homogeneous_member_size(flat);
    if (member)
        return place_as((struct carrier_unit){true, member}, flat->size);
    if (flat->size > 16)
        return place_in(WAY_REFERENCE);
    if (flat->kind == FLAT_INTEGER)
        return place_in(WAY_CARRIER);
    return place_as((struct carrier_unit){false, flat->alignment == 16 ? 16 : 8}, flat->size);
}

static void take(const struct flat_type *flat, struct call_state *state)
{
    (void)flat, (void)state;
}

const struct conventions aarch64_conventions = {
    /* arguments */ {8, 8},
    /* handler_integers: those that every supported LLVM orders alike */ 17,
    /* float_results */ UINT32_MAX,
    /* upper_bits */ UPPER_BITS_UNSPECIFIED,
    /* max_argument_alignment */ UINT32_MAX,
    /* frame_record_size: registers may be saved above the record */ 0,
    /* byval_is_reference */ false,
    /* structs_stand_in */ false,
    {
        /* size */ 32,
        /* stack_field */ 0,
        /* integers */ {8, 24, 8, 0},
        /* floats */ {16, 28, 16, 0},
        /* aligns_pairs */ true,
        /* never_goes_back */ true,
    },
    classify,
    take,
};
