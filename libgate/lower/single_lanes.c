/* Makes arithmetic on vectors of one lane scalar. Code generators take a seldom trodden path for
 * such vectors: LLVM aborts on some conversions and products, and gets some quotients wrong. The
 * types stay, since an ABI may pass them otherwise than their lane. */
#include "ir/chain.h"
#include "ir/make.h"
#include "lower/lower.h"

#include <assert.h>

enum {
    MOST_OPERANDS = 3
};

static bool works_by_lane(gate_opcode op)
{
    enum group group = (enum group)opcode_table[op].group;
    return op == GATE_OP_SELECT ||
           (group >= GROUP_INTEGER && group <= GROUP_CONVERT && op != GATE_OP_BITCAST);
}

static bool has_one_lane(const struct graph *g, gate_id id)
{
    const struct type *type = type_at(g->module, graph_type(g, id));
    return type->kind == GATE_TYPE_VECTOR && type->count == 1;
}

/* A scalar as a vector, or a checked operation's pair of them as a pair of vectors. */
static gate_id as_vector(struct graph *g, gate_id scalar, type_id type)
{
    if (type_kind(g->module, type) == GATE_TYPE_VECTOR)
        return make_gate(g, &(struct spec){GATE_OP_SPLAT, type, INPUTS(scalar)});
    gate_id pair = make_zero(g, type);
    for (uint32_t i = 0; i < 2; i++) {
        gate_id member = as_vector(g, make_extract(g, scalar, i), type_member(g->module, type, i));
        pair = make_insert(g, pair, member, i);
    }
    return pair;
}

static void make_scalar(struct graph *g, gate_id id)
{
    struct gate gate = *graph_gate(g, id);
    gate_id lanes[MOST_OPERANDS];
    struct spec spec = {gate.op, .flags = gate.flags, .count = graph_value_count(g, id), lanes};
    assert(spec.count <= MOST_OPERANDS);
    g->source = graph_note(g, id).source;
    for (uint32_t i = 0; i < spec.count; i++)
        lanes[i] = make_extract(g, graph_value(g, id, i), 0);
    if (opcode_table[gate.op].group == GROUP_CONVERT)
        spec.type = type_at(g->module, gate.type)->element;

    bool is_effect = graph_shape(g, id) == SHAPE_EFFECT;
    gate_id scalar = is_effect ? chain_insert(g, id, &spec) : make_gate(g, &spec);
    gate_id vector = as_vector(g, scalar, gate.type);
    if (vector && is_effect)
        chain_remove(g, id, vector);
    else if (vector)
        graph_replace(g, id, vector);
}

bool lower_single_lanes(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool changed = false;
    FOR_EACH_GATE(g, id) {
        if (works_by_lane(graph_op(g, id)) && has_one_lane(g, graph_value(g, id, 0))) {
            make_scalar(g, id);
            changed = true;
        }
    }
    return changed;
}
