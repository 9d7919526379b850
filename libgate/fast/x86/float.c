/* Float arithmetic and conversions, in AVX's scalar instructions. What a register holds above its
 * float has no meaning. */
#include "fast/x86/steps.h"

enum {
    ROUND_QUIETLY = 8
};

void write_float_arithmetic(struct compiler *c)
{
    static const uint16_t forms[] = {
        [GATE_OP_FADD] = VADD, [GATE_OP_FSUB] = VSUB, [GATE_OP_FMUL] = VMUL, [GATE_OP_FDIV] = VDIV};
    register_id left = step_read(c, step_value(c, is_folded(c, 0)));
    struct operand right = step_operand(c, step_value(c, !is_folded(c, 0)));
    encode_vex(c, float_form(forms[c->step->op], c->step->bits), step_define_last(c), left, right);
}

void write_float_sign(struct compiler *c)
{
    gate_opcode op = c->step->op;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    encode_constant(c, RAX, ((uint64_t)1 << (c->step->bits - 1)) - (op == GATE_OP_FABS));
    move_word(c, XMM15, RAX);
    encode_vex(c, op == GATE_OP_FABS ? VANDPS : VXORPS, result, value, in_register(XMM15));
}

/* Here and below the rest of the result comes from the operand, so that it waits for nothing else.
 */
void write_float_unary(struct compiler *c)
{
    register_id value = step_read(c, step_value(c, 0));
    encode_vex(c, float_form(c->step->op == GATE_OP_SQRT ? VSQRT : VCVT_WIDTH, operand_bits(c)),
               step_define_last(c), value, in_register(value));
}

uint32_t rounding_mode(gate_opcode op)
{
    static const uint8_t modes[] = {
        [GATE_OP_NEAREST] = 0, [GATE_OP_FLOOR] = 1, [GATE_OP_CEIL] = 2, [GATE_OP_FTRUNC] = 3};
    return modes[op] | ROUND_QUIETLY;
}

uint32_t float_predicate(gate_opcode op)
{
    static const uint8_t predicates[] = {
        [GATE_OP_FEQ] = 0x00,  [GATE_OP_FNE] = 0x04,  [GATE_OP_FLT] = 0x11,  [GATE_OP_FLE] = 0x12,
        [GATE_OP_FGT] = 0x1e,  [GATE_OP_FGE] = 0x1d,  [GATE_OP_FORD] = 0x07, [GATE_OP_FUNO] = 0x03,
        [GATE_OP_FONE] = 0x0c, [GATE_OP_FUEQ] = 0x08, [GATE_OP_FULT] = 0x19, [GATE_OP_FULE] = 0x1a,
        [GATE_OP_FUGT] = 0x16, [GATE_OP_FUGE] = 0x15};
    return predicates[op];
}

void write_rounding(struct compiler *c)
{
    register_id value = step_read(c, step_value(c, 0));
    encode_vex(c, VROUNDSS + (c->step->bits == 64), step_define_last(c), value, in_register(value));
    encode_immediate(c, rounding_mode(c->step->op), 1);
}

void write_fma(struct compiler *c)
{
    register_id left = step_read(c, step_value(c, 0));
    struct operand right = step_operand(c, step_value(c, 1));
    encode_vex(c, word_form(VFMADD231, c->step->bits), step_define_copy(c, step_value(c, 2)), left,
               right);
}

/* From a signed integer, or from its bits. */
void write_to_float(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    struct operand value = step_operand(c, step_value(c, 0));
    register_id result = step_define(c);
    uint32_t from_bits = operand_bits(c);
    if (c->step->op == GATE_OP_BITCAST) {
        encode_vex(c, word_form(VMOVD, bits), result, 0, value);
        return;
    }
    if (from_bits != word_bits(from_bits)) {
        move_sign_extended(c, RAX, value, from_bits, from_bits);
        value = in_register(RAX);
    }
    encode_vex(c, VXORPS, result, result, in_register(result));
    encode_vex(c, word_form(float_form(VCVT_FROM_INTEGER, bits), from_bits), result, result, value);
}

/* To a signed integer that it fits in, or to its bits. */
void write_from_float(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define(c);
    if (c->step->op == GATE_OP_BITCAST) {
        encode_vex(c, word_form(VMOVD_TO, bits), value, 0, in_register(result));
        return;
    }
    encode_vex(c, word_form(float_form(VCVT_TO_INTEGER, operand_bits(c)), bits), result, 0,
               in_register(value));
    move_wrap(c, result, bits);
}
