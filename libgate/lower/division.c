/* Makes the checks of divisions explicit.
 *
 *                                   %zero = eq i32 %b, 0
 *     %q = udiv i32 %a, %b    =>    trap_if 1, %zero
 *                                   %q = udiv unchecked i32 %a, %b */
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/lower.h"

static bool is_checked_division(const struct graph *g, gate_id id)
{
    return opcode_table[graph_op(g, id)].group == GROUP_INTEGER &&
           graph_shape(g, id) == SHAPE_EFFECT && !(graph_gate(g, id)->flags & GATE_FLAG_UNCHECKED);
}

static gate_id equals(struct graph *g, gate_id value, uint128 bits)
{
    return make_binary(g, GATE_OP_EQ, value, make_int(g, graph_type(g, value), bits));
}

/* Traps if the condition holds in any lane. */
static void trap_if(struct graph *g, gate_id before, gate_id condition, gate_trap_code code)
{
    if (condition && graph_type(g, condition) != TYPE_I1)
        condition =
            make_gate(g, &(struct spec){GATE_OP_REDUCE, .payload = GATE_OP_OR, INPUTS(condition)});
    chain_insert(g, before, &(struct spec){GATE_OP_TRAP_IF, .payload = code, INPUTS(condition)});
}

static void check_division(struct graph *g, gate_id division)
{
    type_id type = graph_type(g, division);
    uint128 minimum = (uint128)1 << (type_at(g->module, type)->bits - 1);
    gate_id dividend = graph_value(g, division, 0);
    gate_id divisor = graph_value(g, division, 1);
    pass_work_on(g, division);
    if (query_divisor_may_be(g, division, 0))
        trap_if(g, division, equals(g, divisor, 0), GATE_TRAP_DIVIDE_BY_ZERO);
    if (query_divisor_may_be(g, division, -1)) {
        gate_id is_minus_one = equals(g, divisor, ~(uint128)0);
        if (graph_op(g, division) == GATE_OP_SDIV) {
            gate_id overflows =
                make_binary(g, GATE_OP_AND, equals(g, dividend, minimum), is_minus_one);
            trap_if(g, division, overflows, GATE_TRAP_DIVIDE_OVERFLOW);
        } else {
            /* Every remainder by -1 is 0, and a zero dividend cannot overflow. */
            graph_set_input(g, division, 1,
                            make_select(g, is_minus_one, make_zero(g, type), dividend));
        }
    }
    graph_gate(g, division)->flags |= GATE_FLAG_UNCHECKED;
}

bool lower_divisions(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool changed = false;
    FOR_EACH_GATE(g, id) {
        if (is_checked_division(g, id)) {
            check_division(g, id);
            changed = true;
        }
    }
    return changed;
}
