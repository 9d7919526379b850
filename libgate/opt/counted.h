/* Counted loops: innermost loops whose only way out is a test of a counter. */
#ifndef LIBGATE_OPT_COUNTED_H
#define LIBGATE_OPT_COUNTED_H

#include "opt/invariants.h"

/* An induction variable: a selector of a loop's header to which each round adds a constant. */
struct induction {
    gate_id selector;
    gate_id next; /* an `add` or an `offset` */
    int64_t step;
};

/* Control goes on from `test_block`, which every round passes, while `counter test bound` holds. */
struct counted_loop {
    block_id header;
    id_vec blocks; /* in order */
    block_id test_block;
    block_id staying_arm;
    struct induction counter;
    gate_opcode test;
    gate_id bound;    /* it need not be invariant */
    bool tests_next;  /* in place of the selector */
    bool is_extended; /* with its sign, before the test; then it cannot wrap */
};

typedef VEC(struct counted_loop) counted_vec;

counted_vec counted_find(struct pass *pass);

/* Whether a selector of a natural loop with one way in is an induction variable. */
bool counted_induction(const struct cfg *cfg, block_id header, gate_id selector,
                       struct induction *induction);

/* The value with which a selector of the header starts, and the jump that brings it. */
gate_id counted_start(const struct cfg *cfg, block_id header, gate_id selector);
gate_id counted_entrance(const struct cfg *cfg, block_id header);

/* Enters every effect among the `places`. */
void counted_place_effects(struct invariants *invariants);
/* What invariants_has_value needs, without the facts of each loop. */
struct invariants counted_invariants(struct pass *pass);

/* All that one round does. */
struct body {
    id_vec gates; /* each after its inputs; the header's selectors come before any other value */
    uint32_t *numbers; /* by gate: its index among those plus one, or 0 */
    uint32_t bound;
};

/* Fills a body, which is zero or was filled before. False if it would have over `most` gates. */
bool counted_list_body(struct pass *pass, struct invariants *invariants,
                       const struct counted_loop *loop, uint32_t most, struct body *body);

static inline uint32_t body_number(const struct body *body, gate_id id)
{
    return id < body->bound ? body->numbers[id] : 0;
}

#endif
