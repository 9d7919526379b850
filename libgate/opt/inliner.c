/* Inlining: chooses the calls to replace by their callee's body. If @twice adds its argument to
 * itself:
 *
 *     %y = call @twice(%x)    =>    %y = add i32 %x, %x
 *     return %y                     return %y
 *
 * It goes from the leaves of the call graph up, so a callee is judged by its size after it has
 * been optimised. Every limit bounds the work for one call, which keeps the whole linear. */
#include "opt/inliner.h"

#include "analysis/verify.h"
#include "ir/query.h"
#include "opt/copy.h"
#include "opt/references.h"
#include "opt/sites.h"

/* The highest costs of callees that are inlined. */
struct allowance {
    uint32_t small;
    uint32_t hinted;
    uint32_t called_once;
    uint32_t frame_size; /* an inlined slot takes its room in every call of the caller */
};

static const struct allowance level_allowances[] = {
    {12, 24, 24, 64},
    {24, 60, 1000, 256},
    {40, 120, 2000, 256},
    {80, 240, 2000, 512},
};

/* LLVM's inliner knows more, and lets the slots of inlined circuits share their room. */
static const struct allowance allowance_before_llvm = {6, 6, 6, 0};

enum {
    CALLER_GATES = 1 << 16, /* beyond which only the smallest callees are inlined by choice */
    /* A collecting call stores the site of each frame that it stands for. */
    FRAME_DEPTH = 8
};

/* A circuit whose references are being followed. */
struct visit {
    symbol_id symbol;
    uint32_t first; /* of its references, in the list of those that wait */
};

id_vec inliner_plan(struct inliner *inliner, const struct module *m)
{
    struct arena *arena = inliner->arena;
    uint32_t *references = NEW_ARRAY(arena, uint32_t, m->symbols.count + 1);
    bool *seen = NEW_ARRAY(arena, bool, m->symbols.count + 1);
    id_vec order = {0};
    id_vec waiting = {0};
    VEC(struct visit) path = {0};
    for (symbol_id id = m->last_symbol; id; id = symbol_at(m, id)->previous)
        vec_push(arena, &waiting, id);
    while (waiting.count || path.count) {
        if (path.count && vec_last(&path).first == waiting.count) {
            symbol_id done = vec_pop(&path).symbol;
            if (symbol_at(m, done)->graph)
                vec_push(arena, &order, done);
            continue;
        }
        symbol_id id = vec_pop(&waiting);
        references[id] += path.count > 0;
        if (seen[id])
            continue;
        seen[id] = true;
        vec_push(arena, &path, (struct visit){id, waiting.count});
        references_from(arena, m, id, &waiting);
    }
    inliner->references = references;
    return order;
}

static uint32_t frame_depth(struct arena *arena, const struct graph *g)
{
    uint32_t deepest = 0;
    FOR_EACH_GATE(g, id) {
        uint32_t depth = sites_of_call(arena, g, id).count;
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest;
}

static void offer_circuit(struct inliner *inliner, const struct graph *g)
{
    if ((symbol_at(g->module, g->symbol)->flags & GATE_SYMBOL_NOINLINE) ||
        (inliner->references && !inliner->references[g->symbol]))
        return;
    /* A walk from that call would no longer show the frame of this circuit's caller. */
    bool collects = graph_signature(g)->flags & GATE_SIGNATURE_COLLECTS;
    if (collects && sites_has_unrecorded_call(g))
        return;
    struct offer offer = {inline_study(g), collects ? frame_depth(inliner->arena, g) : 0};
    vec_push(inliner->arena, &inliner->offers, offer);
    map_put(inliner->arena, &inliner->offer_by_symbol, g->symbol, inliner->offers.count);
}

/* The graph's sites are pinned, and it stays as it is from now on. */
bool offer_for_inlining(struct pass *pass)
{
    if (pass->plans->inliner->references)
        offer_circuit(pass->plans->inliner, pass->graph);
    return false;
}

/* For a circuit that is optimised alone: clean copies of its callees, where they verify. */
static void offer_callees(struct inliner *inliner, const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_ADDRESS)
            continue;
        const struct graph *callee = symbol_at(g->module, graph_gate(g, id)->payload)->graph;
        fault_vec faults = {0};
        if (!callee || callee == g || !verify_collect(inliner->arena, callee, &faults))
            continue;
        /* The copy is the inliner's own to write on. */
        struct graph *copy = (struct graph *)copy_clean(inliner->arena, callee);
        sites_pin(inliner->arena, copy);
        offer_circuit(inliner, copy);
    }
}

static bool has_noalias(const struct type *signature)
{
    for (uint32_t i = 0; i < signature->count; i++) {
        if (signature->members[i].flags & GATE_PARAM_NOALIAS)
            return true;
    }
    return false;
}

static bool is_worthwhile(const struct inliner *inliner, const struct pass *pass,
                          const struct callee *callee, gate_id end)
{
    const struct graph *g = pass->graph;
    const struct pass_settings *settings = pass->settings;
    const struct symbol *symbol = symbol_at(g->module, callee->graph->symbol);
    /* LLVM's inliner keeps that promise alive in the caller. Lowering sees to it that a call of an
     * `always_inline` circuit is not forgotten. */
    if (settings->llvm_follows &&
        (callee->frame_size || has_noalias(graph_signature(callee->graph))))
        return false;
    if (symbol->flags & GATE_SYMBOL_ALWAYS_INLINE)
        return graph_bound(g) < INLINER_FORCED_GATES;

    const struct allowance *allowance =
        settings->llvm_follows ? &allowance_before_llvm : &level_allowances[settings->level];
    bool is_cold = (symbol->flags & (GATE_SYMBOL_COLD | GATE_SYMBOL_NORETURN)) ||
                   graph_op(g, end) == GATE_OP_UNREACHABLE || graph_op(g, end) == GATE_OP_TRAP;
    if (settings->debug || is_cold || callee->frame_size > allowance->frame_size)
        return false;
    if (callee->cost <= allowance->small || graph_bound(g) > CALLER_GATES)
        return callee->cost <= allowance->small;
    if (symbol->linkage == GATE_LINKAGE_INTERNAL && inliner->references &&
        inliner->references[callee->graph->symbol] == 1)
        return callee->cost <= allowance->called_once;
    return (symbol->flags & GATE_SYMBOL_INLINE_HINT) && callee->cost <= allowance->hinted;
}

static const struct offer *offer_for(const struct inliner *inliner, const struct graph *g,
                                     gate_id id)
{
    symbol_id symbol = graph_op(g, id) == GATE_OP_CALL ? query_callee(g, id) : 0;
    uint64_t number = symbol ? map_get(&inliner->offer_by_symbol, symbol) : 0;
    return number ? &inliner->offers.items[number - 1] : NULL;
}

static bool calls_an_offer(const struct inliner *inliner, const struct graph *g)
{
    for (gate_id id = 1; inliner->offers.count && id < graph_bound(g); id++) {
        if (offer_for(inliner, g, id))
            return true;
    }
    return false;
}

static bool try_call(const struct inliner *inliner, struct pass *pass, gate_id call, gate_id end)
{
    struct graph *g = pass->graph;
    const struct offer *offer = offer_for(inliner, g, call);
    if (!offer || !is_worthwhile(inliner, pass, &offer->callee, end) ||
        inline_obstacle(g, call, &offer->callee))
        return false;
    id_vec sites = sites_of_call(pass->arena, g, call);
    if (offer->depth + sites.count > FRAME_DEPTH)
        return false;
    gate_id first = graph_bound(g);
    inline_call(pass->arena, g, call, end, &offer->callee);
    sites_inherit(pass->arena, g, first, &sites);
    return true;
}

/* Calls in the inlined bodies stay, since they were judged where they came from. */
bool inline_calls(struct pass *pass)
{
    struct inliner *inliner = pass->plans->inliner;
    struct graph *g = pass->graph;
    if (!inliner->references)
        offer_callees(inliner, g);
    /* Around setjmp every slot and spill is dear, so nothing more is brought in. */
    if (!calls_an_offer(inliner, g) || pass_calls_setjmp(pass))
        return false;
    const struct cfg *cfg = pass_cfg(pass);
    bool changed = false;
    for (block_id b = 0; b < cfg->count; b++) {
        const id_vec *effects = pass_effects(pass, b);
        for (uint32_t i = 0; i < effects->count; i++)
            changed |= try_call(inliner, pass, effects->items[i], cfg->blocks[b].end);
    }
    return changed;
}
