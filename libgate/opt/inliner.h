/* Chooses the calls that are worth inlining. */
#ifndef LIBGATE_OPT_INLINER_H
#define LIBGATE_OPT_INLINER_H

#include "base/map.h"
#include "opt/inline.h"
#include "opt/pass.h"

enum {
    INLINER_FORCED_GATES = 1 << 22 /* a caller beyond this takes not even `always_inline` callees */
};

/* A circuit that may be inlined. */
struct offer {
    struct callee callee;
    uint32_t depth; /* the most frames that one of its calls stands for */
};

struct inliner {
    struct arena *arena;
    VEC(struct offer) offers;
    struct map offer_by_symbol; /* its index plus one */
    const uint32_t *references; /* by symbol: how often the module refers to it; or NULL */
    uint8_t *chain_lengths;     /* by symbol: how many circuits that are called once it heads */
    uint8_t *nestings;          /* by symbol: how deep the calls that it has inlined are nested */
    uint32_t *heights; /* by symbol: the longest chain of references from it, cycles aside */
};

/* Counts the module's references, and lists its circuits so that callees come before their callers,
 * as far as recursion allows. They are in order of `heights`, and none calls another of its own. */
id_vec inliner_plan(struct inliner *inliner, const struct module *m);

#endif
