/* The builder's records, which its three files share. A label stands for its block, and label 0 for
 * the entry block. */
#ifndef LIBGATE_BUILD_STATE_H
#define LIBGATE_BUILD_STATE_H

#include "build/builder.h"

typedef uint32_t flow_id;

/* An edge between blocks. */
struct flow {
    label_id from;
    label_id to;
    flow_id next_in;  /* the next edge into `to`, in the order of the join's inputs */
    flow_id next_out; /* another edge out of `from` */
    gate_opcode arm;  /* GATE_OP_INVALID for a jump */
    gate_id end;      /* of `from`; once wired, the jump that enters `to`, if there is one */
    uint32_t weight;
    constant_id value;
    uint32_t first_argument; /* in builder.arguments */
    uint32_t argument_count;
};

struct label {
    name_id name;
    gate_id head; /* made when first needed, as a merge without inputs */
    gate_id start;
    flow_id first_in;
    flow_id last_in;
    flow_id first_out;
    id_vec parameters;
    bool is_bound;
    bool is_reached; /* known once wired */
    bool is_on_path;
};

struct var {
    name_id name;
    type_id type;
    variable_id declared;
    label_id block; /* the last in which it was read or set */
    gate_id value;  /* its value there; 0 if there has been none */
    uint32_t last_final;
    uint32_t last_read;
};

/* A variable's value at the end of a block that read or set it. */
struct final {
    label_id block;
    gate_id value;
    uint32_t previous; /* of the same variable, or 0 */
};

/* A variable that was read in a block before it was set there. */
struct read {
    label_id block;
    var_id var;
    gate_id placeholder;
    uint32_t previous; /* of the same variable, or 0 */
};

struct handler {
    label_id label;
    var_id exception;
};

struct builder {
    struct arena *arena;
    struct graph *graph;
    VEC(struct label) labels;
    VEC(struct flow) flows;   /* item 0 is unused */
    VEC(struct var) vars;     /* item 0 is unused */
    VEC(struct read) reads;   /* item 0 is unused */
    VEC(struct final) finals; /* item 0 is unused */
    VEC(struct handler) handlers;
    id_vec arguments;
    id_vec touched;   /* the variables whose `block` is the open one */
    struct map cases; /* a switch and a value -> 1; a switch and 0 -> its block plus one */
    label_id current;
    gate_id depend;   /* the last of the open block; 0 if none is open */
    uint32_t awaited; /* how many labels are jumped to but not bound */
};

static inline struct label *label_at(const struct builder *b, label_id id)
{
    return &b->labels.items[id];
}

#define FOR_EACH_FLOW_IN(b, label, edge)                                                           \
    for (struct flow *edge = (b)->flows.items + label_at(b, label)->first_in;                      \
         (edge) != (b)->flows.items; (edge) = (b)->flows.items + (edge)->next_in)

/* A label as messages name it. */
const char *label_name(const struct builder *b, label_id id);
/* Replaces the placeholders of reads. `blocks` are the reached ones, in reverse postorder. */
void ssa_complete(struct builder *b, const id_vec *blocks);

#endif
