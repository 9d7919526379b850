/* Arithmetic, comparisons and conversions on lanes of floats. */
#include "fast/aarch64/vectors.h"

#define FMLA 0x0e20cc00U
#define FCVTL 0x0e617800U
#define FCVTN 0x0e616800U
#define VECTOR_SCVTF 0x0e21d800U
#define VECTOR_FCVTZS 0x0ea1b800U
#define SQXTN 0x0e214800U
#define FCMEQ 0x0e20e400U
#define FCMGE 0x2e20e400U
#define FCMGT 0x2ea0e400U

static uint32_t floats_form(const struct compiler *c, uint32_t form)
{
    return step_form(c, float_form(form, c->step->bits));
}

void a64_write_vector_float(struct compiler *c)
{
    static const uint32_t forms[] = {[GATE_OP_FADD] = 0x0e20d400,    [GATE_OP_FSUB] = 0x0ea0d400,
                                     [GATE_OP_FMUL] = 0x2e20dc00,    [GATE_OP_FDIV] = 0x2e20fc00,
                                     [GATE_OP_FNEG] = 0x2ea0f800,    [GATE_OP_FABS] = 0x0ea0f800,
                                     [GATE_OP_SQRT] = 0x2ea1f800,    [GATE_OP_FMIN] = 0x0ea0f400,
                                     [GATE_OP_FMAX] = 0x0e20f400,    [GATE_OP_FMINNUM] = 0x0ea0c400,
                                     [GATE_OP_FMAXNUM] = 0x0e20c400, [GATE_OP_FLOOR] = 0x0e219800,
                                     [GATE_OP_CEIL] = 0x0ea18800,    [GATE_OP_FTRUNC] = 0x0ea19800,
                                     [GATE_OP_NEAREST] = 0x0e218800, [GATE_OP_ROUND] = 0x2e218800};
    gate_opcode op = c->step->op;
    a64_write_form(c, op == GATE_OP_FPROMOTE  ? FCVTL
                      : op == GATE_OP_FDEMOTE ? FCVTN
                                              : floats_form(c, forms[op]));
}

void a64_write_vector_fma(struct compiler *c)
{
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    a64_binary(c, floats_form(c, FMLA), step_define_copy(c, step_value(c, 2)), left, right);
}

/* Between lanes of 32 and 64 bits, the conversion itself is done in 64. */
void a64_write_vector_conversion(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t from = operand_bits(c);
    uint32_t to = c->step->bits;
    uint32_t sign = op == GATE_OP_UTOF || op == GATE_OP_FTOU ? UNSIGNED : 0;
    bool gives_floats = op == GATE_OP_STOF || op == GATE_OP_UTOF;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    if (from < to)
        a64_unary(c, gives_floats ? VECTOR_SXTL | sign | from << 16 : FCVTL, result, value);
    uint32_t form = (gives_floats ? VECTOR_SCVTF : VECTOR_FCVTZS) | sign;
    a64_unary(c, step_form(c, float_form(form, from < to ? to : from)), result,
              from < to ? result : value);
    if (from > to)
        a64_unary(c, lanes_form(SQXTN | sign, to), result, result);
}

/* The machine's three comparisons are false for a NaN. The others are the opposite of one, or of
 * one or `greater` the other way round. */
void a64_write_vector_comparison(struct compiler *c)
{
    static const struct {
        uint32_t form;
        bool exchanges, adds_other_way, inverts;
    } tests[] = {
        [GATE_OP_FEQ] = {FCMEQ, false, false, false}, [GATE_OP_FNE] = {FCMEQ, false, false, true},
        [GATE_OP_FLT] = {FCMGT, true, false, false},  [GATE_OP_FUGE] = {FCMGT, true, false, true},
        [GATE_OP_FLE] = {FCMGE, true, false, false},  [GATE_OP_FUGT] = {FCMGE, true, false, true},
        [GATE_OP_FGT] = {FCMGT, false, false, false}, [GATE_OP_FULE] = {FCMGT, false, false, true},
        [GATE_OP_FGE] = {FCMGE, false, false, false}, [GATE_OP_FULT] = {FCMGE, false, false, true},
        [GATE_OP_FORD] = {FCMGE, false, true, false}, [GATE_OP_FUNO] = {FCMGE, false, true, true},
        [GATE_OP_FONE] = {FCMGT, false, true, false}, [GATE_OP_FUEQ] = {FCMGT, false, true, true},
    };
    gate_opcode op = c->step->op;
    if (opcode_table[op].rule != RULE_FLOAT_COMPARE) {
        a64_write_integer_lane_comparison(c);
        return;
    }
    register_id left = step_read(c, step_value(c, tests[op].exchanges));
    register_id right = step_read(c, step_value(c, !tests[op].exchanges));
    register_id result = step_define_last(c);
    if (tests[op].adds_other_way)
        a64_binary(c, floats_form(c, FCMGT), VECTOR_SCRATCH, right, left);
    a64_binary(c, floats_form(c, tests[op].form), result, left, right);
    if (tests[op].adds_other_way)
        a64_binary(c, step_form(c, VECTOR_ORR), result, result, VECTOR_SCRATCH);
    if (tests[op].inverts)
        a64_unary(c, step_form(c, VECTOR_NOT), result, result);
}
