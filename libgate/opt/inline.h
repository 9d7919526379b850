/* Which calls can be inlined, and how. inliner.h chooses among them. */
#ifndef LIBGATE_OPT_INLINE_H
#define LIBGATE_OPT_INLINE_H

#include "ir/graph.h"

/* What one look at a circuit finds, for all the calls of it. */
struct callee {
    const struct graph *graph; /* verified and clean */
    const char *obstacle;      /* why it is never inlined, such as "it is weak"; or NULL */
    uint32_t cost;             /* roughly, its instructions */
    uint64_t frame_size;       /* the bytes in its slots */
    gate_id only_return;       /* if it has just one */
    bool catches;              /* it has a `caught` call */
    bool has_states;           /* for guards or calls */
    bool lacks_states;         /* for a collecting call that is no allocation */
    bool passes_vectors;       /* a call of its takes or gives more than scalars */
    bool has_watches;
};

struct callee inline_study(const struct graph *g);
/* Whether a call's signature is a circuit's, but for `noalias`, which a pointer to it cannot say.
 */
bool inline_signatures_agree(const struct module *m, type_id call, type_id circuit);
/* Inlined code is compiled as its caller is. Why the callee's cannot be, or NULL. */
const char *inline_codegen_obstacle(const struct graph *g, const struct callee *callee);
/* Why this direct call cannot be replaced by the callee's body, or NULL. */
const char *inline_obstacle(const struct graph *g, gate_id call, const struct callee *callee);
/* `end` is the end of the call's block, which has no fork, and remains the end of what follows the
 * call. The callee's graph is not `g`. Leaves dead gates behind, and a caller that promises no
 * more than the callee did. True if it has split the block. */
bool inline_call(struct arena *arena, struct graph *g, gate_id call, gate_id end,
                 const struct callee *callee);

#endif
