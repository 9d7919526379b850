/* Where there is an instruction for the lesser of two floats, `x < c ? x : c` comes to use it,
 * though it orders zeros. So does `x < c || y < c`, though ARM's heeds a signalling NaN. On any
 * target, `x <= y ? x : y` may be taken for `x < y ? x : y` if neither can be a NaN. So the code
 * generator must not see that what is compared is what is selected:
 *
 *     %less = fcmp olt %x, %c         =>    %less = fcmp olt fence(%x), fence(%c)
 *     %y = select %less, %x, %c             %y = select %less, %x, %c
 */
#include "llvm/repair/repair.h"

static bool only_branches(LLVMValueRef condition)
{
    for (LLVMUseRef use = LLVMGetFirstUse(condition); use; use = LLVMGetNextUse(use))
        if (!LLVMIsABranchInst(LLVMGetUser(use)))
            return false;
    return true;
}

static bool is_true_if_equal(LLVMValueRef comparison)
{
    LLVMRealPredicate test = LLVMGetFCmpPredicate(comparison);
    return test == LLVMRealOLE || test == LLVMRealOGE || test == LLVMRealULE || test == LLVMRealUGE;
}

/* Lanes past the last are undefined, which unlike poison leaves the bits beside them alone. */
static LLVMValueRef with_lanes(struct emitter *e, LLVMValueRef vector, unsigned count)
{
    LLVMValueRef *mask = NEW_ARRAY(e->arena, LLVMValueRef, count);
    for (unsigned i = 0; i < count; i++)
        mask[i] = emit_int(emit_type(e, TYPE_I32), i);
    return LLVMBuildShuffleVector(e->builder, vector, LLVMGetUndef(LLVMTypeOf(vector)),
                                  LLVMConstVector(mask, count), "");
}

/* A fence that the bits pass as floats of the other width. */
static LLVMValueRef fence_crosswise(struct emitter *e, LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef single = emit_type(e, TYPE_F32);
    LLVMTypeRef twice = emit_type(e, TYPE_F64);
    bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
    unsigned lanes = is_vector ? LLVMGetVectorSize(type) : 1;
    bool is_single = (is_vector ? LLVMGetElementType(type) : type) == single;
    if (is_single && lanes % 2) {
        value = LLVMBuildBitCast(e->builder, value, LLVMVectorType(single, lanes), "");
        value = with_lanes(e, fence_crosswise(e, with_lanes(e, value, lanes + 1)), lanes);
    } else {
        LLVMTypeRef other = !is_single   ? LLVMVectorType(single, 2 * lanes)
                            : lanes == 2 ? twice
                                         : LLVMVectorType(twice, lanes / 2);
        value = repair_fence(e, LLVMBuildBitCast(e->builder, value, other, ""));
    }
    return LLVMBuildBitCast(e->builder, value, type, "");
}

/* Equal fences are merged, even of values that only the code generator finds to be equal. So these
 * spell a number: a fence for each of its bits, which is crosswise for a 1 below the top. */
static LLVMValueRef fence_apart(struct emitter *e, LLVMValueRef value, uint64_t number)
{
    value = repair_fence(e, value);
    for (; number > 1; number /= 2)
        value = number % 2 ? fence_crosswise(e, value) : repair_fence(e, value);
    return value;
}

/* Counts from 1 in each function. */
static uint64_t number_comparison(struct emitter *e, LLVMValueRef comparison)
{
    uintptr_t function = (uintptr_t)LLVMGetBasicBlockParent(LLVMGetInstructionParent(comparison));
    uint64_t number = map_get(&e->fenced_comparisons, function) + 1;
    map_put(e->arena, &e->fenced_comparisons, function, number);
    return number;
}

static void fence_compared(struct emitter *e, LLVMValueRef comparison)
{
    if (!LLVMIsAFCmpInst(comparison) || repair_ignores_signs(comparison))
        return;
    /* With that fault a branch is no safer, since ARM's code generators make selects of some. */
    if (!llvm_has_fault(e, LLVM_SELECTS_BY_MINIMUM) &&
        (!is_true_if_equal(comparison) || only_branches(comparison)))
        return;
    uint64_t number =
        llvm_has_fault(e, LLVM_COMPARES_BY_MINIMUM) ? number_comparison(e, comparison) : 1;
    LLVMPositionBuilderBefore(e->builder, comparison);
    for (unsigned i = 0; i < 2; i++)
        LLVMSetOperand(comparison, i, fence_apart(e, LLVMGetOperand(comparison, i), number));
}

void repair_fence_comparisons(struct emitter *e)
{
    if (e->has_floats)
        repair_visit_module(e, fence_compared);
}
