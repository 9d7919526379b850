/* libgate's own passes, as the levels run them. Graphs verify and are tidy, before and after. */
#ifndef LIBGATE_OPT_OPTIMIZE_H
#define LIBGATE_OPT_OPTIMIZE_H

#include "ir/graph.h"

#include <gate/optimize.h>

struct optimize_settings {
    uint32_t level;    /* 0 to 3 */
    bool debug;        /* keep call frames for a debugger */
    bool llvm_follows; /* LLVM's passes run afterwards, so do only what saves them time */
    bool as_written;   /* run no pass: at level 0 the interpreter is the reference for them all */
    bool may_renumber; /* no handle names the gates */
    /* Unless 0, a seed that shuffles work lists, for tests that the order does not matter. */
    uint64_t shuffle;
};

/* At level 0, passes cost a graph as small as this more than they could save it. */
static inline bool optimize_spares(const struct optimize_settings *settings, const struct graph *g)
{
    enum {
        SMALL_GRAPH = 128
    };
    return !settings->level && graph_bound(g) < SMALL_GRAPH;
}

/* Also erases the internal symbols that nothing uses. */
void optimize_module(struct module *m, const struct optimize_settings *settings);
void optimize_module_by(struct module *m, gate_pass pass, const struct optimize_settings *settings);

/* These change one graph, and ask nothing of the others. */
void optimize_graph(struct graph *g, const struct optimize_settings *settings);
void optimize_graph_by(struct graph *g, gate_pass pass, const struct optimize_settings *settings);

#endif
