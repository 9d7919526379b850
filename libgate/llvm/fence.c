/* LLVM's code generator merges some float operations with their users, and changes the result. So
 * those get a fence, which is no instruction, once the vectorisers that it would hinder have run.
 */
#include "llvm/emitter.h"

#include <string.h>

static void fence(struct emitter *e, LLVMValueRef call)
{
    LLVMValueRef placeholder = LLVMGetPoison(LLVMTypeOf(call));
    LLVMPositionBuilderBefore(e->builder, LLVMGetNextInstruction(call));
    LLVMValueRef fenced = emit_generic(e, "llvm.arithmetic.fence", VALUES(placeholder));
    LLVMReplaceAllUsesWith(call, fenced);
    LLVMSetOperand(fenced, 0, call);
}

static void fence_calls(struct emitter *e, const char *name)
{
    unsigned intrinsic = LLVMLookupIntrinsicID(name, strlen(name));
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMGetIntrinsicID(function) != intrinsic)
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
            fence(e, LLVMGetUser(use));
    }
}

void emit_fences(struct emitter *e)
{
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    /* `x < 0 ? NaN : sqrt(x)` becomes `sqrt(x)`, whose NaN may have other bits. That undoes the
     * making of a canonical NaN, on which NaN-boxing depends. */
    fence_calls(e, "llvm.sqrt");
    /* On ARM, `-(a * b + c)` becomes `-a * b - c`, whose zero has the other sign. */
    if (!targets(e, ARCH_X86_64)) {
        fence_calls(e, "llvm.fma");
        fence_calls(e, "llvm.fmuladd");
    }
}
