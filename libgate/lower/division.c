/* Two passes: one makes the checks of divisions explicit, and the other calls what handles a
 * trap.
 *
 *     %q = udiv i32 %a, %b    =>        %zero = eq i32 %b, 0
 *                                       branch %zero, fails, next
 *                                   fails:
 *                                       call @handler(1)
 *                                       trap 1
 *                                   next:
 *                                       %q = udiv unchecked i32 %a, %b */
#include "ir/chain.h"
#include "ir/control.h"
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
static void trap_if(struct graph *g, struct open_block *block, gate_id condition,
                    gate_trap_code code)
{
    if (condition && graph_type(g, condition) != TYPE_I1)
        condition =
            make_gate(g, &(struct spec){GATE_OP_REDUCE, .payload = GATE_OP_OR, INPUTS(condition)});
    uint128 known;
    if (!condition || (query_bits(g, condition, &known) && !known))
        return;
    struct open_block failing = control_branch_off(g, block, condition, true);
    make_end(g, failing.head, failing.depend, &(struct spec){GATE_OP_TRAP, .payload = code});
}

static void check_division(struct graph *g, gate_id division, gate_id end)
{
    type_id type = graph_type(g, division);
    uint128 minimum = (uint128)1 << (type_at(g->module, type)->bits - 1);
    gate_id dividend = graph_value(g, division, 0);
    gate_id divisor = graph_value(g, division, 1);
    struct open_block block = control_cut(g, division, end);
    pass_work_on(g, division);
    if (query_divisor_may_be(g, division, 0))
        trap_if(g, &block, equals(g, divisor, 0), GATE_TRAP_DIVIDE_BY_ZERO);
    if (query_divisor_may_be(g, division, -1)) {
        gate_id is_minus_one = equals(g, divisor, ~(uint128)0);
        if (graph_op(g, division) == GATE_OP_SDIV) {
            gate_id overflows =
                make_binary(g, GATE_OP_AND, equals(g, dividend, minimum), is_minus_one);
            trap_if(g, &block, overflows, GATE_TRAP_DIVIDE_OVERFLOW);
        } else {
            /* Every remainder by -1 is 0, and a zero dividend cannot overflow. */
            graph_set_input(g, division, 1,
                            make_select(g, is_minus_one, make_zero(g, type), dividend));
        }
    }
    control_mend(g, block, division, end);
    graph_gate(g, division)->flags |= GATE_FLAG_UNCHECKED;
}

bool lower_divisions(struct pass *pass)
{
    struct graph *g = pass->graph;
    bool changed = false;
    FOR_EACH_GATE(g, first) {
        if (!is_checked_division(g, first))
            continue;
        /* Do the whole block, so that its end is looked for only once. */
        gate_id end = chain_end(g, first);
        for (gate_id id = control_start(g, graph_input(g, end, 0)); id != end;
             id = chain_next(g, id))
            if (is_checked_division(g, id))
                check_division(g, id, end);
        changed = true;
    }
    return changed;
}

/* An object has a weak circuit of the helper's name, which is just the trap instruction. A linker
 * leaves it at that, and a JIT that loads the object puts its own helper there. 0 if the module has
 * taken the name. */
static symbol_id trap_stub(struct module *m, type_id signature, gate_engine engine)
{
    if (m->trap_stub || symbol_find(m, LOWER_TRAP_HELPER))
        return m->trap_stub;
    m->trap_stub = symbol_add(m, GATE_SYMBOL_CIRCUIT, LOWER_TRAP_HELPER, signature);
    struct symbol *stub = symbol_at(m, m->trap_stub);
    stub->graph->engine = engine;
    stub->linkage = GATE_LINKAGE_WEAK;
    stub->flags = GATE_SYMBOL_HIDDEN | GATE_SYMBOL_COLD | GATE_SYMBOL_NOINLINE;
    make_gate(stub->graph, &(struct spec){GATE_OP_TRAP, .payload = GATE_TRAP_UNREACHABLE,
                                          INPUTS(ENTRY_GATE, ENTRY_START)});
    return m->trap_stub;
}

bool lower_traps(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct module *m = g->module;
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_TRAP || g->symbol == m->trap_stub)
            continue;
        type_id signature = type_plain_function(m, TYPE_VOID, &(type_id){TYPE_I32}, 1);
        symbol_id handler = m->trap_handler ? m->trap_handler
                            : pass->settings->in_process
                                ? symbol_find_or_import(m, LOWER_TRAP_HELPER, signature)
                                : trap_stub(m, signature, g->engine);
        if (!handler)
            break;
        pass_work_on(g, id);
        gate_id callee = make_address(g, handler);
        gate_id code = make_int(g, TYPE_I32, graph_gate(g, id)->payload);
        chain_insert(g, id,
                     &(struct spec){GATE_OP_CALL, .payload = signature, INPUTS(callee, code)});
    }
    return true;
}
