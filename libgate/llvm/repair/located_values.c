/* LLVM asks of each `deopt` operand whether it is a constant. It takes a row of guards' exits from
 * the last to the first, and each time searches 500 blocks back before it gives up. So what a
 * capture locates has a tag that means nothing to LLVM, until the passes have run:
 *
 *     statepoint(...) ["gate.located"(%x, %y)]    =>    statepoint(...) ["deopt"(%x, %y)]
 */
#include "llvm/repair/repair.h"

#include <string.h>

static bool is_capture(LLVMValueRef instruction)
{
    if (!LLVMIsACallInst(instruction) || !LLVMGetNumOperandBundles(instruction))
        return false;
    LLVMOperandBundleRef bundle = LLVMGetOperandBundleAtIndex(instruction, 0);
    size_t size;
    const char *tag = LLVMGetOperandBundleTag(bundle, &size);
    bool is_ours = size == strlen(LOCATED_TAG) && !memcmp(tag, LOCATED_TAG, size);
    LLVMDisposeOperandBundle(bundle);
    return is_ours;
}

static void reveal(struct emitter *e, LLVMValueRef instruction)
{
    if (!is_capture(instruction))
        return;
    LLVMPositionBuilderBefore(e->builder, instruction);
    emit_retagged_capture(e, instruction);
    LLVMInstructionEraseFromParent(instruction);
}

void repair_reveal_located_values(struct emitter *e)
{
    if (!e->has_captures)
        return;
    e->scratch = arena_new(e->arena);
    repair_visit_module(e, reveal);
    arena_free(e->scratch);
    e->scratch = NULL;
}
