/* A vector as the integer of all its bits, and back, where a plain bitcast would mislead LLVM. */
#include "llvm/repair/repair.h"

/* Puts an integer behind an annotation, which the passes cannot see through and the code generator
 * drops. */
static LLVMValueRef hide(struct emitter *e, LLVMValueRef bits)
{
    LLVMValueRef no_text = LLVMConstNull(emit_type(e, TYPE_PTR));
    return emit_intrinsic(e, "llvm.annotation", TYPES(LLVMTypeOf(bits), LLVMTypeOf(no_text)),
                          VALUES(bits, no_text, no_text, emit_i32(e, 0)));
}

/* LLVM's passes take a piece of a vector's bits to lie within one lane, which is sure to be so only
 * if the number of bits is a power of two. */
LLVMValueRef repair_to_bits(struct emitter *e, type_id id, LLVMValueRef value)
{
    const struct type *type = type_at(e->m, id);
    uint32_t count = type->kind == GATE_TYPE_VECTOR ? type->count : 1;
    uint32_t total = count * type->bits;
    LLVMValueRef bits = LLVMBuildBitCast(e->builder, value, emit_int_type(e, total), "");
    bool is_safe = count == 1 || is_power_of_two(total) || e->part->effort == EFFORT_NONE;
    return is_safe ? bits : hide(e, bits);
}

/* The code generators would read some of these from memory as if their lanes were whole bytes, and
 * x86-64's takes the bits of an uneven mask from the wrong bytes. */
static bool needs_unpacking(LLVMTypeRef type)
{
    uint32_t bits = emit_lane_bits(type);
    if (bits == 1)
        return !is_power_of_two(LLVMGetVectorSize(type));
    return bits && is_irregular_lane(bits);
}

/* Hidden bits keep the cast an instruction, which is not merged with their load. It is taken apart
 * only after the passes, since the vectoriser takes minutes over long chains of insertions. */
LLVMValueRef repair_from_bits(struct emitter *e, type_id id, LLVMValueRef bits)
{
    if (needs_unpacking(emit_type(e, id))) {
        e->has_packed_lanes = true;
        bits = hide(e, bits);
    }
    return LLVMBuildBitCast(e->builder, bits, emit_type(e, id), "");
}

/* Puts the low bits into a run of lanes. Halving the run keeps the shifted integers short. */
static LLVMValueRef fill_lanes(struct emitter *e, LLVMValueRef vector, uint32_t first,
                               uint32_t count, LLVMValueRef bits)
{
    uint32_t width = emit_lane_bits(LLVMTypeOf(vector));
    LLVMTypeRef integer = emit_int_type(e, count * width);
    bits = LLVMBuildTruncOrBitCast(e->builder, bits, integer, "");
    if (count == 1)
        return LLVMBuildInsertElement(e->builder, vector, bits, emit_i32(e, first), "");
    uint32_t half = count / 2;
    vector = fill_lanes(e, vector, first, half, bits);
    bits = LLVMBuildLShr(e->builder, bits, emit_int(integer, (uint128)half * width), "");
    return fill_lanes(e, vector, first + half, count - half, bits);
}

static void unpack(struct emitter *e, LLVMValueRef cast)
{
    LLVMTypeRef type = LLVMTypeOf(cast);
    if (!LLVMIsABitCastInst(cast) || !needs_unpacking(type))
        return;
    uint32_t count = LLVMGetVectorSize(type);
    LLVMTypeRef integer = emit_int_type(e, count * emit_lane_bits(type));
    LLVMPositionBuilderBefore(e->builder, cast);
    LLVMValueRef bits = LLVMBuildBitCast(e->builder, LLVMGetOperand(cast, 0), integer, "");
    LLVMReplaceAllUsesWith(cast, fill_lanes(e, LLVMConstNull(type), 0, count, bits));
    LLVMInstructionEraseFromParent(cast);
}

void repair_unpack_lanes(struct emitter *e)
{
    if (e->has_packed_lanes)
        repair_visit_module(e, unpack);
}
