/* What the files that write AVX2 code for vectors share. A vector lies in the low bytes of its
 * register, and what is above it has no meaning. */
#ifndef LIBGATE_FAST_X86_VECTORS_H
#define LIBGATE_FAST_X86_VECTORS_H

#include "fast/x86/steps.h"

#define PACKED(opcode) (PREFIX_66 | MAP_0F | (opcode))
#define PACKED_38(opcode) (PREFIX_66 | MAP_0F38 | (opcode))
#define PACKED_3A(opcode) (PREFIX_66 | MAP_0F3A | (opcode))

enum {
    HALF_SIZE = 16, /* most instructions on 32 bytes do the same to each half */
    VPAND = PACKED(0xdb),
    VPOR = PACKED(0xeb),
    VPXOR = PACKED(0xef),
    VPCMPEQB = PACKED(0x74),
    VPSHUFD = PACKED(0x70),
    VPSHUFB = PACKED_38(0x00),
    VPERMD = LONG | PACKED_38(0x36),
    VPBLENDD = PACKED_3A(0x02),
    VPBLENDVB = PACKED_3A(0x4c),
    VEXTRACTI128 = LONG | PACKED_3A(0x39),
};

/* vector_integer.c */
step_writer write_vector_binary, write_vector_multiply, write_vector_unary, write_vector_shift,
    write_vector_extension, write_integer_lane_comparison;
/* vector_float.c */
step_writer write_vector_float, write_vector_sign, write_vector_fma, write_vector_rounding,
    write_vector_conversion, write_vector_comparison;
/* lanes.c */
step_writer write_splat, write_lane_extraction, write_lane_insertion, write_blend,
    write_vector_bitcast;
/* shuffle.c */
step_writer write_shuffle, write_vector_truncation;

/* 0 to 3, for tables of forms. */
static inline uint32_t lane_index(uint32_t bits)
{
    return __builtin_ctz(bits / 8);
}

/* For the larger of the step's result and its first operand. */
static inline uint32_t step_form(const struct compiler *c, uint32_t form)
{
    return c->step->vector_size > HALF_SIZE ? form | LONG : form;
}

static inline void encode_lanes(struct compiler *c, uint32_t form, register_id to, register_id left,
                                register_id right)
{
    encode_vex(c, step_form(c, form), to, left, in_register(right));
}

static inline void encode_blend(struct compiler *c, register_id to, register_id mask,
                                register_id if_set, register_id otherwise)
{
    encode_lanes(c, VPBLENDVB, to, otherwise, if_set);
    encode_immediate(c, (mask - XMM0) << 4, 1);
}

/* Ends with an operand in the image's constants, of as many bytes as the form reads. */
void encode_with_constant(struct compiler *c, uint32_t form, register_id to, register_id left,
                          const uint8_t *bytes);
/* The same with one number in each lane. */
void encode_with_lanes(struct compiler *c, uint32_t form, register_id to, register_id left,
                       uint32_t bits, uint64_t number);

#endif
