/* LLVM's block placement weighs copying a join into each of its predecessors, in time that grows
 * with the square of their number: 23 s for a dispatch loop of 5,000 cases. It copies nothing in a
 * function that is to be small, so one with a very wide join says so, once the passes have run. */
#include "llvm/repair/repair.h"

enum {
    MOST_PREDECESSORS = 768
};

static bool is_wide(LLVMBasicBlockRef block)
{
    uint32_t count = 0;
    for (LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
         use && count <= MOST_PREDECESSORS; use = LLVMGetNextUse(use))
        count += LLVMGetInstructionOpcode(LLVMGetUser(use)) == LLVMBr;
    return count > MOST_PREDECESSORS;
}

void repair_spare_wide_joins(struct emitter *e)
{
    if (repair_codegen_effort(e) == EFFORT_NONE)
        return;
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
        while (block && !is_wide(block))
            block = LLVMGetNextBasicBlock(block);
        if (block && !LLVMGetEnumAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                                                  LLVMGetEnumAttributeKindForName("optnone", 7)))
            repair_add_attributes(e, function, (const char *const[]){"optsize", NULL});
    }
}
