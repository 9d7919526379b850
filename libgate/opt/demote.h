/* Moves the selectors of some joins into slots, so that control can be rearranged around them. Slot
 * promotion then finds the selectors that the new control needs. */
#ifndef LIBGATE_OPT_DEMOTE_H
#define LIBGATE_OPT_DEMOTE_H

#include "opt/pass.h"

struct demoted;

struct demoter {
    struct graph *graph;
    struct arena *arena;
    struct demoted *gates; /* by id, for the gates that there were at the start */
    uint32_t bound;
    uint32_t stamp;
    id_vec slots;
    id_vec tainted; /* the demoted selectors, and the pure gates that follow from them */
    id_vec stack;
};

struct demoter demoter_new(struct pass *pass);
/* Whether few enough gates follow from a join's selectors, and all can be computed anew. */
bool demote_is_cheap(struct demoter *d, gate_id join);
/* Gives each selector of such a join a slot. */
void demote_join(struct demoter *d, gate_id join);
/* After the last join: has everything but the demoted selectors themselves read the slots. */
void demote_uses(struct demoter *d);
/* Stores, before an end, what the selectors get when `jump` enters its demoted join. */
void demote_edge(struct demoter *d, gate_id jump, gate_id before);

#endif
