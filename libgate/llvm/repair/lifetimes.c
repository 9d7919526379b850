/* When stores of vectors fill a slot in any but rising order, LLVM 22's scalar replacement may
 * merge them before their values exist. It leaves alone a slot whose lifetime is marked. */
#include "llvm/repair/repair.h"

void repair_mark_lifetimes(struct emitter *e)
{
    repair_position_at_entry(e, e->function);
    for (LLVMValueRef slot = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(e->function));
         LLVMIsAAllocaInst(slot) && LLVMIsConstant(LLVMGetOperand(slot, 0));
         slot = LLVMGetNextInstruction(slot))
        emit_generic(e, "llvm.lifetime.start", VALUES(slot));
}
