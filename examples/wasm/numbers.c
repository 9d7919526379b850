/* The rules for arithmetic. libgate's opcodes mean what WebAssembly's do, down to shift counts,
 * NaNs and the traps of division, so nearly every instruction is one gate. */
#include "translator.h"

#include <math.h>

gate_ref rule_apply(struct translator *t)
{
    return gate_apply(t->c, t->operation, 0, t->operands,
                      t->instruction.description->operand_count);
}

gate_ref rule_divide(struct translator *t)
{
    locate(t);
    return rule_apply(t);
}

gate_ref rule_is_zero(struct translator *t)
{
    return gate_eq(t->c, t->operands[0], integer(t, I64, 0));
}

gate_ref convert(struct translator *t, gate_ref value)
{
    return gate_convert(t->c, t->operation, 0, value, t->types[t->result]);
}

gate_ref rule_convert(struct translator *t)
{
    return convert(t, t->operands[0]);
}

gate_ref rule_extend_sign(struct translator *t)
{
    enum opcode opcode = t->instruction.opcode;
    bool is_byte = opcode == OP_I32_EXTEND8_S || opcode == OP_I64_EXTEND8_S;
    uint32_t bits = is_byte ? 8 : opcode == OP_I64_EXTEND32_S ? 32 : 16;
    return convert(t, gate_trunc(t->c, t->operands[0], gate_type_int(t->m, bits)));
}

/* A plain conversion clamps, and this one traps. After its checks it can promise that the value is
 * in range, which spares the clamping. */
gate_ref rule_truncate(struct translator *t)
{
    gate_circuit *c = t->c;
    gate_ref value = t->operands[0];
    gate_type type = gate_ref_type(c, value);
    bool is_signed = t->operation == GATE_OP_FTOS;
    double limit = ldexp(1, (t->result == I32 ? 32 : 64) - is_signed);
    gate_ref too_low =
        gate_flt(c, gate_ftrunc(c, value), gate_float(c, type, is_signed ? -limit : 0));
    trap_if(t, gate_funo(c, value, value), TRAP_CONVERSION);
    trap_if(t, too_low, GATE_TRAP_DIVIDE_OVERFLOW);
    trap_if(t, gate_fge(c, value, gate_float(c, type, limit)), GATE_TRAP_DIVIDE_OVERFLOW);
    return gate_convert(c, t->operation, GATE_FLAG_UNCHECKED, value, t->types[t->result]);
}
