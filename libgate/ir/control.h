/* Reading and editing the blocks of a graph whose depend chains have no forks. */
#ifndef LIBGATE_IR_CONTROL_H
#define LIBGATE_IR_CONTROL_H

#include "ir/graph.h"

/* The start of a head's chain, and the end of its block; 0 if it has none. */
gate_id control_start(const struct graph *g, gate_id head);
gate_id control_end(const struct graph *g, gate_id head);
/* A branch's `if_true` or `if_false`, or a switch's `default`; 0 if it has none. */
gate_id control_arm(const struct graph *g, gate_id end, gate_opcode op);

/* A block under construction: add effects with make_effect(g, &block.depend, ...). */
struct open_block {
    gate_id head;
    gate_id depend;
};

/* Adds a head and the start of its chain. */
struct open_block control_open(struct graph *g, const struct spec *head);
/* A new `merge` that nothing goes to yet. */
struct open_block control_open_merge(struct graph *g);
/* Ends the block with a jump to a join, as its last input. The caller extends the selectors. */
gate_id control_jump(struct graph *g, struct open_block from, gate_id join);

enum {
    WEIGHT_LIKELY = 2000,
    WEIGHT_UNLIKELY = 1
};

/* Ends `*block` with a branch. Returns the arm taken if the condition is `rare_value`, which is
 * weighted as unlikely, and leaves the other arm in `*block`. */
struct open_block control_branch_off(struct graph *g, struct open_block *block, gate_id condition,
                                     bool rare_value);

/* To put control flow in the middle of a block, cut it just before an effect or its end, build on
 * from the open block that this returns, and mend it with the open block where control goes on.
 * `end` is the block's end, and remains the end of what follows `before`. */
struct open_block control_cut(const struct graph *g, gate_id before, gate_id end);
void control_mend(struct graph *g, struct open_block block, gate_id before, gate_id end);

/* Removes a join's input and the matching value of each selector. The last ones take their place.
 */
void control_remove_input(struct graph *g, gate_id join, uint32_t index);

/* The edge by which a jump enters its join: edge_user is the join, edge_index the position. */
static inline edge_id control_jump_edge(const struct graph *g, gate_id jump)
{
    return graph_gate(g, jump)->first_use;
}

#endif
