/* What the files that write AArch64 code for steps share. The code needs ARMv8.0 with NEON. */
#ifndef LIBGATE_FAST_AARCH64_STEPS_H
#define LIBGATE_FAST_AARCH64_STEPS_H

#include "fast/aarch64/encode.h"
#include "fast/steps.h"

/* The machine's optional features. */
enum {
    FEATURE_LSE = 1
};

/* What select.c has folded into a step, and the uses that it then has. */
enum pattern {
    PATTERN_PLAIN,
    PATTERN_PRODUCT,  /* the other operand, and two factors */
    PATTERN_INVERTED, /* the other operand, and that of a `not` */
    PATTERN_FIELD,    /* the operand of a shift right by `scale`, and a mask of low bits */
    PATTERN_SHIFTED,  /* plus an `enum shift`: the other operand, and that of a shift by `scale` */
};

/* integer.c */
step_writer a64_write_arithmetic, a64_write_logical, a64_write_multiply, a64_write_divide,
    a64_write_unary, a64_write_shift, a64_write_count, a64_write_population, a64_write_reversal,
    a64_write_sign_extension, a64_write_truncation;
/* float.c */
step_writer a64_write_float, a64_write_to_float, a64_write_from_float, a64_write_bitcast;
/* memory.c */
step_writer a64_write_offset, a64_write_load, a64_write_store, a64_write_copy, a64_write_fill,
    a64_write_prefetch;
/* atomic.c */
step_writer a64_write_atomic_load, a64_write_atomic_store, a64_write_atomic,
    a64_write_compare_exchange, a64_write_pair_exchange, a64_write_fence;
/* special.c */
step_writer a64_write_carryless_product, a64_write_crc, a64_write_pause, a64_write_swizzle,
    a64_write_idiom;
/* test.c */
step_writer a64_write_comparison, a64_write_select, a64_write_branch;
/* frame.c */
step_writer a64_write_alloca, a64_write_machine_pointer, a64_write_stack_restore,
    a64_write_va_start;

/* float.c: writes one instruction, with the step's uses as its sources in order. */
void a64_write_form(struct compiler *c, uint32_t word);

/* As step_read, for an operand in which register 31 is zero. */
static inline register_id a64_read(struct compiler *c, gate_id value)
{
    uint64_t bits;
    bool is_zero = constant_of(c, value, &bits) && !bits;
    return is_zero && registers_for(c, value) == INTEGER_REGISTERS ? ZERO : step_read(c, value);
}

/* The form that loads or stores so many bytes of a register of either class. */
static inline uint32_t access_form(uint32_t form, register_id data, uint32_t size)
{
    return sized_form(is_vector_register(data) ? form | IN_VECTOR_REGISTER : form, size);
}

/* select.c */
bool a64_select(struct compiler *c, struct step *step);
struct address_modes a64_address_modes(const struct compiler *c, const struct step *step);
bool a64_is_immediate(const struct compiler *c, const struct step *step, uint32_t index);
/* The width to which a load extends its sign, on behalf of its only user; or 0. */
uint32_t a64_signed_load_bits(const struct compiler *c, gate_id load);

/* move.c */
void a64_move(struct compiler *c, location_id to, location_id from, uint32_t size);
void a64_rematerialize(struct compiler *c, location_id to, gate_id value);
/* Sixteen bytes, with the help of SCRATCH. */
void a64_load_constant(struct compiler *c, register_id to, const uint8_t *bytes);
/* The same byte in each. */
void a64_fill_vector(struct compiler *c, register_id to, uint8_t byte);
/* The low bits of a register, with zeros or copies of their sign above, up to bit 63. */
void a64_extend(struct compiler *c, register_id to, register_id from, uint32_t bits,
                bool is_signed);
/* Clears what an instruction of word_bits has left above a narrower width. */
static inline void a64_wrap(struct compiler *c, register_id id, uint32_t bits)
{
    if (bits != word_bits(bits))
        a64_extend(c, id, id, bits, false);
}
/* Copies a few bytes between addresses that have no index; or, if `from` is NULL, fills them from
 * VECTOR_SCRATCH. */
void a64_move_bytes(struct compiler *c, struct address to, const struct address *from,
                    uint32_t size);

/* test.c: sets the flags for two integers, with the help of both scratch registers. */
void a64_compare(struct compiler *c, register_id left, register_id right, uint32_t bits,
                 bool is_signed);
extern const struct switches aarch64_switches;

/* call.c */
extern const struct calls aarch64_calls;

/* frame.c */
void a64_move_stack(struct compiler *c, int32_t bytes);
void a64_align_stack(struct compiler *c, location_id slot, uint32_t alignment);
void a64_restore_stack(struct compiler *c, location_id slot);
void a64_enter(struct compiler *c);
uint32_t a64_finish(struct compiler *c);

#endif
