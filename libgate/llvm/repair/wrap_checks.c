/* The loop vectoriser treats a masked or zero-extended counter as if it never wrapped, behind a
 * run-time check that it does not. Before LLVM 22 that check is left out for a counter that starts
 * at zero, though it can still wrap by its step:
 *
 *     out[i] = ring[(3 * i) & 63]         became         out[i] = ring[3 * i]
 *
 * So such a counter gets an unknown zero added, and LLVM, which no longer knows where it starts,
 * writes the whole check. This is done just before the vectoriser, since earlier passes make masks
 * of their own. A counter that steps by one is checked by its trip count, and is left alone. */
#include "llvm/repair/repair.h"

/* What scalar evolution may make of a value, from the most harmless up. */
enum recurrence {
    RECURRENCE_UNSEEN,
    RECURRENCE_NONE,
    RECURRENCE_BY_ONE,
    RECURRENCE_ANY,
};

enum {
    MAX_DEPTH = 32
};

static bool is_unit(LLVMValueRef value)
{
    if (!LLVMIsAConstantInt(value) || LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
        return false;
    return LLVMConstIntGetSExtValue(value) == 1 || LLVMConstIntGetSExtValue(value) == -1;
}

static enum recurrence recurrence_of(struct emitter *e, LLVMValueRef value, int depth);

static enum recurrence recurrence_of_phi(struct emitter *e, LLVMValueRef phi, int depth)
{
    unsigned count = LLVMCountIncoming(phi);
    if (count == 1)
        return recurrence_of(e, LLVMGetIncomingValue(phi, 0), depth);
    enum recurrence most = RECURRENCE_NONE;
    for (unsigned i = 0; i < count; i++) {
        LLVMValueRef next = LLVMGetIncomingValue(phi, i);
        if (count == 2 && LLVMGetInstructionOpcode(next) == LLVMAdd &&
            LLVMGetOperand(next, 0) == phi && is_unit(LLVMGetOperand(next, 1)))
            return RECURRENCE_BY_ONE;
        if (LLVMIsAInstruction(next) && !LLVMIsALoadInst(next))
            most = RECURRENCE_ANY;
    }
    return most;
}

static enum recurrence find_recurrence(struct emitter *e, LLVMValueRef value, int depth)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(value);
    if (op == LLVMPHI)
        return recurrence_of_phi(e, value, depth);
    if (LLVMIsACastInst(value))
        return recurrence_of(e, LLVMGetOperand(value, 0), depth);
    if (!LLVMIsABinaryOperator(value) && op != LLVMGetElementPtr && op != LLVMSelect &&
        op != LLVMExtractValue && !LLVMIsAIntrinsicInst(value))
        return RECURRENCE_NONE;
    bool keeps_step = op == LLVMAdd || op == LLVMSub || op == LLVMAnd;
    enum recurrence all = RECURRENCE_NONE;
    for (int i = 0; i < LLVMGetNumOperands(value); i++) {
        enum recurrence one = recurrence_of(e, LLVMGetOperand(value, i), depth);
        if (one != RECURRENCE_NONE)
            all = keeps_step && all == RECURRENCE_NONE ? one : RECURRENCE_ANY;
    }
    return all;
}

static enum recurrence recurrence_of(struct emitter *e, LLVMValueRef value, int depth)
{
    if (!LLVMIsAInstruction(value))
        return RECURRENCE_NONE;
    enum recurrence known = (enum recurrence)map_get(&e->recurrences, (uintptr_t)value);
    if (known == RECURRENCE_UNSEEN) {
        known = depth ? find_recurrence(e, value, depth - 1) : RECURRENCE_ANY;
        map_put(e->arena, &e->recurrences, (uintptr_t)value, known);
    }
    return known;
}

/* Scalar evolution reads a mask, and a remainder by a power of two, as a zero extension. */
static void offset_operand(struct emitter *e, LLVMValueRef extension)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(extension);
    if (op != LLVMZExt && op != LLVMAnd && op != LLVMURem)
        return;
    for (int i = 0; i < (op == LLVMAnd ? 2 : 1); i++) {
        LLVMValueRef counter = LLVMGetOperand(extension, i);
        LLVMTypeRef type = LLVMTypeOf(counter);
        if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) == 1 ||
            LLVMGetIntTypeWidth(type) > 128 ||
            (op != LLVMZExt && !LLVMIsConstant(LLVMGetOperand(extension, !i))) ||
            recurrence_of(e, counter, MAX_DEPTH) != RECURRENCE_ANY)
            continue;
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(extension));
        LLVMValueRef zero = repair_unknown_zero(e, function, type);
        LLVMPositionBuilderBefore(e->builder, extension);
        LLVMSetOperand(extension, i, LLVMBuildAdd(e->builder, counter, zero, ""));
    }
}

void repair_offset_recurrences(struct emitter *e)
{
    e->unknowns = (struct unknowns){0};
    repair_visit_module(e, offset_operand);
}
