/* Labels and variables over a graph: owns the state and depend chains and builds SSA.
 *
 * Edges between blocks are only noted as they are made, and wired by builder_finish, when every
 * label's predecessors are known. Until then heads have no inputs, and a variable that is read
 * before it is set in the same block gives a placeholder.
 *
 * A failed call changes nothing, records the module's error and returns 0 or false. Label and
 * variable ids must be the builder's own; a gate id of 0 is passed on as failure. */
#ifndef LIBGATE_BUILD_BUILDER_H
#define LIBGATE_BUILD_BUILDER_H

#include "ir/graph.h"

struct builder;
typedef uint32_t label_id;
typedef uint32_t var_id;

/* One way out of a block. */
struct exit {
    label_id label;
    uint32_t weight;   /* of an arm, relative to the others; 0 if unknown */
    constant_id value; /* of a switch's case */
    uint32_t argument_count;
    const gate_id *arguments; /* one for each parameter that the label has by the finish */
};

/* A builder for a graph that has no control yet, with the entry block open. */
struct builder *builder_new(struct graph *g);
/* Wires the blocks, completes SSA and marks loops. Fails if a block or a catch is open or a label
 * that is jumped to was never bound. Placeholders that the caller made may be replaced before or
 * after. */
bool builder_finish(struct builder *b);
/* Whether builder_finish would find every block and catch ended and every label bound. */
bool builder_is_closed(const struct builder *b);
void builder_free(struct builder *b);

label_id builder_label(struct builder *b, name_id name);
uint32_t builder_label_count(const struct builder *b);
/* Adds a parameter to a label, at any time. It is a selector, and stays one even if trivial. */
gate_id builder_parameter(struct builder *b, label_id label, type_id type);
/* Opens the label's block. The block before it must have ended. */
bool builder_bind(struct builder *b, label_id label);
bool builder_is_bound(const struct builder *b, label_id label);
bool builder_is_open(const struct builder *b);

/* Adds a pure gate, or an effect to the open block, from a spec that holds its values alone. */
gate_id builder_add(struct builder *b, const struct spec *values);
/* Ends the open block with return, tail_call, throw, trap or unreachable. */
gate_id builder_end(struct builder *b, const struct spec *values);
/* These return the end that they made. */
gate_id builder_jump(struct builder *b, struct exit to);
gate_id builder_branch(struct builder *b, gate_id condition, struct exit if_true,
                       struct exit if_false);
gate_id builder_switch(struct builder *b, gate_id value, struct exit otherwise);
/* Adds a case to a switch that this builder made, at any time. */
bool builder_case(struct builder *b, gate_id a_switch, struct exit to);

/* A variable that reads as zero (if tagged, as the empty value) where it was never set. */
var_id builder_variable(struct builder *b, name_id name, type_id type);
uint32_t builder_variable_count(const struct builder *b);
gate_id builder_get(struct builder *b, var_id var);
bool builder_set(struct builder *b, var_id var, gate_id value);
/* Makes the variable outlive SSA construction: from now on, setting it adds a `watch`. */
variable_id builder_declare(struct builder *b, var_id var);

/* Until the matching builder_end_catch, `throw` and `throws` calls that leave an exception pending
 * put it in `exception` and go to `handler`. */
bool builder_begin_catch(struct builder *b, label_id handler, var_id exception);
bool builder_end_catch(struct builder *b);

#endif
