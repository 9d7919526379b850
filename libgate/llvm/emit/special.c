/* The gates that the legaliser has left because the target has a special instruction for them. */
#include "llvm/emit/emitter.h"

#include <assert.h>
#include <string.h>

enum {
    MOST_PARAMS = 3,
    HINT_YIELD = 1
};

/* A narrower integer is extended, and one that goes into a vector is its low bits. */
static LLVMValueRef fit(struct emitter *e, LLVMValueRef value, LLVMTypeRef type)
{
    LLVMTypeRef own = LLVMTypeOf(value);
    if (LLVMGetTypeKind(own) == LLVMIntegerTypeKind) {
        bool is_vector = LLVMGetTypeKind(type) == LLVMVectorTypeKind;
        value = LLVMBuildIntCast2(e->builder, value, is_vector ? emit_int_type(e, 128) : type,
                                  false, "");
    }
    return LLVMBuildBitCast(e->builder, value, type, "");
}

/* A parameter that no operand is for gets `spare`. */
static LLVMValueRef call_instruction(struct emitter *e, const struct special_instruction *row,
                                     LLVMTypeRef overload, const LLVMValueRef *operands,
                                     uint32_t count, uint32_t spare)
{
    unsigned id = LLVMLookupIntrinsicID(row->intrinsic, strlen(row->intrinsic));
    LLVMValueRef callee =
        LLVMGetIntrinsicDeclaration(e->module, id, &overload, LLVMIntrinsicIsOverloaded(id));
    LLVMValueRef arguments[MOST_PARAMS];
    for (uint32_t i = 0; i < LLVMCountParams(callee); i++) {
        LLVMTypeRef type = LLVMTypeOf(LLVMGetParam(callee, i));
        arguments[i] = i < count ? fit(e, operands[i], type) : emit_int(type, spare);
    }
    return LLVMBuildCall2(e->builder, LLVMGlobalGetValueType(callee), callee, arguments,
                          LLVMCountParams(callee), "");
}

void emit_pause(struct emitter *e, gate_id id)
{
    const struct special_instruction *row =
        legality_find_instruction(e->m->target->legality, NULL, GATE_OP_PAUSE, 0, 0);
    if (row)
        call_instruction(e, row, NULL, NULL, 0, HINT_YIELD);
    emit_opaque(e, id);
}

LLVMValueRef emit_special(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    const struct type *shape = type_at(e->m, operand_type(e, id, 0));
    const struct special_instruction *row = legality_find_instruction(
        e->m->target->legality, e->g->features, gate->op, shape->bits, shape->count);
    assert(row);
    bool exchanges = gate->op == GATE_OP_CRC32C;
    LLVMTypeRef type = emit_type(e, gate->type);
    LLVMValueRef value =
        call_instruction(e, row, LLVMTypeOf(operand(e, id, 1)),
                         VALUES(operand(e, id, exchanges), operand(e, id, !exchanges)), 0);
    if (gate->op == GATE_OP_CLMUL || gate->op == GATE_OP_CLMULH) {
        value = fit(e, value, LLVMVectorType(type, 2));
        return LLVMBuildExtractElement(e->builder, value, emit_i32(e, gate->op == GATE_OP_CLMULH),
                                       "");
    }
    value = fit(e, value, type);
    if (!row->wraps || gate->flags & GATE_FLAG_UNCHECKED)
        return value;
    LLVMValueRef indices = operand(e, id, 1);
    LLVMValueRef fits = LLVMBuildICmp(e->builder, LLVMIntULT, indices,
                                      emit_int(LLVMTypeOf(indices), shape->count), "");
    return LLVMBuildSelect(e->builder, fits, value, LLVMConstNull(type), "");
}
