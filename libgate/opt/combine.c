/* Instruction combining: cheaper gates for the same value, by the bits that an integer can have.
 *
 *     %low = and i32 %x, 255                 %low = and i32 %x, 255
 *     %r = srem i32 %low, 64           =>    %r = and i32 %x, 63
 *     %w = sext i32 %r to i64                %w = zext i32 %r to i64
 *
 * It also finds minima, maxima and rotations that are spelt out. Unlike the folder, it looks
 * several gates deep. It relies on no flag. */
#include "ir/chain.h"
#include "ir/evaluate.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/pass.h"

enum {
    MOST_DEPTH = 6
};

struct combiner {
    struct graph *g;
    uint64_t *possible; /* by gate, for those that there were at the start; 0 until it is known */
    uint32_t bound;
};

static uint32_t width_of(const struct graph *g, gate_id id)
{
    return type_at(g->module, graph_type(g, id))->bits;
}

static bool is_word(const struct graph *g, gate_id id)
{
    return type_kind(g->module, graph_type(g, id)) == GATE_TYPE_INT && width_of(g, id) <= 64;
}

/* Every bit up to the highest of a number. */
static uint64_t bits_up_to(uint128 number)
{
    return number > UINT64_MAX ? UINT64_MAX
           : number            ? UINT64_MAX >> __builtin_clzll((uint64_t)number)
                               : 0;
}

static uint64_t possible_bits(struct combiner *c, gate_id id, uint32_t depth);

static uint64_t possible_of_binary(struct combiner *c, gate_id id, uint32_t depth)
{
    const struct graph *g = c->g;
    gate_opcode op = graph_op(g, id);
    uint64_t left = possible_bits(c, graph_value(g, id, 0), depth);
    uint64_t right = possible_bits(c, graph_value(g, id, 1), depth);
    bool is_constant = graph_op(g, graph_value(g, id, 1)) == GATE_OP_CONST;
    switch (op) {
    case GATE_OP_AND:
        return left & right;
    case GATE_OP_OR:
    case GATE_OP_XOR:
        return left | right;
    case GATE_OP_ADD:
        return bits_up_to((uint128)left + right);
    case GATE_OP_MUL:
        return bits_up_to((uint128)left * right);
    case GATE_OP_UDIV:
        return bits_up_to(is_constant && right ? left / right : left);
    case GATE_OP_UREM:
        return bits_up_to(left < right ? left : right);
    default:
        if (is_constant)
            return (uint64_t)evaluate_binary(op, width_of(g, id), left, right);
        return op == GATE_OP_LSHR ? bits_up_to(left) : UINT64_MAX;
    }
}

static uint64_t possible_of_gate(struct combiner *c, gate_id id, uint32_t depth)
{
    const struct graph *g = c->g;
    switch (graph_op(g, id)) {
    case GATE_OP_AND:
    case GATE_OP_OR:
    case GATE_OP_XOR:
    case GATE_OP_ADD:
    case GATE_OP_MUL:
    case GATE_OP_UDIV:
    case GATE_OP_UREM:
    case GATE_OP_SHL:
    case GATE_OP_LSHR:
    case GATE_OP_ASHR:
        return possible_of_binary(c, id, depth);
    case GATE_OP_ZEXT:
    case GATE_OP_TRUNC:
        return is_word(g, graph_input(g, id, 0)) ? possible_bits(c, graph_input(g, id, 0), depth)
                                                 : UINT64_MAX;
    case GATE_OP_SELECT:
        return possible_bits(c, graph_input(g, id, 1), depth) |
               possible_bits(c, graph_input(g, id, 2), depth);
    case GATE_OP_CLZ:
    case GATE_OP_CTZ:
    case GATE_OP_POPCNT:
        return bits_up_to(width_of(g, id));
    default:
        return UINT64_MAX;
    }
}

/* The bits that may be set in an integer of up to 64. */
static uint64_t possible_bits(struct combiner *c, gate_id id, uint32_t depth)
{
    uint128 bits;
    if (id < c->bound && c->possible[id])
        return c->possible[id];
    if (query_bits(c->g, id, &bits))
        return (uint64_t)bits;
    uint64_t possible = (uint64_t)bits_mask(width_of(c->g, id));
    if (depth == MOST_DEPTH)
        return possible;
    possible &= possible_of_gate(c, id, depth + 1);
    if (id < c->bound)
        c->possible[id] = possible;
    return possible;
}

static bool fits(struct combiner *c, gate_id id, uint32_t bits)
{
    return is_word(c->g, id) && !(possible_bits(c, id, 0) & ~bits_mask(bits));
}

static bool is_never_negative(struct combiner *c, gate_id id)
{
    return fits(c, id, width_of(c->g, id) - 1);
}

static gate_id combine_extension(struct combiner *c, gate_id id)
{
    struct graph *g = c->g;
    gate_id value = graph_input(g, id, 0);
    bool is_signed = graph_op(g, id) == GATE_OP_SEXT;
    if (is_signed && !is_never_negative(c, value))
        return 0;
    if (graph_op(g, value) == GATE_OP_TRUNC &&
        fits(c, graph_input(g, value, 0), width_of(g, value)))
        return make_resize(g, graph_input(g, value, 0), graph_type(g, id), false);
    return is_signed ? make_convert(g, GATE_OP_ZEXT, value, graph_type(g, id)) : 0;
}

static gate_id combine_mask(struct combiner *c, gate_id id)
{
    uint128 mask;
    gate_id value = graph_input(c->g, id, 0);
    return query_bits(c->g, graph_input(c->g, id, 1), &mask) && is_word(c->g, id) &&
                   !(possible_bits(c, value, 0) & ~mask)
               ? value
               : 0;
}

/* A zero divisor traps either way. */
static gate_id combine_division(struct combiner *c, gate_id id)
{
    struct graph *g = c->g;
    gate_id dividend = graph_value(g, id, 0);
    gate_id divisor = graph_value(g, id, 1);
    if (!is_never_negative(c, divisor) || !is_never_negative(c, dividend))
        return 0;
    return chain_insert(
        g, id,
        &(struct spec){graph_op(g, id) == GATE_OP_SDIV ? GATE_OP_UDIV : GATE_OP_UREM,
                       .flags = graph_gate(g, id)->flags, INPUTS(dividend, divisor)});
}

/* A test that has other users stays, and serves them all at once. */
static gate_id combine_select(struct graph *g, gate_id id)
{
    static const uint8_t extremes[OPCODE_LIMIT] = {
        [GATE_OP_SLT] = GATE_OP_SMIN, [GATE_OP_SLE] = GATE_OP_SMIN, [GATE_OP_SGT] = GATE_OP_SMAX,
        [GATE_OP_SGE] = GATE_OP_SMAX, [GATE_OP_ULT] = GATE_OP_UMIN, [GATE_OP_ULE] = GATE_OP_UMIN,
        [GATE_OP_UGT] = GATE_OP_UMAX, [GATE_OP_UGE] = GATE_OP_UMAX};
    gate_id condition = graph_input(g, id, 0);
    gate_opcode test = graph_op(g, condition);
    if (!extremes[test] || !is_word(g, id) ||
        g->edges.items[graph_gate(g, condition)->first_use].next_use)
        return 0;
    gate_id left = graph_input(g, condition, 0);
    gate_id right = graph_input(g, condition, 1);
    if (graph_input(g, id, 1) == right && graph_input(g, id, 2) == left)
        test = opcode_swapped(test);
    else if (graph_input(g, id, 1) != left || graph_input(g, id, 2) != right)
        return 0;
    return make_binary(g, extremes[test], left, right);
}

/* (x << n) | (x >> (width - n)), in either order. */
static gate_id combine_rotation(struct graph *g, gate_id id)
{
    bool exchanges = graph_op(g, graph_input(g, id, 0)) == GATE_OP_LSHR;
    gate_id up = graph_input(g, id, exchanges);
    gate_id down = graph_input(g, id, !exchanges);
    uint128 by;
    uint128 back;
    if (graph_op(g, up) != GATE_OP_SHL || graph_op(g, down) != GATE_OP_LSHR ||
        graph_input(g, up, 0) != graph_input(g, down, 0) ||
        (graph_type(g, id) != TYPE_I32 && graph_type(g, id) != TYPE_I64) ||
        !query_bits(g, graph_input(g, up, 1), &by) ||
        !query_bits(g, graph_input(g, down, 1), &back) || !by || !back ||
        by + back != width_of(g, id))
        return 0;
    return make_binary(g, GATE_OP_ROTL, graph_input(g, up, 0), graph_input(g, up, 1));
}

static gate_id combine_gate(struct combiner *c, gate_id id)
{
    struct graph *g = c->g;
    switch (graph_op(g, id)) {
    case GATE_OP_SEXT:
    case GATE_OP_ZEXT:
        return combine_extension(c, id);
    case GATE_OP_AND:
        return combine_mask(c, id);
    case GATE_OP_OR:
        return combine_rotation(g, id);
    case GATE_OP_SDIV:
    case GATE_OP_SREM:
        return combine_division(c, id);
    case GATE_OP_UTOF:
        return is_never_negative(c, graph_input(g, id, 0))
                   ? make_convert(g, GATE_OP_STOF, graph_input(g, id, 0), graph_type(g, id))
                   : 0;
    case GATE_OP_SELECT:
        return combine_select(g, id);
    default:
        return 0;
    }
}

bool combine_gates(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct combiner c = {g, NEW_ARRAY(pass->arena, uint64_t, graph_bound(g)), graph_bound(g)};
    bool changed = false;
    for (gate_id id = 1; id < c.bound; id++) {
        pass_work_on(g, id);
        gate_id cheaper = combine_gate(&c, id);
        if (!cheaper || cheaper == id)
            continue;
        module_poll(g->module);
        if (graph_shape(g, id) == SHAPE_EFFECT)
            chain_remove(g, id, cheaper);
        else
            graph_replace(g, id, cheaper);
        changed = true;
    }
    return changed;
}
