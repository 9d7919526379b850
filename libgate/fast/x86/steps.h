/* What the files that write x86-64 code for steps share. The code needs x86-64-v3. */
#ifndef LIBGATE_FAST_X86_STEPS_H
#define LIBGATE_FAST_X86_STEPS_H

#include "fast/steps.h"
#include "fast/x86/encode.h"

/* What select.c has folded into a step. */
enum pattern {
    PATTERN_PLAIN,
    PATTERN_ONE_COUNT, /* a shift's second use is the scalar that its counts are a splat of */
    PATTERN_SCALED,    /* a sum's second use is the operand of a shift by `scale` */
};

enum {
    MOST_SCALE = 3 /* of an index, as a shift */
};

/* select.c */
bool x86_select(struct compiler *c, struct step *step);
struct address_modes x86_address_modes(const struct compiler *c, const struct step *step);
bool x86_reads_memory(const struct compiler *c, const struct step *step, uint32_t index);
bool x86_is_immediate(const struct compiler *c, const struct step *step, uint32_t index);

/* integer.c */
step_writer write_arithmetic, write_multiply, write_unary, write_shift, write_rotate, write_count,
    write_byte_swap, write_wide, write_sign_extension, write_truncation;
/* float.c */
step_writer write_float_arithmetic, write_float_sign, write_float_unary, write_fma, write_rounding,
    write_to_float, write_from_float;
/* memory.c */
step_writer write_offset, write_load, write_store, write_copy, write_fill, write_atomic,
    write_compare_exchange, write_fence, write_prefetch;
/* The address that a pointer holds, and that which two uses of the step make. */
struct operand pointed_at(struct compiler *c, gate_id pointer, int32_t displacement);
struct operand address_from(struct compiler *c, uint32_t first);
/* special.c */
step_writer write_bit_move, write_carryless_product, write_crc, write_pause, write_swizzle,
    write_masked_access, write_gather, write_idiom;
/* test.c */
step_writer write_comparison, write_select, write_branch;
/* frame.c */
step_writer write_alloca, write_machine_pointer, write_stack_restore, write_va_start;

static inline struct operand operand_at(const struct compiler *c, location_id location)
{
    return location < REGISTER_LIMIT ? in_register((register_id)location)
                                     : in_memory(RBP, c->locations.items[location].offset);
}

static inline struct operand step_address(struct compiler *c)
{
    return address_from(c, 0);
}

static inline bool is_folded(const struct compiler *c, uint32_t index)
{
    return c->values[step_value(c, index)].is_folded;
}

/* Where an instruction can read an operand of the step: in a register, in its spill slot, or where
 * its folded load would. */
static inline struct operand step_operand(struct compiler *c, gate_id value)
{
    if (c->values[value].is_folded)
        return address_from(c, c->step->use_count - 2);
    return operand_at(c, c->values[value].is_rematerialized ? step_read(c, value)
                                                            : step_locate(c, value));
}

/* float.c: the immediates of a rounding instruction, and of a comparison that gives a mask. */
uint32_t rounding_mode(gate_opcode op);
uint32_t float_predicate(gate_opcode op);

/* move.c. These may change the flags. */

/* The low bits of an operand, with zeros above. */
void move_zero_extended(struct compiler *c, register_id to, struct operand from, uint32_t bits);
/* The same with copies of their sign, up to the word that holds `new_bits`. */
void move_sign_extended(struct compiler *c, register_id to, struct operand from, uint32_t bits,
                        uint32_t new_bits);
/* Clears what an instruction of word_bits has left above a narrower width. */
static inline void move_wrap(struct compiler *c, register_id id, uint32_t bits)
{
    if (bits != word_bits(bits))
        move_zero_extended(c, id, in_register(id), bits);
}
/* VMOV or VMOV_TO of exactly so many bytes, between a vector register and memory. */
void move_vector(struct compiler *c, uint32_t form, register_id id, struct operand memory,
                 uint32_t size);
/* Eight bytes from a register of either class. */
void move_to_memory(struct compiler *c, struct operand to, register_id from);
/* Copies between addresses that have no index, by way of both scratch registers. */
void move_bytes(struct compiler *c, struct operand to, struct operand from, uint32_t size);

/* The machine's functions. */
extern const struct calls x86_calls;
extern const struct switches x86_switches;
void x86_move_stack(struct compiler *c, int32_t bytes);
void x86_align_stack(struct compiler *c, location_id slot, uint32_t alignment);
void x86_enter(struct compiler *c);
uint32_t x86_finish(struct compiler *c);
void x86_move(struct compiler *c, location_id to, location_id from, uint32_t size);
void x86_rematerialize(struct compiler *c, location_id to, gate_id value);
void x86_extend(struct compiler *c, register_id to, register_id from, uint32_t bits,
                bool is_signed);

static inline void move_word(struct compiler *c, location_id to, location_id from)
{
    x86_move(c, to, from, STACK_WORD);
}

/* call.c: a call, or else a jump, to a symbol or to the address in CALLEE_REGISTER. */
void transfer(struct compiler *c, struct reference callee, bool is_call);

#endif
