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

static const LLVMIntPredicate predicates[OPCODE_LIMIT] = {
    [GATE_OP_EQ] = LLVMIntEQ,   [GATE_OP_NE] = LLVMIntNE,   [GATE_OP_SLT] = LLVMIntSLT,
    [GATE_OP_SLE] = LLVMIntSLE, [GATE_OP_SGT] = LLVMIntSGT, [GATE_OP_SGE] = LLVMIntSGE,
    [GATE_OP_ULT] = LLVMIntULT, [GATE_OP_ULE] = LLVMIntULE, [GATE_OP_UGT] = LLVMIntUGT,
    [GATE_OP_UGE] = LLVMIntUGE,
};

static LLVMValueRef binary(struct emitter *e, const struct gate *gate, LLVMValueRef a,
                           LLVMValueRef b)
{
    bool divides = opcode_shape(gate->op) == SHAPE_EFFECT;
    e->defeats_armv7_level_0 |= divides && type_kind(e->m, gate->type) == GATE_TYPE_VECTOR;
    LLVMValueRef value = LLVMBuildBinOp(e->builder, instructions[gate->op], a, b, "");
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

LLVMValueRef emit_integer(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    uint32_t count = graph_value_count(e->g, id);
    LLVMValueRef a = operand(e, id, 0);
    LLVMValueRef b = count > 1 ? operand(e, id, 1) : NULL;
    const char *intrinsic = intrinsics[gate->op];
    switch (gate->op) {
    case GATE_OP_NEG:
        return binary(e, gate, LLVMConstNull(LLVMTypeOf(a)), a);
    case GATE_OP_NOT:
        return LLVMBuildNot(e->builder, a, "");
    case GATE_OP_ROTL:
    case GATE_OP_ROTR:
        return emit_generic(e, intrinsic, VALUES(a, a, b));
    case GATE_OP_FSHL:
    case GATE_OP_FSHR:
        return emit_generic(e, intrinsic, VALUES(a, b, operand(e, id, 2)));
    case GATE_OP_PEXT:
    case GATE_OP_PDEP:
    case GATE_OP_CLMUL:
    case GATE_OP_CLMULH:
    case GATE_OP_CRC32C:
        return emit_special(e, id);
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

LLVMValueRef emit_compare(struct emitter *e, gate_id id)
{
    gate_opcode op = graph_op(e->g, id);
    if (opcode_table[op].rule == RULE_FLOAT_COMPARE)
        return emit_float(e, id);
    return LLVMBuildICmp(e->builder, predicates[op], operand(e, id, 0), operand(e, id, 1), "");
}
