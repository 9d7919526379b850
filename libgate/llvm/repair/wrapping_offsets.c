/* LLVM's code generator takes `base + sext(i + 1)` for the byte after `base + sext(i)`, though the
 * narrow sum may have wrapped, and merges or reorders the accesses. So it is not shown how such an
 * offset was made:
 *
 *                                                   %wide = sext i8 %sum to i64
 *     getelementptr i8, ptr %p, i8 %sum     =>      %offset = call i64 asm "", "=r,0"(i64 %wide)
 *                                                   getelementptr i8, ptr %p, i64 %offset
 *
 * An index that is scaled is not affected, nor a sum with `nsw`. */
#include "llvm/repair/repair.h"

#include <llvm-c/Target.h>

/* Whether the code generator may see a narrow sum here. It narrows a truncated one, and strength
 * reduction makes sums of a loop's counters. */
static bool may_be_wrapping_sum(LLVMValueRef value)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(value);
    if (op == LLVMTrunc)
        return LLVMIsABinaryOperator(LLVMGetOperand(value, 0)) ||
               LLVMIsAPHINode(LLVMGetOperand(value, 0));
    if (op == LLVMAdd || op == LLVMSub)
        return !LLVMGetNSW(value);
    return op == LLVMPHI || op == LLVMXor || op == LLVMFreeze || op == LLVMExtractValue;
}

static bool adds_bytes(const struct emitter *e, LLVMValueRef user)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(user);
    if (op != LLVMGetElementPtr)
        return op == LLVMAdd || op == LLVMSub || op == LLVMOr;
    return LLVMGetNumOperands(user) > 2 ||
           LLVMABISizeOfType(LLVMGetModuleDataLayout(e->module),
                             LLVMGetGEPSourceElementType(user)) == 1;
}

static void hide_offsets(struct emitter *e, LLVMValueRef user)
{
    LLVMTypeRef word = emit_intptr_type(e);
    for (int i = 0; i < LLVMGetNumOperands(user) && adds_bytes(e, user); i++) {
        LLVMValueRef offset = LLVMGetOperand(user, i);
        LLVMTypeRef type = LLVMTypeOf(offset);
        if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind)
            continue;
        bool is_narrow_index =
            LLVMIsAGetElementPtrInst(user) && LLVMGetIntTypeWidth(type) < LLVMGetIntTypeWidth(word);
        LLVMValueRef narrow = LLVMIsASExtInst(offset) && (type == word || is_narrow_index)
                                  ? LLVMGetOperand(offset, 0)
                              : is_narrow_index ? offset
                                                : NULL;
        if (!narrow || !may_be_wrapping_sum(narrow))
            continue;
        LLVMPositionBuilderBefore(e->builder, user);
        offset = LLVMBuildSExtOrBitCast(e->builder, offset, word, "");
        struct inline_assembly same = {.constraints = "=r,0", .argument = offset, .is_pure = true};
        LLVMSetOperand(user, i, emit_assembly(e, same));
    }
}

void repair_hide_wrapping_offsets(struct emitter *e)
{
    repair_visit_module(e, hide_offsets);
}
