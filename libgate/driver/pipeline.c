/* The whole way from a user's module to an engine's input. */
#include "driver/pipeline.h"

#include "analysis/verify.h"
#include "opt/reach.h"
#include "opt/spread.h"
#include "opt/tidy.h"

static void each_graph(struct module *m, void (*pass)(struct graph *))
{
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph)
            pass(symbol_at(m, id)->graph);
}

static void report(const struct pipeline_settings *settings, const char *phase)
{
    if (settings->phase_done)
        settings->phase_done(settings->context, phase);
}

struct module *pipeline_prepare(struct arena *arena, struct module *m,
                                const struct pipeline_settings *settings)
{
    if (m->warnings.code)
        error_clear(&m->warnings);
    if (!verify_module(m))
        return NULL;
    report(settings, "verify");

    struct module *copy = module_copy(arena, m);
    each_graph(copy, tidy_graph);
    if (!settings->optimize.debug)
        each_graph(copy, tidy_drop_watches);
    if (settings->root_count)
        reach_keep(copy, settings->roots, settings->root_count);
    optimize_module(copy, &settings->optimize);
    report(settings, "optimise");

    struct lower_settings lower = settings->lower;
    lower.as_written = settings->optimize.as_written;
    lower.llvm_inlines = settings->optimize.llvm_follows;
    if (module_failed(copy) || !lower_module(copy, &lower)) {
        error_copy(&m->error, &copy->error);
        return NULL;
    }
    if (copy->warnings.code)
        error_copy(&m->warnings, &copy->warnings);
    FOR_EACH_SYMBOL(copy, id) {
        struct graph *g = symbol_at(copy, id)->graph;
        if (g && !optimize_spares(&settings->optimize, g))
            spread_graph(g);
    }
    report(settings, "lower");
    return copy;
}
