/* Rules that take vectors apart. The types stay, since an ABI may pass a vector otherwise than its
 * lanes. */
#include "ir/chain.h"
#include "lower/legalize/rules.h"

gate_id make_lane(struct graph *g, gate_id vector, uint32_t lane)
{
    if (graph_op(g, vector) == GATE_OP_CONST)
        return make_constant(g, constant_member(g->module, graph_gate(g, vector)->payload, lane));
    if (graph_op(g, vector) == GATE_OP_SPLAT)
        return graph_input(g, vector, 0);
    return make_extract(g, vector, lane);
}

/* Lanes are set in order, and the first makes the vector. */
static gate_id set_lane(struct graph *g, type_id type, gate_id vector, uint32_t lane, gate_id value)
{
    if (type_at(g->module, type)->count == 1)
        return make_gate(g, &(struct spec){GATE_OP_SPLAT, type, INPUTS(value)});
    return make_insert(g, lane ? vector : make_zero(g, type), value, lane);
}

/* The gate's operation on one lane of its operands. */
static gate_id compute_lane(const struct rewrite *r, uint32_t lane)
{
    struct graph *g = r->g;
    gate_id operands[] = {r->a, r->b, r->c};
    struct spec spec = {r->op, .flags = r->flags, .count = graph_value_count(g, r->id), operands};
    for (uint32_t i = 0; i < COUNT_OF(operands) && operands[i]; i++)
        operands[i] = make_lane(g, operands[i], lane);
    if (opcode_table[r->op].group == GROUP_CONVERT)
        spec.type = type_lane(g->module, r->type);
    return opcode_floats(r->op) ? make_gate(g, &spec) : chain_insert(g, r->id, &spec);
}

/*                                   %x0 = extract <2 x f32> %x, 0
 *                                   %r0 = sqrt f32 %x0
 *     %r = sqrt <2 x f32> %x   =>   %half = insert <2 x f32> zero, %r0, 0
 *                                   %x1 = extract <2 x f32> %x, 1
 *                                   %r1 = sqrt f32 %x1
 *                                   %r = insert <2 x f32> %half, %r1, 1 */
gate_id scalarize(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_pair = opcode_table[r->op].group == GROUP_CHECKED;
    gate_id results[2] = {0};
    for (uint32_t lane = 0; lane < type_at(g->module, graph_type(g, r->a))->count; lane++) {
        gate_id scalar = compute_lane(r, lane);
        if (!is_pair)
            results[0] = set_lane(g, r->type, results[0], lane, scalar);
        for (uint32_t i = 0; is_pair && i < 2; i++)
            results[i] = set_lane(g, type_member(g->module, r->type, i), results[i], lane,
                                  make_extract(g, scalar, i));
    }
    return is_pair ? replace_pair(r, results[0], results[1]) : results[0];
}

/*                                          %x0 = extract <2 x f64> %x, 0
 *     %r = reduce fadd <2 x f64> %x   =>   %x1 = extract <2 x f64> %x, 1
 *                                          %r = fadd f64 %x0, %x1 */
gate_id expand_reduction(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_opcode op = (gate_opcode)graph_gate(g, r->id)->payload;
    gate_id result = make_lane(g, r->a, 0);
    for (uint32_t lane = 1; lane < type_at(g->module, graph_type(g, r->a))->count; lane++) {
        gate_id next = make_lane(g, r->a, lane);
        result = make_gate(g, &(struct spec){op, .flags = r->flags & opcode_table[op].flags,
                                             INPUTS(result, next)});
    }
    return result;
}
