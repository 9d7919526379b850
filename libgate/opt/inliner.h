/* Chooses the calls that are worth inlining. */
#ifndef LIBGATE_OPT_INLINER_H
#define LIBGATE_OPT_INLINER_H

#include "base/map.h"
#include "opt/inline.h"
#include "opt/pass.h"

struct inliner {
    struct arena *arena;
    VEC(struct callee) callees;
    struct map callee_by_symbol; /* its index plus one */
    const uint32_t *references;  /* by symbol: how often the module refers to it; or NULL */
};

/* Counts the module's references, and lists its circuits so that callees come before their callers,
 * as far as recursion allows. */
id_vec inliner_plan(struct inliner *inliner, const struct module *m);
/* Offers a graph, which stays as it is from now on, to the callers that follow. */
void inliner_offer(struct inliner *inliner, const struct graph *g);
/* Offers tidy copies of the circuits that a graph calls, where they verify. */
void inliner_offer_callees(struct inliner *inliner, const struct graph *g);
/* A pass. Calls in the inlined bodies stay, since they were judged where they came from. */
bool inliner_run(const struct inliner *inliner, struct pass *pass);

#endif
