/* Finds the patterns on vectors that both of the fast engine's machines have an instruction for,
 * before their wide steps are cut into registers. Each becomes one gate with FLAG_IDIOM:
 *
 *     trunc(lshr(add(add(zext a, zext b), 1), 1))     add a, b: the average, rounded up
 *     trunc(smin(smax(x, low), high))                 trunc x: clamped to the signed range, with
 *                                                     `nsw`, or else to the unsigned one
 *     add(even(p), odd(p)), p = mul(sext a, sext b)   mul a, b: each lane of 32 bits holds two
 *                                                     signed factors, whose products are summed
 *
 * LLVM finds these by itself. */
#include "lower/legalize/split.h"

#include "ir/evaluate.h"
#include "ir/query.h"

static bool is_uniformly(const struct graph *g, gate_id id, uint128 expected)
{
    uint128 bits;
    return query_uniform_bits(g, id, &bits) && bits == expected;
}

/* The first operand of an operation whose second is this constant; else 0. */
static gate_id operand_beside(const struct graph *g, gate_id id, gate_opcode op, uint128 constant)
{
    return graph_op(g, id) == op && is_uniformly(g, graph_input(g, id, 1), constant)
               ? graph_input(g, id, 0)
               : 0;
}

/* What has been extended from lanes of some width; else 0. */
static gate_id extended(const struct graph *g, gate_id id, gate_opcode op, uint32_t bits)
{
    return graph_op(g, id) == op && lane_bits(g, graph_type(g, graph_input(g, id, 0))) == bits
               ? graph_input(g, id, 0)
               : 0;
}

/* The one may be added to the sum, or to either of its terms. */
static gate_id match_average(struct graph *g, gate_id id, uint32_t bits)
{
    gate_id sum = operand_beside(g, graph_input(g, id, 0), GATE_OP_LSHR, 1);
    gate_id inner = operand_beside(g, sum, GATE_OP_ADD, 1);
    uint32_t ones = inner != 0;
    sum = inner ? inner : sum;
    if (graph_op(g, sum) != GATE_OP_ADD)
        return 0;
    gate_id terms[2];
    for (uint32_t i = 0; i < 2; i++) {
        inner = operand_beside(g, graph_input(g, sum, i), GATE_OP_ADD, 1);
        ones += inner != 0;
        terms[i] = extended(g, inner ? inner : graph_input(g, sum, i), GATE_OP_ZEXT, bits);
    }
    if (ones != 1 || !terms[0] || !terms[1])
        return 0;
    return graph_add(
        g, &(struct spec){GATE_OP_ADD, graph_type(g, id), FLAG_IDIOM, INPUTS(terms[0], terms[1])});
}

static gate_id clamped(const struct graph *g, gate_id id, uint128 low, uint128 high)
{
    gate_id value = operand_beside(g, operand_beside(g, id, GATE_OP_SMIN, high), GATE_OP_SMAX, low);
    return value ? value
                 : operand_beside(g, operand_beside(g, id, GATE_OP_SMAX, low), GATE_OP_SMIN, high);
}

static gate_id match_saturation(struct graph *g, gate_id id, uint32_t bits)
{
    gate_id wide = graph_input(g, id, 0);
    if (lane_bits(g, graph_type(g, wide)) != 2 * bits)
        return 0;
    gate_id value = clamped(g, wide, -bits_sign(bits) & bits_mask(2 * bits), bits_sign(bits) - 1);
    uint32_t flags = value ? FLAG_IDIOM | GATE_FLAG_NSW : FLAG_IDIOM;
    value = value ? value : clamped(g, wide, 0, bits_mask(bits));
    return value ? graph_add(g,
                             &(struct spec){GATE_OP_TRUNC, graph_type(g, id), flags, INPUTS(value)})
                 : 0;
}

/* The vector of which a shuffle picks every other lane, from lane 0 or 1 on; else 0. */
static gate_id halved(const struct graph *g, gate_id id, uint32_t first)
{
    uint32_t count = type_at(g->module, graph_type(g, id))->count;
    if (graph_op(g, id) != GATE_OP_SHUFFLE ||
        type_at(g->module, graph_type(g, graph_input(g, id, 0)))->count != 2 * count)
        return 0;
    for (uint32_t lane = 0; lane < count; lane++)
        if (constant_lane(g->module, graph_gate(g, id)->payload, lane) != 2 * lane + first)
            return 0;
    return graph_input(g, id, 0);
}

static gate_id match_dot_product(struct graph *g, gate_id id, uint32_t even)
{
    gate_id product = halved(g, graph_input(g, id, even), 0);
    if (graph_op(g, product) != GATE_OP_MUL || halved(g, graph_input(g, id, !even), 1) != product)
        return 0;
    type_id type = graph_type(g, id);
    gate_id left = extended(g, graph_input(g, product, 0), GATE_OP_SEXT, 16);
    gate_id right = extended(g, graph_input(g, product, 1), GATE_OP_SEXT, 16);
    if (!left || !right)
        return 0;
    left = make_convert(g, GATE_OP_BITCAST, left, type);
    right = make_convert(g, GATE_OP_BITCAST, right, type);
    return graph_add(g, &(struct spec){GATE_OP_MUL, type, FLAG_IDIOM, INPUTS(left, right)});
}

static gate_id match_idiom(struct graph *g, gate_id id)
{
    const struct type *type = type_at(g->module, graph_type(g, id));
    if (type->kind != GATE_TYPE_VECTOR || type->count % 2 || graph_gate(g, id)->flags & FLAG_IDIOM)
        return 0;
    gate_id found = 0;
    if (graph_op(g, id) == GATE_OP_TRUNC && (type->bits == 8 || type->bits == 16))
        return (found = match_average(g, id, type->bits)) ? found
                                                          : match_saturation(g, id, type->bits);
    if (graph_op(g, id) == GATE_OP_ADD && type->bits == 32)
        return (found = match_dot_product(g, id, 0)) ? found : match_dot_product(g, id, 1);
    return 0;
}

void find_idioms(struct graph *g)
{
    graph_start_editing(g, 0, false);
    FOR_EACH_GATE(g, id) {
        g->source = graph_note(g, id).source;
        gate_id idiom = match_idiom(g, id);
        if (idiom)
            graph_replace(g, id, idiom);
    }
}
