/* The instructions behind the rarer opcodes, and behind the idioms of lower/legalize/idioms.c. */
#include "fast/aarch64/vectors.h"

#define CRC32CB 0x1ac05000U /* plus the log2 of a size, ten bits up */
#define PMULL_64 0x0ee0e000U
#define FMOV_FROM_HIGH 0x9eae0000U
#define YIELD 0xd503203fU
#define URHADD 0x2e201400U
#define SQXTN 0x0e214800U
#define SQXTUN 0x2e212800U
#define SMULL 0x0e20c000U
#define ADDP 0x0e20bc00U

void a64_write_carryless_product(struct compiler *c)
{
    register_id other = step_temporary(c, FLOAT_REGISTERS);
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    a64_move(c, other, left, STACK_WORD);
    a64_move(c, VECTOR_SCRATCH, right, STACK_WORD);
    a64_binary(c, PMULL_64, other, other, VECTOR_SCRATCH);
    if (c->step->op == GATE_OP_CLMULH)
        a64_unary(c, FMOV_FROM_HIGH, result, other);
    else
        a64_move(c, result, other, STACK_WORD);
}

void a64_write_crc(struct compiler *c)
{
    uint32_t bits = operand_bits(c);
    register_id data = a64_read(c, step_value(c, 0));
    register_id crc = a64_read(c, step_value(c, 1));
    a64_binary(c, word_form(CRC32CB | (uint32_t)__builtin_ctz(bits / 8) << 10, bits),
               step_define_last(c), crc, data);
}

void a64_write_pause(struct compiler *c)
{
    a64_emit(c, YIELD);
}

void a64_write_swizzle(struct compiler *c)
{
    a64_write_form(c, FULL | TBL);
}

/* The products of the low four factors, and of the high four, are added in pairs. */
static void write_dot_product(struct compiler *c)
{
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    a64_binary(c, lanes_form(FULL | SMULL, 16), VECTOR_SCRATCH, left, right);
    a64_binary(c, lanes_form(SMULL, 16), result, left, right);
    a64_binary(c, lanes_form(FULL | ADDP, 32), result, result, VECTOR_SCRATCH);
}

void a64_write_idiom(struct compiler *c)
{
    bool is_signed = graph_gate(c->graph, c->step->gate)->flags & GATE_FLAG_NSW;
    if (c->step->op == GATE_OP_CMPXCHG)
        a64_write_pair_exchange(c);
    else if (c->step->op == GATE_OP_MUL)
        write_dot_product(c);
    else if (c->step->op == GATE_OP_TRUNC)
        a64_write_form(c, lanes_form(is_signed ? SQXTN : SQXTUN, c->step->bits));
    else
        a64_write_form(c, step_form(c, lanes_form(URHADD, c->step->bits)));
}
