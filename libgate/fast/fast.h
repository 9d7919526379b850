/* The fast engine, as the driver sees it. */
#ifndef LIBGATE_FAST_FAST_H
#define LIBGATE_FAST_FAST_H

#include "engine/engine.h"

extern const struct engine fast_engine;

/* Why the engine cannot compile a lowered circuit, as a static string; or NULL. */
const char *fast_declines(const struct graph *g, const struct gate_options *options);

#endif
