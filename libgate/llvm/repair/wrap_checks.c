/* The loop vectoriser treats a masked or extended counter as if it never wrapped, behind a run-time
 * check that it does not. LLVM leaves out some of those checks that are needed:
 *
 *     out[i] = ring[(3 * i) & 63]         became         out[i] = ring[3 * i]
 *
 * Before 22, that is for an unsigned counter that starts at zero and can wrap by its step. From 20
 * on, it is for a counter that starts and steps no higher than a wider one which has its check.
 * Those versions also take the last counter that a loop has selected to be the least or greatest,
 * though it is truncated and wraps.
 *
 * So such a counter gets an unknown zero added, and LLVM, which no longer knows where it starts,
 * writes the whole check. This is done just before the vectoriser, since earlier passes make masks
 * of their own. */
#include "llvm/compat.h"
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

static bool is_constant_at(LLVMValueRef instruction, int index)
{
    return LLVMIsConstant(LLVMGetOperand(instruction, index));
}

/* Whether scalar evolution may read an operand as a narrower integer that is extended. So it reads
 * a mask, a remainder by a power of two, a shift up and down again, and a narrow index. */
static bool is_extended(const struct emitter *e, LLVMValueRef user, int index)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(user);
    if (op == LLVMZExt || (op == LLVMAnd && is_constant_at(user, !index)) ||
        ((op == LLVMURem || op == LLVMSRem) && !index && is_constant_at(user, 1)))
        return true;
    if (!COMPAT_WRAP_CHECKS_ARE_MERGED)
        return false;
    if (op == LLVMGetElementPtr)
        return LLVMGetIntTypeWidth(LLVMTypeOf(LLVMGetOperand(user, index))) <
               8 * e->m->target->pointer_size;
    return op == LLVMSExt || (op == LLVMAShr && !index && is_constant_at(user, 1));
}

/* Whether a select keeps either this operand or what an earlier round has kept. */
static bool is_selected(LLVMValueRef user, int index)
{
    return COMPAT_SELECTED_COUNTERS_WRAP && LLVMIsASelectInst(user) && index &&
           LLVMIsAPHINode(LLVMGetOperand(user, 3 - index)) &&
           LLVMIsATruncInst(LLVMGetOperand(user, index));
}

static void offset_operands(struct emitter *e, LLVMValueRef user)
{
    const enum recurrence least =
        COMPAT_WRAP_CHECKS_ARE_MERGED ? RECURRENCE_BY_ONE : RECURRENCE_ANY;
    if (!LLVMIsABinaryOperator(user) && !LLVMIsACastInst(user) && !LLVMIsAGetElementPtrInst(user) &&
        !LLVMIsASelectInst(user))
        return;
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        LLVMValueRef counter = LLVMGetOperand(user, i);
        LLVMTypeRef type = LLVMTypeOf(counter);
        if (LLVMGetTypeKind(type) != LLVMIntegerTypeKind || LLVMGetIntTypeWidth(type) == 1 ||
            LLVMGetIntTypeWidth(type) > 128 || !(is_extended(e, user, i) || is_selected(user, i)) ||
            recurrence_of(e, counter, MAX_DEPTH) < least)
            continue;
        LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
        LLVMValueRef zero = repair_unknown_zero(e, function, type);
        LLVMPositionBuilderBefore(e->builder, user);
        LLVMSetOperand(user, i, LLVMBuildAdd(e->builder, counter, zero, ""));
    }
}

void repair_offset_recurrences(struct emitter *e)
{
    e->unknowns = (struct unknowns){0};
    repair_visit_module(e, offset_operands);
}
