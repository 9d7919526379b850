/* Arithmetic and comparisons on lanes of integers. Tables have a form for each width of lane. */
#include "fast/x86/vectors.h"

#include "ir/query.h"

enum {
    VPMULUDQ = PACKED(0xf4),
    VPSHIFT_QUADS = PACKED(0x73), /* the forms for 32 and 16 bits come before it */
    DIGIT_LOGICAL = 2,
    DIGIT_ARITHMETIC = 4,
    DIGIT_LEFT = 6,
};

static const uint16_t forms[][4] = {
    [GATE_OP_ADD] = {PACKED(0xfc), PACKED(0xfd), PACKED(0xfe), PACKED(0xd4)},
    [GATE_OP_SUB] = {PACKED(0xf8), PACKED(0xf9), PACKED(0xfa), PACKED(0xfb)},
    [GATE_OP_MUL] = {0, PACKED(0xd5), PACKED_38(0x40)},
    [GATE_OP_SMULH] = {0, PACKED(0xe5)},
    [GATE_OP_UMULH] = {0, PACKED(0xe4)},
    [GATE_OP_AND] = {VPAND, VPAND, VPAND, VPAND},
    [GATE_OP_OR] = {VPOR, VPOR, VPOR, VPOR},
    [GATE_OP_XOR] = {VPXOR, VPXOR, VPXOR, VPXOR},
    [GATE_OP_SHL] = {0, 0, PACKED_38(0x47), WIDE | PACKED_38(0x47)},
    [GATE_OP_LSHR] = {0, 0, PACKED_38(0x45), WIDE | PACKED_38(0x45)},
    [GATE_OP_ASHR] = {0, 0, PACKED_38(0x46)},
    [GATE_OP_ABS] = {PACKED_38(0x1c), PACKED_38(0x1d), PACKED_38(0x1e)},
    [GATE_OP_SMIN] = {PACKED_38(0x38), PACKED(0xea), PACKED_38(0x39)},
    [GATE_OP_SMAX] = {PACKED_38(0x3c), PACKED(0xee), PACKED_38(0x3d)},
    [GATE_OP_UMIN] = {PACKED(0xda), PACKED_38(0x3a), PACKED_38(0x3b)},
    [GATE_OP_UMAX] = {PACKED(0xde), PACKED_38(0x3e), PACKED_38(0x3f)},
    [GATE_OP_SADD_SAT] = {PACKED(0xec), PACKED(0xed)},
    [GATE_OP_UADD_SAT] = {PACKED(0xdc), PACKED(0xdd)},
    [GATE_OP_SSUB_SAT] = {PACKED(0xe8), PACKED(0xe9)},
    [GATE_OP_USUB_SAT] = {PACKED(0xd8), PACKED(0xd9)},
    [GATE_OP_EQ] = {VPCMPEQB, PACKED(0x75), PACKED(0x76), PACKED_38(0x29)},
    [GATE_OP_SGT] = {PACKED(0x64), PACKED(0x65), PACKED(0x66), PACKED_38(0x37)},
};

static uint32_t form_of(const struct compiler *c, gate_opcode op)
{
    return forms[op][lane_index(c->step->bits)];
}

void write_vector_binary(struct compiler *c)
{
    register_id left = step_read(c, step_value(c, is_folded(c, 0)));
    struct operand right = step_operand(c, step_value(c, !is_folded(c, 0)));
    encode_vex(c, step_form(c, form_of(c, c->step->op)), step_define_last(c), left, right);
}

static void shift_by(struct compiler *c, uint32_t digit, register_id to, register_id from,
                     uint32_t count)
{
    encode_lanes(c, VPSHIFT_QUADS - 3 + lane_index(c->step->bits), digit, to, from);
    encode_immediate(c, count, 1);
}

/* A product of 64 bits is made of three of 32 by 32. */
void write_vector_multiply(struct compiler *c)
{
    if (c->step->bits < 64) {
        write_vector_binary(c);
        return;
    }
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    register_id result = step_define(c);
    shift_by(c, DIGIT_LOGICAL, result, left, 32);
    encode_lanes(c, VPMULUDQ, result, result, right);
    shift_by(c, DIGIT_LOGICAL, XMM15, right, 32);
    encode_lanes(c, VPMULUDQ, XMM15, XMM15, left);
    encode_lanes(c, form_of(c, GATE_OP_ADD), result, result, XMM15);
    shift_by(c, DIGIT_LEFT, result, result, 32);
    encode_lanes(c, VPMULUDQ, XMM15, left, right);
    encode_lanes(c, form_of(c, GATE_OP_ADD), result, result, XMM15);
}

static void invert(struct compiler *c, register_id to, register_id from)
{
    encode_lanes(c, VPCMPEQB, XMM15, XMM15, XMM15);
    encode_lanes(c, VPXOR, to, from, XMM15);
}

void write_vector_unary(struct compiler *c)
{
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    if (c->step->op == GATE_OP_NOT) {
        invert(c, result, value);
    } else if (c->step->op == GATE_OP_NEG) {
        encode_lanes(c, VPXOR, XMM15, XMM15, XMM15);
        encode_lanes(c, form_of(c, GATE_OP_SUB), result, XMM15, value);
    } else {
        encode_lanes(c, form_of(c, GATE_OP_ABS), result, 0, value);
    }
}

/* `by` is 0 for a constant count. */
static void shift(struct compiler *c, gate_opcode op, register_id to, register_id from,
                  register_id by, uint32_t count)
{
    uint32_t digit = op == GATE_OP_SHL    ? DIGIT_LEFT
                     : op == GATE_OP_LSHR ? DIGIT_LOGICAL
                                          : DIGIT_ARITHMETIC;
    if (!by) {
        shift_by(c, digit, to, from, count);
    } else if (c->step->pattern == PATTERN_ONE_COUNT) {
        move_word(c, XMM15, by);
        encode_lanes(c, PACKED(0xc0) + 8 * digit + lane_index(c->step->bits), to, from, XMM15);
    } else {
        encode_lanes(c, form_of(c, op), to, from, by);
    }
}

/* There is no arithmetic shift of 64 bits. A negative lane is inverted around a logical one. */
void write_vector_shift(struct compiler *c)
{
    uint128 count = 0;
    bool is_constant =
        query_uniform_bits(c->graph, graph_input(c->graph, c->step->gate, 1), &count);
    register_id value = step_read(c, step_value(c, 0));
    register_id by = is_constant ? 0 : step_read(c, step_value(c, 1));
    count %= c->step->bits;
    if (c->step->op != GATE_OP_ASHR || c->step->bits < 64) {
        shift(c, c->step->op, step_define_last(c), value, by, count);
        return;
    }
    register_id signs = step_temporary(c, FLOAT_REGISTERS);
    register_id result = step_define(c);
    encode_lanes(c, VPXOR, signs, signs, signs);
    encode_lanes(c, form_of(c, GATE_OP_SGT), signs, signs, value);
    encode_lanes(c, VPXOR, result, value, signs);
    shift(c, GATE_OP_LSHR, result, result, by, count);
    encode_lanes(c, VPXOR, result, result, signs);
}

/* The six forms go from 8 bits to 16, 32 and 64, from 16 to 32 and 64, and from 32 to 64. */
void write_vector_extension(struct compiler *c)
{
    static const uint8_t first_form[] = {0, 3, 5};
    uint32_t from = lane_index(operand_bits(c));
    uint32_t form = PACKED_38(c->step->op == GATE_OP_SEXT ? 0x20 : 0x30) + first_form[from] +
                    (lane_index(c->step->bits) - from - 1);
    struct operand value = step_operand(c, step_value(c, 0));
    encode_vex(c, step_form(c, form), step_define_last(c), 0, value);
}

/* The machine has `eq` and `sgt`. An unsigned order is a signed one with the signs flipped. */
void write_integer_lane_comparison(struct compiler *c)
{
    gate_opcode op = c->step->op;
    bool is_unsigned = opcode_table[op].rule == RULE_UNSIGNED_ORDER;
    if (is_unsigned)
        op += GATE_OP_SLT - GATE_OP_ULT;
    bool exchanges = op == GATE_OP_SLT || op == GATE_OP_SGE;
    register_id left = step_read(c, step_value(c, exchanges));
    register_id right = step_read(c, step_value(c, !exchanges));
    register_id result = is_unsigned ? step_define(c) : step_define_last(c);
    if (is_unsigned) {
        encode_with_lanes(c, VMOV, XMM15, 0, c->step->bits, UINT64_C(1) << (c->step->bits - 1));
        encode_lanes(c, VPXOR, result, left, XMM15);
        encode_lanes(c, VPXOR, XMM15, right, XMM15);
        left = result;
        right = XMM15;
    }
    bool is_equality = op == GATE_OP_EQ || op == GATE_OP_NE;
    encode_lanes(c, form_of(c, is_equality ? GATE_OP_EQ : GATE_OP_SGT), result, left, right);
    if (op == GATE_OP_NE || op == GATE_OP_SLE || op == GATE_OP_SGE)
        invert(c, result, result);
}
