/* Questions about one gate that more than one pass asks. */
#ifndef LIBGATE_IR_QUERY_H
#define LIBGATE_IR_QUERY_H

#include "ir/graph.h"

/* Whether the gate is a scalar constant, and if so its bits. */
bool query_bits(const struct graph *g, gate_id id, uint128 *bits);
/* The same, or the bits that every lane of a constant vector has. */
bool query_uniform_bits(const struct graph *g, gate_id id, uint128 *bits);
/* The signature of a `call`, extended by the variadic arguments that it does not describe; or 0 and
 * an error. */
type_id query_full_signature(const struct graph *g, gate_id call);
/* The gate_effect bits of this gate, from its flags, operands, access and callee. A volatile or
 * atomic access is GATE_EFFECT_UNKNOWN. An effect gate with none of WRITES, TRAPS, COLLECTS and
 * UNKNOWN can be dropped when its value is unused, `watch` aside. */
uint32_t query_effects(const struct graph *g, gate_id id);
/* The code that an access traps with if it faults; 0 for any other gate. */
uint32_t query_fault_code(const struct graph *g, gate_id id);
/* Whether a division or remainder, unflagged, can meet a zero divisor; or -1, if it is signed. */
bool query_divisor_may_be(const struct graph *g, gate_id division, int value);
/* Whether a gate is a `call` or `call_stub` whose signature has this gate_signature_flag. */
bool query_call_has(const struct graph *g, gate_id id, uint32_t flag);
/* Whether a call gives the caller's own glue to its callee, which has one. */
bool query_passes_glue(const struct graph *g, gate_id call, const struct graph *callee);
/* The one value besides itself that a selector can have, or 0. */
gate_id query_only_value(const struct graph *g, gate_id selector);
/* Whether the circuit has a gate, live or not, with this opcode of a value, effect or exit. */
bool query_has_gate(const struct graph *g, gate_opcode op);
/* Whether the circuit has a gate, live or not, that calls a `returns_twice` function. */
bool query_calls_returns_twice(const struct graph *g);

/* A `masked_load`, `masked_store`, `gather` or `scatter`. What it lacks is 0. */
struct masked_access {
    gate_id base, value, offsets, mask;
    type_id type;
    struct access lane; /* with its alignment filled in */
};
struct masked_access query_masked_access(const struct graph *g, gate_id id);

/* The constant that a `const` gate holds, else 0. */
static inline constant_id query_constant(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_CONST ? graph_gate(g, id)->payload : 0;
}

/* The symbol that a `call` or `tail_call` names directly, else 0. */
static inline symbol_id query_callee(const struct graph *g, gate_id call)
{
    if (graph_op(g, call) != GATE_OP_CALL && graph_op(g, call) != GATE_OP_TAIL_CALL)
        return 0;
    const struct gate *callee = graph_gate(g, graph_value(g, call, 0));
    return callee->op == GATE_OP_ADDRESS ? callee->payload : 0;
}

/* The signature of a `call`, `call_stub` or `tail_call`; 0 for any other gate. */
static inline type_id query_signature(const struct graph *g, gate_id call)
{
    const struct gate *gate = graph_gate(g, call);
    if (gate->op == GATE_OP_CALL_STUB)
        return stub_at(g->module, gate->payload)->signature;
    return gate->op == GATE_OP_CALL || gate->op == GATE_OP_TAIL_CALL ? gate->payload : 0;
}

static inline bool query_is_collecting_call(const struct graph *g, gate_id id)
{
    return query_call_has(g, id, GATE_SIGNATURE_COLLECTS);
}

/* The gate before which a use needs its value: the user, or for a selector the jump that brings it.
 */
static inline gate_id query_use_position(const struct graph *g, edge_id use)
{
    gate_id user = edge_user(g, use);
    return graph_op(g, user) == GATE_OP_SELECTOR
               ? graph_input(g, graph_input(g, user, 0), edge_index(g, use) - 1)
               : user;
}

#endif
