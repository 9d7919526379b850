/* LLVM selects and orders instructions a block at a time, in time that grows with the square of
 * the block. So long ones are cut, once the passes that would join them again have run. */
#include "llvm/repair/repair.h"

enum {
    BLOCK_LENGTH = 400 /* instructions; the last piece has up to twice as many */
};

/* Phis and slots lead a block, and have to stay in its first piece. */
static LLVMValueRef first_movable(LLVMBasicBlockRef block)
{
    LLVMValueRef instruction = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(instruction) || LLVMIsAAllocaInst(instruction))
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

/* NULL if the block ends before that. */
static LLVMValueRef a_piece_after(LLVMValueRef instruction)
{
    for (int i = 0; i < BLOCK_LENGTH && instruction; i++)
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}

static void append(struct emitter *e, LLVMBasicBlockRef block, LLVMValueRef instruction)
{
    LLVMPositionBuilderAtEnd(e->builder, block);
    LLVMInsertIntoBuilder(e->builder, instruction);
}

/* Moves what comes before `rest` to a new block in front. The old one keeps the end, since LLVM-C
 * cannot change which block a phi names. */
static void cut_before(struct emitter *e, LLVMBasicBlockRef block, LLVMValueRef rest)
{
    LLVMBasicBlockRef front = LLVMInsertBasicBlockInContext(e->context, block, "");
    /* With its end in place, replacing a block would rewrite those phis too. */
    LLVMValueRef end = LLVMGetBasicBlockTerminator(block);
    LLVMInstructionRemoveFromParent(end);
    LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(block), LLVMBasicBlockAsValue(front));
    append(e, block, end);
    for (LLVMValueRef first; (first = LLVMGetFirstInstruction(block)) != rest;) {
        LLVMInstructionRemoveFromParent(first);
        append(e, front, first);
    }
    LLVMBuildBr(e->builder, block);
}

/* The code generator leaves apart only those blocks whose address has been taken. */
static void cut_block(struct emitter *e, LLVMValueRef function, LLVMBasicBlockRef block)
{
    LLVMBasicBlockRef before = LLVMGetPreviousBasicBlock(block);
    LLVMValueRef rest = a_piece_after(first_movable(block));
    for (LLVMValueRef next; (next = a_piece_after(rest)); rest = next)
        cut_before(e, block, rest);
    LLVMBasicBlockRef piece =
        before ? LLVMGetNextBasicBlock(before) : LLVMGetFirstBasicBlock(function);
    while (piece != block)
        LLVMBlockAddress(function, piece = LLVMGetNextBasicBlock(piece));
}

void repair_cut_blocks(struct emitter *e)
{
    if (repair_codegen_effort(e) == EFFORT_NONE)
        return;
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            cut_block(e, function, block);
}
