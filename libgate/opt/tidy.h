/* Brings a verified graph to the form that passes and engines expect. */
#ifndef LIBGATE_OPT_TIDY_H
#define LIBGATE_OPT_TIDY_H

#include "ir/graph.h"

/* Straightens forked depend chains, cuts unreachable blocks off their joins, and removes every dead
 * gate, so that use lists hold live users alone. Linear. */
void tidy_graph(struct graph *g);
/* Removes every `watch` from a tidy graph. */
void tidy_drop_watches(struct graph *g);

#endif
