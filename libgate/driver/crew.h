/* Threads that run passes on different circuits of one module. */
#ifndef LIBGATE_DRIVER_CREW_H
#define LIBGATE_DRIVER_CREW_H

#include "engine/engine.h"

struct crew;

/* NULL if the compile has only one thread. It goes with `arena`. */
struct crew *crew_new(struct arena *arena, const struct compile *compile, struct module *m);
/* Whether these circuits are work enough to start threads for. */
bool crew_is_worthwhile(const struct module *m, id_vec circuits);
/* Calls `work` for each circuit, with its position. The graph's module is then a stand-in for the
 * real one: it may gain types, constants and the like, but no symbols. An error passes to the real
 * one. */
void crew_run(struct crew *crew, id_vec circuits,
              void (*work)(void *context, struct graph *g, uint32_t position), void *context);

#endif
