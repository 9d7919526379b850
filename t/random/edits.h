/* Seeded sequences of edits through the public API. These say why in a note, if they return false.
 */
#ifndef GATE_T_RANDOM_EDITS_H
#define GATE_T_RANDOM_EDITS_H

#include "generate.h"
#include "ir/ids.h"

/* Use lists, hash consing and the type rules. */
bool invariants_hold(struct graph *g);

/* Edits that keep a module's meaning. Each must succeed and keep the invariants. */
bool edit_soundly(gate_module *m, uint64_t seed);
/* Any edit of any gates. Each keeps the invariants, and changes nothing if it is refused. */
bool edit_wildly(gate_module *m, uint64_t seed);

#endif
