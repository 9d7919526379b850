/* LLVM ignores a dependence if the loop does not stride far enough to meet it. It multiplies the
 * stride by the count of rounds in the type of the count, where the product may wrap: 64 rounds of
 * 8 bytes under an i8 counter seem to go nowhere, and `a[i + 1] = a[i] + 1` is vectorised.
 *
 * The count of a loop with two tests has the wider type of the two. So a loop gets a second test
 * that never fails, and which is folded away after the vectoriser:
 *
 *                                              %rounds = add nuw i64 %done, 1
 *                                              %always = icmp ne i64 %rounds, 0
 *     br i1 %more, label %loop, ...     =>     %both = and i1 %more, %always
 *                                              br i1 %both, label %loop, ...
 *
 * The passes before have left each loop with a preheader and one latch. */
#include "llvm/repair/repair.h"

enum {
    MAX_STEPS = 256
};

/* Whether a value is computed from a phi on every path, so that the phi dominates it. */
static bool follows_from(LLVMValueRef value, LLVMValueRef phi, int *steps)
{
    if (value == phi)
        return true;
    if (!LLVMIsAInstruction(value) || LLVMIsALoadInst(value) || ++*steps > MAX_STEPS)
        return false;
    bool needs_all = LLVMIsAPHINode(value);
    if (needs_all && LLVMGetInstructionParent(value) == LLVMGetInstructionParent(phi))
        return false;
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        if (follows_from(LLVMGetOperand(value, i), phi, steps) != needs_all)
            return !needs_all;
    }
    return needs_all;
}

/* Which incoming value of a phi comes round a loop and may make it a counter, or -1. */
static int back_edge_of(LLVMValueRef phi)
{
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(phi));
    if (LLVMCountIncoming(phi) != 2 || (kind != LLVMIntegerTypeKind && kind != LLVMPointerTypeKind))
        return -1;
    for (int i = 0; i < 2; i++) {
        if (follows_from(LLVMGetIncomingValue(phi, i), phi, &(int){0}))
            return i;
    }
    return -1;
}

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

static void widen_count(struct emitter *e, LLVMValueRef first)
{
    LLVMBasicBlockRef header = LLVMGetInstructionParent(first);
    if (first != LLVMGetFirstInstruction(header))
        return;
    for (LLVMValueRef phi = first; LLVMIsAPHINode(phi); phi = LLVMGetNextInstruction(phi)) {
        int edge = back_edge_of(phi);
        if (edge < 0)
            continue;
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(LLVMGetIncomingBlock(phi, edge));
        if (LLVMIsABranchInst(branch) && !counts_in_words(e, branch, header))
            add_test(e, branch, header, count_rounds(e, first, branch));
        return;
    }
}

void repair_widen_counts(struct emitter *e)
{
    repair_visit_module(e, widen_count);
}
