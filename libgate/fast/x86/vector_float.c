/* Arithmetic, comparisons and conversions on lanes of floats. */
#include "fast/x86/vectors.h"

enum {
    VFMADD231_PACKED = PACKED_38(0xb8),
    VROUNDPS = PACKED_3A(0x08), /* the next one is for f64 */
    VCVT_SINGLES = MAP_0F | 0x5b,
    VCVT_DOUBLES = MAP_0F | 0xe6,
};

static uint32_t packed_form(const struct compiler *c, uint32_t form)
{
    return step_form(c, operand_bits(c) == 64 ? PREFIX_66 | form : form);
}

void write_vector_float(struct compiler *c)
{
    static const uint16_t forms[] = {
        [GATE_OP_FADD] = VADD,         [GATE_OP_FSUB] = VSUB,  [GATE_OP_FMUL] = VMUL,
        [GATE_OP_FDIV] = VDIV,         [GATE_OP_SQRT] = VSQRT, [GATE_OP_FPROMOTE] = VCVT_WIDTH,
        [GATE_OP_FDEMOTE] = VCVT_WIDTH};
    bool is_binary = c->step->use_count > 1;
    register_id left = is_binary ? step_read(c, step_value(c, is_folded(c, 0))) : 0;
    struct operand right = is_binary ? step_operand(c, step_value(c, !is_folded(c, 0)))
                                     : in_register(step_read(c, step_value(c, 0)));
    encode_vex(c, packed_form(c, forms[c->step->op]), step_define_last(c), left, right);
}

void write_vector_sign(struct compiler *c)
{
    bool clears = c->step->op == GATE_OP_FABS;
    register_id value = step_read(c, step_value(c, 0));
    encode_with_lanes(c, clears ? VANDPS : VXORPS, step_define_last(c), value, c->step->bits,
                      (UINT64_C(1) << (c->step->bits - 1)) - clears);
}

void write_vector_fma(struct compiler *c)
{
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    encode_lanes(c, word_form(VFMADD231_PACKED, c->step->bits),
                 step_define_copy(c, step_value(c, 2)), left, right);
}

void write_vector_rounding(struct compiler *c)
{
    register_id value = step_read(c, step_value(c, 0));
    encode_lanes(c, VROUNDPS + (c->step->bits == 64), step_define_last(c), 0, value);
    encode_immediate(c, rounding_mode(c->step->op), 1);
}

/* Between floats and signed lanes of 32 bits, in which a result is known to fit. */
void write_vector_conversion(struct compiler *c)
{
    uint32_t form;
    if (c->step->op == GATE_OP_STOF)
        form = c->step->bits == 32 ? VCVT_SINGLES : PREFIX_F3 | VCVT_DOUBLES;
    else
        form = operand_bits(c) == 32 ? PREFIX_F3 | VCVT_SINGLES : PREFIX_66 | VCVT_DOUBLES;
    register_id value = step_read(c, step_value(c, 0));
    encode_lanes(c, form, step_define_last(c), 0, value);
}

void write_vector_comparison(struct compiler *c)
{
    if (opcode_table[c->step->op].rule != RULE_FLOAT_COMPARE) {
        write_integer_lane_comparison(c);
        return;
    }
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    encode_vex(c, packed_form(c, VCMP), step_define_last(c), left, in_register(right));
    encode_immediate(c, float_predicate(c->step->op), 1);
}
