/* Carries what a front end has said about gates to another circuit, which may be another module's.
 */
#ifndef LIBGATE_OPT_RELABEL_H
#define LIBGATE_OPT_RELABEL_H

#include "ir/graph.h"

struct relabel {
    struct arena *arena;
    struct module *to;
    const struct module *from; /* may be `to` */
    scope_id outermost;        /* what stands for the original circuit's outermost scope */
    bool flattens;             /* and for all the others too, which otherwise get new ones */
    struct map scopes;
    struct map variables;
};

name_id relabel_name(struct relabel *r, name_id name);
attributes_id relabel_attributes(struct relabel *r, attributes_id attributes);
source_id relabel_source(struct relabel *r, source_id source);
struct gate_note relabel_note(struct relabel *r, struct gate_note note);
/* The variable that `g` declares in place of this one, with this type. */
variable_id relabel_variable(struct relabel *r, struct graph *g, variable_id variable,
                             type_id type);

#endif
