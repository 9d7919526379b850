/* Rules for integers of over 64 bits, for an engine that has registers for no more. Each computes
 * with halves, which it takes and puts together in ways that cost nothing once types are split:
 *
 *                                     %x.low = trunc i128 %x to i64
 *                                     %x.top = lshr i128 %x, 64
 *                                     %x.high = trunc i128 %x.top to i64
 *                                     ...
 *     %r = add i128 %x, %y     =>     %low = add i64 %x.low, %y.low
 *                                     %carry = ult i64 %low, %x.low
 *                                     ...
 *                                     %r = or i128 %low.wide, %high.top */
#include "analysis/cfg.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "lower/legalize/rules.h"

struct halves {
    gate_id low;
    gate_id high;
};

static gate_id word(struct graph *g, uint64_t bits)
{
    return make_int(g, TYPE_I64, bits);
}

/* The high half of an odd width is extended as asked. */
static struct halves halves_of(struct graph *g, gate_id value, bool is_signed)
{
    uint32_t spare = 128 - lane_bits(g, graph_type(g, value));
    uint128 bits;
    if (query_bits(g, value, &bits)) {
        bits = is_signed ? (uint128)bits_signed(bits, 128 - spare) : bits;
        return (struct halves){word(g, (uint64_t)bits), word(g, (uint64_t)(bits >> 64))};
    }
    gate_id narrow = graph_op(g, value) == GATE_OP_ZEXT ? graph_input(g, value, 0) : value;
    if (lane_bits(g, graph_type(g, narrow)) <= 64)
        return (struct halves){make_width(g, narrow, 64, false), word(g, 0)};
    gate_id high = make_width(g, make_with(g, GATE_OP_LSHR, value, 64), 64, false);
    if (is_signed && spare)
        high = make_with(g, GATE_OP_ASHR, make_with(g, GATE_OP_SHL, high, spare), spare);
    return (struct halves){make_width(g, value, 64, false), high};
}

static bool is_zero(const struct graph *g, gate_id id)
{
    uint128 bits;
    return query_bits(g, id, &bits) && !bits;
}

static gate_id join(const struct rewrite *r, gate_id low, gate_id high)
{
    if (is_zero(r->g, high))
        return make_narrow(r, low);
    gate_id top = make_with(r->g, GATE_OP_SHL, make_narrow(r, high), 64);
    return make_binary(r->g, GATE_OP_OR, make_narrow(r, low), top);
}

static gate_id add_or_subtract(struct graph *g, gate_opcode op, gate_id a, gate_id b)
{
    return is_zero(g, b) ? a : is_zero(g, a) && op == GATE_OP_ADD ? b : make_binary(g, op, a, b);
}

static gate_id split_sum(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool negates = r->op == GATE_OP_NEG;
    gate_opcode op = negates ? GATE_OP_SUB : r->op;
    struct halves a = halves_of(g, negates ? make_zero(g, r->type) : r->a, false);
    struct halves b = halves_of(g, negates ? r->a : r->b, false);
    gate_id low = make_binary(g, op, a.low, b.low);
    gate_id carries = make_binary(g, GATE_OP_ULT, op == GATE_OP_ADD ? low : a.low, b.low);
    gate_id high = add_or_subtract(g, op, a.high, b.high);
    return join(r, low, add_or_subtract(g, op, high, make_width(g, carries, 64, false)));
}

/* The i64 that an i128 is the sign extension of, going by how split_sign_extension leaves one. */
static gate_id sign_extended_from(const struct graph *g, gate_id value)
{
    if (graph_op(g, value) != GATE_OP_OR)
        return 0;
    gate_id low = graph_input(g, value, 0);
    gate_id top = graph_input(g, value, 1);
    uint128 count;
    if (graph_op(g, low) != GATE_OP_ZEXT || graph_op(g, top) != GATE_OP_SHL ||
        !query_bits(g, graph_input(g, top, 1), &count) || count != 64 ||
        graph_op(g, graph_input(g, top, 0)) != GATE_OP_ZEXT)
        return 0;
    gate_id high = graph_input(g, graph_input(g, top, 0), 0);
    low = graph_input(g, low, 0);
    return graph_op(g, high) == GATE_OP_ASHR && graph_input(g, high, 0) == low &&
                   graph_type(g, low) == TYPE_I64 &&
                   query_bits(g, graph_input(g, high, 1), &count) && count == 63
               ? low
               : 0;
}

static gate_id split_product(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id left = sign_extended_from(g, r->a);
    gate_id right = sign_extended_from(g, r->b);
    if (left && right)
        return join(r, make_binary(g, GATE_OP_MUL, left, right),
                    make_binary(g, GATE_OP_SMULH, left, right));
    struct halves a = halves_of(g, r->a, false);
    struct halves b = halves_of(g, r->b, false);
    gate_id high = make_binary(g, GATE_OP_UMULH, a.low, b.low);
    if (!is_zero(g, a.high))
        high = make_binary(g, GATE_OP_ADD, high, make_binary(g, GATE_OP_MUL, a.high, b.low));
    if (!is_zero(g, b.high))
        high = make_binary(g, GATE_OP_ADD, high, make_binary(g, GATE_OP_MUL, a.low, b.high));
    return join(r, make_binary(g, GATE_OP_MUL, a.low, b.low), high);
}

/* A shift of 64 bits takes its count modulo 64, and the next bit of the count says whether the
 * halves change places. The shifts by 64 that move a half stay. */
static gate_id split_shift(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool goes_left = r->op == GATE_OP_SHL;
    uint128 known;
    bool is_known = query_bits(g, r->b, &known);
    if (!(r->flags & GATE_FLAG_UNCHECKED) && (!is_known || known >= r->bits))
        return expand_shift(r);
    if (is_known && known == 64 && r->op != GATE_OP_ASHR)
        return 0;
    struct halves a = halves_of(g, r->a, r->op == GATE_OP_ASHR);
    gate_id count = is_known ? word(g, known % 64) : make_width(g, r->b, 64, false);
    gate_id outer = make_binary(g, r->op, goes_left ? a.low : a.high, count);
    gate_id inner = make_gate(
        g, &(struct spec){goes_left ? GATE_OP_FSHL : GATE_OP_FSHR, INPUTS(a.high, a.low, count)});
    gate_id fill = r->op == GATE_OP_ASHR ? make_with(g, GATE_OP_ASHR, a.high, 63) : word(g, 0);
    if (!is_known) {
        gate_id is_far = make_with(g, GATE_OP_NE, make_with(g, GATE_OP_AND, count, 64), 0);
        inner = make_select(g, is_far, outer, inner);
        outer = make_select(g, is_far, fill, outer);
    } else if (known >= 64) {
        inner = outer;
        outer = fill;
    }
    return goes_left ? join(r, outer, inner) : join(r, inner, outer);
}

static gate_id split_comparison(const struct rewrite *r)
{
    struct graph *g = r->g;
    bool is_signed = opcode_table[r->op].rule == RULE_SIGNED_ORDER;
    struct halves a = halves_of(g, r->a, is_signed);
    struct halves b = halves_of(g, r->b, is_signed);
    if (r->op == GATE_OP_EQ || r->op == GATE_OP_NE) {
        gate_id low = make_binary(g, GATE_OP_XOR, a.low, b.low);
        gate_id high = make_binary(g, GATE_OP_XOR, a.high, b.high);
        return make_with(g, r->op, make_binary(g, GATE_OP_OR, low, high), 0);
    }
    gate_opcode for_low = is_signed ? r->op - GATE_OP_SLT + GATE_OP_ULT : r->op;
    gate_id by_low = make_binary(g, for_low, a.low, b.low);
    gate_id by_high = make_binary(g, r->op, a.high, b.high);
    return make_select(g, make_binary(g, GATE_OP_EQ, a.high, b.high), by_low, by_high);
}

static gate_id split_count(const struct rewrite *r)
{
    struct graph *g = r->g;
    struct halves a = halves_of(g, r->a, false);
    if (r->op == GATE_OP_CTZ && r->bits < 128)
        a.high = make_with(g, GATE_OP_OR, a.high, (uint128)1 << (r->bits - 64));
    gate_id first = r->op == GATE_OP_CLZ ? a.high : a.low;
    gate_id more = make_unary(g, r->op, r->op == GATE_OP_CLZ ? a.low : a.high);
    if (r->op != GATE_OP_POPCNT)
        more = make_select(g, make_with(g, GATE_OP_EQ, first, 0), more, word(g, 0));
    gate_id count = make_binary(g, GATE_OP_ADD, make_unary(g, r->op, first), more);
    if (r->op == GATE_OP_CLZ && r->bits < 128)
        count = make_with(g, GATE_OP_SUB, count, 128 - r->bits);
    return make_narrow(r, count);
}

static gate_id split_byte_swap(const struct rewrite *r)
{
    struct graph *g = r->g;
    if (r->bits < 128)
        return make_narrow(r, make_unary(g, r->op, make_top_aligned(r, r->a)));
    struct halves a = halves_of(g, r->a, false);
    gate_id low = make_unary(g, r->op, a.high);
    return join(r, low, make_unary(g, r->op, a.low));
}

static gate_id split_sign_extension(const struct rewrite *r)
{
    if (r->bits > 64) {
        struct halves a = halves_of(r->g, r->a, true);
        return join(r, a.low, a.high);
    }
    gate_id low = make_width(r->g, r->a, 64, true);
    return join(r, low, make_with(r->g, GATE_OP_ASHR, low, 63));
}

/* A helper divides 128 bits, once types are split. A division that may trap stays. */
static gate_id widen_division(const struct rewrite *r)
{
    if (r->bits == 128 || !(r->flags & GATE_FLAG_UNCHECKED))
        return 0;
    bool is_signed = r->op == GATE_OP_SDIV || r->op == GATE_OP_SREM;
    gate_id left = make_wide(r, r->a, is_signed);
    gate_id right = make_wide(r, r->b, is_signed);
    return make_narrow(
        r,
        chain_insert(r->g, r->id, &(struct spec){r->op, .flags = r->flags, INPUTS(left, right)}));
}

static gate_id split_high_product(const struct rewrite *r)
{
    return r->bits < 128 ? widen_high_product(r) : narrow_high_product(r);
}

static gate_id split_float_to_integer(const struct rewrite *r)
{
    return r->flags & GATE_FLAG_UNCHECKED ? narrow_float_to_integer(r) : expand_float_to_integer(r);
}

/* The cases are numbered from 1, and the switch is on the number of the one that matches. */
static gate_id narrow_switch(const struct rewrite *r)
{
    struct graph *g = r->g;
    gate_id number = word(g, 0);
    id_vec cases = {0};
    FOR_EACH_USE(g, r->id, use)
        if (graph_op(g, edge_user(g, use)) == GATE_OP_CASE)
            vec_push(g->arena, &cases, edge_user(g, use));
    for (uint32_t i = 0; i < cases.count; i++) {
        gate_id value = make_constant(g, graph_gate(g, cases.items[i])->payload);
        gate_id matches = make_binary(g, GATE_OP_EQ, r->a, value);
        number = make_select(g, matches, word(g, i + 1), number);
        graph_gate(g, cases.items[i])->payload = constant_scalar(g->module, TYPE_I64, i + 1);
    }
    cfg_forget(g); /* the cases are in another order now */
    if (number)
        graph_set_input(g, r->id, graph_first_value(g, r->id), number);
    return 0;
}

legalize_rule *choose_wide_rule(gate_opcode op)
{
    static legalize_rule *const rules[OPCODE_LIMIT] = {
        [GATE_OP_SWITCH] = narrow_switch,
        [GATE_OP_ADD] = split_sum,
        [GATE_OP_SUB] = split_sum,
        [GATE_OP_NEG] = split_sum,
        [GATE_OP_MUL] = split_product,
        [GATE_OP_SDIV] = widen_division,
        [GATE_OP_UDIV] = widen_division,
        [GATE_OP_SREM] = widen_division,
        [GATE_OP_UREM] = widen_division,
        [GATE_OP_SMULH] = split_high_product,
        [GATE_OP_UMULH] = split_high_product,
        [GATE_OP_SHL] = split_shift,
        [GATE_OP_LSHR] = split_shift,
        [GATE_OP_ASHR] = split_shift,
        [GATE_OP_ROTL] = expand_funnel_shift,
        [GATE_OP_ROTR] = expand_funnel_shift,
        [GATE_OP_FSHL] = expand_funnel_shift,
        [GATE_OP_FSHR] = expand_funnel_shift,
        [GATE_OP_CLZ] = split_count,
        [GATE_OP_CTZ] = split_count,
        [GATE_OP_POPCNT] = split_count,
        [GATE_OP_BSWAP] = split_byte_swap,
        [GATE_OP_BITREV] = expand_bit_reversal,
        [GATE_OP_ABS] = expand_min_max,
        [GATE_OP_SMIN] = expand_min_max,
        [GATE_OP_SMAX] = expand_min_max,
        [GATE_OP_UMIN] = expand_min_max,
        [GATE_OP_UMAX] = expand_min_max,
        [GATE_OP_SADD_SAT] = expand_saturating,
        [GATE_OP_UADD_SAT] = expand_saturating,
        [GATE_OP_SSUB_SAT] = expand_saturating,
        [GATE_OP_USUB_SAT] = expand_saturating,
        [GATE_OP_PEXT] = expand_bit_move,
        [GATE_OP_PDEP] = expand_bit_move,
        [GATE_OP_CLMUL] = expand_carryless_product,
        [GATE_OP_CLMULH] = expand_carryless_product,
        [GATE_OP_SEXT] = split_sign_extension,
        [GATE_OP_STOF] = narrow_integer_to_float,
        [GATE_OP_UTOF] = narrow_integer_to_float,
        [GATE_OP_FTOS] = split_float_to_integer,
        [GATE_OP_FTOU] = split_float_to_integer,
    };
    enum group group = (enum group)opcode_table[op].group;
    return group == GROUP_COMPARE   ? split_comparison
           : group == GROUP_CHECKED ? expand_overflow
                                    : rules[op];
}
