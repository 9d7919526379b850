/* Arithmetic and comparisons on lanes of integers. */
#include "fast/aarch64/vectors.h"

#include "ir/query.h"

#define VECTOR_NEG 0x2e20b800U
#define UADDLP 0x2e202800U
#define SSHL 0x0e204400U
#define SHL_IMMEDIATE 0x0f005400U
#define SSHR_IMMEDIATE 0x0f000400U
#define CMEQ 0x2e208c00U
#define CMGT 0x0e203400U
#define CMGE 0x0e203c00U

void a64_write_vector_integer(struct compiler *c)
{
    static const uint32_t forms[] = {
        [GATE_OP_ADD] = 0x0e208400,      [GATE_OP_SUB] = 0x2e208400,
        [GATE_OP_MUL] = 0x0e209c00,      [GATE_OP_NEG] = VECTOR_NEG,
        [GATE_OP_NOT] = VECTOR_NOT,      [GATE_OP_AND] = VECTOR_AND,
        [GATE_OP_OR] = VECTOR_ORR,       [GATE_OP_XOR] = 0x2e201c00,
        [GATE_OP_CLZ] = 0x2e204800,      [GATE_OP_ABS] = 0x0e20b800,
        [GATE_OP_SMIN] = 0x0e206c00,     [GATE_OP_SMAX] = 0x0e206400,
        [GATE_OP_UMIN] = 0x2e206c00,     [GATE_OP_UMAX] = 0x2e206400,
        [GATE_OP_SADD_SAT] = 0x0e200c00, [GATE_OP_UADD_SAT] = 0x2e200c00,
        [GATE_OP_SSUB_SAT] = 0x0e202c00, [GATE_OP_USUB_SAT] = 0x2e202c00};
    gate_opcode op = c->step->op;
    bool is_logic = op == GATE_OP_NOT || op == GATE_OP_AND || op == GATE_OP_OR || op == GATE_OP_XOR;
    a64_write_form(c, step_form(c, lanes_form(forms[op], is_logic ? 8 : c->step->bits)));
}

/* The counts of bytes are added in pairs until they fill the lanes. */
void a64_write_vector_population(struct compiler *c)
{
    a64_write_form(c, step_form(c, VECTOR_CNT));
    for (uint32_t bits = 8; bits < c->step->bits; bits *= 2)
        a64_unary(c, step_form(c, lanes_form(UADDLP, bits)), c->result, c->result);
}

/* By a register, a shift right is one left by a negative count. */
void a64_write_vector_shift(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t bits = c->step->bits;
    uint32_t sign = op == GATE_OP_LSHR ? UNSIGNED : 0;
    uint128 known;
    register_id value = step_read(c, step_value(c, 0));
    if (query_uniform_bits(c->graph, graph_input(c->graph, c->step->gate, 1), &known)) {
        uint32_t count = known % bits;
        uint32_t form = op == GATE_OP_SHL || !count
                            ? SHL_IMMEDIATE | (bits + count) << 16
                            : SSHR_IMMEDIATE | sign | (2 * bits - count) << 16;
        a64_unary(c, step_form(c, form), step_define_last(c), value);
        return;
    }
    register_id by = step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    if (op != GATE_OP_SHL)
        a64_unary(c, step_form(c, lanes_form(VECTOR_NEG, bits)), VECTOR_SCRATCH, by);
    a64_binary(c, step_form(c, lanes_form(SSHL | sign, bits)), result, value,
               op == GATE_OP_SHL ? by : VECTOR_SCRATCH);
}

/* Each instruction doubles the width, or halves it. */
void a64_write_vector_resize(struct compiler *c)
{
    uint32_t sign = c->step->op == GATE_OP_ZEXT ? UNSIGNED : 0;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    for (uint32_t bits = operand_bits(c); bits < c->step->bits; bits *= 2, value = result)
        a64_unary(c, VECTOR_SXTL | sign | bits << 16, result, value);
    for (uint32_t bits = operand_bits(c); bits > c->step->bits; bits /= 2, value = result)
        a64_unary(c, lanes_form(VECTOR_XTN, bits / 2), result, value);
}

void a64_write_integer_lane_comparison(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t sign = opcode_table[op].rule == RULE_UNSIGNED_ORDER ? UNSIGNED : 0;
    if (sign)
        op += GATE_OP_SLT - GATE_OP_ULT;
    bool exchanges = op == GATE_OP_SLT || op == GATE_OP_SLE;
    uint32_t form = op == GATE_OP_EQ || op == GATE_OP_NE     ? CMEQ
                    : op == GATE_OP_SLT || op == GATE_OP_SGT ? CMGT
                                                             : CMGE;
    register_id left = step_read(c, step_value(c, exchanges));
    register_id right = step_read(c, step_value(c, !exchanges));
    a64_binary(c, step_form(c, lanes_form(form | sign, c->step->bits)), step_define_last(c), left,
               right);
    if (op == GATE_OP_NE)
        a64_unary(c, step_form(c, VECTOR_NOT), c->result, c->result);
}
