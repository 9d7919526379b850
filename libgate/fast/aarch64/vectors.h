/* What the files that write NEON code share. A vector lies in the low bytes of its register, and
 * what is above it has no meaning. Forms are for 8 bytes, in lanes of 8 bits or of f32. */
#ifndef LIBGATE_FAST_AARCH64_VECTORS_H
#define LIBGATE_FAST_AARCH64_VECTORS_H

#include "fast/aarch64/steps.h"

#define UNSIGNED 0x20000000U /* makes many a signed form its unsigned twin */
#define VECTOR_AND 0x0e201c00U
#define VECTOR_NOT 0x2e205800U
#define TBL 0x0e000000U
#define VECTOR_SXTL 0x0f00a400U /* plus the width of the old lanes, 16 bits up */
#define VECTOR_XTN 0x0e212800U  /* for the width of the new lanes */
#define DUP_LANE 0x0e000400U    /* plus a lane_field */

/* vector_integer.c */
step_writer a64_write_vector_integer, a64_write_vector_population, a64_write_vector_shift,
    a64_write_vector_resize, a64_write_integer_lane_comparison;
/* vector_float.c */
step_writer a64_write_vector_float, a64_write_vector_fma, a64_write_vector_conversion,
    a64_write_vector_comparison;
/* lanes.c */
step_writer a64_write_splat, a64_write_lane_extraction, a64_write_lane_insertion, a64_write_blend,
    a64_write_vector_bitcast, a64_write_shuffle;

/* For the larger of the step's result and its first operand. */
static inline uint32_t step_form(const struct compiler *c, uint32_t form)
{
    return c->step->vector_size > 8 ? form | FULL : form;
}

static inline uint32_t lanes_form(uint32_t form, uint32_t bits)
{
    return form | (uint32_t)__builtin_ctz(bits / 8) << 22;
}

/* Names the lane that starts at a byte: its size is the lowest bit that is set. */
static inline uint32_t lane_field(uint32_t byte, uint32_t size)
{
    return (2 * byte | size) << 16;
}

#endif
