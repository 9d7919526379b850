/* Which compiler takes each circuit. */
#include "driver/engines.h"

#include "engine/options.h"
#include "fast/fast.h"

/* Scalar evolution searches the dominators above each loop, and several passes search the whole
 * function for each of its values. With so many of either alone, those squares take LLVM about as
 * long as all the rest. Where the fast engine can stand in, little is lost by giving up sooner. */
enum {
    HUGE_LOOPS = 200,
    HUGE_LOOPS_WITH_STAND_IN = 100,
    HUGE_GATES = 50000
};

static const char too_slow[] = "LLVM's time would grow with the square of its loops and gates";

/* In millionths. */
static uint64_t square_of_share(uint64_t count, uint64_t whole)
{
    uint64_t thousandths = 1000 * count / whole;
    return thousandths * thousandths;
}

/* The two compilers can share neither an object's symbols nor a unit's stack maps, and only LLVM
 * describes variables to a debugger. */
static bool fast_can_stand_in(const struct pass *pass, const struct graph *g)
{
    const struct pass_settings *settings = pass->settings;
    return settings->in_process && !settings->stack_maps && !settings->debug &&
           !settings->cpu_fault && !settings->options->forbids_fallback &&
           !fast_declines(pass->arena, g);
}

bool mark_huge(struct pass *pass)
{
    struct graph *g = pass->graph;
    if (graph_bound(g) < HUGE_LOOPS_WITH_STAND_IN)
        return false;
    uint32_t most_loops = fast_can_stand_in(pass, g) ? HUGE_LOOPS_WITH_STAND_IN : HUGE_LOOPS;
    const struct cfg *cfg = pass_cfg(pass);
    uint32_t loops = 0;
    for (block_id b = 0; b < cfg->count; b++)
        loops += cfg->blocks[b].loop == b;
    g->is_huge =
        square_of_share(loops, most_loops) + square_of_share(graph_count_gates(g), HUGE_GATES) >
        square_of_share(1, 1);
    return false;
}

bool spare_llvm(struct pass *pass)
{
    struct module *m = pass->module;
    struct buffer warnings = {.arena = pass->arena};
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (!g || !g->is_huge)
            continue;
        if (fast_can_stand_in(pass, g)) {
            g->engine = GATE_ENGINE_FAST;
            g->fallback = too_slow;
            continue;
        }
        buffer_format(&warnings, "%s is compiled as at level 0: %s\n", symbol_name(m, id),
                      too_slow);
    }
    if (warnings.size)
        module_warn(m, pass->arena, warnings.bytes);
    return false;
}

/* LLVM takes what the fast engine declines. One circuit takes the whole module along where the
 * engines' code would have to share an object's symbols or a unit's stack maps. */
bool hand_to_llvm(struct pass *pass)
{
    const struct pass_settings *settings = pass->settings;
    struct module *m = pass->module;
    const char *for_all = settings->cpu_fault;
    const struct graph *first = NULL;
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (!g)
            continue;
        g->fallback = settings->cpu_fault ? settings->cpu_fault : fast_declines(m->arena, g);
        if (!g->fallback)
            continue;
        if (settings->options->forbids_fallback)
            return module_fail(m, GATE_ERROR_UNSUPPORTED, "the fast engine cannot compile %s: %s",
                               symbol_name(m, id), g->fallback);
        first = first ? first : g;
        if (!for_all && (!settings->in_process || settings->stack_maps))
            for_all = "another circuit of its module needs LLVM";
    }
    /* A JIT can be asked about each circuit, and an object cannot. */
    if (first && !settings->in_process)
        module_warn(m, pass->arena,
                    arena_format(pass->arena,
                                 "LLVM makes the object, since the fast engine cannot "
                                 "compile %s: %s\n",
                                 symbol_name(m, first->symbol), first->fallback));
    FOR_EACH_SYMBOL(m, id) {
        struct graph *g = symbol_at(m, id)->graph;
        if (g) {
            g->fallback = g->fallback ? g->fallback : for_all;
            g->engine = g->fallback ? GATE_ENGINE_LLVM : GATE_ENGINE_FAST;
        }
    }
    return false;
}
