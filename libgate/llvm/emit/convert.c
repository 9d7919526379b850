/* The Convert group. */
#include "llvm/repair/repair.h"

static const LLVMOpcode instructions[OPCODE_LIMIT] = {
    [GATE_OP_ZEXT] = LLVMZExt,         [GATE_OP_SEXT] = LLVMSExt,
    [GATE_OP_TRUNC] = LLVMTrunc,       [GATE_OP_FPROMOTE] = LLVMFPExt,
    [GATE_OP_FDEMOTE] = LLVMFPTrunc,   [GATE_OP_STOF] = LLVMSIToFP,
    [GATE_OP_UTOF] = LLVMUIToFP,       [GATE_OP_FTOS] = LLVMFPToSI,
    [GATE_OP_FTOU] = LLVMFPToUI,       [GATE_OP_BITCAST] = LLVMBitCast,
    [GATE_OP_PTRTOINT] = LLVMPtrToInt, [GATE_OP_INTTOPTR] = LLVMIntToPtr,
};

/* ARMv7's libgcc converts no integer wider than 64 bits to or from a float, so those conversions
 * are spelt out here from the 64-bit ones. All work on scalars and vectors alike. */

static LLVMTypeRef integers_like(const struct emitter *e, LLVMValueRef like, uint32_t bits)
{
    return emit_type_like(LLVMTypeOf(like), emit_int_type(e, bits));
}

static LLVMTypeRef doubles_like(const struct emitter *e, LLVMValueRef like)
{
    return emit_type_like(LLVMTypeOf(like), LLVMDoubleTypeInContext(e->context));
}

/* The f64 that is two to the power of an i64. */
static LLVMValueRef power_of_two(struct emitter *e, LLVMValueRef exponent)
{
    enum {
        BIAS = 1023,
        FRACTION_BITS = 52
    };
    LLVMTypeRef type = LLVMTypeOf(exponent);
    LLVMValueRef biased = LLVMBuildAdd(e->builder, exponent, emit_int(type, BIAS), "");
    LLVMValueRef bits = LLVMBuildShl(e->builder, biased, emit_int(type, FRACTION_BITS), "");
    return LLVMBuildBitCast(e->builder, bits, doubles_like(e, exponent), "");
}

static LLVMValueRef fixed_power(struct emitter *e, LLVMValueRef like, int64_t exponent)
{
    return power_of_two(e, emit_int(integers_like(e, like, 64), (uint64_t)exponent));
}

/* The top 64 bits round as the whole would, once their lowest says whether any below were set. */
static LLVMValueRef magnitude_to_float(struct emitter *e, LLVMValueRef value, LLVMTypeRef to)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef wide = LLVMTypeOf(value);
    LLVMTypeRef word = integers_like(e, value, 64);
    LLVMValueRef high = LLVMBuildLShr(builder, value, emit_int(wide, 64), "");
    LLVMValueRef zeros = emit_generic(
        e, "llvm.ctlz",
        VALUES(LLVMBuildTrunc(builder, high, word, ""), LLVMConstNull(emit_int_type(e, 1))));
    LLVMValueRef excess = LLVMBuildSub(builder, emit_int(word, 64), zeros, "");
    LLVMValueRef shift = LLVMBuildZExt(builder, excess, wide, "");
    LLVMValueRef top = LLVMBuildLShr(builder, value, shift, "");
    LLVMValueRef inexact =
        LLVMBuildICmp(builder, LLVMIntNE, LLVMBuildShl(builder, top, shift, ""), value, "");
    top = LLVMBuildTrunc(builder, top, word, "");
    top = LLVMBuildOr(builder, top, LLVMBuildZExt(builder, inexact, word, ""), "");
    LLVMValueRef rounded = LLVMBuildUIToFP(builder, top, to, "");
    return LLVMBuildFMul(builder, rounded,
                         LLVMBuildFPCast(builder, power_of_two(e, excess), to, ""), "");
}

static LLVMValueRef wide_to_float(struct emitter *e, LLVMValueRef value, LLVMTypeRef to,
                                  bool is_signed)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef wide = integers_like(e, value, 128);
    value = LLVMBuildIntCast2(builder, value, wide, is_signed, "");
    if (!is_signed)
        return magnitude_to_float(e, value, to);
    LLVMValueRef negative = LLVMBuildICmp(builder, LLVMIntSLT, value, LLVMConstNull(wide), "");
    value = LLVMBuildSelect(builder, negative, LLVMBuildNeg(builder, value, ""), value, "");
    value = magnitude_to_float(e, value, to);
    return LLVMBuildSelect(builder, negative, LLVMBuildFNeg(builder, value, ""), value, "");
}

/* For an f64 from 0 to below two to the 128th, whose halves are both exact; else poison. */
static LLVMValueRef float_to_magnitude(struct emitter *e, LLVMValueRef value)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef word = integers_like(e, value, 64);
    LLVMTypeRef wide = integers_like(e, value, 128);
    LLVMValueRef scaled = LLVMBuildFMul(builder, value, fixed_power(e, value, -64), "");
    LLVMValueRef high = LLVMBuildFPToUI(builder, scaled, word, "");
    LLVMValueRef covered = LLVMBuildUIToFP(builder, high, LLVMTypeOf(value), "");
    covered = LLVMBuildFMul(builder, covered, fixed_power(e, value, 64), "");
    LLVMValueRef low =
        LLVMBuildFPToUI(builder, LLVMBuildFSub(builder, value, covered, ""), word, "");
    high = LLVMBuildShl(builder, LLVMBuildZExt(builder, high, wide, ""), emit_int(wide, 64), "");
    return LLVMBuildOr(builder, high, LLVMBuildZExt(builder, low, wide, ""), "");
}

static LLVMValueRef float_to_wide(struct emitter *e, LLVMValueRef value, uint32_t bits,
                                  bool is_signed)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef to = integers_like(e, value, bits);
    value = LLVMBuildFPCast(builder, value, doubles_like(e, value), "");
    LLVMValueRef zero = LLVMConstNull(LLVMTypeOf(value));
    LLVMValueRef size = emit_generic(e, "llvm.fabs", VALUES(value));
    LLVMValueRef result = LLVMBuildTruncOrBitCast(builder, float_to_magnitude(e, size), to, "");
    LLVMValueRef highest = emit_int(to, bits_mask(bits - is_signed));
    LLVMValueRef is_huge =
        LLVMBuildFCmp(builder, LLVMRealOGE, size, fixed_power(e, value, bits - is_signed), "");

    LLVMValueRef below = LLVMConstNull(to);
    if (is_signed) {
        LLVMValueRef negated = LLVMBuildNeg(builder, result, "");
        LLVMValueRef clamped =
            LLVMBuildSelect(builder, is_huge, LLVMConstNot(highest), negated, "");
        LLVMValueRef is_negative = LLVMBuildFCmp(builder, LLVMRealOLT, value, zero, "");
        below = LLVMBuildSelect(builder, is_negative, clamped, below, "");
    }
    LLVMValueRef above = LLVMBuildSelect(builder, is_huge, highest, result, "");
    LLVMValueRef is_positive = LLVMBuildFCmp(builder, LLVMRealOGT, value, zero, "");
    return LLVMBuildSelect(builder, is_positive, above, below, "");
}

/* On AArch64, LLVM converts a vector of long integers to f32 by way of f64, which rounds twice. So
 * each lane is converted alone, behind a fence that keeps the vectorisers from undoing that. */
static LLVMValueRef long_to_single(struct emitter *e, LLVMOpcode op, LLVMValueRef value,
                                   LLVMTypeRef to)
{
    if (LLVMGetTypeKind(to) != LLVMVectorTypeKind)
        return emit_generic(e, "llvm.arithmetic.fence",
                            VALUES(LLVMBuildCast(e->builder, op, value, to, "")));
    LLVMValueRef result = LLVMGetPoison(to);
    for (unsigned i = 0; i < LLVMGetVectorSize(to); i++) {
        LLVMValueRef index = emit_i32(e, i);
        LLVMValueRef lane = LLVMBuildExtractElement(e->builder, value, index, "");
        lane = long_to_single(e, op, lane, LLVMGetElementType(to));
        result = LLVMBuildInsertElement(e->builder, result, lane, index, "");
    }
    return result;
}

LLVMValueRef emit_convert(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    LLVMValueRef value = operand(e, id, 0);
    LLVMTypeRef to = emit_type(e, gate->type);
    enum rule rule = opcode_table[gate->op].rule;
    bool is_signed = gate->op == GATE_OP_STOF || gate->op == GATE_OP_FTOS;
    uint32_t source_bits = type_at(e->m, operand_type(e, id, 0))->bits;
    uint32_t bits = type_at(e->m, gate->type)->bits;

    if (rule == RULE_BITCAST && bits != source_bits)
        return repair_from_bits(e, gate->type, repair_to_bits(e, operand_type(e, id, 0), value));
    if (rule == RULE_INT_TO_FLOAT && targets(e, ARCH_ARMV7) && source_bits > 64)
        return wide_to_float(e, value, to, is_signed);
    if (rule == RULE_INT_TO_FLOAT && targets(e, ARCH_AARCH64) && source_bits > 32 && bits == 32)
        return long_to_single(e, instructions[gate->op], value, to);
    /* Otherwise what follows may be done in f32 after all, and then by NEON, which flushes. */
    if (rule == RULE_PROMOTE && targets(e, ARCH_ARMV7))
        return repair_fence(e, LLVMBuildFPExt(e->builder, value, to, ""));
    if (rule == RULE_FLOAT_TO_INT) {
        if (targets(e, ARCH_ARMV7) && bits > 64)
            return float_to_wide(e, value, bits, is_signed);
        if (!(gate->flags & GATE_FLAG_UNCHECKED))
            return emit_intrinsic(e, is_signed ? "llvm.fptosi.sat" : "llvm.fptoui.sat",
                                  TYPES(to, LLVMTypeOf(value)), VALUES(value));
    }
    return LLVMBuildCast(e->builder, instructions[gate->op], value, to, "");
}
