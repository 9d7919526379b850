/* The settings of a thread that would change what the C library and LLVM compute: its
 * floating-point state and its locale. They belong to the host, which may have chosen any.
 *
 * So whatever converts between floats and text, or calls LLVM, runs in the default environment, and
 * then puts the host's back. No callback of the user's may run in between. */
#ifndef LIBGATE_HOST_ENVIRONMENT_H
#define LIBGATE_HOST_ENVIRONMENT_H

#include "base/arena.h"
#include "host/float_state.h"

#include <locale.h>

struct environment {
    struct float_state floats;
    locale_t locale;
};

/* Gives the thread the default floating-point state and the C locale, and returns what it had. */
struct environment environment_reset(void);
void environment_restore(const struct environment *host);

/* The default environment until the enclosing block ends. An arena's escape must not jump out of
 * that block, so this comes before the escape is set. */
#define USE_DEFAULT_ENVIRONMENT()                                                                  \
    __attribute__((cleanup(environment_restore), unused))                                          \
    const struct environment host_environment = environment_reset()

/* The same for one call, where the escape of `arena` is set already and may be taken. */
void environment_run(struct arena *arena, void (*body)(void *), void *context);

#endif
