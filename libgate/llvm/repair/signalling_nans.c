/* LLVM drops arithmetic that changes no number, such as `x * 1`, `x - 0` or a promotion that is
 * demoted again, and with it the quieting of a signalling NaN. The constant may only appear after
 * inlining or unrolling. So wherever a result's bits can be seen, the passes get it multiplied by a
 * one that they do not know:
 *
 *     %r = fmul float %x, %y                     %r = fmul float %x, %y
 *     store float %r, ptr %p           =>        %quiet = fmul float %r, %one
 *                                                store float %quiet, ptr %p
 *
 * After the passes the product goes again if %r is still arithmetic, as it nearly always is. The
 * code generator has the same identities, so operands that could bring one about are fenced. */
#include "llvm/compat.h"
#include "llvm/repair/repair.h"

#include <math.h>
#include <string.h>

#define SINGLE_ONE PLACEHOLDER("one_f32")
#define DOUBLE_ONE PLACEHOLDER("one_f64")

/* How far values are followed through moves. Past it, a product or a fence stays. */
enum {
    MAX_DEPTH = 4
};

static bool is_arithmetic(LLVMValueRef value)
{
    static const char *const intrinsics[] = {
        "llvm.sqrt",  "llvm.fma",  "llvm.fmuladd", "llvm.minimum", "llvm.maximum",
        "llvm.floor", "llvm.ceil", "llvm.trunc",   "llvm.rint",    "llvm.round"};
    LLVMOpcode op = LLVMGetInstructionOpcode(value);
    for (size_t i = 0; op == LLVMCall && i < COUNT_OF(intrinsics); i++)
        if (repair_is_intrinsic(value, intrinsics[i]))
            return true;
    return op == LLVMFAdd || op == LLVMFSub || op == LLVMFMul || op == LLVMFDiv || op == LLVMFRem ||
           op == LLVMFPExt || op == LLVMFPTrunc;
}

/* Whether a user gives the same for a signalling NaN as for a quiet one, or is checked in turn. */
static bool overlooks_signalling(LLVMValueRef user)
{
    return is_arithmetic(user) || LLVMIsAFCmpInst(user) || LLVMIsAFPToSIInst(user) ||
           LLVMIsAFPToUIInst(user) || repair_is_intrinsic(user, "llvm.fptosi.sat") ||
           repair_is_intrinsic(user, "llvm.fptoui.sat");
}

static bool is_observed(LLVMValueRef value)
{
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use))
        if (!overlooks_signalling(LLVMGetUser(use)))
            return true;
    return false;
}

static void note_result(struct emitter *e, LLVMValueRef result)
{
    if (is_arithmetic(result) &&
        !(LLVMCanValueUseFastMathFlags(result) && LLVMGetFastMathFlags(result)) &&
        is_observed(result))
        vec_push(e->arena, &e->work, result);
}

static void replace_operands(LLVMValueRef user, LLVMValueRef old, LLVMValueRef new)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++)
        if (LLVMGetOperand(user, i) == old)
            LLVMSetOperand(user, i, new);
}

static void quiet_result(struct emitter *e, LLVMValueRef result)
{
    LLVMTypeRef lane = emit_lane_type(LLVMTypeOf(result));
    const char *name = LLVMGetTypeKind(lane) == LLVMFloatTypeKind ? SINGLE_ONE : DOUBLE_ONE;
    LLVMValueRef one = repair_load_unknown(e, e->function, name, lane, LLVMTypeOf(result));
    LLVMPositionBuilderBefore(e->builder, LLVMGetNextInstruction(result));
    LLVMValueRef stand_in = LLVMBuildFreeze(e->builder, one, "");
    LLVMValueRef quiet = LLVMBuildFMul(e->builder, stand_in, one, "");

    uint32_t first = e->work.count;
    for (LLVMUseRef use = LLVMGetFirstUse(result); use; use = LLVMGetNextUse(use))
        if (overlooks_signalling(LLVMGetUser(use)))
            vec_push(e->arena, &e->work, LLVMGetUser(use));
    LLVMReplaceAllUsesWith(result, quiet);
    while (e->work.count > first)
        replace_operands(vec_pop(&e->work), quiet, result);
    LLVMReplaceAllUsesWith(stand_in, result);
    LLVMInstructionEraseFromParent(stand_in);
}

void repair_add_quieting(struct emitter *e)
{
    if (e->has_floats)
        repair_visit_function(e, e->function, note_result);
    while (e->work.count)
        quiet_result(e, vec_pop(&e->work));
}

/* The operands whose lanes an instruction only moves, sign apart, are those from `*first` to before
 * the result. That is 0 for any other instruction. */
static int moved_operands(LLVMValueRef value, int *first)
{
    LLVMOpcode op = LLVMGetInstructionOpcode(value);
    *first = op == LLVMSelect;
    if (op == LLVMSelect || op == LLVMPHI)
        return LLVMGetNumOperands(value);
    if (op == LLVMInsertElement || op == LLVMShuffleVector)
        return 2;
    return op == LLVMExtractElement || op == LLVMFNeg || op == LLVMFreeze ||
           repair_is_intrinsic(value, "llvm.fabs") || repair_is_intrinsic(value, "llvm.copysign") ||
           repair_is_intrinsic(value, "llvm.arithmetic.fence");
}

static bool some_lane(LLVMValueRef constant, bool (*test)(double))
{
    LLVMBool is_inexact;
    if (LLVMIsUndef(constant))
        return false;
    if (LLVMIsAConstantFP(constant))
        return test(LLVMConstRealGetDouble(constant, &is_inexact));
    if (LLVMIsAConstantExpr(constant))
        return true;
    for (unsigned i = 0; i < LLVMGetVectorSize(LLVMTypeOf(constant)); i++)
        if (some_lane(LLVMGetAggregateElement(constant, i), test))
            return true;
    return false;
}

static bool is_nan(double number)
{
    return isnan(number);
}

static bool is_special(double number)
{
    return !isfinite(number) || number == 0 || fabs(number) == 1;
}

/* Whether the code generator might find in an operand a reason to drop its user. It looks at one
 * block at a time, so it sees nothing in a phi. */
static bool may_be_neutral(LLVMValueRef value, int depth)
{
    if (LLVMIsConstant(value))
        return some_lane(value, is_special);
    if (LLVMIsAPHINode(value) || repair_is_intrinsic(value, "llvm.arithmetic.fence"))
        return false;
    int first;
    for (int count = moved_operands(value, &first); first < count; first++)
        if (!depth || may_be_neutral(LLVMGetOperand(value, first), depth - 1))
            return true;
    return LLVMIsABitCastInst(value) || LLVMIsASIToFPInst(value) || LLVMIsAUIToFPInst(value);
}

/* Makes sure that arithmetic is carried out. A demotion may undo a promotion from any distance, and
 * the minimum of a value and itself is that value. */
static void pin(struct emitter *e, LLVMValueRef arithmetic)
{
    bool is_call = LLVMIsACallInst(arithmetic);
    LLVMPositionBuilderBefore(e->builder, arithmetic);
    for (int i = 0; i < LLVMGetNumOperands(arithmetic) - is_call; i++) {
        LLVMValueRef value = LLVMGetOperand(arithmetic, i);
        bool is_repeated = is_call && i && value == LLVMGetOperand(arithmetic, 0);
        bool may_undo = LLVMIsAFPTruncInst(arithmetic) && !LLVMIsALoadInst(value) &&
                        !repair_is_intrinsic(value, "llvm.arithmetic.fence");
        if (is_repeated || may_undo || may_be_neutral(value, MAX_DEPTH))
            LLVMSetOperand(arithmetic, i, repair_fence(e, value));
    }
}

/* Whether a value is sure to be no signalling NaN, once the arithmetic behind it is pinned. */
static bool make_quiet(struct emitter *e, LLVMValueRef value, int depth)
{
    if (LLVMIsConstant(value))
        return !some_lane(value, is_nan);
    if (is_arithmetic(value)) {
        pin(e, value);
        return true;
    }
    int first;
    int count = moved_operands(value, &first);
    if (!count || count > MAX_DEPTH)
        return LLVMIsASIToFPInst(value) || LLVMIsAUIToFPInst(value);
    for (; first < count; first++)
        if (!depth || !make_quiet(e, LLVMGetOperand(value, first), depth - 1))
            return false;
    return true;
}

/* Whether each lane is the unknown one, or undefined. */
static bool is_one(LLVMValueRef value)
{
    while (LLVMIsAInsertElementInst(value) || LLVMIsAShuffleVectorInst(value)) {
        LLVMValueRef other = LLVMGetOperand(value, 1);
        if (!LLVMIsUndef(other) && (LLVMIsAShuffleVectorInst(value) || !is_one(other)))
            return false;
        value = LLVMGetOperand(value, 0);
    }
    if (!LLVMIsALoadInst(value))
        return LLVMIsUndef(value);
    size_t size;
    const char *name = LLVMGetValueName2(LLVMGetOperand(value, 0), &size);
    return LLVMIsAGlobalVariable(LLVMGetOperand(value, 0)) && size == strlen(SINGLE_ONE) &&
           (!memcmp(name, SINGLE_ONE, size) || !memcmp(name, DOUBLE_ONE, size));
}

static void note_product(struct emitter *e, LLVMValueRef product)
{
    if (LLVMGetInstructionOpcode(product) == LLVMFMul &&
        (is_one(LLVMGetOperand(product, 0)) || is_one(LLVMGetOperand(product, 1))))
        vec_push(e->arena, &e->work, product);
}

static void erase_if_unused(LLVMValueRef value)
{
    while ((LLVMIsAInsertElementInst(value) || LLVMIsAShuffleVectorInst(value)) &&
           !LLVMGetFirstUse(value)) {
        LLVMValueRef vector = LLVMGetOperand(value, 0);
        LLVMInstructionEraseFromParent(value);
        value = vector;
    }
}

/* Another product may have gone because its value came from this one, so this one is replaced only
 * by a value that is as quiet. */
static void remove_product(struct emitter *e, LLVMValueRef product)
{
    int side = is_one(LLVMGetOperand(product, 1));
    LLVMValueRef one = LLVMGetOperand(product, side);
    LLVMValueRef result = LLVMGetOperand(product, !side);
    if (!make_quiet(e, result, MAX_DEPTH) || LLVMGetOperand(product, !side) != result)
        return;
    LLVMReplaceAllUsesWith(product, result);
    LLVMInstructionEraseFromParent(product);
    erase_if_unused(one);
}

/* Where the passes have folded a product to the one itself, they may read just its bits. Such a
 * load stays. */
static LLVMValueRef fenced_one(struct emitter *e, LLVMValueRef load)
{
    if (emit_lane_type(LLVMTypeOf(load)) != LLVMGlobalGetValueType(LLVMGetOperand(load, 0)))
        return NULL;
    LLVMPositionBuilderBefore(e->builder, load);
    return repair_fence(e, LLVMConstReal(LLVMTypeOf(load), 1));
}

void repair_remove_quieting(struct emitter *e)
{
    if (!LLVMGetNamedGlobal(e->module, SINGLE_ONE) && !LLVMGetNamedGlobal(e->module, DOUBLE_ONE))
        return;
    repair_visit_module(e, note_product);
    while (e->work.count)
        remove_product(e, vec_pop(&e->work));
    repair_define_unknown(e, SINGLE_ONE, LLVMConstReal(emit_type(e, TYPE_F32), 1), fenced_one);
    repair_define_unknown(e, DOUBLE_ONE, LLVMConstReal(emit_type(e, TYPE_F64), 1), fenced_one);
}

/* The reverse fault: to fill a vector of sums, the SLP vectoriser takes a float that is only copied
 * for `x + -0.0`, which quiets it. */
bool repair_allows_slp(const struct emitter *e)
{
    return !(COMPAT_SLP_PADS_WITH_ARITHMETIC && e->has_floats);
}
