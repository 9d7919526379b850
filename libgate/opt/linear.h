/* An address as a base, plus multiples of some values, plus a constant:
 *
 *     element i32 %p, sext(add nsw (add nsw %row, %i), 1)    is    %p + 4 %row + 4 %i + 4
 *
 * All of it wraps at 64 bits, and a narrower value counts with its sign. Where an `nsw` on the way
 * is broken, the address was poison. The target's pointers have 64 bits. */
#ifndef LIBGATE_OPT_LINEAR_H
#define LIBGATE_OPT_LINEAR_H

#include "opt/invariants.h"

enum {
    MOST_TERMS = 6
};

struct term {
    gate_id value;
    uint64_t factor;
    bool is_invariant;
};

struct linear {
    gate_id base;
    uint64_t constant;
    uint32_t count;
    struct term terms[MOST_TERMS];
    bool is_regrouped; /* some index has been taken apart */
};

/* Takes an address apart, as far as that sets constants and the invariants of a loop apart from the
 * rest. The loop may be NO_BLOCK. False if there would be too many terms. */
bool linear_of(struct invariants *invariants, block_id loop, gate_id address, struct linear *form);
/* The address again, from the invariant terms to the constant. */
gate_id linear_make(struct graph *g, const struct linear *form);
/* Whether two addresses differ by their constants alone. */
bool linear_are_parallel(const struct linear *a, const struct linear *b);

#endif
