/* Alias analysis: addresses as a base and a constant offset, so that passes can compare them.
 *
 * An address is a number, and may leave the object that it was computed from. It is known to lie in
 * that object only by a constant offset that is small enough, by `inbounds` or by `c_rules`. */
#ifndef LIBGATE_ANALYSIS_ALIAS_H
#define LIBGATE_ANALYSIS_ALIAS_H

#include "ir/graph.h"

#define ALL_REGIONS UINT64_MAX

struct location {
    gate_id base;    /* a ptr or a tagged value */
    gate_id index;   /* the offset from a tagged base, if that is no constant */
    gate_id object;  /* the `slot`, or the `address` of a global, that it lies in; 0 if unknown */
    uint64_t offset; /* it wraps as the target's pointers do */
};

/* Whether a symbol is sure to name what the module defines for it. An alias, an import or a weak
 * definition may be another name for anything. */
bool alias_is_own_object(const struct symbol *symbol);
/* Whether the gate is an `offset` or `element` that adds a constant to its pointer, and which. */
bool alias_constant_step(const struct graph *g, gate_id id, uint64_t *bytes);
/* Where a `load` or `store` goes. */
struct location alias_locate_access(const struct graph *g, gate_id access);
/* The type that a `load` or `store` moves. */
type_id alias_accessed_type(const struct graph *g, gate_id access);

/* Whether a gate has this opcode, that of a `load` or `store`, and does nothing else. */
bool alias_is_plain_access(const struct graph *g, gate_id id, gate_opcode op);
/* Whether a `load` reads a scalar that lies in a slot or in a global, whatever has been tested. */
bool alias_cannot_fault(const struct graph *g, gate_id load);

/* The regions in which an effect may read, and write: all of them, unless it says otherwise. One
 * that can stop the circuit reads them all. */
uint64_t alias_regions_read(const struct graph *g, gate_id effect);
uint64_t alias_regions_written(const struct graph *g, gate_id effect);

/* False only if the two ranges of bytes are sure to have none in common. */
bool alias_may_overlap(const struct graph *g, struct location a, uint64_t a_size, struct location b,
                       uint64_t b_size);
/* What a `load` is sure to give, because it reads a scalar of a constant global; else 0. */
constant_id alias_constant_loaded(const struct graph *g, gate_id load);

static inline bool alias_is_same(struct location a, struct location b)
{
    return a.base == b.base && a.index == b.index && a.offset == b.offset;
}

#endif
