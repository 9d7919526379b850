/* Takes control around blocks that have nothing to do: a join that only jumps on, a join that only
 * branches on what it selects, and a branch whose arms meet again at once.
 *
 * A join that closes a cycle is never gone around, which keeps loops reducible and this finite. */
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/edge.h"
#include "opt/pass.h"

enum {
    MAX_EXTRA_SELECTORS = 8, /* that would each need a value for every edge that is moved */
    MAX_TEST_GATES = 4,      /* between a selector and the branch on it */
    MAX_SELECTS = 2,         /* that stand in for one branch */
};

struct shortcutter {
    struct graph *graph;
    struct arena *arena;
    id_vec selectors;
    id_vec targets; /* the selectors of the join that is jumped to */
    id_vec inputs;
};

static void list_selectors(struct shortcutter *s, gate_id join, id_vec *selectors)
{
    selectors->count = 0;
    FOR_EACH_USE(s->graph, join, use) {
        if (graph_op(s->graph, edge_user(s->graph, use)) == GATE_OP_SELECTOR)
            vec_push(s->arena, selectors, edge_user(s->graph, use));
    }
}

static bool has_no_effects(const struct graph *g, gate_id end)
{
    return graph_shape(g, chain_previous(g, end)) == SHAPE_START;
}

static gate_id only_user(const struct graph *g, gate_id id)
{
    edge_id use = graph_gate(g, id)->first_use;
    return use && !g->edges.items[use].next_use ? edge_user(g, use) : 0;
}

static bool is_selector_of(const struct graph *g, gate_id id, gate_id join)
{
    return graph_op(g, id) == GATE_OP_SELECTOR && graph_input(g, id, 0) == join;
}

static bool are_only_passed_on(const struct shortcutter *s, gate_id target, uint32_t position)
{
    const struct graph *g = s->graph;
    for (uint32_t i = 0; i < s->selectors.count; i++) {
        FOR_EACH_USE(g, s->selectors.items[i], use) {
            if (!is_selector_of(g, edge_user(g, use), target) || edge_index(g, use) != position + 1)
                return false;
        }
    }
    return true;
}

/* Sends the ways into an empty join straight to where its jump goes. */
static bool bypass(struct shortcutter *s, gate_id join, gate_id jump)
{
    struct graph *g = s->graph;
    edge_id edge = control_jump_edge(g, jump);
    gate_id target = edge_user(g, edge);
    uint32_t position = edge_index(g, edge);
    list_selectors(s, join, &s->selectors);
    list_selectors(s, target, &s->targets);
    if (s->targets.count > s->selectors.count + MAX_EXTRA_SELECTORS ||
        !are_only_passed_on(s, target, position))
        return false;

    for (uint32_t way = graph_input_count(g, join); way--;) {
        gate_id from = graph_input(g, join, way);
        graph_gate(g, from)->op = graph_op(g, jump);
        graph_append_input(g, target, from);
        for (uint32_t i = 0; i < s->targets.count; i++) {
            gate_id value = graph_value(g, s->targets.items[i], position);
            if (is_selector_of(g, value, join))
                value = graph_value(g, value, way);
            graph_append_input(g, s->targets.items[i], value);
        }
        control_remove_input(g, join, way);
    }
    control_remove_input(g, target, position);
    return true;
}

/* Whether a selector leads, through pure gates that nothing else uses, to this branch alone. */
static bool only_decides(const struct graph *g, gate_id selector, gate_id branch)
{
    gate_id id = only_user(g, selector);
    for (uint32_t n = 0; n < MAX_TEST_GATES && id && graph_shape(g, id) == SHAPE_PURE; n++)
        id = only_user(g, id);
    return id == branch;
}

/* The arm that such a branch takes when the selector has this value; 0 if that is not known. */
static gate_opcode decide(struct shortcutter *s, gate_id selector, gate_id value, gate_id branch)
{
    struct graph *g = s->graph;
    for (gate_id id = selector; query_constant(g, value);) {
        edge_id use = graph_gate(g, id)->first_use;
        id = edge_user(g, use);
        if (id == branch)
            return constant_is_zero(g->module, query_constant(g, value)) ? GATE_OP_IF_FALSE
                                                                         : GATE_OP_IF_TRUE;
        struct spec spec = graph_spec(g, id, s->arena, &s->inputs);
        s->inputs.items[edge_index(g, use)] = value;
        for (uint32_t i = 0; i < spec.count; i++) {
            if (!query_constant(g, spec.inputs[i]))
                return GATE_OP_INVALID;
        }
        value = make_gate(g, &spec);
    }
    return GATE_OP_INVALID;
}

/* Sends each way into an empty join that settles its branch straight to the arm. */
static bool thread(struct shortcutter *s, gate_id join, gate_id branch)
{
    struct graph *g = s->graph;
    list_selectors(s, join, &s->selectors);
    if (s->selectors.count != 1 || !only_decides(g, s->selectors.items[0], branch))
        return false;
    gate_id selector = s->selectors.items[0];
    gate_id landings[2] = {0};
    for (uint32_t way = graph_input_count(g, join); way--;) {
        gate_opcode arm = decide(s, selector, graph_value(g, selector, way), branch);
        if (!arm)
            continue;
        gate_id *landing = &landings[arm == GATE_OP_IF_TRUE];
        if (!*landing)
            *landing =
                edge_user(g, control_jump_edge(g, edge_split(g, control_arm(g, branch, arm), 0)));
        gate_id from = graph_input(g, join, way);
        graph_gate(g, from)->op = GATE_OP_BLOCK;
        control_remove_input(g, join, way);
        graph_append_input(g, *landing, from);
    }
    for (uint32_t i = 0; i < COUNT_OF(landings); i++) {
        gate_id end = landings[i] ? control_end(g, landings[i]) : 0;
        if (end && opcode_is_jump(graph_op(g, end)) && has_no_effects(g, end))
            bypass(s, landings[i], end);
    }
    return landings[0] || landings[1];
}

/* The edge by which an arm with no effects enters a join, or 0. */
static edge_id empty_way(const struct graph *g, gate_id branch, gate_opcode op)
{
    gate_id arm = control_arm(g, branch, op);
    gate_id end = control_end(g, arm);
    return opcode_is_jump(graph_op(g, end)) && has_no_effects(g, end) ? control_jump_edge(g, end)
                                                                      : 0;
}

/* Whether a value costs nothing more when a `select` needs it on both ways. */
static bool is_at_hand(const struct graph *g, gate_id id)
{
    const struct type *type = type_at(g->module, graph_type(g, id));
    return (type->kind == GATE_TYPE_INT || type->kind == GATE_TYPE_PTR) && type->bits <= 64 &&
           (graph_shape(g, id) != SHAPE_PURE || !graph_input_count(g, id));
}

/* Where both arms go to one join, chooses its values with `select` and always takes the first. */
static bool flatten(struct shortcutter *s, gate_id branch)
{
    struct graph *g = s->graph;
    edge_id ways[] = {empty_way(g, branch, GATE_OP_IF_TRUE),
                      empty_way(g, branch, GATE_OP_IF_FALSE)};
    if (!ways[0] || !ways[1] || edge_user(g, ways[0]) != edge_user(g, ways[1]))
        return false;
    uint32_t taken = edge_index(g, ways[0]);
    uint32_t other = edge_index(g, ways[1]);
    /* A branch with weights is predictable, and so cheaper than a select. */
    uint32_t room = graph_gate(g, control_arm(g, branch, GATE_OP_IF_TRUE))->extra ? 0 : MAX_SELECTS;
    list_selectors(s, edge_user(g, ways[0]), &s->selectors);
    for (uint32_t i = 0; i < s->selectors.count; i++) {
        gate_id a = graph_value(g, s->selectors.items[i], taken);
        gate_id b = graph_value(g, s->selectors.items[i], other);
        if (a != b && !(room-- && is_at_hand(g, a) && is_at_hand(g, b)))
            return false;
    }
    for (uint32_t i = 0; i < s->selectors.count; i++) {
        gate_id selector = s->selectors.items[i];
        gate_id chosen = make_select(g, graph_value(g, branch, 0), graph_value(g, selector, taken),
                                     graph_value(g, selector, other));
        graph_set_input(g, selector, taken + 1, chosen);
    }
    graph_set_input(g, branch, graph_first_value(g, branch), make_int(g, TYPE_I1, 1));
    return true;
}

static bool can_be_skipped(const struct cfg *cfg, block_id b)
{
    const struct block *block = &cfg->blocks[b];
    return graph_shape(cfg->graph, block->head) == SHAPE_JOIN &&
           block->predecessors[block->predecessor_count - 1] < b &&
           graph_input_count(cfg->graph, block->head) && has_no_effects(cfg->graph, block->end);
}

bool shortcut_blocks(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    struct shortcutter s = {.graph = g, .arena = pass->arena};
    bool changed = false;
    /* Backward, so that in a run of empty joins each edge moves once. */
    for (block_id b = cfg->count; b--;) {
        const struct block *block = &cfg->blocks[b];
        if (opcode_is_jump(graph_op(g, block->end)) && can_be_skipped(cfg, b))
            changed |= bypass(&s, block->head, block->end);
    }
    for (block_id b = cfg->count; b--;) {
        const struct block *block = &cfg->blocks[b];
        if (graph_op(g, block->end) != GATE_OP_BRANCH)
            continue;
        pass_work_on(g, block->end);
        if (can_be_skipped(cfg, b) && thread(&s, block->head, block->end))
            changed = true;
        else
            changed |= flatten(&s, block->end);
    }
    if (changed)
        pass_forget_control(pass);
    return pass_finish(pass, changed);
}
