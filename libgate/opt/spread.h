/* The last pass: undoes sharing where it would cost run time. */
#ifndef LIBGATE_OPT_SPREAD_H
#define LIBGATE_OPT_SPREAD_H

#include "ir/graph.h"

/* Gives distant users of a pure gate copies of their own, which the scheduler then places near
 * them. The graph is tidy, before and after; hash consing never merges the copies again. */
void spread_graph(struct graph *g);

#endif
