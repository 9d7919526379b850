/* The Float group, and comparisons of floats. */
#include "llvm/emit/emitter.h"

#include <assert.h>

enum {
    MOST_OPERANDS = 3
};

static const LLVMOpcode instructions[OPCODE_LIMIT] = {
    [GATE_OP_FADD] = LLVMFAdd, [GATE_OP_FSUB] = LLVMFSub, [GATE_OP_FMUL] = LLVMFMul,
    [GATE_OP_FDIV] = LLVMFDiv, [GATE_OP_FREM] = LLVMFRem,
};

static const char *const intrinsics[OPCODE_LIMIT] = {
    [GATE_OP_FABS] = "llvm.fabs",       [GATE_OP_COPYSIGN] = "llvm.copysign",
    [GATE_OP_SQRT] = "llvm.sqrt",       [GATE_OP_FMA] = "llvm.fma",
    [GATE_OP_FMULADD] = "llvm.fmuladd", [GATE_OP_FMIN] = "llvm.minimum",
    [GATE_OP_FMAX] = "llvm.maximum",    [GATE_OP_FMINNUM] = "llvm.minnum",
    [GATE_OP_FMAXNUM] = "llvm.maxnum",  [GATE_OP_FLOOR] = "llvm.floor",
    [GATE_OP_CEIL] = "llvm.ceil",       [GATE_OP_FTRUNC] = "llvm.trunc",
    [GATE_OP_NEAREST] = "llvm.rint",    [GATE_OP_ROUND] = "llvm.round",
};

static const LLVMRealPredicate predicates[OPCODE_LIMIT] = {
    [GATE_OP_FEQ] = LLVMRealOEQ,  [GATE_OP_FNE] = LLVMRealUNE,  [GATE_OP_FLT] = LLVMRealOLT,
    [GATE_OP_FLE] = LLVMRealOLE,  [GATE_OP_FGT] = LLVMRealOGT,  [GATE_OP_FGE] = LLVMRealOGE,
    [GATE_OP_FORD] = LLVMRealORD, [GATE_OP_FUNO] = LLVMRealUNO, [GATE_OP_FONE] = LLVMRealONE,
    [GATE_OP_FUEQ] = LLVMRealUEQ, [GATE_OP_FULT] = LLVMRealULT, [GATE_OP_FULE] = LLVMRealULE,
    [GATE_OP_FUGT] = LLVMRealUGT, [GATE_OP_FUGE] = LLVMRealUGE,
};

LLVMValueRef emit_fast_math(LLVMValueRef value, uint32_t flags)
{
    static const struct {
        uint32_t ours;
        LLVMFastMathFlags theirs;
    } pairs[] = {
        {GATE_FLAG_NNAN, LLVMFastMathNoNaNs},
        {GATE_FLAG_NINF, LLVMFastMathNoInfs},
        {GATE_FLAG_NSZ, LLVMFastMathNoSignedZeros},
        {GATE_FLAG_ARCP, LLVMFastMathAllowReciprocal},
        {GATE_FLAG_CONTRACT, LLVMFastMathAllowContract},
        {GATE_FLAG_AFN, LLVMFastMathApproxFunc},
        {GATE_FLAG_REASSOC, LLVMFastMathAllowReassoc},
    };
    if (!flags || !LLVMIsAInstruction(value) || !LLVMCanValueUseFastMathFlags(value))
        return value;
    LLVMFastMathFlags theirs = LLVMFastMathNone;
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (flags & pairs[i].ours)
            theirs |= pairs[i].theirs;
    LLVMSetFastMathFlags(value, theirs);
    return value;
}

static LLVMTypeRef lane_type(LLVMValueRef value)
{
    LLVMTypeRef type = LLVMTypeOf(value);
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

static bool is_single(LLVMValueRef value)
{
    return LLVMGetTypeKind(lane_type(value)) == LLVMFloatTypeKind;
}

/* LLVM's own minimum aborts on ARMv7, and on x86-64 leaves a signalling NaN as it is. Equal
 * operands differ at most in the sign of zero, which combining their bits settles; adding gives the
 * NaN. */
static LLVMValueRef expand_extremum(struct emitter *e, bool is_minimum, LLVMValueRef a,
                                    LLVMValueRef b)
{
    LLVMBuilderRef builder = e->builder;
    LLVMTypeRef type = LLVMTypeOf(a);
    LLVMTypeRef integer = emit_type_like(type, emit_int_type(e, is_single(a) ? 32 : 64));
    LLVMRealPredicate beats = is_minimum ? LLVMRealOLT : LLVMRealOGT;
    LLVMValueRef bits[2];
    for (int i = 0; i < 2; i++) {
        LLVMValueRef first = i ? b : a;
        LLVMValueRef second = i ? a : b;
        LLVMValueRef wins = LLVMBuildFCmp(builder, beats, first, second, "");
        LLVMValueRef winner = LLVMBuildSelect(builder, wins, first, second, "");
        bits[i] = LLVMBuildBitCast(builder, winner, integer, "");
    }
    LLVMValueRef both =
        LLVMBuildBinOp(builder, is_minimum ? LLVMOr : LLVMAnd, bits[0], bits[1], "");
    LLVMValueRef ordered = LLVMBuildBitCast(builder, both, type, "");
    LLVMValueRef has_nan = LLVMBuildFCmp(builder, LLVMRealUNO, a, b, "");
    return LLVMBuildSelect(builder, has_nan, LLVMBuildFAdd(builder, a, b, ""), ordered, "");
}

static LLVMValueRef unless_nan(struct emitter *e, uint32_t flags, LLVMValueRef value,
                               LLVMValueRef other)
{
    LLVMValueRef is_nan = LLVMBuildFCmp(e->builder, LLVMRealUNO, value, value, "");
    return LLVMBuildSelect(e->builder, emit_fast_math(is_nan, flags), other, value, "");
}

/* LLVM's minnum gives either zero, and anything for a signalling NaN. */
static bool may_use_minnum(const struct emitter *e, uint32_t flags)
{
    return flags & GATE_FLAG_NSZ &&
           (flags & GATE_FLAG_NNAN || symbol_at(e->m, e->g->symbol)->flags & GATE_SYMBOL_C_RULES);
}

static LLVMValueRef whole_operation(struct emitter *e, gate_opcode op, uint32_t flags,
                                    LLVMValueRef *operands, unsigned count)
{
    LLVMValueRef value;
    if ((op == GATE_OP_FMINNUM || op == GATE_OP_FMAXNUM) && !may_use_minnum(e, flags)) {
        LLVMValueRef first = unless_nan(e, flags, operands[0], operands[1]);
        LLVMValueRef second = unless_nan(e, flags, operands[1], operands[0]);
        return whole_operation(e, op == GATE_OP_FMINNUM ? GATE_OP_FMIN : GATE_OP_FMAX, flags,
                               VALUES(first, second));
    }
    if ((op == GATE_OP_FMIN || op == GATE_OP_FMAX) && !targets(e, ARCH_AARCH64))
        value = expand_extremum(e, op == GATE_OP_FMIN, operands[0], operands[1]);
    else if (intrinsics[op])
        value = emit_generic(e, intrinsics[op], operands, count);
    else if (instructions[op])
        value = LLVMBuildBinOp(e->builder, instructions[op], operands[0], operands[1], "");
    else if (predicates[op])
        value = LLVMBuildFCmp(e->builder, predicates[op], operands[0], operands[1], "");
    else
        value = LLVMBuildFNeg(e->builder, operands[0], "");
    return emit_fast_math(value, flags);
}

static LLVMValueRef operation_by_lane(struct emitter *e, gate_opcode op, uint32_t flags,
                                      LLVMValueRef *operands, unsigned count)
{
    LLVMTypeRef type = LLVMTypeOf(operands[0]);
    LLVMValueRef result =
        LLVMGetPoison(predicates[op] ? emit_type_like(type, emit_int_type(e, 1)) : type);
    for (unsigned lane = 0; lane < LLVMGetVectorSize(type); lane++) {
        LLVMValueRef index = emit_i32(e, lane);
        LLVMValueRef scalars[MOST_OPERANDS] = {0};
        for (unsigned i = 0; i < count; i++)
            scalars[i] = emit_lane(e, operands[i], index);
        result = LLVMBuildInsertElement(e->builder, result,
                                        whole_operation(e, op, flags, scalars, count), index, "");
    }
    return result;
}

/* ARMv7's vector unit takes a subnormal f32 for zero, and its scalar unit does not. */
static bool flushes_subnormals(const struct emitter *e, LLVMValueRef value)
{
    return targets(e, ARCH_ARMV7) && LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMVectorTypeKind &&
           is_single(value);
}

LLVMValueRef emit_lane(struct emitter *e, LLVMValueRef vector, LLVMValueRef index)
{
    LLVMValueRef scalar = LLVMBuildExtractElement(e->builder, vector, index, "");
    if (!flushes_subnormals(e, vector))
        return scalar;
    /* This keeps LLVM from turning arithmetic on lanes back into arithmetic on vectors. */
    return emit_generic(e, "llvm.arithmetic.fence", VALUES(scalar));
}

LLVMValueRef emit_float_operation(struct emitter *e, gate_opcode op, uint32_t flags,
                                  LLVMValueRef *operands, unsigned count)
{
    bool moves_bits = op == GATE_OP_FNEG || op == GATE_OP_FABS || op == GATE_OP_COPYSIGN;
    /* LLVM's vectoriser of straight code overlooks the subnormals too. */
    if (targets(e, ARCH_ARMV7) && is_single(operands[0]) && !moves_bits)
        emit_forbid_vectorising(e);
    if (flushes_subnormals(e, operands[0]) && !moves_bits)
        return operation_by_lane(e, op, flags, operands, count);
    return whole_operation(e, op, flags, operands, count);
}

LLVMValueRef emit_float(struct emitter *e, gate_id id)
{
    LLVMValueRef operands[MOST_OPERANDS] = {0};
    uint32_t count = graph_value_count(e->g, id);
    assert(count <= MOST_OPERANDS);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = operand(e, id, i);
    return emit_float_operation(e, graph_op(e->g, id), graph_gate(e->g, id)->flags, operands,
                                count);
}
