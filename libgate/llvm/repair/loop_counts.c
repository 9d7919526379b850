/* The vectoriser judges how far an access goes by its stride times a loop's count of rounds, and
 * does not notice when that product wraps. `a[i + 1] = a[i] + 1` is then vectorised.
 *
 * For an innermost loop it multiplies in the type of the count: 64 rounds of 8 bytes under an i8
 * counter seem to go nowhere. The count of a loop with two tests has the wider type of the two. So
 * the loop gets a second test that never fails, and which is folded away after the vectoriser:
 *
 *                                              %rounds = add nuw i64 %done, 1
 *                                              %always = icmp ne i64 %rounds, 0
 *     br i1 %more, label %loop, ...     =>     %both = and i1 %more, %always
 *                                              br i1 %both, label %loop, ...
 *
 * For the loop around that, it checks once for all the rounds that the latch allows, though another
 * exit may be meant to come first. So that latch's test is hidden, and each round has its check. */
#include "llvm/repair/repair.h"

/* Whether the latch compares a counter that is as wide as an address. */
static bool counts_in_words(struct emitter *e, LLVMValueRef branch, LLVMBasicBlockRef header)
{
    if (!LLVMIsConditional(branch) || !LLVMIsAICmpInst(LLVMGetCondition(branch)))
        return false;
    LLVMValueRef counter = LLVMGetOperand(LLVMGetCondition(branch), 0);
    if (LLVMGetInstructionOpcode(counter) == LLVMAdd || LLVMIsAGetElementPtrInst(counter))
        counter = LLVMGetOperand(counter, 0);
    return LLVMIsAPHINode(counter) && LLVMGetInstructionParent(counter) == header &&
           (LLVMTypeOf(counter) == emit_intptr_type(e) ||
            LLVMGetTypeKind(LLVMTypeOf(counter)) == LLVMPointerTypeKind);
}

/* Counts the rounds in an i64, and leaves the builder before the latch's branch. */
static LLVMValueRef count_rounds(struct emitter *e, LLVMValueRef first_phi, LLVMValueRef branch)
{
    LLVMTypeRef wide = emit_int_type(e, 64);
    LLVMPositionBuilderBefore(e->builder, first_phi);
    LLVMValueRef done = LLVMBuildPhi(e->builder, wide, "");
    LLVMPositionBuilderBefore(e->builder, branch);
    LLVMValueRef rounds = LLVMBuildNUWAdd(e->builder, done, LLVMConstInt(wide, 1, false), "");
    for (unsigned i = 0; i < 2; i++) {
        LLVMBasicBlockRef from = LLVMGetIncomingBlock(first_phi, i);
        LLVMValueRef value =
            from == LLVMGetInstructionParent(branch) ? rounds : LLVMConstNull(wide);
        LLVMAddIncoming(done, &value, &from, 1);
    }
    return rounds;
}

/* Makes a latch go round only while `rounds` is not zero. */
static void add_test(struct emitter *e, LLVMValueRef branch, LLVMBasicBlockRef header,
                     LLVMValueRef rounds)
{
    if (!LLVMIsConditional(branch)) {
        LLVMBasicBlockRef never =
            LLVMAppendBasicBlockInContext(e->context, LLVMGetBasicBlockParent(header), "");
        LLVMBuildCondBr(e->builder, LLVMBuildIsNotNull(e->builder, rounds, ""), header, never);
        LLVMInstructionEraseFromParent(branch);
        LLVMPositionBuilderAtEnd(e->builder, never);
        LLVMBuildUnreachable(e->builder);
    } else if (LLVMGetSuccessor(branch, 0) == header) {
        LLVMValueRef always = LLVMBuildIsNotNull(e->builder, rounds, "");
        LLVMSetCondition(branch, LLVMBuildAnd(e->builder, LLVMGetCondition(branch), always, ""));
    } else {
        LLVMValueRef never = LLVMBuildIsNull(e->builder, rounds, "");
        LLVMSetCondition(branch, LLVMBuildOr(e->builder, LLVMGetCondition(branch), never, ""));
    }
}

static void hide_count(struct emitter *e, LLVMValueRef function, LLVMValueRef branch)
{
    LLVMValueRef zero = repair_unknown_zero(e, function, emit_int_type(e, 1));
    LLVMPositionBuilderBefore(e->builder, branch);
    LLVMSetCondition(branch, LLVMBuildXor(e->builder, LLVMGetCondition(branch), zero, ""));
}

static void mend_count(struct emitter *e, LLVMValueRef function, struct llvm_loop loop)
{
    LLVMValueRef branch = loop.latch_end;
    if (!LLVMIsABranchInst(branch))
        return;
    if (loop.is_outer && LLVMIsConditional(branch))
        hide_count(e, function, branch);
    else if (!loop.is_outer && !counts_in_words(e, branch, loop.header))
        add_test(e, branch, loop.header,
                 count_rounds(e, LLVMGetFirstInstruction(loop.header), branch));
}

void repair_loop_counts(struct emitter *e)
{
    for (LLVMValueRef function = LLVMGetFirstFunction(e->module); function;
         function = LLVMGetNextFunction(function)) {
        llvm_loop_vec loops = repair_find_loops(e, function);
        for (uint32_t i = 0; i < loops.count; i++)
            mend_count(e, function, loops.items[i]);
    }
}
