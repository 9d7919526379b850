/* Addresses as a base and a constant offset, so that passes can compare them. */
#ifndef LIBGATE_OPT_PLACE_H
#define LIBGATE_OPT_PLACE_H

#include "ir/graph.h"

struct place {
    gate_id base;    /* a ptr or a tagged value */
    gate_id index;   /* the offset from a tagged base, if that is no constant */
    gate_id object;  /* the `slot`, or the `address` of a global, that it lies in; 0 if unknown */
    uint64_t offset; /* it wraps as the target's pointers do */
};

/* Whether the gate is an `offset` or `element` that adds a constant to its pointer, and which. */
bool place_step(const struct graph *g, gate_id id, uint64_t *bytes);
struct place place_of_pointer(const struct graph *g, gate_id pointer);
/* Where a `load` or `store` goes. */
struct place place_of_access(const struct graph *g, gate_id access);
/* The type that a `load` or `store` moves. */
type_id place_type(const struct graph *g, gate_id access);

/* False only if the two ranges of bytes are sure to have none in common. */
bool place_may_overlap(const struct graph *g, struct place a, uint64_t a_size, struct place b,
                       uint64_t b_size);
/* What a `load` is sure to give, because it reads a scalar of a constant global; else 0. */
constant_id place_constant(const struct graph *g, gate_id load);

static inline bool place_equal(struct place a, struct place b)
{
    return a.base == b.base && a.index == b.index && a.offset == b.offset;
}

#endif
