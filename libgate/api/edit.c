/* The exports of <gate/edit.h> that change edges. Each asks the type rules about the gate as it
 * would be, before it changes anything. */
#include "api/boundary.h"
#include "ir/control.h"
#include "ir/typing.h"

#include <gate/edit.h>

static gate_id edited_ref(gate_circuit *c, gate_ref ref)
{
    return circuit_complete(c) ? ref_of(c, ref) : 0;
}

static struct spec spec_of(gate_circuit *c, gate_id id)
{
    return graph_spec(c->graph, id, c->module->arena, &c->module->ids);
}

static bool check_spec(gate_circuit *c, const struct spec *spec)
{
    struct complaint why;
    return typing_check(c->graph, spec, &why) || boundary_fail(c->module, why.code, "%s", why.text);
}

/* Whether this input is one of any number that follow one rule, and so can be judged alone. */
static bool is_listed_input(const struct graph *g, gate_id id, size_t index)
{
    enum shape shape = graph_shape(g, id);
    return shape == SHAPE_JOIN || shape == SHAPE_REJOIN || (shape == SHAPE_SELECTOR && index) ||
           graph_op(g, id) == GATE_OP_FRAME_STATE;
}

/* Takes constant time where the input suits, however long the list is. */
static bool suits_list(const struct graph *g, gate_id id, gate_id source)
{
    const struct gate *gate = graph_gate(g, id);
    gate_id first = gate->op == GATE_OP_SELECTOR ? graph_input(g, id, 0) : source;
    struct spec spec = {gate->op, gate->type, .payload = gate->payload, INPUTS(first, source)};
    struct complaint why;
    return typing_check(g, &spec, &why);
}

/* A switch's cases are judged by the type of its value, so that has to stay. */
static bool check_cases(gate_circuit *c, gate_id id, size_t index, gate_id source)
{
    const struct graph *g = c->graph;
    if (graph_op(g, id) != GATE_OP_SWITCH || index != graph_first_value(g, id) ||
        graph_type(g, source) == graph_type(g, graph_value(g, id, 0)) ||
        !control_arm(g, id, GATE_OP_CASE))
        return true;
    return boundary_fail(c->module, GATE_ERROR_TYPE,
                         "switch: the value is %s, but its cases are %s",
                         type_name(g->module, graph_type(g, source)),
                         type_name(g->module, graph_type(g, graph_value(g, id, 0))));
}

static bool check_input(gate_circuit *c, gate_id id, size_t index, gate_id source)
{
    if (is_listed_input(c->graph, id, index) && suits_list(c->graph, id, source))
        return true;
    struct spec spec = spec_of(c, id);
    c->module->ids.items[index] = source;
    return check_spec(c, &spec) && check_cases(c, id, index, source);
}

static bool check_index(gate_circuit *c, gate_id id, size_t index)
{
    const struct graph *g = c->graph;
    return index < graph_input_count(g, id) ||
           boundary_fail(c->module, GATE_ERROR_ARGUMENT, "the index is %zu, but `%s` has %u inputs",
                         index, opcode_table[graph_op(g, id)].name, graph_input_count(g, id));
}

static bool check_not_entry(gate_circuit *c, gate_id id)
{
    return id > ENTRY_START ||
           boundary_fail(c->module, GATE_ERROR_ARGUMENT, "a circuit keeps its `%s`",
                         opcode_table[graph_op(c->graph, id)].name);
}

bool gate_ref_set_input(gate_circuit *c, gate_ref ref, size_t index, gate_ref source)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = edited_ref(c, ref);
    gate_id input = ref_of(c, source);
    if (!id || !input || !check_index(c, id, index) || !check_not_entry(c, id) ||
        !check_input(c, id, index, input))
        return false;
    graph_set_input(c->graph, id, (uint32_t)index, input);
    return true;
}

static bool check_new_input(gate_circuit *c, gate_id id, gate_id source)
{
    uint32_t count = graph_input_count(c->graph, id);
    if (count < LIMIT_INPUTS && is_listed_input(c->graph, id, count) &&
        suits_list(c->graph, id, source))
        return true;
    struct spec spec = spec_of(c, id);
    vec_push(c->module->arena, &c->module->ids, source);
    spec.inputs = c->module->ids.items;
    spec.count++;
    return check_spec(c, &spec);
}

bool gate_ref_add_input(gate_circuit *c, gate_ref ref, gate_ref source)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = edited_ref(c, ref);
    gate_id input = ref_of(c, source);
    if (!id || !input || !check_new_input(c, id, input))
        return false;
    graph_append_input(c->graph, id, input);
    return true;
}

static bool check_removal(gate_circuit *c, gate_id id, size_t index)
{
    if (is_listed_input(c->graph, id, index) && graph_input_count(c->graph, id) > 2)
        return true;
    struct spec spec = spec_of(c, id);
    c->module->ids.items[index] = spec.inputs[--spec.count];
    return check_spec(c, &spec);
}

bool gate_ref_remove_input(gate_circuit *c, gate_ref ref, size_t index)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = edited_ref(c, ref);
    if (!id || !check_index(c, id, index) || !check_removal(c, id, index))
        return false;
    if (graph_shape(c->graph, id) == SHAPE_JOIN)
        control_remove_input(c->graph, id, (uint32_t)index);
    else
        graph_remove_input(c->graph, id, (uint32_t)index);
    return true;
}

struct replacement {
    gate_circuit *circuit;
    struct arena *arena;
    gate_id old;
    gate_id new;
    struct map checked; /* the users with many inputs that have been judged */
};

static bool is_moved(const struct replacement *r, edge_id use)
{
    const struct graph *g = r->circuit->graph;
    if (graph_op(g, r->old) == GATE_OP_PLACEHOLDER)
        return true;
    return edge_user(g, use) != r->new &&
           (graph_type(g, r->old) == TYPE_VOID || edge_is_value(g, use));
}

static bool check_user(struct replacement *r, edge_id use)
{
    enum {
        FEW_INPUTS = 8
    };
    gate_circuit *c = r->circuit;
    const struct graph *g = c->graph;
    gate_id user = edge_user(g, use);
    if (is_listed_input(g, user, edge_index(g, use)))
        return check_input(c, user, edge_index(g, use), r->new);
    if (graph_input_count(g, user) > FEW_INPUTS) {
        if (map_get(&r->checked, user))
            return true;
        map_put(r->arena, &r->checked, user, true);
    }
    struct spec spec = spec_of(c, user);
    for (uint32_t i = 0; i < spec.count; i++)
        if (spec.inputs[i] == r->old && is_moved(r, graph_gate(g, user)->first_input + i))
            c->module->ids.items[i] = r->new;
    return check_not_entry(c, user) && check_spec(c, &spec);
}

/* The uses that stay are unplugged meanwhile, so that no pure gate is ever seen half changed. */
static bool move_uses(struct replacement *r)
{
    struct graph *g = r->circuit->graph;
    id_vec staying = {0}; /* pairs of a user and an index */
    FOR_EACH_USE(g, r->old, use) {
        if (!is_moved(r, use)) {
            vec_push(r->arena, &staying, edge_user(g, use));
            vec_push(r->arena, &staying, edge_index(g, use));
        } else if (!check_user(r, use)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < staying.count; i += 2)
        graph_set_input(g, staying.items[i], staying.items[i + 1], 0);
    if (graph_op(g, r->old) == GATE_OP_PLACEHOLDER)
        graph_replace(g, r->old, r->new);
    else
        graph_move_uses(g, r->old, r->new);
    for (uint32_t i = 0; i < staying.count; i += 2)
        graph_set_input(g, staying.items[i], staying.items[i + 1], graph_resolve(g, r->old));
    return true;
}

bool gate_ref_replace_uses(gate_circuit *c, gate_ref ref, gate_ref replacement)
{
    ENTER_CIRCUIT(c, false);
    struct replacement r = {c, .old = edited_ref(c, ref)};
    r.new = ref_of(c, replacement);
    if (!r.old || !r.new)
        return false;
    type_id type = graph_type(c->graph, r.old);
    if (type != TYPE_VOID && type != graph_type(c->graph, r.new))
        return boundary_fail(c->module, GATE_ERROR_TYPE, "the replacement is %s, expected %s",
                             type_name(c->module->ir, graph_type(c->graph, r.new)),
                             type_name(c->module->ir, type));
    r.arena = arena_new(c->module->arena);
    bool moved = r.old == r.new || move_uses(&r);
    arena_free(r.arena);
    return moved;
}

/* A user that keeps a gate from being erased, or 0. */
static gate_id find_keeper(const struct graph *g, gate_id id)
{
    bool can_leave_chain = graph_shape(g, id) == SHAPE_EFFECT && graph_input(g, id, 0) != id;
    FOR_EACH_USE(g, id, use)
        if (edge_user(g, use) != id && (!can_leave_chain || edge_is_value(g, use)))
            return edge_user(g, use);
    return 0;
}

bool gate_ref_erase(gate_circuit *c, gate_ref ref)
{
    ENTER_CIRCUIT(c, false);
    gate_id id = edited_ref(c, ref);
    if (!id || !check_not_entry(c, id))
        return false;
    struct graph *g = c->graph;
    gate_id keeper = find_keeper(g, id);
    if (keeper)
        return boundary_fail(c->module, GATE_ERROR_STATE, "%s (#%u) is still used by %s (#%u)",
                             opcode_table[graph_op(g, id)].name, id,
                             opcode_table[graph_op(g, keeper)].name, keeper);
    if (graph_shape(g, id) == SHAPE_EFFECT)
        graph_move_uses(g, id, graph_input(g, id, 0));
    graph_erase(g, id);
    return true;
}
