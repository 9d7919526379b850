/* The exports of <gate/edit.h> that work on effects and blocks. The circuit need not verify, so
 * each looks at the few gates that it relies on. */
#include "analysis/verify.h"
#include "api/boundary.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/edge.h"
#include "ir/make.h"
#include "ir/query.h"
#include "ir/typing.h"
#include "opt/copy.h"
#include "opt/inline.h"

#include <gate/edit.h>

#define SHAPES(shape) (1U << (shape))

/* The gate of a handle, if it has one of these shapes. */
static gate_id ref_of_shape(gate_circuit *c, gate_ref ref, uint32_t shapes, const char *expected)
{
    gate_id id = circuit_complete(c) ? ref_of(c, ref) : 0;
    if (!id || (shapes & SHAPES(graph_shape(c->graph, id))))
        return id;
    return boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the gate is `%s`, expected %s",
                         opcode_table[graph_op(c->graph, id)].name, expected);
}

static gate_id position_of(gate_circuit *c, gate_ref ref)
{
    return ref_of_shape(c, ref, SHAPES(SHAPE_EFFECT) | SHAPES(SHAPE_END),
                        "an effect or the end of a block");
}

/* The one effect or end that comes next on a chain, or 0. */
static gate_id only_follower(const struct graph *g, gate_id id)
{
    gate_id follower = 0;
    FOR_EACH_USE(g, id, use) {
        if (edge_is_value(g, use))
            continue;
        if (follower || graph_shape(g, edge_user(g, use)) == SHAPE_REJOIN)
            return 0;
        follower = edge_user(g, use);
    }
    return follower;
}

static bool fail_on_chain(gate_circuit *c)
{
    return boundary_fail(c->module, GATE_ERROR_STATE,
                         "the depend chain forks or breaks off here; any pass straightens forks");
}

bool gate_circuit_insert_before(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = position_of(c, ref);
    if (id)
        c->insert_before = id;
    return id;
}

bool gate_circuit_insert_after(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, false);
    gate_id id =
        ref_of_shape(c, ref, SHAPES(SHAPE_EFFECT + 1) - 1, "an effect or the head of a block");
    if (!id)
        return false;
    if (opcode_is_head(graph_op(c->graph, id)))
        id = control_start(c->graph, id);
    gate_id follower = id ? only_follower(c->graph, id) : 0;
    if (!follower)
        return fail_on_chain(c);
    c->insert_before = follower;
    return true;
}

bool gate_ref_move_before(gate_circuit *c, gate_ref effect, gate_ref before)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = ref_of_shape(c, effect, SHAPES(SHAPE_EFFECT), "an effect");
    gate_id position = position_of(c, before);
    if (!id || !position)
        return false;
    if (!only_follower(c->graph, id))
        return fail_on_chain(c);
    chain_move(c->graph, id, position);
    return true;
}

static gate_id cloned_ref(gate_circuit *c, gate_ref ref)
{
    return ref_of_shape(c, ref,
                        SHAPES(SHAPE_EFFECT) | SHAPES(SHAPE_SELECTOR) | SHAPES(SHAPE_PURE) |
                            SHAPES(SHAPE_UNIQUE),
                        "an effect or a value");
}

/* `values` has room for one input before it. */
static gate_ref clone_gate(gate_circuit *c, gate_id id, gate_id *values, uint32_t count)
{
    struct graph *g = c->graph;
    struct gate gate = *graph_gate(g, id);
    struct spec spec = {gate.op,    typing_needs_type(gate.op) ? gate.type : 0,
                        gate.flags, gate.payload,
                        gate.extra, count,
                        values};
    if (gate.op == GATE_OP_SELECTOR) {
        values[-1] = graph_input(g, id, 0);
        spec.inputs--;
        spec.count++;
    }
    gate_id first_new = graph_bound(g);
    gate_id clone =
        graph_shape(g, id) == SHAPE_EFFECT ? ref_of(c, circuit_add(c, &spec)) : make_gate(g, &spec);
    struct gate_note note = graph_note(g, id);
    if (clone >= first_new && graph_op(g, clone) == gate.op)
        *graph_edit_note(g, clone) = note;
    return ref_handle(c, clone);
}

gate_ref gate_ref_clone(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = cloned_ref(c, ref);
    if (!id || graph_shape(c->graph, id) == SHAPE_PURE)
        return ref_handle(c, id);
    id_vec *inputs = &c->module->ids;
    graph_spec(c->graph, id, c->module->arena, inputs);
    return clone_gate(c, id, inputs->count ? inputs->items + 1 : NULL,
                      graph_value_count(c->graph, id));
}

gate_ref gate_ref_clone_with(gate_circuit *c, gate_ref ref, const gate_ref *items, size_t count)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = cloned_ref(c, ref);
    gate_id *inputs = id ? refs_of(c, 1, items, count) : NULL;
    return inputs ? clone_gate(c, id, inputs + 1, (uint32_t)count) : NULL;
}

gate_ref gate_circuit_split_edge(gate_circuit *c, gate_ref head, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id =
        ref_of_shape(c, head, SHAPES(SHAPE_ARM) | SHAPES(SHAPE_JOIN), "an arm, a merge or a loop");
    if (!id)
        return NULL;
    struct graph *g = c->graph;
    if (index >= graph_input_count(g, id)) {
        boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the index is %zu, but `%s` has %u inputs",
                      index, opcode_table[graph_op(g, id)].name, graph_input_count(g, id));
        return NULL;
    }
    if (!control_start(g, id) || !control_end(g, id) ||
        graph_op(g, graph_input(g, id, (uint32_t)index)) == GATE_OP_PLACEHOLDER) {
        boundary_fail(c->module, GATE_ERROR_STATE,
                      "the block lacks its start, its end or this way in");
        return NULL;
    }
    return ref_handle(c, edge_split(g, id, (uint32_t)index));
}

/* The start or effect that an effect or end comes straight after, or 0. */
static gate_id only_leader(const struct graph *g, gate_id id)
{
    gate_id leader = chain_previous(g, id);
    bool is_link = graph_shape(g, leader) == SHAPE_START || graph_shape(g, leader) == SHAPE_EFFECT;
    return is_link && only_follower(g, leader) == id ? leader : 0;
}

/* The end of the block of an effect or end, if the chain is straight around it and from there to
 * either limit of the block; else 0. Walking both ways at once costs the shorter distance, so a
 * long block can be cut at every effect, in any order, in near-linear time. */
static gate_id find_end(const struct graph *g, gate_id id)
{
    gate_id behind = only_leader(g, id);
    gate_id ahead = graph_shape(g, id) == SHAPE_END ? id : only_follower(g, id);
    if (!behind || !ahead)
        return 0;
    for (uint32_t steps = 0; (behind || ahead) && steps < graph_bound(g); steps++) {
        if (ahead && graph_shape(g, ahead) == SHAPE_END)
            return ahead;
        if (behind && graph_shape(g, behind) == SHAPE_START)
            return control_end(g, graph_input(g, behind, 0));
        ahead = ahead ? only_follower(g, ahead) : 0;
        behind = behind ? only_leader(g, behind) : 0;
    }
    return 0;
}

gate_ref gate_circuit_insert_if(gate_circuit *c, gate_ref before, gate_ref condition)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id position = position_of(c, before);
    gate_id test = position ? ref_of(c, condition) : 0;
    if (!test)
        return NULL;
    struct graph *g = c->graph;
    if (graph_type(g, test) != TYPE_I1) {
        boundary_fail(c->module, GATE_ERROR_TYPE, "the condition is %s, expected i1",
                      type_name(g->module, graph_type(g, test)));
        return NULL;
    }
    gate_id end = find_end(g, position);
    if (!end) {
        fail_on_chain(c);
        return NULL;
    }
    return ref_handle(c, edge_add_detour(g, position, end, test));
}

static bool inline_body(gate_circuit *c, gate_id call, gate_id end, const struct graph *body)
{
    struct graph *g = c->graph;
    struct arena *arena = arena_new(c->module->arena);
    struct callee callee = inline_study(copy_clean(arena, body));
    const char *obstacle = inline_obstacle(g, call, &callee);
    if (obstacle)
        boundary_fail(c->module, GATE_ERROR_UNSUPPORTED, "%s cannot be inlined: %s",
                      symbol_name(g->module, body->symbol), obstacle);
    else
        inline_call(arena, g, call, end, &callee);
    arena_free(arena);
    return !obstacle;
}

bool gate_circuit_inline_call(gate_circuit *c, gate_ref call)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = ref_of_shape(c, call, SHAPES(SHAPE_EFFECT), "a call");
    if (!id)
        return false;
    const struct graph *g = c->graph;
    symbol_id symbol = query_callee(g, id);
    const struct graph *body = symbol ? symbol_at(g->module, symbol)->graph : NULL;
    if (!body)
        return boundary_fail(c->module, GATE_ERROR_ARGUMENT,
                             "the gate is no direct call of a circuit");
    gate_id end = find_end(g, id);
    if (!end)
        return fail_on_chain(c);
    if (!circuit_complete(circuit_handle(c->module, symbol)) || !verify_graph(body))
        return false;
    if (graph_bound(g) + graph_bound(body) > LIMIT_GATES)
        return boundary_fail(c->module, GATE_ERROR_LIMIT, "a circuit has at most %d gates",
                             LIMIT_GATES);
    return inline_body(c, id, end, body);
}
