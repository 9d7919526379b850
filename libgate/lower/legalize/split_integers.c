/* Splits what wide_integers.c has left of the operations on integers of over 64 bits. Such an
 * integer becomes an i64, and an integer of the remaining bits.
 *
 *     %top = lshr i128 %x, 64                   %r = xor i64 %x.low, %x.high
 *     %both = xor i128 %x, %top         =>
 *     %r = trunc i128 %both to i64 */
#include "lower/legalize/split.h"

#include "ir/chain.h"
#include "ir/query.h"

static bool is_zero(const struct graph *g, gate_id id)
{
    uint128 bits;
    return query_bits(g, id, &bits) && !bits;
}

/* Two halves are put together by `or`, so that must cost nothing. */
static gate_id combine(struct graph *g, gate_opcode op, gate_id a, gate_id b)
{
    if (is_zero(g, a) || is_zero(g, b))
        return is_zero(g, a) == (op == GATE_OP_AND) ? a : b;
    return make_binary(g, op, a, b);
}

static gate_id resize(struct graph *g, gate_id value, type_id type)
{
    return is_zero(g, value) ? make_zero(g, type) : make_resize(g, value, type, false);
}

static id_vec divide(const struct splitter *s, gate_id id, id_vec a, id_vec b)
{
    static const char *const helpers[] = {[GATE_OP_SDIV] = "__divti3",
                                          [GATE_OP_UDIV] = "__udivti3",
                                          [GATE_OP_SREM] = "__modti3",
                                          [GATE_OP_UREM] = "__umodti3"};
    const type_id words[] = {TYPE_I64, TYPE_I64, TYPE_I64, TYPE_I64};
    type_id signature =
        type_plain_function(s->m, type_struct(s->m, words, 2, false), words, COUNT_OF(words));
    symbol_id helper = symbol_import_helper(s->m, helpers[graph_op(s->g, id)], signature);
    gate_id callee = helper ? make_address(s->g, helper) : 0;
    gate_id call = chain_insert(
        s->g, id,
        &(struct spec){GATE_OP_CALL, .payload = signature,
                       INPUTS(callee, a.items[0], a.items[1], b.items[0], b.items[1])});
    return LIST(s, make_extract(s->g, call, 0), make_extract(s->g, call, 1));
}

/* A size, an offset or an address has no use for more than 64 bits. */
static void keep_low_halves(struct splitter *s, gate_id id)
{
    id_vec inputs = {0};
    struct spec spec = graph_spec(s->g, id, s->arena, &inputs);
    for (uint32_t i = graph_first_value(s->g, id); i < inputs.count; i++)
        inputs.items[i] = split_pieces(s, inputs.items[i]).items[0];
    if (opcode_floats(spec.op)) {
        split_define(s, id, LIST(s, make_gate(s->g, &spec)));
        return;
    }
    for (uint32_t i = graph_first_value(s->g, id); i < inputs.count; i++)
        graph_set_input(s->g, id, i, inputs.items[i]);
}

/*                                            store i128 %pair, %old
 *                                            store i128 %pair.16, %new
 *     %r = cmpxchg i128 %p, %old, %new  =>   cmpxchg %p, %pair
 *                                            %r = load i128 %pair
 *
 * The fast engine's steps make one value each, so this one leaves what it has found in memory. */
static id_vec split_exchange(const struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    gate_id pair = make_temporary(g, type_array(s->m, TYPE_I128, 2), 0);
    split_store(s, id, pair, 0, graph_value(g, id, 1));
    split_store(s, id, make_offset(g, pair, sizeof(uint128)), 0, graph_value(g, id, 2));
    gate_id exchange = graph_add(
        g, &(struct spec){GATE_OP_CMPXCHG, TYPE_VOID, FLAG_IDIOM, graph_gate(g, id)->payload,
                          INPUTS(graph_input(g, id, 0), graph_value(g, id, 0), pair)});
    graph_set_input(g, id, 0, exchange);
    return split_load(s, id, pair, 0, TYPE_I128);
}

void split_integer_operation(struct splitter *s, gate_id id)
{
    struct graph *g = s->g;
    gate_opcode op = graph_op(g, id);
    type_id type = graph_type(g, id);
    id_vec a = split_pieces(s, graph_value(g, id, 0));
    if (!split_applies(s, type)) {
        if (op == GATE_OP_TRUNC)
            split_define(s, id, LIST(s, resize(g, a.items[0], type)));
        else
            keep_low_halves(s, id);
        return;
    }
    type_id high = type_int(s->m, lane_bits(g, type) - 64);
    id_vec b = graph_value_count(g, id) > 1 ? split_pieces(s, graph_value(g, id, 1)) : a;
    id_vec halves;
    if (op == GATE_OP_CMPXCHG)
        halves = split_exchange(s, id);
    else if (op == GATE_OP_AND || op == GATE_OP_OR || op == GATE_OP_XOR)
        halves =
            LIST(s, combine(g, op, a.items[0], b.items[0]), combine(g, op, a.items[1], b.items[1]));
    else if (op == GATE_OP_NOT)
        halves = LIST(s, make_unary(g, op, a.items[0]), make_unary(g, op, a.items[1]));
    else if (op == GATE_OP_SHL) /* by 64, as the next one is */
        halves = LIST(s, make_zero(g, TYPE_I64), resize(g, a.items[0], high));
    else if (op == GATE_OP_LSHR)
        halves = LIST(s, resize(g, a.items[1], TYPE_I64), make_zero(g, high));
    else if (op == GATE_OP_PTRTOINT)
        halves = LIST(s, make_convert(g, op, a.items[0], TYPE_I64), make_zero(g, high));
    else if (opcode_table[op].group == GROUP_CONVERT)
        halves = LIST(s, resize(g, a.items[0], TYPE_I64),
                      a.count > 1 ? resize(g, a.items[1], high) : make_zero(g, high));
    else
        halves = divide(s, id, a, b);
    split_define(s, id, halves);
}
