/* Compiles the parts of a module, on threads if the options allow, with progress and cancelling. */
#ifndef LIBGATE_ENGINE_WORKERS_H
#define LIBGATE_ENGINE_WORKERS_H

#include "engine/engine.h"

struct work {
    uint32_t count;
    const uint32_t *order; /* in which to start the parts; NULL for ascending */
    /* A part has its arena and its error to itself. The arena lasts as long as the compile's. */
    void (*run)(void *context, uint32_t part, struct arena *arena, struct error *error);
    void *context;
    bool is_silent; /* the user hears of no progress */
};

/* False if a part fails or the compile is cancelled. */
bool workers_run(const struct compile *compile, const struct work *work, struct error *error);
/* For work that is one part, and which the caller does itself: reports its start or its end. */
bool workers_report_alone(const struct compile *compile, bool is_done, struct error *error);

#endif
