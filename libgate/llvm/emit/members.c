/* Struct and array values, member by member. The instruction selectors are kept from whole ones:
 * the quick one gives up on them, and the other takes time for every member at each insertion. So a
 * value is a chain of insertions that readers look through, and that goes if nothing else needs it.
 * That also keeps a variable's fields visible to a debugger. */
#include "llvm/emit/emitter.h"

LLVMValueRef emit_member(struct emitter *e, LLVMValueRef whole, unsigned index)
{
    for (int i = 0; i < 2 * LIMIT_VALUE_PARTS && LLVMIsAInsertValueInst(whole); i++) {
        if (LLVMGetIndices(whole)[0] == index)
            return LLVMGetOperand(whole, 1);
        whole = LLVMGetOperand(whole, 0);
    }
    return LLVMBuildExtractValue(e->builder, whole, index, "");
}

LLVMValueRef emit_with_member(struct emitter *e, LLVMValueRef whole, LLVMValueRef member,
                              unsigned index)
{
    LLVMValueRef result = LLVMBuildInsertValue(e->builder, whole, member, index, "");
    if (LLVMIsAInsertValueInst(result))
        vec_push(e->arena, &e->insertions, result);
    return result;
}

void emit_drop_insertions(struct emitter *e)
{
    while (e->insertions.count) {
        LLVMValueRef insertion = vec_pop(&e->insertions);
        if (!LLVMGetFirstUse(insertion))
            LLVMInstructionEraseFromParent(insertion);
    }
}

/* 0 for a struct or array that takes no room, whose value is a constant. */
static uint32_t member_count(const struct emitter *e, type_id id)
{
    return type_at(e->m, id)->size ? type_at(e->m, id)->count : 0;
}

LLVMValueRef emit_select(struct emitter *e, type_id type, LLVMValueRef condition, LLVMValueRef a,
                         LLVMValueRef b)
{
    if (!type_is_aggregate(e->m, type))
        return LLVMBuildSelect(e->builder, condition, a, b, "");
    LLVMValueRef whole = LLVMConstNull(LLVMTypeOf(a));
    for (uint32_t i = 0; i < member_count(e, type); i++) {
        LLVMValueRef first = emit_member(e, a, i);
        LLVMValueRef second = emit_member(e, b, i);
        whole = emit_with_member(
            e, whole, emit_select(e, type_member(e->m, type, i), condition, first, second), i);
    }
    return whole;
}

LLVMValueRef emit_freeze(struct emitter *e, type_id type, LLVMValueRef value)
{
    if (!type_is_aggregate(e->m, type))
        return LLVMBuildFreeze(e->builder, value, "");
    LLVMValueRef whole = LLVMConstNull(LLVMTypeOf(value));
    for (uint32_t i = 0; i < member_count(e, type); i++)
        whole = emit_with_member(
            e, whole, emit_freeze(e, type_member(e->m, type, i), emit_member(e, value, i)), i);
    return whole;
}

/* Phis lead their block, so once an insertion stands there they go in front. */
static LLVMValueRef add_phi(struct emitter *e, LLVMTypeRef type)
{
    LLVMBasicBlockRef block = LLVMGetInsertBlock(e->builder);
    if (!LLVMIsAInsertValueInst(LLVMGetLastInstruction(block)))
        return LLVMBuildPhi(e->builder, type, "");
    LLVMPositionBuilderBefore(e->builder, LLVMGetFirstInstruction(block));
    LLVMValueRef phi = LLVMBuildPhi(e->builder, type, "");
    LLVMPositionBuilderAtEnd(e->builder, block);
    return phi;
}

LLVMValueRef emit_selector(struct emitter *e, type_id type)
{
    if (!type_is_aggregate(e->m, type))
        return add_phi(e, emit_type(e, type));
    LLVMValueRef whole = LLVMConstNull(emit_type(e, type));
    for (uint32_t i = 0; i < member_count(e, type); i++)
        whole = emit_with_member(e, whole, emit_selector(e, type_member(e->m, type, i)), i);
    return whole;
}

void emit_incoming(struct emitter *e, type_id type, LLVMValueRef selector, LLVMValueRef value,
                   LLVMBasicBlockRef from)
{
    if (!type_is_aggregate(e->m, type)) {
        LLVMAddIncoming(selector, &value, &from, 1);
        return;
    }
    LLVMPositionBuilderBefore(e->builder, LLVMGetBasicBlockTerminator(from));
    for (uint32_t i = 0; i < member_count(e, type); i++)
        emit_incoming(e, type_member(e->m, type, i), emit_member(e, selector, i),
                      emit_member(e, value, i), from);
}
