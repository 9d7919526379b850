/* The exports of <gate/graph.h> that read gates and the opcode table. */
#include "api/boundary.h"
#include "ir/query.h"
#include "ir/typing.h"

#include <gate/graph.h>
#include <string.h>

/* Gate 0, which has no opcode, inputs or uses, stands in for a bad handle. */
static const struct gate *read_gate(gate_circuit *c, gate_ref ref)
{
    return graph_gate(c->graph, ref_of(c, ref));
}

/* A gate whose edges are final, or 0. */
static gate_id wired(gate_circuit *c, gate_ref ref)
{
    return circuit_complete(c) ? ref_of(c, ref) : 0;
}

gate_ref gate_ref_next(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    const struct graph *g = c->graph;
    gate_id id = handle_of_circuit(c, ref, HANDLE_REF, graph_bound(g) - 1);
    if (!id || !circuit_complete(c))
        return NULL;
    while (++id < graph_bound(g))
        if (graph_op(g, id) != GATE_OP_INVALID)
            return ref_handle(c, id);
    return NULL;
}

gate_ref gate_ref_resolve(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, ref_of(c, ref));
}

gate_opcode gate_ref_opcode(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, GATE_OP_INVALID);
    return (gate_opcode)read_gate(c, ref)->op;
}

gate_type gate_ref_type(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    return id ? type_handle(c->module, graph_type(c->graph, id)) : NULL;
}

uint64_t gate_ref_flags(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, 0);
    return read_gate(c, ref)->flags;
}

uint64_t gate_ref_effects(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, 0);
    gate_id id = ref_of(c, ref);
    return id ? query_effects(c->graph, id) : 0;
}

/* The gate's first immediate if it is of this kind, else 0. */
static uint32_t payload_of(const struct gate *gate, enum immediate kind)
{
    return opcode_table[gate->op].payload == kind ? gate->payload : 0;
}

gate_constant gate_ref_constant(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    return constant_handle(c->module, payload_of(read_gate(c, ref), IMMEDIATE_CONSTANT));
}

gate_symbol gate_ref_symbol(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    gate_opcode op = graph_op(c->graph, id);
    return symbol_handle(c->module, op == GATE_OP_CALL || op == GATE_OP_TAIL_CALL
                                        ? query_callee(c->graph, id)
                                        : payload_of(graph_gate(c->graph, id), IMMEDIATE_SYMBOL));
}

gate_type gate_ref_named_type(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = ref_of(c, ref);
    type_id type = payload_of(graph_gate(c->graph, id), IMMEDIATE_TYPE);
    return type_handle(c->module, type ? type : query_signature(c->graph, id));
}

gate_access gate_ref_access(gate_circuit *c, gate_ref ref, uint32_t index)
{
    ENTER_CIRCUIT(c, NULL);
    const struct gate *gate = read_gate(c, ref);
    const struct opcode_info *info = &opcode_table[gate->op];
    if (!boundary_check_index(c->module, "access", index, 2) ||
        (index ? info->extra : info->payload) != IMMEDIATE_ACCESS)
        return NULL;
    return access_handle(c->module, index ? gate->extra : gate->payload);
}

gate_stub gate_ref_stub(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    return handle_make(c->module->tag, HANDLE_STUB, payload_of(read_gate(c, ref), IMMEDIATE_STUB));
}

uint32_t gate_ref_kinds(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, 0);
    const struct gate *gate = read_gate(c, ref);
    return opcode_table[gate->op].extra == IMMEDIATE_KINDS ? gate->extra : 0;
}

size_t gate_ref_input_count(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, 0);
    return graph_input_count(c->graph, wired(c, ref));
}

gate_ref gate_ref_input(gate_circuit *c, gate_ref ref, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = wired(c, ref);
    if (!boundary_check_index(c->module, "input", index, graph_input_count(c->graph, id)))
        return NULL;
    return ref_handle(c, graph_input(c->graph, id, (uint32_t)index));
}

gate_input_kind gate_ref_input_kind(gate_circuit *c, gate_ref ref, size_t index)
{
    ENTER_CIRCUIT(c, GATE_INPUT_INVALID);
    const struct graph *g = c->graph;
    gate_id id = wired(c, ref);
    if (!boundary_check_index(c->module, "input", index, graph_input_count(g, id)))
        return GATE_INPUT_INVALID;
    if (index >= graph_first_value(g, id))
        return GATE_INPUT_VALUE;
    return index < gate_opcode_most_inputs(graph_op(g, id), GATE_INPUT_STATE) ? GATE_INPUT_STATE
                                                                              : GATE_INPUT_DEPEND;
}

size_t gate_ref_value_count(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, 0);
    return graph_value_count(c->graph, wired(c, ref));
}

gate_ref gate_ref_value(gate_circuit *c, gate_ref ref, size_t index)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = wired(c, ref);
    if (!boundary_check_index(c->module, "value", index, graph_value_count(c->graph, id)))
        return NULL;
    return ref_handle(c, graph_value(c->graph, id, (uint32_t)index));
}

static edge_id use_of(gate_circuit *c, gate_use use)
{
    edge_id id = handle_of_circuit(c, use, HANDLE_USE, c->graph->edges.count - 1);
    if (id && !c->graph->edges.items[id].source)
        return boundary_fail(c->module, GATE_ERROR_HANDLE, "an edit has removed the use");
    return id;
}

gate_use gate_ref_first_use(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, NULL);
    gate_id id = wired(c, ref);
    return handle_make(c->tag, HANDLE_USE, graph_gate(c->graph, id)->first_use);
}

gate_use gate_use_next(gate_circuit *c, gate_use use)
{
    ENTER_CIRCUIT(c, NULL);
    return handle_make(c->tag, HANDLE_USE, c->graph->edges.items[use_of(c, use)].next_use);
}

gate_ref gate_use_user(gate_circuit *c, gate_use use)
{
    ENTER_CIRCUIT(c, NULL);
    return ref_handle(c, edge_user(c->graph, use_of(c, use)));
}

size_t gate_use_index(gate_circuit *c, gate_use use)
{
    ENTER_CIRCUIT(c, 0);
    return edge_index(c->graph, use_of(c, use));
}

/* Row 0, which is empty, stands in for an unknown opcode. */
static const struct opcode_info *row(gate_opcode op)
{
    return &opcode_table[opcode_is_valid(op) ? op : GATE_OP_INVALID];
}

gate_opcode gate_opcode_next(gate_opcode op)
{
    for (uint64_t number = (uint64_t)(uint32_t)op + 1; number < OPCODE_LIMIT; number++)
        if (opcode_table[number].name)
            return (gate_opcode)number;
    return GATE_OP_INVALID;
}

gate_opcode gate_opcode_find(const char *name)
{
    return name ? opcode_find(name, strlen(name)) : GATE_OP_INVALID;
}

const char *gate_opcode_name(gate_opcode op)
{
    return row(op)->name;
}

const char *gate_opcode_meaning(gate_opcode op)
{
    return row(op)->meaning;
}

bool gate_opcode_is_pure(gate_opcode op)
{
    return row(op)->shape == SHAPE_PURE;
}

uint64_t gate_opcode_flags(gate_opcode op)
{
    return row(op)->flags;
}

uint64_t gate_opcode_effects(gate_opcode op)
{
    return row(op)->effects;
}

static struct arity arity_of(gate_opcode op, gate_input_kind kind)
{
    static const struct {
        struct arity state;
        struct arity depend;
    } shapes[] = {
        [SHAPE_ARM] = {.state = {1, 1}},
        [SHAPE_JOIN] = {.state = {0, LIMIT_INPUTS}},
        [SHAPE_START] = {.state = {1, 1}},
        [SHAPE_EFFECT] = {.depend = {1, 1}},
        [SHAPE_REJOIN] = {.depend = {2, LIMIT_INPUTS}},
        [SHAPE_END] = {{1, 1}, {1, 1}},
        [SHAPE_SELECTOR] = {.state = {1, 1}},
        [SHAPE_UNIQUE] = {.state = {0, 0}},
    };
    if (kind == GATE_INPUT_STATE)
        return shapes[row(op)->shape].state;
    if (kind == GATE_INPUT_DEPEND)
        return shapes[row(op)->shape].depend;
    return kind == GATE_INPUT_VALUE && opcode_is_valid(op) ? typing_arity(op) : (struct arity){0};
}

size_t gate_opcode_least_inputs(gate_opcode op, gate_input_kind kind)
{
    return arity_of(op, kind).least;
}

size_t gate_opcode_most_inputs(gate_opcode op, gate_input_kind kind)
{
    return arity_of(op, kind).most;
}
