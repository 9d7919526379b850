/* The order of the lowering steps. */
#include "lower/lower.h"

#include "lower/forced.h"

static bool lower_and_inline(struct module *m, const struct lower_settings *settings)
{
    struct arena *arena = arena_new(m->arena);
    struct forced_plan *forced = forced_plan_module(arena, m, settings);
    if (lower_runtime(m, settings) && forced)
        forced_inline(forced);
    arena_free(arena);
    return !module_failed(m);
}

bool lower_module(struct module *m, const struct lower_settings *settings)
{
    if (!lower_and_inline(m, settings))
        return false;
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (g) {
            lower_variadics(g);
            lower_single_lanes(g);
            lower_divisions(g);
            lower_traps(g, settings);
        }
    }
    return !module_failed(m) && (!settings->c_abi || lower_c_abi(m));
}
