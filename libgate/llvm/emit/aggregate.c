/* The Aggregate group. */
#include "ir/query.h"
#include "llvm/emit/emitter.h"

#include <assert.h>

static const char *const reductions[OPCODE_LIMIT] = {
    [GATE_OP_ADD] = "llvm.vector.reduce.add",   [GATE_OP_MUL] = "llvm.vector.reduce.mul",
    [GATE_OP_AND] = "llvm.vector.reduce.and",   [GATE_OP_OR] = "llvm.vector.reduce.or",
    [GATE_OP_XOR] = "llvm.vector.reduce.xor",   [GATE_OP_SMIN] = "llvm.vector.reduce.smin",
    [GATE_OP_SMAX] = "llvm.vector.reduce.smax", [GATE_OP_UMIN] = "llvm.vector.reduce.umin",
    [GATE_OP_UMAX] = "llvm.vector.reduce.umax",
};

static unsigned member_index(const struct emitter *e, gate_id id, uint32_t position)
{
    uint128 bits = 0;
    query_bits(e->g, graph_value(e->g, id, position), &bits);
    return (unsigned)bits;
}

static LLVMValueRef lane_index(struct emitter *e, gate_id id, uint32_t position)
{
    uint32_t bits = type_at(e->m, operand_type(e, id, position))->bits > 32 ? 64 : 32;
    LLVMValueRef index =
        LLVMBuildIntCast2(e->builder, operand(e, id, position), emit_int_type(e, bits), false, "");
    uint32_t lanes = type_at(e->m, operand_type(e, id, 0))->count;
    if (is_power_of_two(lanes))
        return LLVMBuildAnd(e->builder, index, emit_int(LLVMTypeOf(index), lanes - 1), "");
    return LLVMBuildURem(e->builder, index, emit_int(LLVMTypeOf(index), lanes), "");
}

LLVMValueRef emit_splat(struct emitter *e, LLVMValueRef lane, LLVMTypeRef type)
{
    LLVMValueRef nothing = LLVMGetPoison(type);
    LLVMValueRef first = LLVMBuildInsertElement(e->builder, nothing, lane, emit_i32(e, 0), "");
    return LLVMBuildShuffleVector(e->builder, first, nothing,
                                  LLVMConstNull(emit_type_like(type, emit_int_type(e, 32))), "");
}

static LLVMValueRef emit_shuffle(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    uint32_t choices = 2 * type_at(e->m, operand_type(e, id, 0))->count;
    uint32_t count = type_at(e->m, gate->type)->count;
    LLVMValueRef *lanes = NEW_ARRAY(e->scratch, LLVMValueRef, count);
    for (uint32_t i = 0; i < count; i++)
        lanes[i] = emit_i32(e, (uint32_t)constant_lane(e->m, gate->payload, i) % choices);
    return LLVMBuildShuffleVector(e->builder, operand(e, id, 0), operand(e, id, 1),
                                  LLVMConstVector(lanes, count), "");
}

static LLVMValueRef emit_reduce(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    gate_opcode op = (gate_opcode)gate->payload;
    LLVMValueRef vector = operand(e, id, 0);
    if (reductions[op])
        return emit_generic(e, reductions[op], VALUES(vector));

    assert(gate->flags & GATE_FLAG_REASSOC && (op == GATE_OP_FADD || op == GATE_OP_FMUL));
    bool is_sum = op == GATE_OP_FADD;
    LLVMValueRef neutral = LLVMConstReal(emit_type(e, gate->type), is_sum ? -0.0 : 1.0);
    const char *name = is_sum ? "llvm.vector.reduce.fadd" : "llvm.vector.reduce.fmul";
    return emit_fast_math(
        emit_intrinsic(e, name, TYPES(LLVMTypeOf(vector)), VALUES(neutral, vector)), gate->flags);
}

LLVMValueRef emit_aggregate(struct emitter *e, gate_id id)
{
    LLVMValueRef whole = operand(e, id, 0);
    bool is_vector = type_kind(e->m, operand_type(e, id, 0)) == GATE_TYPE_VECTOR;
    switch (graph_op(e->g, id)) {
    case GATE_OP_EXTRACT:
        if (is_vector)
            return LLVMBuildExtractElement(e->builder, whole, lane_index(e, id, 1), "");
        return emit_member(e, whole, member_index(e, id, 1));
    case GATE_OP_INSERT:
        if (is_vector)
            return LLVMBuildInsertElement(e->builder, whole, operand(e, id, 1),
                                          lane_index(e, id, 2), "");
        return emit_with_member(e, whole, operand(e, id, 1), member_index(e, id, 2));
    case GATE_OP_SPLAT:
        return emit_splat(e, whole, emit_type(e, graph_type(e->g, id)));
    case GATE_OP_SHUFFLE:
        return emit_shuffle(e, id);
    default:
        assert(graph_op(e->g, id) == GATE_OP_REDUCE);
        return emit_reduce(e, id);
    }
}
