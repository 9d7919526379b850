/* The fast engine, which compiles lowered circuits in one pass each, without LLVM. */
#ifndef LIBGATE_FAST_FAST_H
#define LIBGATE_FAST_FAST_H

#include "engine/engine.h"

/* Why the engine has no code for the target and CPU of a compile, or NULL. The options' CPU has
 * passed cpu_choose. */
const char *fast_declines_cpu(const struct compile *compile, const struct target *target);
/* Why it cannot compile a circuit for a CPU that it has code for, or NULL. Before the C ABI is
 * lowered, the answer errs towards declining. */
const char *fast_declines(struct arena *arena, const struct graph *g);

extern const struct engine fast_engine;

#endif
