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

LLVMValueRef emit_float(struct emitter *e, gate_id id)
{
    gate_opcode op = graph_op(e->g, id);
    LLVMValueRef operands[MOST_OPERANDS] = {0};
    uint32_t count = graph_value_count(e->g, id);
    assert(count <= MOST_OPERANDS);
    for (uint32_t i = 0; i < count; i++)
        operands[i] = operand(e, id, i);
    LLVMValueRef value;
    if (intrinsics[op])
        value = emit_generic(e, intrinsics[op], operands, count);
    else if (instructions[op])
        value = LLVMBuildBinOp(e->builder, instructions[op], operands[0], operands[1], "");
    else if (predicates[op])
        value = LLVMBuildFCmp(e->builder, predicates[op], operands[0], operands[1], "");
    else
        value = LLVMBuildFNeg(e->builder, operands[0], "");
    return emit_fast_math(value, graph_gate(e->g, id)->flags);
}
