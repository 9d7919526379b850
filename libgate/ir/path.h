/* The path of an `element` gate. Its first index steps over whole values of the gate's type, and
 * each later one into an array or a struct. An index is signed; the number of a field is not. */
#ifndef LIBGATE_IR_PATH_H
#define LIBGATE_IR_PATH_H

#include "ir/graph.h"

struct path {
    const struct graph *graph;
    type_id type; /* of what the indices so far lead to */
    bool has_begun;
};

static inline struct path path_begin(const struct graph *g, type_id type)
{
    return (struct path){.graph = g, .type = type};
}

/* Follows the next index of a well-typed path. If that is a constant, returns true and sets the
 * bytes that it adds. Otherwise it counts values of the path's new type. */
bool path_step(struct path *path, gate_id index, int128 *bytes);

#endif
