/* What the files that rewrite gates into simpler ones share. Each rule returns the gate that is to
 * replace the one it is given, or 0 if that can stay. The gates that a rule makes come before the
 * rules in their turn. */
#ifndef LIBGATE_FAST_EXPAND_H
#define LIBGATE_FAST_EXPAND_H

#include "ir/make.h"

/* A gate with its operands at hand. */
struct expansion {
    struct graph *g;
    gate_id id;
    gate_opcode op;
    type_id type;
    uint32_t bits;
    bool is_unchecked;
    gate_id a, b, c;
};

typedef gate_id expansion_rule(const struct expansion *e);

/* expand_integer.c */
expansion_rule expand_shift, expand_funnel, expand_high_product, expand_bit_reversal,
    expand_extreme, expand_saturating, expand_checked, expand_division, expand_signed_order;

/* expand_float.c */
expansion_rule expand_copysign, expand_fmuladd, expand_float_extreme, expand_round,
    expand_unsigned_to_float, expand_float_to_integer;

/* An operation between a value and a constant of its type. */
static inline gate_id make_with(struct graph *g, gate_opcode op, gate_id value, uint64_t bits)
{
    return value ? make_binary(g, op, value, make_int(g, graph_type(g, value), bits)) : 0;
}

static inline uint64_t sign_bit(uint32_t bits)
{
    return (uint64_t)1 << (bits - 1);
}

#endif
