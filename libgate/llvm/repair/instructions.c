/* Walking and editing LLVM IR, as every repair does. */
#include "llvm/repair/repair.h"

#include <string.h>

void repair_visit_function(struct emitter *e, LLVMValueRef function, instruction_visitor *visit)
{
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block), next; at; at = next) {
            next = LLVMGetNextInstruction(at);
            visit(e, at);
        }
    }
}

void repair_visit_module(struct emitter *e, instruction_visitor *visit)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function))
        repair_visit_function(e, function, visit);
}

bool repair_is_intrinsic(LLVMValueRef value, const char *name)
{
    if (!LLVMIsAIntrinsicInst(value))
        return false;
    size_t size;
    const char *callee = LLVMGetValueName2(LLVMGetCalledValue(value), &size);
    size_t wanted = strlen(name);
    return size > wanted && !memcmp(callee, name, wanted) && callee[wanted] == '.';
}

void repair_position_at_entry(struct emitter *e, LLVMValueRef function)
{
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function));
    while (LLVMIsAAllocaInst(first) && LLVMIsConstant(LLVMGetOperand(first, 0)))
        first = LLVMGetNextInstruction(first);
    LLVMPositionBuilderBefore(e->builder, first);
}

void repair_add_attributes(struct emitter *e, LLVMValueRef owner, const char *const *names)
{
    for (; *names; names++)
        emit_flag(e, owner, *names);
}

LLVMValueRef repair_fence(struct emitter *e, LLVMValueRef value)
{
    return emit_generic(e, "llvm.arithmetic.fence", VALUES(value));
}
