/* A guard in an inlined body leaves the caller as well, so its state gains the call's:
 *
 *     func @inner:                               %outer = frame_state 1, %x, tagged 0
 *         guard %c, frame_state 7        =>      %state = frame_state 7, %outer
 *     func @outer:                               guard %c, %state
 *         call @inner() state(frame_state 1, %x) */
#include "opt/nest.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"

/* A copy of a state, with another outer state or with one more value. */
static gate_id extend_state(struct arena *arena, struct graph *g, gate_id state, gate_id outer,
                            gate_id last)
{
    id_vec values = {0};
    if (outer)
        vec_push(arena, &values, outer);
    for (uint32_t i = outer && vm_outer_state(g, state); i < graph_value_count(g, state); i++)
        vec_push(arena, &values, graph_value(g, state, i));
    if (last)
        vec_push(arena, &values, last);
    return make_gate(g,
                     &(struct spec){GATE_OP_FRAME_STATE, .payload = graph_gate(g, state)->payload,
                                    .count = values.count, .inputs = values.items});
}

void nest_states(struct arena *arena, struct graph *g, gate_id first, gate_id call)
{
    type_id result = graph_type(g, call) == TYPE_VOID ? TYPE_I64 : graph_type(g, call);
    gate_id outermost = extend_state(arena, g, vm_call_state(g, call), 0, make_zero(g, result));
    id_vec states = {0};
    for (gate_id id = first, bound = graph_bound(g); id < bound; id++) {
        for (gate_id state = vm_state_of(g, id); state; state = vm_outer_state(g, state))
            vec_push(arena, &states, state);
        gate_id nested = outermost;
        while (states.count)
            nested = extend_state(arena, g, vec_pop(&states), nested, 0);
        if (nested != outermost)
            graph_set_input(g, id, graph_input_count(g, id) - 1, nested);
    }
}

static void leave_with_exception(struct graph *g, struct open_block block, gate_id join,
                                 gate_id result)
{
    control_jump(g, block, join);
    if (result)
        graph_append_input(g, result, make_zero(g, graph_type(g, result)));
}

static struct open_block branch_off_if_pending(struct graph *g, struct open_block *block)
{
    gate_id pending = make_effect(g, &block->depend, &(struct spec){.op = GATE_OP_PENDING});
    return control_branch_off(g, block, pending, true);
}

static void catch_calls(struct arena *arena, struct graph *g, gate_id first, gate_id end,
                        gate_id join, gate_id result)
{
    id_vec calls = {0};
    for (gate_id id = chain_previous(g, end); id >= first && graph_shape(g, id) == SHAPE_EFFECT;
         id = chain_previous(g, id))
        if (query_call_has(g, id, GATE_SIGNATURE_THROWS) &&
            !(graph_gate(g, id)->flags & GATE_FLAG_CAUGHT))
            vec_push(arena, &calls, id);
    while (calls.count) {
        gate_id call = vec_pop(&calls);
        gate_id next = chain_next(g, call);
        graph_gate(g, call)->flags |= GATE_FLAG_CAUGHT;
        struct open_block block = control_cut(g, next, end);
        leave_with_exception(g, branch_off_if_pending(g, &block), join, result);
        control_mend(g, block, next, end);
    }
}

static void catch_throw(struct graph *g, gate_id end, gate_id join, gate_id result)
{
    gate_id slot =
        make_offset(g, make_arg(g, g->vm.glue - 1), vm_glue_layout(g->module)->pending_exception);
    g->module->target_is_built_in = true;
    chain_store(g, end, slot, graph_value(g, end, 0));
    struct open_block block = control_cut(g, end, end);
    graph_erase(g, end);
    leave_with_exception(g, block, join, result);
}

void nest_exceptions(struct arena *arena, struct graph *g, gate_id first, gate_id join,
                     gate_id result)
{
    for (gate_id id = first, bound = graph_bound(g); id < bound; id++) {
        if (graph_op(g, id) != GATE_OP_INVALID && graph_shape(g, id) == SHAPE_END)
            catch_calls(arena, g, first, id, join, result);
        if (graph_op(g, id) == GATE_OP_THROW)
            catch_throw(g, id, join, result);
    }
}

void nest_rethrow(struct graph *g, struct open_block *after)
{
    struct open_block threw = branch_off_if_pending(g, after);
    gate_id exception = make_effect(g, &threw.depend, &(struct spec){.op = GATE_OP_CATCH});
    make_end(g, threw.head, threw.depend, &(struct spec){GATE_OP_THROW, INPUTS(exception)});
}
