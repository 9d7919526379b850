/* What the folder's rules share.
 *
 * A rule looks at the gate being folded and a step or two into its operands. It answers with the
 * gate that has the same value, with 0 if it knows none, or by turning the gate into a simpler one
 * that is then folded in turn. The only gates that it makes are constants, so nothing recurses.
 *
 * No rule relies on a flag: whatever the operands, the answer is what the unflagged gate gives,
 * down to the bits of a NaN. A flag is kept only where the old promises imply the new one. */
#ifndef LIBGATE_IR_FOLD_RULES_H
#define LIBGATE_IR_FOLD_RULES_H

#include "ir/evaluate.h"
#include "ir/graph.h"
#include "ir/query.h"

struct fold {
    struct graph *g;
    struct module *m;
    gate_opcode op;
    type_id type;
    uint32_t flags;
    uint32_t payload;
    uint32_t count;
    const gate_id *values;
    gate_id rewritten[3]; /* where `values` points once a rule has changed the gate */
};

/* The answer of a rule that has changed the gate. */
#define FOLD_AGAIN UINT32_MAX

/* Turns the gate into another pure one of the same type, whose operands end at the first 0. Returns
 * FOLD_AGAIN. */
gate_id fold_into(struct fold *f, gate_opcode op, uint32_t flags, gate_id a, gate_id b, gate_id c);
/* Turns the gate into an integer brought to the gate's width, by `extension` if it is narrower. */
gate_id fold_into_resize(struct fold *f, gate_opcode extension, gate_id value);

/* Every operand is a `const` gate. */
gate_id fold_constants(struct fold *f);

gate_id fold_integer(struct fold *f);
gate_id fold_checked(struct fold *f);
gate_id fold_float(struct fold *f);
gate_id fold_compare(struct fold *f);
gate_id fold_select(struct fold *f);
gate_id fold_convert(struct fold *f);
gate_id fold_offset(struct fold *f);
gate_id fold_element(struct fold *f);
gate_id fold_aggregate(struct fold *f);

static inline bool fold_is(const struct fold *f, gate_id id, gate_opcode op)
{
    return graph_op(f->g, id) == op;
}

/* Whether any gate is a constant with the same bits in every lane, and if so those. */
static inline bool fold_bits(const struct fold *f, gate_id id, uint128 *bits)
{
    return fold_is(f, id, GATE_OP_CONST) && query_uniform_bits(f->g, id, bits);
}

/* An operand of a pure gate. */
static inline gate_id fold_operand(const struct fold *f, gate_id id, uint32_t index)
{
    return graph_input(f->g, id, index);
}

static inline uint32_t fold_flags(const struct fold *f, gate_id id)
{
    return graph_gate(f->g, id)->flags;
}

/* The width of a gate's value, or of its lanes. */
static inline uint32_t fold_width(const struct fold *f, gate_id id)
{
    return type_at(f->m, graph_type(f->g, id))->bits;
}

#endif
