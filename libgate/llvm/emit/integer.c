/* The Integer and Checked groups, and comparisons of integers. */
#include "llvm/emit/emitter.h"

#include <assert.h>

static const LLVMOpcode instructions[OPCODE_LIMIT] = {
    [GATE_OP_ADD] = LLVMAdd,   [GATE_OP_SUB] = LLVMSub,   [GATE_OP_MUL] = LLVMMul,
    [GATE_OP_SDIV] = LLVMSDiv, [GATE_OP_UDIV] = LLVMUDiv, [GATE_OP_SREM] = LLVMSRem,
    [GATE_OP_UREM] = LLVMURem, [GATE_OP_AND] = LLVMAnd,   [GATE_OP_OR] = LLVMOr,
    [GATE_OP_XOR] = LLVMXor,   [GATE_OP_SHL] = LLVMShl,   [GATE_OP_LSHR] = LLVMLShr,
    [GATE_OP_ASHR] = LLVMAShr, [GATE_OP_NEG] = LLVMSub,
};

static const char *const intrinsics[OPCODE_LIMIT] = {
    [GATE_OP_ROTL] = "llvm.fshl",
    [GATE_OP_ROTR] = "llvm.fshr",
    [GATE_OP_FSHL] = "llvm.fshl",
    [GATE_OP_FSHR] = "llvm.fshr",
    [GATE_OP_CLZ] = "llvm.ctlz",
    [GATE_OP_CTZ] = "llvm.cttz",
    [GATE_OP_POPCNT] = "llvm.ctpop",
    [GATE_OP_BSWAP] = "llvm.bswap",
    [GATE_OP_BITREV] = "llvm.bitreverse",
    [GATE_OP_ABS] = "llvm.abs",
    [GATE_OP_SMIN] = "llvm.smin",
    [GATE_OP_SMAX] = "llvm.smax",
    [GATE_OP_UMIN] = "llvm.umin",
    [GATE_OP_UMAX] = "llvm.umax",
    [GATE_OP_SADD_SAT] = "llvm.sadd.sat",
    [GATE_OP_UADD_SAT] = "llvm.uadd.sat",
    [GATE_OP_SSUB_SAT] = "llvm.ssub.sat",
    [GATE_OP_USUB_SAT] = "llvm.usub.sat",
    [GATE_OP_SADD_OVERFLOW] = "llvm.sadd.with.overflow",
    [GATE_OP_UADD_OVERFLOW] = "llvm.uadd.with.overflow",
    [GATE_OP_SSUB_OVERFLOW] = "llvm.ssub.with.overflow",
    [GATE_OP_USUB_OVERFLOW] = "llvm.usub.with.overflow",
    [GATE_OP_SMUL_OVERFLOW] = "llvm.smul.with.overflow",
    [GATE_OP_UMUL_OVERFLOW] = "llvm.umul.with.overflow",
};

static const struct {
    LLVMOpcode wrapping;
    gate_opcode saturating;
} checked_forms[OPCODE_LIMIT] = {
    [GATE_OP_SADD_OVERFLOW] = {LLVMAdd, GATE_OP_SADD_SAT},
    [GATE_OP_UADD_OVERFLOW] = {LLVMAdd, GATE_OP_UADD_SAT},
    [GATE_OP_SSUB_OVERFLOW] = {LLVMSub, GATE_OP_SSUB_SAT},
    [GATE_OP_USUB_OVERFLOW] = {LLVMSub, GATE_OP_USUB_SAT},
    [GATE_OP_SMUL_OVERFLOW] = {LLVMMul, GATE_OP_INVALID},
    [GATE_OP_UMUL_OVERFLOW] = {LLVMMul, GATE_OP_INVALID},
};

static const LLVMIntPredicate predicates[OPCODE_LIMIT] = {
    [GATE_OP_EQ] = LLVMIntEQ,   [GATE_OP_NE] = LLVMIntNE,   [GATE_OP_SLT] = LLVMIntSLT,
    [GATE_OP_SLE] = LLVMIntSLE, [GATE_OP_SGT] = LLVMIntSGT, [GATE_OP_SGE] = LLVMIntSGE,
    [GATE_OP_ULT] = LLVMIntULT, [GATE_OP_ULE] = LLVMIntULE, [GATE_OP_UGT] = LLVMIntUGT,
    [GATE_OP_UGE] = LLVMIntUGE,
};

static LLVMValueRef build(struct emitter *e, LLVMOpcode op, LLVMValueRef a, LLVMValueRef b)
{
    bool divides = op == LLVMSDiv || op == LLVMUDiv || op == LLVMSRem || op == LLVMURem;
    e->defeats_armv7_level_0 |= divides && LLVMGetTypeKind(LLVMTypeOf(a)) == LLVMVectorTypeKind;
    return LLVMBuildBinOp(e->builder, op, a, b, "");
}

LLVMValueRef emit_modulo(struct emitter *e, LLVMValueRef value, uint32_t modulus)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    if (!is_power_of_two(modulus))
        return build(e, LLVMURem, value, emit_int(type, modulus));
    return LLVMBuildAnd(e->builder, value, emit_int(type, modulus - 1), "");
}

static LLVMValueRef binary(struct emitter *e, const struct gate *gate, LLVMValueRef a,
                           LLVMValueRef b)
{
    LLVMValueRef value = build(e, instructions[gate->op], a, b);
    if (!gate->flags || !LLVMIsABinaryOperator(value))
        return value;
    if (gate->flags & GATE_FLAG_NSW)
        LLVMSetNSW(value, true);
    if (gate->flags & GATE_FLAG_NUW)
        LLVMSetNUW(value, true);
    if (gate->flags & GATE_FLAG_EXACT)
        LLVMSetExact(value, true);
    return value;
}

static LLVMValueRef high_product(struct emitter *e, LLVMValueRef a, LLVMValueRef b, uint32_t bits,
                                 bool is_signed)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef wide = emit_type_like(LLVMTypeOf(a), emit_int_type(e, 2 * bits));
    LLVMValueRef wide_a = LLVMBuildIntCast2(builder, a, wide, is_signed, "");
    LLVMValueRef wide_b = LLVMBuildIntCast2(builder, b, wide, is_signed, "");
    LLVMValueRef product = LLVMBuildMul(builder, wide_a, wide_b, "");
    LLVMValueRef high = LLVMBuildLShr(builder, product, emit_int(wide, bits), "");
    return LLVMBuildTrunc(builder, high, LLVMTypeOf(a), "");
}

/* On ARMv7, LLVM would take a wide count modulo an odd width with a helper that libgcc lacks. */
static LLVMValueRef funnel_shift(struct emitter *e, const struct gate *gate, LLVMValueRef high,
                                 LLVMValueRef low, LLVMValueRef count)
{
    LLVMBuilderRef builder = e->builder;
    uint32_t bits = type_at(e->m, gate->type)->bits;
    if (!targets(e, ARCH_ARMV7) || bits <= 64 || bits == 128)
        return emit_generic(e, intrinsics[gate->op], VALUES(high, low, count));
    bool is_left = gate->op == GATE_OP_ROTL || gate->op == GATE_OP_FSHL;
    LLVMValueRef one = emit_int(LLVMTypeOf(count), 1);
    count = emit_modulo(e, count, bits);
    LLVMValueRef rest = LLVMBuildSub(builder, emit_int(LLVMTypeOf(count), bits - 1), count, "");
    if (is_left)
        low = LLVMBuildLShr(builder, low, one, "");
    else
        high = LLVMBuildShl(builder, high, one, "");
    high = LLVMBuildShl(builder, high, is_left ? count : rest, "");
    low = LLVMBuildLShr(builder, low, is_left ? rest : count, "");
    return LLVMBuildOr(builder, high, low, "");
}

LLVMValueRef emit_integer(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    uint32_t bits = type_at(e->m, gate->type)->bits;
    uint32_t count = graph_value_count(e->g, id);
    LLVMValueRef a = operand(e, id, 0);
    LLVMValueRef b = count > 1 ? operand(e, id, 1) : NULL;
    const char *intrinsic = intrinsics[gate->op];
    switch (gate->op) {
    case GATE_OP_NEG:
        return binary(e, gate, LLVMConstNull(LLVMTypeOf(a)), a);
    case GATE_OP_NOT:
        return LLVMBuildNot(e->builder, a, "");
    case GATE_OP_SHL:
    case GATE_OP_LSHR:
    case GATE_OP_ASHR:
        return binary(e, gate, a, gate->flags & GATE_FLAG_UNCHECKED ? b : emit_modulo(e, b, bits));
    case GATE_OP_SMULH:
    case GATE_OP_UMULH:
        return high_product(e, a, b, bits, gate->op == GATE_OP_SMULH);
    case GATE_OP_ROTL:
    case GATE_OP_ROTR:
        return funnel_shift(e, gate, a, a, b);
    case GATE_OP_FSHL:
    case GATE_OP_FSHR:
        return funnel_shift(e, gate, a, b, operand(e, id, 2));
    case GATE_OP_CLZ:
    case GATE_OP_CTZ:
    case GATE_OP_ABS:
        /* The one flag that each allows is LLVM's second operand. */
        return emit_generic(e, intrinsic,
                            VALUES(a, emit_int(emit_int_type(e, 1), gate->flags != 0)));
    default:
        if (intrinsic)
            return emit_generic(e, intrinsic, (LLVMValueRef[]){a, b}, count);
        assert(instructions[gate->op]);
        return binary(e, gate, a, b);
    }
}

/* A sum or difference fits if saturating changes nothing, and a product if its high half only
 * extends the low one. */
static LLVMValueRef overflows(struct emitter *e, gate_opcode op, uint32_t bits, LLVMValueRef a,
                              LLVMValueRef b, LLVMValueRef result)
{
    if (checked_forms[op].saturating) {
        LLVMValueRef clamped =
            emit_generic(e, intrinsics[checked_forms[op].saturating], VALUES(a, b));
        return LLVMBuildICmp(e->builder, LLVMIntNE, clamped, result, "");
    }
    bool is_signed = op == GATE_OP_SMUL_OVERFLOW;
    LLVMValueRef high = high_product(e, a, b, bits, is_signed);
    LLVMValueRef extension =
        is_signed ? LLVMBuildAShr(e->builder, result, emit_int(LLVMTypeOf(a), bits - 1), "")
                  : LLVMConstNull(LLVMTypeOf(a));
    return LLVMBuildICmp(e->builder, LLVMIntNE, high, extension, "");
}

LLVMValueRef emit_checked(struct emitter *e, gate_id id)
{
    LLVMBuilderRef builder = e->builder;
    gate_opcode op = graph_op(e->g, id);
    const struct type *type = type_at(e->m, operand_type(e, id, 0));
    LLVMValueRef a = operand(e, id, 0);
    LLVMValueRef b = operand(e, id, 1);
    /* For the first, LLVM would call a helper that libgcc lacks. In the second, it takes the result
     * for the flags when it packs those into bits. */
    bool is_too_wide = op == GATE_OP_SMUL_OVERFLOW && type->bits > 8 * e->m->target->pointer_size;
    bool is_miscompiled = type->kind == GATE_TYPE_VECTOR && targets(e, ARCH_AARCH64);
    if (!is_too_wide && !is_miscompiled)
        return emit_generic(e, intrinsics[op], VALUES(a, b));

    LLVMValueRef result = LLVMBuildBinOp(builder, checked_forms[op].wrapping, a, b, "");
    LLVMValueRef overflow = overflows(e, op, type->bits, a, b, result);
    LLVMValueRef pair = LLVMGetPoison(emit_type(e, graph_type(e->g, id)));
    pair = LLVMBuildInsertValue(builder, pair, result, 0, "");
    return LLVMBuildInsertValue(builder, pair, overflow, 1, "");
}

LLVMValueRef emit_compare(struct emitter *e, gate_id id)
{
    gate_opcode op = graph_op(e->g, id);
    if (opcode_table[op].rule == RULE_FLOAT_COMPARE)
        return emit_float(e, id);
    return LLVMBuildICmp(e->builder, predicates[op], operand(e, id, 0), operand(e, id, 1), "");
}
