/* The way from a user's module to what an engine takes. */
#ifndef LIBGATE_DRIVER_PIPELINE_H
#define LIBGATE_DRIVER_PIPELINE_H

#include "lower/lower.h"
#include "opt/optimize.h"

struct pipeline_settings {
    struct optimize_settings optimize;
    struct lower_settings lower;
    /* If there are any: the circuits to compile, with whatever they reach. */
    const symbol_id *roots;
    uint32_t root_count;
    /* If set, called as each phase ends, with its name. */
    void (*phase_done)(void *context, const char *phase);
    void *context;
};

/* Verifies the module, and returns an optimised and lowered private copy that lives in `arena`. The
 * copy keeps the module's symbol and type ids. On failure: NULL, and the module's error. */
struct module *pipeline_prepare(struct arena *arena, struct module *m,
                                const struct pipeline_settings *settings);

#endif
