/* Repairs: what libgate does to LLVM IR so that LLVM's undefined behaviour and its faults do not
 * reach a circuit. repair.c lists them all, and t/cases/repairs has a case for each. */
#ifndef LIBGATE_LLVM_REPAIR_REPAIR_H
#define LIBGATE_LLVM_REPAIR_REPAIR_H

#include "llvm/emit/emitter.h"

enum repair_stage {
    AFTER_CIRCUIT,     /* e->function has just been emitted, and e->values still describes it */
    BEFORE_PASSES,     /* the whole part has been emitted */
    BEFORE_VECTORIZER, /* in the middle of the passes */
    AFTER_PASSES,      /* code generation or the writing of IR comes next */
};

void repair_run(struct emitter *e, enum repair_stage stage);

/* The rest is for the files of this folder, and for the few places where the emitter must ask. */

/* instructions.c */

/* `visit` may erase the instruction, and put others before it. */
typedef void instruction_visitor(struct emitter *e, LLVMValueRef instruction);
void repair_visit_function(struct emitter *e, LLVMValueRef function, instruction_visitor *visit);
void repair_visit_module(struct emitter *e, instruction_visitor *visit);
/* Whether a value is a call of the overloaded intrinsic of this name. */
bool repair_is_intrinsic(LLVMValueRef value, const char *name);
/* Puts the builder in the entry block, after the slots. */
void repair_position_at_entry(struct emitter *e, LLVMValueRef function);
/* Gives a function or a call attributes whose value, if any, is 0. The list ends with NULL. */
void repair_add_attributes(struct emitter *e, LLVMValueRef owner, const char *const *names);
LLVMValueRef repair_fence(struct emitter *e, LLVMValueRef value);

/* Gives the users of an instruction its result by way of a fence. */
static inline void repair_fence_result(struct emitter *e, LLVMValueRef instruction)
{
    LLVMPositionBuilderBefore(e->builder, LLVMGetNextInstruction(instruction));
    LLVMValueRef fenced = repair_fence(e, LLVMGetPoison(LLVMTypeOf(instruction)));
    LLVMReplaceAllUsesWith(instruction, fenced);
    LLVMSetOperand(fenced, 0, instruction);
}

/* Declarations that stand for something during the passes. names.c keeps the prefix from users. */
#define PLACEHOLDER(name) "gate.symbol." name

/* loops.c */

struct llvm_loop {
    LLVMBasicBlockRef header;
    LLVMValueRef latch_end;
    bool is_outer; /* it holds another */
};
typedef VEC(struct llvm_loop) llvm_loop_vec;
typedef VEC(LLVMBasicBlockRef) llvm_block_vec;

llvm_loop_vec repair_find_loops(struct emitter *e, LLVMValueRef function);
/* The blocks of a loop that holds no other, each after its predecessors. */
llvm_block_vec repair_list_blocks(struct arena *arena, struct llvm_loop loop);

/* unknown_zero.c */

/* An integer zero, or a vector of them, whose value LLVM does not learn until after its passes. */
LLVMValueRef repair_unknown_zero(struct emitter *e, LLVMValueRef function, LLVMTypeRef type);
/* A load, in the entry block, of a constant that is declared but has no value yet. For a vector,
 * it is one lane that is loaded. */
LLVMValueRef repair_load_unknown(struct emitter *e, LLVMValueRef function, const char *name,
                                 LLVMTypeRef stored, LLVMTypeRef type);
/* Gives such a constant its value, and replaces each load by what `known` makes of it. */
void repair_define_unknown(struct emitter *e, const char *name, LLVMValueRef value,
                           LLVMValueRef (*known)(struct emitter *, LLVMValueRef load));
void repair_reveal_zeros(struct emitter *e);

/* provenance.c */

/* The value of an `address` gate. */
LLVMValueRef repair_address(struct emitter *e, gate_id id);
void repair_conceal_slots(struct emitter *e);
void repair_conceal_initializers(struct emitter *e);
void repair_lower_concealment(struct emitter *e);

/* exits.c */

void repair_keep_frames(struct emitter *e);
void repair_escape_for_setjmp(struct emitter *e);
void repair_hide_traps(struct emitter *e);
void repair_restore_exits(struct emitter *e);

/* signalling_nans.c */

void repair_add_quieting(struct emitter *e);
void repair_remove_quieting(struct emitter *e);
bool repair_allows_slp(const struct emitter *e);

/* rounding.c */

void repair_quiet_rounding(struct emitter *e);

/* float_selects.c */

/* Whether a comparison of floats promises that neither NaNs nor the signs of zeros matter. */
bool repair_ignores_signs(LLVMValueRef comparison);
void repair_hide_float_comparisons(struct emitter *e);

/* flushed_subnormals.c */

void repair_keep_subnormals(struct emitter *e);

/* double_rounding.c */

void repair_round_once(struct emitter *e);

/* uneven_stores.c */

void repair_split_uneven_stores(struct emitter *e);

/* wrap_checks.c */

void repair_offset_recurrences(struct emitter *e);

/* loop_counts.c */

void repair_loop_counts(struct emitter *e);

/* uniform_chains.c */

void repair_spare_uniform_chains(struct emitter *e);

/* wrapping_offsets.c */

void repair_hide_wrapping_offsets(struct emitter *e);

/* lifetimes.c */

void repair_mark_lifetimes(struct emitter *e);

/* packed_lanes.c */

/* All the bits of a number or a vector, as one integer. */
LLVMValueRef repair_to_bits(struct emitter *e, type_id id, LLVMValueRef value);
/* The reverse. */
LLVMValueRef repair_from_bits(struct emitter *e, type_id id, LLVMValueRef bits);
void repair_unpack_lanes(struct emitter *e);

static inline bool is_irregular_lane(uint32_t bits)
{
    return bits < 8 || !is_power_of_two(bits);
}

/* stack_probes.c */

void repair_probe_stacks(struct emitter *e);

/* long_blocks.c */

void repair_cut_blocks(struct emitter *e);

/* wide_joins.c */

void repair_spare_wide_joins(struct emitter *e);

/* located_values.c */

void repair_reveal_located_values(struct emitter *e);

/* fences.c */

void repair_add_fences(struct emitter *e);

/* minima.c */

void repair_fence_comparisons(struct emitter *e);

/* atomics.c */

void repair_compute_atomic_operands(struct emitter *e);
void repair_declare_spoilt_flags(struct emitter *e);

/* load_store_merging.c */

void repair_stop_load_store_merging(struct emitter *e);

/* directives.c */

void repair_append_assembly(struct buffer *out, const char *text, size_t size);

/* machines.c */

void repair_avoid_avx512(struct emitter *e);
/* How hard the code generator is to work. */
enum effort repair_codegen_effort(const struct emitter *e);

#endif
