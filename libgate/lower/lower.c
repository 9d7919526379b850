/* The order of the lowering steps. */
#include "lower/lower.h"

bool lower_module(struct module *m, const struct lower_settings *settings)
{
    if (!lower_runtime(m, settings))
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
