/* Splits the edges between blocks. */
#include "ir/edge.h"

#include "ir/control.h"

static gate_id split_arm(struct graph *g, gate_id arm)
{
    struct open_block emptied = {arm, control_start(g, arm)};
    struct open_block rest = control_open_merge(g);
    graph_set_input(g, control_end(g, arm), 0, rest.head);
    graph_move_uses(g, emptied.depend, rest.depend);
    return control_jump(g, emptied, rest.head);
}

gate_id edge_split(struct graph *g, gate_id head, uint32_t index)
{
    if (graph_shape(g, head) == SHAPE_ARM)
        return split_arm(g, head);
    gate_id from = graph_input(g, head, index);
    struct open_block middle = control_open_merge(g);
    gate_id jump = graph_add(
        g, &(struct spec){graph_op(g, from), TYPE_VOID, INPUTS(middle.head, middle.depend)});
    graph_set_input(g, head, index, jump);
    graph_gate(g, from)->op = GATE_OP_BLOCK;
    graph_append_input(g, middle.head, from);
    return jump;
}

gate_id edge_add_detour(struct graph *g, gate_id before, gate_id end, gate_id condition)
{
    struct open_block block = control_cut(g, before, end);
    struct open_block detour = control_branch_off(g, &block, condition, true);
    struct open_block rest = control_open_merge(g);
    control_jump(g, block, rest.head);
    control_mend(g, rest, before, end);
    return control_jump(g, detour, rest.head);
}
