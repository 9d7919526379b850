/* The legaliser's rules, and the shorthands that they are written with.
 *
 * A rule returns the gate that is to replace the one it is given, or 0 if that can stay. It may
 * make gates that are not legal either, since they come before the rules in their turn. Rules take
 * vectors as they take scalars, unless they say otherwise. */
#ifndef LIBGATE_LOWER_LEGALIZE_RULES_H
#define LIBGATE_LOWER_LEGALIZE_RULES_H

#include "ir/make.h"

/* An illegal gate, with its operands at hand. */
struct rewrite {
    struct graph *g;
    const struct legality *legality; /* the target's */
    gate_id id;
    gate_opcode op;
    uint32_t flags;
    type_id type;
    uint32_t bits; /* of a lane of the first operand */
    gate_id a, b, c;
};

typedef gate_id legalize_rule(const struct rewrite *r);

/* legalize.c */
/* Whether another opcode would be legal on the same types. */
bool is_legal_as(const struct rewrite *r, gate_opcode op);

/* shifts.c */
legalize_rule expand_shift, expand_funnel_shift, expand_bit_reversal;

/* division.c */
legalize_rule expand_division;
/* An unsigned value modulo a number of up to LIMIT_LANES, in a type that is convenient for that. */
gate_id make_modulo(struct graph *g, gate_id value, uint32_t modulus);

/* integers.c */
legalize_rule widen_high_product, narrow_high_product, expand_high_product, widen_comparison,
    expand_min_max, expand_saturating;

/* overflow.c */
legalize_rule widen_overflow, expand_overflow, expand_wrapped_result;
/* What a rule for a checked operation returns, given the two members. */
gate_id replace_pair(const struct rewrite *r, gate_id result, gate_id overflows);

/* floats.c */
legalize_rule expand_copysign, expand_fmuladd, expand_round, expand_fmin_fmax, expand_minnum_maxnum;

/* conversions.c */
legalize_rule expand_unsigned_to_float, narrow_integer_to_float, expand_float_to_integer,
    narrow_float_to_integer;

/* memory.c */
legalize_rule expand_element, widen_offset, expand_slot, narrow_access;
/* Does a part of a load or store, some bytes on, as that one is described. A load has no value. */
gate_id access_piece(const struct rewrite *r, uint32_t offset, type_id type, gate_id value);

/* bits.c, for scalars */
legalize_rule expand_bit_move, expand_carryless_product, expand_crc;

/* permutations.c */
legalize_rule expand_swizzle, expand_compress;

/* masked.c */
legalize_rule expand_masked_access;

/* wide_integers.c: NULL for an opcode that needs no more than the splitting of its type. */
legalize_rule *choose_wide_rule(gate_opcode op);

/* lanes.c */
legalize_rule widen_lanes, widen_lane_conversion, expand_bit_count, expand_byte_swap,
    expand_lane_insertion, expand_lane_extraction, narrow_reduction;
constant_id shuffle_mask(struct module *m, const uint32_t *indices, uint32_t count);
/* So many lanes from one on. Beyond a vector's last lane comes its first again. */
gate_id make_lanes(struct graph *g, gate_id vector, uint32_t first, uint32_t count);

/* packing.c */
legalize_rule expand_vector_bitcast, expand_packed_access;

/* vectors.c */
legalize_rule scalarize, expand_reduction;
/* A lane of a constant or a splat needs no `extract`. */
gate_id make_lane(struct graph *g, gate_id vector, uint32_t lane);

static inline bool has_instruction(const struct rewrite *r, gate_opcode op, uint32_t bits,
                                   uint32_t lanes)
{
    return legality_find_instruction(r->legality, r->g->features, op, bits, lanes);
}

static inline uint32_t lane_bits(const struct graph *g, type_id type)
{
    return type_at(g->module, type)->bits;
}

/* An operation between a value and a constant of its type. */
static inline gate_id make_with(struct graph *g, gate_opcode op, gate_id value, uint128 bits)
{
    return value ? make_binary(g, op, value, make_int(g, graph_type(g, value), bits)) : 0;
}

/* A shift whose count is known to be below the width. */
static inline gate_id make_shift(struct graph *g, gate_opcode op, gate_id value, gate_id count)
{
    return make_gate(g, &(struct spec){op, .flags = GATE_FLAG_UNCHECKED, INPUTS(value, count)});
}

/* A float, or a vector with it in every lane. */
static inline gate_id make_float(struct graph *g, type_id type, double value)
{
    constant_id lane = constant_float(g->module, type_lane(g->module, type), value);
    return make_int(g, type, constant_lane(g->module, lane, 0));
}

/* The type of a value's shape whose lanes are integers of some width. */
static inline type_id integers_like(const struct graph *g, gate_id value, uint32_t bits)
{
    return type_with_lane(g->module, graph_type(g, value), type_int(g->module, bits));
}

/* Extends or truncates each lane. */
static inline gate_id make_width(struct graph *g, gate_id value, uint32_t bits, bool is_signed)
{
    return value ? make_resize(g, value, integers_like(g, value, bits), is_signed) : 0;
}

/* The width in which an operation is done when it is widened. Lanes that are regular stay as they
 * are, since wider ones would take more registers. */
static inline uint32_t wide_bits(const struct rewrite *r)
{
    const struct type *type = type_at(r->g->module, graph_type(r->g, r->a));
    if (type->kind == GATE_TYPE_VECTOR && has_regular_lanes(type))
        return r->bits;
    return r->bits <= 64 ? 64 : 128;
}

static inline gate_id make_wide(const struct rewrite *r, gate_id value, bool is_signed)
{
    return make_width(r->g, value, wide_bits(r), is_signed);
}

/* A value in the top bits of the wide type, where its sign and carries are the wide type's. */
static inline gate_id make_top_aligned(const struct rewrite *r, gate_id value)
{
    value = make_wide(r, value, false);
    return r->bits == wide_bits(r) ? value
                                   : make_with(r->g, GATE_OP_SHL, value, wide_bits(r) - r->bits);
}

/* A wide result in the gate's own type. */
static inline gate_id make_narrow(const struct rewrite *r, gate_id wide)
{
    return make_resize(r->g, wide, r->type, false);
}

#endif
