/* Turns exceptions into accesses to the glue's pending-exception slot, and early returns.
 *
 *     %y = call @risky(%glue)    =>        %y = call @risky(%glue)
 *     return %y                            %exception = load tagged %pending
 *                                          %threw = ne tagged %exception, EMPTY
 *                                          branch %threw, leave, next
 *                                      leave:
 *                                          return 0
 *                                      next:
 *                                          return %y */
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"

static gate_id exception_slot(struct graph *g)
{
    return runtime_glue(g, vm_glue_layout(g->module)->pending_exception);
}

static gate_id empty_value(struct graph *g)
{
    return make_int(g, TYPE_TAGGED, g->module->vm.empty);
}

static gate_id test_pending(struct graph *g, gate_id before)
{
    gate_id exception = chain_load(g, before, TYPE_TAGGED, exception_slot(g));
    return make_binary(g, GATE_OP_NE, exception, empty_value(g));
}

static bool passes_exception_on(const struct graph *g, gate_id id)
{
    return query_call_has(g, id, GATE_SIGNATURE_THROWS) &&
           !(graph_gate(g, id)->flags & GATE_FLAG_CAUGHT);
}

/* All such calls leave through one block. */
static void check_after_calls(struct arena *arena, struct graph *g)
{
    located_vec calls = runtime_find_effects(arena, g, passes_exception_on);
    if (!calls.count)
        return;
    struct open_block exit = control_open_merge(g);
    for (uint32_t i = 0; i < calls.count; i++) {
        struct located_effect call = calls.items[i];
        pass_work_on(g, call.effect);
        gate_id next = chain_next(g, call.effect);
        gate_id pending = test_pending(g, next);
        struct open_block block = control_cut(g, next, call.end);
        control_jump(g, control_branch_off(g, &block, pending, true), exit.head);
        control_mend(g, block, next, call.end);
    }
    runtime_return_zero(g, exit);
}

static void lower_throw(struct graph *g, gate_id end)
{
    gate_id store = chain_store(g, end, exception_slot(g), graph_value(g, end, 0));
    gate_id head = graph_input(g, end, 0);
    graph_erase(g, end);
    runtime_return_zero(g, (struct open_block){head, store});
}

static void lower_catch(struct graph *g, gate_id id)
{
    gate_id exception = chain_load(g, id, TYPE_TAGGED, exception_slot(g));
    chain_store(g, id, exception_slot(g), empty_value(g));
    chain_remove(g, id, exception);
}

bool lower_exceptions(struct pass *pass)
{
    struct graph *g = pass->graph;
    uint64_t revision = g->revision;
    g->is_lowered = true;
    check_after_calls(pass->arena, g);
    FOR_EACH_GATE(g, id) {
        gate_opcode op = graph_op(g, id);
        pass_work_on(g, id);
        if (op == GATE_OP_THROW)
            lower_throw(g, id);
        else if (op == GATE_OP_CATCH)
            lower_catch(g, id);
        else if (op == GATE_OP_PENDING)
            chain_remove(g, id, test_pending(g, id));
        else if (op == GATE_OP_CALL || op == GATE_OP_CALL_STUB)
            graph_gate(g, id)->flags &= ~(uint32_t)GATE_FLAG_CAUGHT;
    }
    return g->revision != revision;
}
