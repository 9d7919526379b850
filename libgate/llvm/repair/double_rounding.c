/* On AArch64, LLVM converts a vector of integers over 32 bits to f32 by way of f64, which rounds
 * twice. The legaliser converts each lane alone, and a fence keeps the vectorisers from undoing
 * that:
 *
 *     %r = sitofp i64 %x to float      =>      %near = sitofp i64 %x to float
 *                                              %r = call @llvm.arithmetic.fence(%near) */
#include "llvm/repair/repair.h"

static void fence_conversion(struct emitter *e, LLVMValueRef instruction)
{
    if ((LLVMIsASIToFPInst(instruction) || LLVMIsAUIToFPInst(instruction)) &&
        LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMFloatTypeKind &&
        LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(instruction, 0))) > 32)
        repair_fence_result(e, instruction);
}

void repair_round_once(struct emitter *e)
{
    if (e->has_floats && llvm_has_fault(e, LLVM_ROUNDS_TWICE))
        repair_visit_function(e, e->function, fence_conversion);
}
