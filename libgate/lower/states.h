/* Frame states as flat lists of words, which is how frames hold them. */
#ifndef LIBGATE_LOWER_STATES_H
#define LIBGATE_LOWER_STATES_H

#include "lower/frames.h"

/* One call of the deoptimiser, for a virtual object or a logical frame. */
struct state_step {
    uint32_t id;
    uint32_t first; /* of its values, among the state's */
    uint32_t count;
    bool is_object;
    bool awaits_result;   /* its last value is the result of the call that it is in */
    uint32_t site;        /* of that call; for a guard's own frame, of the deoptimiser's */
    uint32_t result_bits; /* how much of what the deoptimiser gives is of use */
    id_vec destinations;  /* the values that this takes the place of */
};

/* The objects come first, each after those that it holds; then the frames from the innermost out.
 */
struct flat_state {
    gate_id guard; /* its operands are the condition and then the values */
    VEC(struct state_step) steps;
    VEC(bool) is_root; /* by value */
};

/* Flattens the state of every guard. That of a call moves to a new guard just after it, which fails
 * once the unit is invalid. Each value is then tagged, i64 or f64; or it is a ptr, the address of
 * the word of the frame that holds it. No type rule allows that, so lower_exits must follow. */
void states_flatten(struct framing *f);
/* The state of a guard or a call, or NULL. */
const struct flat_state *states_find(const struct framing *f, gate_id id);

static inline gate_id states_value(const struct graph *g, const struct flat_state *state,
                                   uint32_t index)
{
    return graph_value(g, state->guard, 1 + index);
}

#endif
