/* What the vectoriser has found out about one loop. vectorize.c carries it out. */
#ifndef LIBGATE_OPT_VECTOR_PLAN_H
#define LIBGATE_OPT_VECTOR_PLAN_H

#include "opt/counted.h"
#include "opt/linear.h"

enum {
    MOST_STREAMS = 12,
    MOST_OVERLAP_CHECKS = 8
};

/* A load or store, as the rounds go by. */
struct stream {
    gate_id access;
    struct linear first; /* its address in the first round */
    uint32_t size;
    bool is_fixed; /* it is a load of one place; any other moves up by its size in each round */
};

/* Two streams that only run time can tell apart. In a round, the first comes first. */
struct overlap_check {
    const struct stream *first;
    const struct stream *second;
};

/* What is known of a gate of the body. */
struct role {
    uint32_t use_count; /* within the loop */
    bool needs_lanes;
    gate_opcode reduction; /* for a selector that only sums up, in this way */
    struct induction induction;
};

struct vector_plan {
    struct pass *pass;
    struct graph *g;
    const struct cfg *cfg;
    struct invariants invariants;
    const struct counted_loop *loop;
    struct body body;
    VEC(struct role) roles; /* by number in the body; the first stands for all that is outside */
    id_vec selectors;       /* of the header */
    uint32_t lanes;
    uint32_t stream_count;
    struct stream streams[MOST_STREAMS];
    uint32_t check_count;
    struct overlap_check checks[MOST_OVERLAP_CHECKS];
};

/* A quick test that most loops fail: whether it has a body of one block, and each of its selectors
 * could be an induction variable or a reduction. */
bool vector_plan_is_possible(const struct cfg *cfg, const struct counted_loop *loop);
/* Fills in a plan from its `body` on. False if its loop cannot be vectorised. Makes no gate. */
bool vector_plan_make(struct vector_plan *plan);

static inline struct role *vector_role(const struct vector_plan *plan, gate_id id)
{
    return &plan->roles.items[body_number(&plan->body, id)];
}

#endif
