/* CFG simplification: forwards the edges into an empty join to where it jumps, and if-converts a
 * branch whose arms meet again at once. With the folding that follows:
 *
 *         branch %c, done(%a), done(%b)    =>        %y = select i32 %c, %a, %b
 *     done(i32 %y):                                  return %y
 *         return %y
 *
 * A join that closes a cycle stays, which keeps loops reducible. */
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "opt/pass.h"

enum {
    MAX_EXTRA_SELECTORS = 8, /* that would each need a value for every edge that is moved */
};

/* What if-conversion may spend on one branch. */
struct allowance {
    uint32_t selects; /* that stand in for it */
    uint32_t steps;   /* in a row that are computed for a select, and may then go unused */
    bool takes_floats;
};

static const struct allowance modest = {2, 1, false};
static const struct allowance generous = {3, 2, true}; /* from level 2 on */

static const bool is_one_step[OPCODE_LIMIT] = {
    [GATE_OP_ADD] = true,  [GATE_OP_SUB] = true,  [GATE_OP_NEG] = true,    [GATE_OP_NOT] = true,
    [GATE_OP_AND] = true,  [GATE_OP_OR] = true,   [GATE_OP_XOR] = true,    [GATE_OP_OFFSET] = true,
    [GATE_OP_ZEXT] = true, [GATE_OP_SEXT] = true, [GATE_OP_TRUNC] = true,  [GATE_OP_SHL] = true,
    [GATE_OP_LSHR] = true, [GATE_OP_ASHR] = true, [GATE_OP_SELECT] = true, [GATE_OP_FADD] = true,
    [GATE_OP_FSUB] = true, [GATE_OP_FNEG] = true,
};

struct cfg_simplifier {
    struct graph *graph;
    struct arena *arena;
    struct allowance allowance;
    id_vec selectors;
    id_vec targets; /* the selectors of the join that is jumped to */
};

static bool has_no_effects(const struct graph *g, gate_id end)
{
    return graph_shape(g, chain_previous(g, end)) == SHAPE_START;
}

static bool is_selector_of(const struct graph *g, gate_id id, gate_id join)
{
    return graph_op(g, id) == GATE_OP_SELECTOR && graph_input(g, id, 0) == join;
}

static bool are_only_passed_on(const struct cfg_simplifier *s, gate_id target, uint32_t position)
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
static bool forward_empty_block(struct cfg_simplifier *s, gate_id join, gate_id jump)
{
    struct graph *g = s->graph;
    edge_id edge = control_jump_edge(g, jump);
    gate_id target = edge_user(g, edge);
    uint32_t position = edge_index(g, edge);
    pass_list_selectors(g, join, s->arena, &s->selectors);
    pass_list_selectors(g, target, s->arena, &s->targets);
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

/* The edge by which an arm with no effects enters a join, or 0. */
static edge_id empty_way(const struct graph *g, gate_id branch, gate_opcode op)
{
    gate_id arm = control_arm(g, branch, op);
    gate_id end = control_end(g, arm);
    return opcode_is_jump(graph_op(g, end)) && has_no_effects(g, end) ? control_jump_edge(g, end)
                                                                      : 0;
}

/* Whether a value costs next to nothing more when a `select` needs it on both ways. One that has
 * other uses is most likely there already. */
static bool is_cheap_to_speculate(const struct cfg_simplifier *s, gate_id id, uint32_t depth)
{
    const struct graph *g = s->graph;
    const struct gate *gate = graph_gate(g, id);
    const struct type *type = type_at(g->module, gate->type);
    bool is_word = (type->kind == GATE_TYPE_INT || type->kind == GATE_TYPE_PTR) && type->bits <= 64;
    if (!is_word && !(type->kind == GATE_TYPE_FLOAT && s->allowance.takes_floats))
        return false;
    if (opcode_shape(gate->op) != SHAPE_PURE || !gate->input_count)
        return true;
    if (depth && g->edges.items[gate->first_use].next_use)
        return true;
    bool is_cheap = (is_one_step[gate->op] || opcode_table[gate->op].group == GROUP_COMPARE) &&
                    depth < s->allowance.steps;
    for (uint32_t i = 0; is_cheap && i < gate->input_count; i++)
        is_cheap = is_cheap_to_speculate(s, graph_input(g, id, i), depth + 1);
    return is_cheap;
}

/* Machines choose between floats without a jump only after comparing floats like them. */
static bool suits_test(const struct graph *g, gate_id branch, gate_id value)
{
    gate_id condition = graph_value(g, branch, 0);
    return type_kind(g->module, graph_type(g, value)) != GATE_TYPE_FLOAT ||
           (opcode_table[graph_op(g, condition)].rule == RULE_FLOAT_COMPARE &&
            graph_type(g, graph_input(g, condition, 0)) == graph_type(g, value));
}

/* Where both arms go to one join, chooses its values with `select` and always takes the first. */
static bool convert_to_selects(struct cfg_simplifier *s, gate_id branch)
{
    struct graph *g = s->graph;
    edge_id ways[] = {empty_way(g, branch, GATE_OP_IF_TRUE),
                      empty_way(g, branch, GATE_OP_IF_FALSE)};
    if (!ways[0] || !ways[1] || edge_user(g, ways[0]) != edge_user(g, ways[1]))
        return false;
    uint32_t taken = edge_index(g, ways[0]);
    uint32_t other = edge_index(g, ways[1]);
    /* A branch with weights is predictable, and so cheaper than a select. */
    uint32_t room =
        graph_gate(g, control_arm(g, branch, GATE_OP_IF_TRUE))->extra ? 0 : s->allowance.selects;
    pass_list_selectors(g, edge_user(g, ways[0]), s->arena, &s->selectors);
    for (uint32_t i = 0; i < s->selectors.count; i++) {
        gate_id a = graph_value(g, s->selectors.items[i], taken);
        gate_id b = graph_value(g, s->selectors.items[i], other);
        if (a != b && !(room-- && is_cheap_to_speculate(s, a, 0) &&
                        is_cheap_to_speculate(s, b, 0) && suits_test(g, branch, a)))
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

bool simplify_cfg(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    struct cfg_simplifier s = {g, pass->arena,
                               .allowance = pass->settings->level >= 2 ? generous : modest};
    bool changed = false;
    /* Backward, so that in a run of empty joins each edge moves once. */
    for (block_id b = cfg->count; b--;) {
        const struct block *block = &cfg->blocks[b];
        if (graph_shape(g, block->head) == SHAPE_JOIN && opcode_is_jump(graph_op(g, block->end)) &&
            pass_can_skip(cfg, b))
            changed |= forward_empty_block(&s, block->head, block->end);
    }
    for (block_id b = cfg->count; b--;) {
        const struct block *block = &cfg->blocks[b];
        if (graph_op(g, block->end) != GATE_OP_BRANCH)
            continue;
        pass_work_on(g, block->end);
        changed |= convert_to_selects(&s, block->end);
    }
    return changed;
}
