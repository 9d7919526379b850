/* Inlines the calls of `always_inline` circuits that the optimiser has left. */
#ifndef LIBGATE_LOWER_FORCED_H
#define LIBGATE_LOWER_FORCED_H

#include "lower/lower.h"

struct forced_plan;

/* Chooses the calls before lower_runtime, which must know of them. NULL if there are none.
 * Those that cannot be inlined go in the module's warnings. */
struct forced_plan *forced_plan_module(struct arena *arena, struct module *m,
                                       const struct lower_settings *settings);
/* Inlines them afterwards. */
void forced_inline(struct forced_plan *plan);

#endif
