/* Carries what a front end has said about gates to another circuit, which may be another module's.
 */
#ifndef LIBGATE_IR_REMAP_H
#define LIBGATE_IR_REMAP_H

#include "ir/graph.h"

struct remap {
    struct arena *arena;
    struct module *to;
    const struct module *from; /* may be `to` */
    scope_id outermost;        /* what stands for the original circuit's outermost scope */
    bool flattens;             /* and for all the others too, which otherwise get new ones */
    struct map scopes;
    struct map variables;
};

name_id remap_name(struct remap *r, name_id name);
attributes_id remap_attributes(struct remap *r, attributes_id attributes);
source_id remap_source(struct remap *r, source_id source);
struct gate_note remap_note(struct remap *r, struct gate_note note);
/* The variable that `g` declares in place of this one, with this type. */
variable_id remap_variable(struct remap *r, struct graph *g, variable_id variable, type_id type);

#endif
