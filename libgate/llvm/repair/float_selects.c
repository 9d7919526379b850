/* LLVM's passes take a select on a comparison of floats for a minimum, a clamp or a magnitude, and
 * rebuild it in ways that lose the sign of a zero or of a NaN:
 *
 *     %low = fle f64 %x, 0.0
 *     %flipped = fsub f64 0.0, %x               became      %picked = fabs f64 %x
 *     %picked = select f64 %low, %flipped, %x
 *
 * Branches become such selects too. So the passes never see where a condition comes from: it is
 * combined with a falsehood that they do not know. Each comparison has its own, since a branch on
 * one that folds tells them the value of what is left. A comparison that promises `nnan` and `nsz`
 * has no sign to lose. */
#include "llvm/repair/repair.h"

bool repair_ignores_signs(LLVMValueRef comparison)
{
    const LLVMFastMathFlags both = LLVMFastMathNoNaNs | LLVMFastMathNoSignedZeros;
    return (LLVMGetFastMathFlags(comparison) & both) == both;
}

/* Whether the unknown zero equals a number that no other comparison of the part uses. */
static LLVMValueRef new_falsehood(struct emitter *e, LLVMTypeRef type, LLVMValueRef before)
{
    LLVMValueRef zero = repair_unknown_zero(e, e->function, emit_int_type(e, 32));
    LLVMValueRef number = LLVMConstInt(LLVMTypeOf(zero), ++e->hidden_comparisons, false);
    LLVMPositionBuilderBefore(e->builder, before);
    LLVMValueRef equal = LLVMBuildICmp(e->builder, LLVMIntEQ, zero, number, "");
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? emit_splat(e, equal, type) : equal;
}

static void hide_comparison(struct emitter *e, LLVMValueRef comparison)
{
    if (!LLVMIsAFCmpInst(comparison) || repair_ignores_signs(comparison))
        return;
    LLVMValueRef falsehood =
        new_falsehood(e, LLVMTypeOf(comparison), LLVMGetNextInstruction(comparison));
    LLVMValueRef hidden = LLVMBuildXor(e->builder, falsehood, falsehood, "");
    LLVMReplaceAllUsesWith(comparison, hidden);
    LLVMSetOperand(hidden, 0, comparison);
}

void repair_hide_float_comparisons(struct emitter *e)
{
    if (e->has_floats)
        repair_visit_function(e, e->function, hide_comparison);
}
