/* Which passes run, and in which order. */
#include "opt/optimize.h"

#include "ir/query.h"
#include "opt/inliner.h"
#include "opt/reach.h"
#include "opt/sites.h"

enum {
    ALL_PASSES = 0,
    /* Promoting a pointer to a slot lets that slot be promoted in the next round. */
    PROMOTION_ROUNDS = 3,
    /* Beyond either, the time of LLVM's passes grows much faster than a circuit. */
    HUGE_GATES = 50000,
    HUGE_LOOPS = 200,
};

static bool has_slots(const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_SLOT)
            return true;
    }
    return false;
}

static void shorten_control(struct pass *pass, uint32_t what)
{
    if (thread_jumps(pass))
        simplify_graph(pass, what);
    if (shortcut_blocks(pass))
        simplify_graph(pass, what);
}

static bool remove_redundancy(struct pass *pass)
{
    bool changed = forward_loads(pass);
    changed |= number_values(pass);
    changed |= checks_remove(pass);
    return changed;
}

static bool is_huge(struct pass *pass)
{
    if (graph_bound(pass->graph) < HUGE_LOOPS)
        return false;
    const struct cfg *cfg = pass_cfg(pass);
    uint32_t loops = 0;
    for (block_id b = 0; b < cfg->count; b++)
        loops += cfg->blocks[b].loop == b;
    return loops > HUGE_LOOPS || graph_count_gates(pass->graph) > HUGE_GATES;
}

/* Every walk and side array covers the gates that are gone as well, and promotion leaves many. */
static void compact_if_sparse(struct pass *pass)
{
    struct graph *g = pass->graph;
    if (pass->settings->may_renumber && graph_count_gates(g) < graph_bound(g) / 3 * 2) {
        graph_compact(g);
        pass_forget_control(pass);
    }
}

static void run_level(struct pass *pass, const struct inliner *inliner)
{
    const struct optimize_settings *settings = pass->settings;
    bool changed = inliner_run(inliner, pass);
    for (uint32_t round = 0; round < PROMOTION_ROUNDS; round++) {
        if (!has_slots(pass->graph) || !promote_slots(pass))
            break;
        changed = true;
    }
    if (!changed && optimize_spares(settings, pass->graph))
        return;
    thread_jumps(pass);
    simplify_graph(pass, SIMPLIFY_ALL);
    compact_if_sparse(pass);

    pass->graph->is_huge = settings->llvm_follows && is_huge(pass);
    if (settings->llvm_follows && !pass->graph->is_huge) {
        /* LLVM cannot see the kinds, guards and division checks that lowering is about to expand.
         */
        if (checks_remove(pass))
            simplify_graph(pass, SIMPLIFY_ALL);
        return;
    }
    for (uint32_t round = 0; round <= settings->level; round++) {
        changed = remove_redundancy(pass);
        changed |= dead_remove(pass);
        changed |= round && thread_jumps(pass);
        changed |= shortcut_blocks(pass);
        if (!changed)
            break;
        simplify_graph(pass, SIMPLIFY_ALL);
    }
    dead_remove(pass);
    compact_if_sparse(pass);
}

static void run_pass(struct pass *pass, const struct inliner *inliner, gate_pass which)
{
    switch (which) {
    case GATE_PASS_FOLD:
        simplify_graph(pass, SIMPLIFY_VALUES);
        break;
    case GATE_PASS_CONTROL:
        simplify_graph(pass, SIMPLIFY_CONTROL);
        shorten_control(pass, SIMPLIFY_CONTROL);
        break;
    case GATE_PASS_DEAD:
        dead_remove(pass);
        break;
    case GATE_PASS_NUMBER:
        number_values(pass);
        break;
    case GATE_PASS_PROMOTE:
        promote_slots(pass);
        break;
    case GATE_PASS_FORWARD:
        forward_loads(pass);
        break;
    case GATE_PASS_CHECKS:
        checks_remove(pass);
        break;
    case GATE_PASS_INLINE:
        inliner_run(inliner, pass);
        break;
    }
}

static void run_on_graph(struct graph *g, const struct inliner *inliner, gate_pass which,
                         const struct optimize_settings *settings)
{
    struct pass pass = {.graph = g,
                        .arena = arena_new(inliner->arena),
                        .settings = settings,
                        .calls_setjmp = query_calls_returns_twice(g)};
    bool was_folding = g->module->folding;
    source_id source = g->source;
    g->module->folding = true;
    sites_pin(pass.arena, g);
    if (which)
        run_pass(&pass, inliner, which);
    else
        run_level(&pass, inliner);
    g->module->folding = was_folding;
    g->source = source;
    arena_free(pass.arena);
}

void optimize_graph_by(struct graph *g, gate_pass pass, const struct optimize_settings *settings)
{
    struct inliner inliner = {.arena = arena_new(g->module->arena)};
    if (!pass || pass == GATE_PASS_INLINE)
        inliner_offer_callees(&inliner, g);
    run_on_graph(g, &inliner, pass, settings);
    sites_unpin(inliner.arena, g);
    arena_free(inliner.arena);
}

void optimize_module_by(struct module *m, gate_pass pass, const struct optimize_settings *settings)
{
    struct inliner inliner = {.arena = arena_new(m->arena)};
    id_vec order = inliner_plan(&inliner, m);
    for (uint32_t i = 0; i < order.count; i++) {
        struct graph *g = symbol_at(m, order.items[i])->graph;
        run_on_graph(g, &inliner, pass, settings);
        inliner_offer(&inliner, g);
    }
    /* Where the user will see the graphs, only the numbers that have shifted stay written. */
    for (uint32_t i = 0; i < order.count && !settings->may_renumber; i++)
        sites_unpin(inliner.arena, symbol_at(m, order.items[i])->graph);
    arena_free(inliner.arena);
}

void optimize_graph(struct graph *g, const struct optimize_settings *settings)
{
    optimize_graph_by(g, (gate_pass)ALL_PASSES, settings);
}

void optimize_module(struct module *m, const struct optimize_settings *settings)
{
    if (!settings->as_written)
        optimize_module_by(m, (gate_pass)ALL_PASSES, settings);
    reach_drop_unused(m);
}
