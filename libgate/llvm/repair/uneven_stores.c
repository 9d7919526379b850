/* LLVM may hand a stored vector's bits to a later load, and then takes a piece of them to lie
 * within one lane, which is sure to be so only if the number of lanes is a power of two. So on
 * every target, each store gets such a number:
 *
 *     store <3 x i32> %v, ptr %p       =>      store <2 x i32> %v.first_two, ptr %p
 *                                              store <1 x i32> %v.third, ptr %p.plus_8 */
#include "llvm/repair/repair.h"

#include <llvm-c/Target.h>

/* A copy of the store, with its metadata, for some of the lanes. */
static void store_run(struct emitter *e, LLVMValueRef store, uint32_t first, uint32_t length)
{
    LLVMValueRef vector = LLVMGetOperand(store, 0);
    LLVMValueRef address = LLVMGetOperand(store, 1);
    LLVMTypeRef lane = LLVMGetElementType(LLVMTypeOf(vector));
    uint32_t offset = first * LLVMStoreSizeOfType(LLVMGetModuleDataLayout(e->module), lane);
    LLVMValueRef *picks = NEW_ARRAY(e->scratch, LLVMValueRef, length);
    for (uint32_t i = 0; i < length; i++)
        picks[i] = emit_i32(e, first + i);
    if (first)
        address = LLVMBuildInBoundsGEP2(e->builder, lane, address, VALUES(emit_i32(e, first)), "");
    LLVMValueRef run =
        LLVMBuildShuffleVector(e->builder, vector, vector, LLVMConstVector(picks, length), "");
    LLVMValueRef copy = LLVMInstructionClone(store);
    LLVMSetOperand(copy, 0, run);
    LLVMSetOperand(copy, 1, address);
    struct access whole = {.alignment = LLVMGetAlignment(store)};
    LLVMSetAlignment(copy, access_past(whole, offset).alignment);
    LLVMInsertIntoBuilder(e->builder, copy);
}

static void split_store(struct emitter *e, LLVMValueRef store)
{
    LLVMTypeRef type = LLVMIsAStoreInst(store) ? LLVMTypeOf(LLVMGetOperand(store, 0)) : NULL;
    if (!type || LLVMGetTypeKind(type) != LLVMVectorTypeKind ||
        is_power_of_two(LLVMGetVectorSize(type)))
        return;
    LLVMPositionBuilderBefore(e->builder, store);
    for (uint32_t first = 0, length; first < LLVMGetVectorSize(type); first += length) {
        length = 1U << (31 - __builtin_clz(LLVMGetVectorSize(type) - first));
        store_run(e, store, first, length);
    }
    LLVMInstructionEraseFromParent(store);
}

void repair_split_uneven_stores(struct emitter *e)
{
    if (e->has_uneven_vectors)
        repair_visit_function(e, e->function, split_store);
}
