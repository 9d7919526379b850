/* Copies one graph's gates into another, for inlining and for moving between modules. */
#ifndef LIBGATE_OPT_COPY_H
#define LIBGATE_OPT_COPY_H

#include "ir/graph.h"

struct copy {
    struct graph *to;
    const struct graph *from; /* verified and clean, and not `to` */
    /* By the original's id: its copy. A gate that has an entry at the start is not copied. */
    gate_id *map;
    /* Changes a gate's type, immediates and note on the way. It adds no gate to `to`. */
    void (*adapt)(void *context, struct spec *spec, struct gate_note *note);
    void *context;
};

void copy_gates(struct arena *arena, const struct copy *copy);
/* A clean copy of a graph that verifies, which goes when `arena` does. */
const struct graph *copy_clean(struct arena *arena, const struct graph *g);

#endif
