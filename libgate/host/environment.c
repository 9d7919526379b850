/* Leaving the host's environment for the default one, and going back. */
#include "host/environment.h"

/* glibc has one static object for the C locale, so this neither fails nor has anything to free. */
struct environment environment_reset(void)
{
    return (struct environment){float_state_reset(), uselocale(newlocale(LC_ALL_MASK, "C", NULL))};
}

void environment_restore(const struct environment *host)
{
    uselocale(host->locale);
    float_state_set(host->floats);
}

void environment_run(struct arena *arena, void (*body)(void *), void *context)
{
    struct environment host = environment_reset();
    bool has_finished = arena_protect(arena, body, context);
    environment_restore(&host);
    if (!has_finished)
        arena_exhausted(arena);
}
