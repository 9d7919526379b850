/* What the files that write x86-64 code for steps share. The code needs x86-64-v3. */
#ifndef LIBGATE_FAST_X86_STEPS_H
#define LIBGATE_FAST_X86_STEPS_H

#include "fast/registers.h"
#include "fast/x86/encode.h"

/* Writes the step under way. */
typedef void step_writer(struct compiler *c);

/* integer.c */
step_writer write_arithmetic, write_multiply, write_unary, write_shift, write_rotate, write_count,
    write_byte_swap, write_wide, write_sign_extension, write_truncation;
/* float.c */
step_writer write_float_arithmetic, write_float_sign, write_float_unary, write_fma, write_rounding,
    write_to_float, write_from_float;
/* memory.c */
step_writer write_offset, write_load, write_store, write_copy, write_fill, write_atomic,
    write_compare_exchange, write_fence, write_prefetch;
/* test.c and switch.c */
step_writer write_comparison, write_select, write_branch, write_switch;
/* call.c */
step_writer write_call, write_tail_call, write_return, write_remainder;
/* frame.c */
step_writer write_alloca, write_machine_pointer, write_stack_restore, write_va_start;

/* The width of the gate's first value. A use may stand for it with a narrower one. */
static inline uint32_t operand_bits(const struct compiler *c)
{
    return bits_of(c, graph_value(c->graph, c->step->gate, 0));
}

static inline struct operand operand_at(const struct compiler *c, location_id place)
{
    return place < REGISTER_LIMIT ? in_register((register_id)place)
                                  : in_memory(RBP, c->locations.items[place].offset);
}

/* Where an instruction can read an operand of the step: in a register, or in its spill slot. */
static inline struct operand step_operand(struct compiler *c, gate_id value)
{
    return operand_at(c, c->values[value].is_rematerialized ? step_read(c, value)
                                                            : location_of(c, value));
}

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
/* Eight bytes from a register of either class. */
void move_to_memory(struct compiler *c, struct operand to, register_id from);
/* Copies between addresses that have no index, by way of both scratch registers. */
void move_bytes(struct compiler *c, struct operand to, struct operand from, uint32_t size);
/* Whether a value is the address of something in the frame, and if so how far from RBP. */
bool move_frame_offset(struct compiler *c, gate_id value, int32_t *offset);
/* The circuit that a value is the address of, if that is compiled with this one; or 0. */
symbol_id move_near_symbol(const struct compiler *c, gate_id value);

/* call.c: calls a function of the C library with the step's values. */
void call_helper(struct compiler *c, const char *name);
/* Ends an instruction with the distance to one of the module's symbols, as encode_distance does. */
void move_name_symbol(struct compiler *c, uint32_t type, symbol_id symbol);
/* Lowers the stack pointer by a number of bytes, touching each page on the way if there are many.
 */
void frame_grow(struct compiler *c, int32_t size);

/* The machine's functions. */
void x86_hint_arguments(struct compiler *c, const struct step *call);
void x86_enter(struct compiler *c);
void x86_finish(struct compiler *c);
void x86_move(struct compiler *c, location_id to, location_id from);
void x86_rematerialize(struct compiler *c, location_id to, gate_id value);

#endif
