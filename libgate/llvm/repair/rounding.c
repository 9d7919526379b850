/* On RISC-V, LLVM rounds by way of an integer, and branches round that for a value that is too
 * large or a NaN. A signalling NaN then stays as it is. So the operand is quieted first:
 *
 *                                                      %one = call @llvm.arithmetic.fence(1.0)
 *     %r = call @llvm.floor(double %x)       =>        %quiet = fmul double %x, %one
 *                                                      %r = call @llvm.floor(double %quiet)
 */
#include "llvm/repair/repair.h"

static bool is_rounding(LLVMValueRef value)
{
    static const char *const intrinsics[] = {"llvm.floor", "llvm.ceil",  "llvm.trunc",
                                             "llvm.rint",  "llvm.round", "llvm.roundeven"};
    for (size_t i = 0; i < COUNT_OF(intrinsics); i++)
        if (repair_is_intrinsic(value, intrinsics[i]))
            return true;
    return false;
}

static LLVMValueRef ones(struct emitter *e, LLVMTypeRef type)
{
    if (LLVMGetTypeKind(type) != LLVMVectorTypeKind)
        return LLVMConstReal(type, 1);
    unsigned count = LLVMGetVectorSize(type);
    LLVMValueRef *lanes = NEW_ARRAY(e->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        lanes[i] = LLVMConstReal(LLVMGetElementType(type), 1);
    return LLVMConstVector(lanes, count);
}

static void quiet_operand(struct emitter *e, LLVMValueRef call)
{
    if (!is_rounding(call) || LLVMGetFastMathFlags(call) & LLVMFastMathNoNaNs)
        return;
    LLVMPositionBuilderBefore(e->builder, call);
    LLVMValueRef one = repair_fence(e, ones(e, LLVMTypeOf(call)));
    LLVMSetOperand(call, 0, LLVMBuildFMul(e->builder, LLVMGetOperand(call, 0), one, ""));
}

void repair_quiet_rounding(struct emitter *e)
{
    if (e->has_floats && llvm_has_fault(e, LLVM_ROUNDS_WITHOUT_QUIETING))
        repair_visit_module(e, quiet_operand);
}
