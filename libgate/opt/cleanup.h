/* A verified graph is *clean* if no depend chain forks, `entry` reaches every block, and every gate
 * is live, so that use lists hold live users alone. Passes and engines take clean graphs. */
#ifndef LIBGATE_OPT_CLEANUP_H
#define LIBGATE_OPT_CLEANUP_H

#include "ir/graph.h"

/* Linear, and free if the graph has not changed since the last time. */
void cleanup_graph(struct graph *g);

#endif
