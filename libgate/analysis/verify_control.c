/* The first layer: every block that `entry` reaches has one end, and every end its successors. */
#include "analysis/verifier.h"

struct walk {
    struct verifier *verifier;
    bool *is_reached; /* by head */
    id_vec pending;
    struct map cases; /* a switch and a value -> the case that has it */
};

/* Notes `user` as the only one of its role, or reports that it is the second. */
static void expect_one(struct verifier *v, gate_id id, gate_id *first, gate_id user,
                       const char *role)
{
    if (*first)
        verifier_fault(v, id, user, "has more than one %s: %s and %s", role,
                       verifier_name(v, *first), verifier_name(v, user));
    *first = user;
}

static void check_case(struct walk *w, gate_id end, gate_id arm)
{
    struct verifier *v = w->verifier;
    uint64_t key = map_pair(end, graph_gate(v->graph, arm)->payload);
    gate_id earlier = (gate_id)map_get(&w->cases, key);
    if (earlier)
        verifier_fault(v, arm, earlier, "has the same value as %s", verifier_name(v, earlier));
    map_put(v->scratch, &w->cases, key, arm);
}

static void check_successors(struct walk *w, gate_id end)
{
    struct verifier *v = w->verifier;
    const struct graph *g = v->graph;
    gate_opcode op = graph_op(g, end);
    const char *roles[2] = {op == GATE_OP_BRANCH   ? "if_true"
                            : op == GATE_OP_SWITCH ? "default"
                            : opcode_is_jump(op)   ? "merge or loop to go to"
                                                   : NULL,
                            op == GATE_OP_BRANCH ? "if_false" : NULL};
    gate_id found[2] = {0};
    FOR_EACH_USE(g, end, use) {
        gate_id head = edge_user(g, use);
        if (!opcode_is_head(graph_op(g, head))) {
            verifier_fault(v, head, end, "uses %s, which only the head of a block can",
                           verifier_name(v, end));
            continue;
        }
        bool is_second = graph_op(g, head) == GATE_OP_IF_FALSE;
        if (graph_op(g, head) == GATE_OP_CASE)
            check_case(w, end, head);
        else if (roles[is_second])
            expect_one(v, end, &found[is_second], head, roles[is_second]);
        if (!w->is_reached[head])
            vec_push(v->scratch, &w->pending, head);
        w->is_reached[head] = true;
    }
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        if (roles[i] && !found[i])
            verifier_fault(v, end, 0, "has no %s", roles[i]);
}

static void check_block(struct walk *w, gate_id head)
{
    struct verifier *v = w->verifier;
    const struct graph *g = v->graph;
    verifier_check_type(v, head);
    gate_id end = 0;
    FOR_EACH_USE(g, head, use)
        if (graph_shape(g, edge_user(g, use)) == SHAPE_END)
            expect_one(v, head, &end, edge_user(g, use), "end");
    if (!end)
        verifier_fault(v, head, 0, "heads a block that has no end");
    else if (verifier_check_type(v, end))
        check_successors(w, end);
}

void verify_control(struct verifier *v)
{
    struct walk w = {.verifier = v,
                     .is_reached = NEW_ARRAY(v->scratch, bool, graph_bound(v->graph))};
    check_block(&w, ENTRY_GATE);
    while (w.pending.count)
        check_block(&w, vec_pop(&w.pending));
}
