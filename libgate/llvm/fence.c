/* LLVM's code generator turns `x < 0 ? NaN : sqrt(x)` into `sqrt(x)`, whose NaN may have other
 * bits. That undoes the making of a canonical NaN, on which NaN-boxing depends. So square roots get
 * a fence, which is no instruction, once the vectorisers that it would hinder have run. */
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

void emit_fence_square_roots(struct emitter *e)
{
    static const char name[] = "llvm.sqrt";
    unsigned square_root = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMSetCurrentDebugLocation2(e->builder, NULL);
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMGetIntrinsicID(function) != square_root)
            continue;
        for (LLVMUseRef use = LLVMGetFirstUse(function); use; use = LLVMGetNextUse(use))
            fence(e, LLVMGetUser(use));
    }
}
