/* What a machine's own rules of selection may use. See select.c. */
#ifndef LIBGATE_FAST_SELECT_H
#define LIBGATE_FAST_SELECT_H

#include "fast/compiler.h"

/* How many gates one pattern looks through, which keeps selection linear. */
enum {
    PATTERN_DEPTH = 4
};

/* Gives the step that is being chosen its next use. Returns the value that stands for the input. */
gate_id select_use(struct compiler *c, gate_id input);

/* Gives it two: the base of an address, and its index or 0. */
void select_address(struct compiler *c, struct step *step, gate_id base);

/* The gate that reads a value, if just one does, and only once; or 0. */
gate_id select_only_user(const struct compiler *c, gate_id id);

/* Whether a pure gate would need no step if its user did its work, and would run no more often. */
static inline bool select_can_absorb(const struct compiler *c, gate_id id)
{
    return c->cfg->block_of[id] == c->block && select_only_user(c, id);
}

#endif
