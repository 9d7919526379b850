/* What the tests that control has passed say about values. Blocks must be entered in a preorder of
 * the dominator tree. */
#ifndef LIBGATE_OPT_FACTS_H
#define LIBGATE_OPT_FACTS_H

#include "analysis/cfg.h"

enum answer {
    ANSWER_UNKNOWN = -1,
    ANSWER_NO = 0,
    ANSWER_YES = 1
};

struct fact;

struct facts {
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    block_id block;   /* the current one; what is learnt holds from here on, in all it dominates */
    uint32_t *latest; /* by gate: the newest fact about it, or 0 */
    VEC(struct fact) all;
};

struct facts facts_new(struct arena *arena, struct graph *g, const struct cfg *cfg);

/* Notes that an i1 has this value, and that a comparison of two scalars holds. */
void facts_learn(struct facts *facts, gate_id condition, bool value);
void facts_learn_that(struct facts *facts, gate_opcode comparison, gate_id a, gate_id b);

enum answer facts_ask(struct facts *facts, gate_id condition);
enum answer facts_ask_whether(struct facts *facts, gate_opcode comparison, gate_id a, gate_id b);

#endif
