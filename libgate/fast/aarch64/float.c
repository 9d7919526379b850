/* Float arithmetic and conversions. Each is one instruction, which means just what its gate does.
 */
#include "fast/aarch64/steps.h"

static const uint32_t forms[] = {
    [GATE_OP_FADD] = FADD,
    [GATE_OP_FSUB] = FSUB,
    [GATE_OP_FMUL] = FMUL,
    [GATE_OP_FDIV] = FDIV,
    [GATE_OP_FNEG] = FNEG,
    [GATE_OP_FABS] = FABS,
    [GATE_OP_SQRT] = FSQRT,
    [GATE_OP_FMA] = FMADD,
    [GATE_OP_FMULADD] = FMADD,
    [GATE_OP_FMIN] = FMIN,
    [GATE_OP_FMAX] = FMAX,
    [GATE_OP_FMINNUM] = FMINNM,
    [GATE_OP_FMAXNUM] = FMAXNM,
    [GATE_OP_FLOOR] = FRINTM,
    [GATE_OP_CEIL] = FRINTP,
    [GATE_OP_FTRUNC] = FRINTZ,
    [GATE_OP_NEAREST] = FRINTN,
    [GATE_OP_ROUND] = FRINTA,
    [GATE_OP_FPROMOTE] = FCVT_TO_F64,
    [GATE_OP_FDEMOTE] = FCVT_TO_F32,
};

void a64_write_form(struct compiler *c, uint32_t word)
{
    static const uint8_t positions[] = {5, 16, 10};
    for (uint32_t i = 0; i < c->step->use_count && i < COUNT_OF(positions); i++)
        word |= number_of(step_read(c, step_value(c, i))) << positions[i];
    a64_emit(c, word | number_of(step_define_last(c)));
}

void a64_write_float(struct compiler *c)
{
    a64_write_form(c, float_form(forms[c->step->op], operand_bits(c)));
}

void a64_write_to_float(struct compiler *c)
{
    uint32_t from_bits = operand_bits(c);
    bool is_signed = c->step->op == GATE_OP_STOF;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define(c);
    if (is_signed && from_bits != word_bits(from_bits)) {
        a64_extend(c, SCRATCH, value, from_bits, true);
        value = SCRATCH;
    }
    a64_unary(c, word_form(float_form(is_signed ? SCVTF : UCVTF, c->step->bits), from_bits), result,
              value);
}

/* The instructions saturate at 32 or 64 bits. A narrower result is known to fit. */
void a64_write_from_float(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    uint32_t form = float_form(c->step->op == GATE_OP_FTOS ? FCVTZS : FCVTZU, operand_bits(c));
    register_id value = step_read(c, step_value(c, 0));
    a64_unary(c, word_form(form, bits), step_define(c), value);
    a64_wrap(c, c->result, bits);
}

void a64_write_bitcast(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    register_set to = registers_for(c, c->step->gate);
    if (to == registers_for(c, step_value(c, 0))) {
        write_identity(c);
        return;
    }
    uint32_t form = to == FLOAT_REGISTERS ? FMOV_FROM_GENERAL : FMOV_TO_GENERAL;
    register_id value = step_read(c, step_value(c, 0));
    a64_unary(c, word_form(float_form(form, bits), bits), step_define(c), value);
}
