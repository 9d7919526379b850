/* LLVM's code generator merges some operations with their users, and changes the result. So a
 * fence, which is no instruction, goes between them, once the vectorisers that it would hinder have
 * run. */
#include "llvm/emitter.h"

#include <string.h>

static void fence_result(struct emitter *e, LLVMValueRef call)
{
    LLVMValueRef placeholder = LLVMGetPoison(LLVMTypeOf(call));
    LLVMPositionBuilderBefore(e->builder, LLVMGetNextInstruction(call));
    LLVMValueRef fenced = emit_generic(e, "llvm.arithmetic.fence", VALUES(placeholder));
    LLVMReplaceAllUsesWith(call, fenced);
    LLVMSetOperand(fenced, 0, call);
}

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

/* Of a vector of integers; else 0. */
static unsigned lane_bits(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    bool has_integers = LLVMGetTypeKind(type) == LLVMVectorTypeKind &&
                        LLVMGetTypeKind(LLVMGetElementType(type)) == LLVMIntegerTypeKind;
    return has_integers ? LLVMGetIntTypeWidth(LLVMGetElementType(type)) : 0;
}

/* Whether the lanes go in 64 bits of a register, and may need more than half of those. */
static bool has_long_lanes(LLVMValueRef value)
{
    if (LLVMIsAConstant(value) || lane_bits(value) <= 32 || lane_bits(value) > 64)
        return false;
    bool is_extension = LLVMIsAZExtInst(value) || LLVMIsASExtInst(value);
    return !is_extension || lane_bits(LLVMGetOperand(value, 0)) > 32;
}

/* A fence takes floats, so the lanes pass it as doubles. */
static void fence_long_lanes(struct emitter *e, LLVMValueRef user)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        LLVMValueRef value = LLVMGetOperand(user, i);
        if (!has_long_lanes(value))
            continue;
        LLVMTypeRef type = LLVMTypeOf(value);
        LLVMTypeRef longs = LLVMVectorType(emit_int_type(e, 64), LLVMGetVectorSize(type));
        LLVMTypeRef doubles = LLVMVectorType(emit_type(e, TYPE_F64), LLVMGetVectorSize(type));
        LLVMPositionBuilderBefore(e->builder, user);
        value = LLVMBuildZExtOrBitCast(e->builder, value, longs, "");
        value = LLVMBuildBitCast(e->builder, value, doubles, "");
        value = emit_generic(e, "llvm.arithmetic.fence", VALUES(value));
        value = LLVMBuildBitCast(e->builder, value, longs, "");
        LLVMSetOperand(user, i, LLVMBuildTruncOrBitCast(e->builder, value, type, ""));
    }
}

/* A division by a constant may become a product too. */
static bool may_multiply(LLVMValueRef instruction)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(instruction);
    return op == LLVMMul || op == LLVMSDiv || op == LLVMUDiv || op == LLVMSRem || op == LLVMURem;
}

static void fence_factors(struct emitter *e)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
                 at = LLVMGetNextInstruction(at))
                if (may_multiply(at))
                    fence_long_lanes(e, at);
    visit_calls(e, "llvm.vector.reduce.mul", fence_long_lanes);
    visit_calls(e, "llvm.smul.with.overflow", fence_long_lanes);
    visit_calls(e, "llvm.umul.with.overflow", fence_long_lanes);
}

void emit_fences(struct emitter *e)
{
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    /* `x < 0 ? NaN : sqrt(x)` becomes `sqrt(x)`, whose NaN may have other bits. That undoes the
     * making of a canonical NaN, on which NaN-boxing depends. */
    visit_calls(e, "llvm.sqrt", fence_result);
    /* On ARM, `-(a * b + c)` becomes `-a * b - c`, whose zero has the other sign. */
    if (!targets(e, ARCH_X86_64)) {
        visit_calls(e, "llvm.fma", fence_result);
        visit_calls(e, "llvm.fmuladd", fence_result);
    }
    /* On AArch64, a factor whose lanes are masked, as by 0xffffffffffff, is cut to 32 bits a lane
     * if the mask's low half is all ones. */
    if (targets(e, ARCH_AARCH64))
        fence_factors(e);
}
