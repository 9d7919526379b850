/* What single operations mean, on bit patterns: the one statement that the folder and the
 * interpreter share. A value is a scalar or one lane of a vector, zero above its width. Flags play
 * no part, and neither does the host: where a NaN's bits are open to choice, they are chosen here.
 * Float operations expect the default floating-point state, as machine code does. */
#ifndef LIBGATE_IR_EVALUATE_H
#define LIBGATE_IR_EVALUATE_H

#include "ir/module.h"
#include "ir/opcode.h"

/* Castagnoli's polynomial, reflected, and without its highest term. */
#define CRC32C_POLYNOMIAL 0x82f63b78U

/* An opcode at the widths of one lane, which for a float also tell f32 from f64. */
struct operation {
    uint8_t op;
    uint8_t width; /* of the operands */
    uint8_t result_width;
};

static inline struct operation evaluate_operation(const struct module *m, gate_opcode op,
                                                  type_id operand, type_id result)
{
    return (struct operation){op, type_at(m, operand)->bits, type_at(m, result)->bits};
}

/* Whether `evaluate` takes the opcode: the Integer, Float, Compare and Convert groups do their work
 * lane by lane, except for `bitcast`. */
bool evaluate_is_lanewise(gate_opcode op);

/* The result of a lanewise operation, which ignores the operands that it does not have. A division
 * that would trap gives 0, or for an overflow the wrapped quotient. */
uint128 evaluate(struct operation operation, uint128 a, uint128 b, uint128 c);
/* The part of `evaluate` that has a float operand or result. */
uint128 evaluate_float(struct operation operation, uint128 a, uint128 b, uint128 c);

/* How two operands can compare. */
enum outcome {
    OUTCOME_EQUAL = 1,
    OUTCOME_LESS_BELOW = 2, /* less as signed, and below as unsigned */
    OUTCOME_LESS_ABOVE = 4,
    OUTCOME_GREATER_BELOW = 8,
    OUTCOME_GREATER_ABOVE = 16,
    OUTCOME_LESS = OUTCOME_LESS_BELOW | OUTCOME_LESS_ABOVE,
    OUTCOME_GREATER = OUTCOME_GREATER_BELOW | OUTCOME_GREATER_ABOVE,
    OUTCOME_BELOW = OUTCOME_LESS_BELOW | OUTCOME_GREATER_BELOW,
    OUTCOME_ABOVE = OUTCOME_LESS_ABOVE | OUTCOME_GREATER_ABOVE,
    OUTCOME_UNORDERED = 32, /* of floats, which are neither below nor above */
    OUTCOME_ANY = 63,
};

/* The outcomes for which each comparison is true; 0 for other opcodes. */
extern const uint8_t evaluate_outcomes[OPCODE_LIMIT];

/* The trap that an operation takes on these operands, or GATE_TRAP_NONE. */
gate_trap_code evaluate_trap(struct operation operation, uint128 a, uint128 b);

struct checked {
    uint128 bits;
    bool overflows;
};

/* An operation of the Checked group. */
struct checked evaluate_checked(gate_opcode op, uint32_t width, uint128 a, uint128 b);

/* What `atomic_rmw` leaves in memory. */
uint128 evaluate_rmw(gate_rmw rmw, uint32_t width, uint128 old, uint128 operand);

/* A binary integer operation whose result is as wide as its operands. */
static inline uint128 evaluate_binary(gate_opcode op, uint32_t width, uint128 a, uint128 b)
{
    return evaluate((struct operation){op, width, width}, a, b, 0);
}

static inline uint128 bits_sign(uint32_t width)
{
    return (uint128)1 << (width - 1);
}

#endif
