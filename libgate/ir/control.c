/* Blocks and the edges between them. */
#include "ir/control.h"

#include "ir/chain.h"

static gate_id user_of_shape(const struct graph *g, gate_id id, enum shape shape)
{
    FOR_EACH_USE(g, id, use)
        if (graph_shape(g, edge_user(g, use)) == shape)
            return edge_user(g, use);
    return 0;
}

gate_id control_start(const struct graph *g, gate_id head)
{
    return user_of_shape(g, head, SHAPE_START);
}

gate_id control_end(const struct graph *g, gate_id head)
{
    return user_of_shape(g, head, SHAPE_END);
}

gate_id control_arm(const struct graph *g, gate_id end, gate_opcode op)
{
    FOR_EACH_USE(g, end, use)
        if (graph_op(g, edge_user(g, use)) == op)
            return edge_user(g, use);
    return 0;
}

struct open_block control_open(struct graph *g, const struct spec *head)
{
    struct spec typed = *head;
    typed.type = TYPE_VOID;
    gate_id id = graph_add(g, &typed);
    gate_opcode start =
        opcode_shape(head->op) == SHAPE_JOIN ? GATE_OP_DEPEND_SELECTOR : GATE_OP_DEPEND_RELAY;
    return (struct open_block){id, graph_add(g, &(struct spec){start, TYPE_VOID, INPUTS(id)})};
}

struct open_block control_open_merge(struct graph *g)
{
    return control_open(g, &(struct spec){.op = GATE_OP_MERGE});
}

gate_id control_jump(struct graph *g, struct open_block from, gate_id join)
{
    gate_id jump =
        graph_add(g, &(struct spec){GATE_OP_BLOCK, TYPE_VOID, INPUTS(from.head, from.depend)});
    graph_append_input(g, join, jump);
    return jump;
}

struct open_block control_branch_off(struct graph *g, struct open_block *block, gate_id condition,
                                     bool rare_value)
{
    static const gate_opcode arms[] = {GATE_OP_IF_FALSE, GATE_OP_IF_TRUE};
    gate_id branch = graph_add(g, &(struct spec){GATE_OP_BRANCH, TYPE_VOID,
                                                 INPUTS(block->head, block->depend, condition)});
    *block =
        control_open(g, &(struct spec){arms[!rare_value], .extra = WEIGHT_LIKELY, INPUTS(branch)});
    return control_open(g,
                        &(struct spec){arms[rare_value], .extra = WEIGHT_UNLIKELY, INPUTS(branch)});
}

struct open_block control_cut(const struct graph *g, gate_id before, gate_id end)
{
    return (struct open_block){graph_input(g, end, 0), chain_previous(g, before)};
}

void control_mend(struct graph *g, struct open_block block, gate_id before, gate_id end)
{
    graph_set_input(g, before, before == end, block.depend);
    graph_set_input(g, end, 0, block.head);
}

void control_remove_input(struct graph *g, gate_id join, uint32_t index)
{
    /* Removing a selector's value leaves its state input, and so the join's use list, alone. */
    FOR_EACH_USE(g, join, use) {
        gate_id user = edge_user(g, use);
        if (graph_op(g, user) == GATE_OP_SELECTOR && index < graph_value_count(g, user))
            graph_remove_input(g, user, index + 1);
    }
    graph_remove_input(g, join, index);
}
