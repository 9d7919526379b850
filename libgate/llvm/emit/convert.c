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

LLVMValueRef emit_convert(struct emitter *e, gate_id id)
{
    const struct gate *gate = graph_gate(e->g, id);
    type_id from = operand_type(e, id, 0);
    LLVMValueRef value = operand(e, id, 0);
    LLVMTypeRef to = emit_type(e, gate->type);
    if (gate->op == GATE_OP_BITCAST && type_at(e->m, from)->bits != type_at(e->m, gate->type)->bits)
        return repair_from_bits(e, gate->type, repair_to_bits(e, from, value));
    if (opcode_table[gate->op].rule == RULE_FLOAT_TO_INT && !(gate->flags & GATE_FLAG_UNCHECKED))
        return emit_intrinsic(e, gate->op == GATE_OP_FTOS ? "llvm.fptosi.sat" : "llvm.fptoui.sat",
                              TYPES(to, LLVMTypeOf(value)), VALUES(value));
    return LLVMBuildCast(e->builder, instructions[gate->op], value, to, "");
}
