/* LLVM's code generator merges some operations with their users, and changes the result. So a
 * fence, which is no instruction, goes between them, once the vectorisers that it would hinder have
 * run. */
#include "llvm/compat.h"
#include "llvm/repair/repair.h"

#include <string.h>

static void visit_calls(struct emitter *e, const char *name,
                        void (*visit)(struct emitter *, LLVMValueRef))
{
    unsigned intrinsic = LLVMLookupIntrinsicID(name, strlen(name));
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMGetIntrinsicID(function) != intrinsic)
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
            visit(e, LLVMGetUser(use));
    }
}

/* Whether the lanes go in 64 bits of a register, and may need more than half of those. */
static bool has_long_lanes(LLVMValueRef value)
{
    uint32_t bits = emit_lane_bits(LLVMTypeOf(value));
    if (LLVMIsAConstant(value) || bits <= 32 || bits > 64)
        return false;
    bool is_extension = LLVMIsAZExtInst(value) || LLVMIsASExtInst(value);
    return !is_extension || emit_lane_bits(LLVMTypeOf(LLVMGetOperand(value, 0))) > 32;
}

/* For a vector of integers of up to 64 bits. A fence takes floats, so the lanes pass it as those.
 */
static void fence_operand(struct emitter *e, LLVMValueRef user, unsigned index)
{
    LLVMValueRef value = LLVMGetOperand(user, index);
    LLVMTypeRef type = LLVMTypeOf(value);
    bool is_long = emit_lane_bits(type) > 32;
    LLVMTypeRef integers = emit_type_like(type, emit_type(e, is_long ? TYPE_I64 : TYPE_I32));
    LLVMTypeRef floats = emit_type_like(type, emit_type(e, is_long ? TYPE_F64 : TYPE_F32));
    LLVMPositionBuilderBefore(e->builder, user);
    value = LLVMBuildZExtOrBitCast(e->builder, value, integers, "");
    value = LLVMBuildBitCast(e->builder, value, floats, "");
    value = repair_fence(e, value);
    value = LLVMBuildBitCast(e->builder, value, integers, "");
    LLVMSetOperand(user, index, LLVMBuildTruncOrBitCast(e->builder, value, type, ""));
}

static void fence_long_lanes(struct emitter *e, LLVMValueRef user)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
        if (has_long_lanes(LLVMGetOperand(user, i)))
            fence_operand(e, user, i);
}

/* A division by a constant may become a product too. */
static void fence_if_product(struct emitter *e, LLVMValueRef instruction)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(instruction);
    if (op == LLVMMul || op == LLVMSDiv || op == LLVMUDiv || op == LLVMSRem || op == LLVMURem)
        fence_long_lanes(e, instruction);
}

static void fence_factors(struct emitter *e)
{
    repair_visit_module(e, fence_if_product);
    visit_calls(e, "llvm.vector.reduce.mul", fence_long_lanes);
    visit_calls(e, "llvm.smul.with.overflow", fence_long_lanes);
    visit_calls(e, "llvm.umul.with.overflow", fence_long_lanes);
}

static bool may_leave_a_lane(LLVMValueRef counts, uint32_t bits)
{
    if (!LLVMIsAConstant(counts))
        return true;
    for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(counts)); i++) {
        LLVMValueRef count = LLVMGetAggregateElement(counts, i);
        if (!LLVMIsAConstantInt(count) || LLVMConstIntGetZExtValue(count) % bits == 0)
            return true;
    }
    return false;
}

static void fence_counts(struct emitter *e, LLVMValueRef rotation)
{
    uint32_t bits = emit_lane_bits(LLVMTypeOf(rotation));
    if (bits && bits <= 64 && !is_irregular_lane(bits) &&
        may_leave_a_lane(LLVMGetOperand(rotation, 2), bits))
        fence_operand(e, rotation, 2);
}

void repair_add_fences(struct emitter *e)
{
    /* `x < 0 ? NaN : sqrt(x)` becomes `sqrt(x)`, whose NaN may have other bits. That undoes the
     * making of a canonical NaN, on which NaN-boxing depends. */
    visit_calls(e, "llvm.sqrt", repair_fence_result);
    /* On ARM, `-(a * b + c)` becomes `-a * b - c`, whose zero has the other sign. */
    if (llvm_has_fault(e, LLVM_NEGATES_FMA)) {
        visit_calls(e, "llvm.fma", repair_fence_result);
        visit_calls(e, "llvm.fmuladd", repair_fence_result);
    }
    /* On AArch64, a factor whose lanes are masked, as by 0xffffffffffff, is cut to 32 bits a lane
     * if the mask's low half is all ones. */
    if (llvm_has_fault(e, LLVM_CUTS_LONG_FACTORS))
        fence_factors(e);
    /* On x86-64, LLVM 19 rotates a vector by two shifts, of which one is by a whole lane where the
     * count is 0. If it can see that count, it takes the lane to be undefined. */
    if (COMPAT_ROTATION_NEEDS_FENCE && llvm_has_fault(e, LLVM_ROTATES_BY_WHOLE_LANES)) {
        visit_calls(e, "llvm.fshl", fence_counts);
        visit_calls(e, "llvm.fshr", fence_counts);
    }
}
