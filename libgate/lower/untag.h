/* Turns `tagged` into i64 throughout a module, once no collector can tell the difference. */
#ifndef LIBGATE_LOWER_UNTAG_H
#define LIBGATE_LOWER_UNTAG_H

#include "ir/graph.h"

struct untagging;

/* Finds the counterpart of each type that the module has now. Later types must hold no `tagged`. */
struct untagging *untag_begin(struct arena *arena, struct module *m);
type_id untag_type(const struct untagging *untagging, type_id type);
/* Signatures, globals and debug variables. This comes before any graph. */
void untag_symbols(struct untagging *untagging);
void untag_graph(struct untagging *untagging, struct graph *g);

#endif
