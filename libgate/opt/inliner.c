/* Inlining goes from the leaves of the call graph up, so a callee is judged by its size after it
 * has been optimised. Every limit bounds the work for one call, which keeps the whole linear. */
#include "opt/inliner.h"

#include "analysis/verify.h"
#include "ir/query.h"
#include "opt/copy.h"
#include "opt/reach.h"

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
    CALLER_GATES = 1 << 16,       /* beyond which only the smallest callees are inlined by choice */
    FORCED_CALLER_GATES = 1 << 22 /* and beyond which not even `always_inline` ones are */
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
        reach_references(arena, m, id, &waiting);
    }
    inliner->references = references;
    return order;
}

void inliner_offer(struct inliner *inliner, const struct graph *g)
{
    if ((symbol_at(g->module, g->symbol)->flags & GATE_SYMBOL_NOINLINE) ||
        (inliner->references && !inliner->references[g->symbol]))
        return;
    vec_push(inliner->arena, &inliner->callees, inline_study(g));
    map_put(inliner->arena, &inliner->callee_by_symbol, g->symbol, inliner->callees.count);
}

void inliner_offer_callees(struct inliner *inliner, const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_ADDRESS)
            continue;
        const struct graph *callee = symbol_at(g->module, graph_gate(g, id)->payload)->graph;
        fault_vec faults = {0};
        if (callee && callee != g && verify_collect(inliner->arena, callee, &faults))
            inliner_offer(inliner, copy_tidily(inliner->arena, callee));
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
    const struct optimize_settings *settings = pass->settings;
    const struct symbol *symbol = symbol_at(g->module, callee->graph->symbol);
    /* LLVM's inliner keeps that promise alive in the caller, and does `always_inline` too. */
    if (settings->llvm_follows &&
        (callee->frame_size || has_noalias(graph_signature(callee->graph))))
        return false;
    if (symbol->flags & GATE_SYMBOL_ALWAYS_INLINE)
        return graph_bound(g) < FORCED_CALLER_GATES;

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

static const struct callee *callee_of(const struct inliner *inliner, const struct graph *g,
                                      gate_id id)
{
    symbol_id symbol = graph_op(g, id) == GATE_OP_CALL ? query_callee(g, id) : 0;
    uint64_t number = symbol ? map_get(&inliner->callee_by_symbol, symbol) : 0;
    return number ? &inliner->callees.items[number - 1] : NULL;
}

static bool calls_an_offer(const struct inliner *inliner, const struct graph *g)
{
    for (gate_id id = 1; inliner->callees.count && id < graph_bound(g); id++) {
        if (callee_of(inliner, g, id))
            return true;
    }
    return false;
}

bool inliner_run(const struct inliner *inliner, struct pass *pass)
{
    struct graph *g = pass->graph;
    /* Around setjmp every slot and spill is dear, so nothing more is brought in. */
    if (pass->calls_setjmp || !calls_an_offer(inliner, g))
        return false;
    const struct cfg *cfg = pass_cfg(pass);
    bool changed = false;
    for (block_id b = 0; b < cfg->count; b++) {
        const id_vec *effects = pass_effects(pass, b);
        gate_id end = cfg->blocks[b].end;
        for (uint32_t i = 0; i < effects->count; i++) {
            gate_id call = effects->items[i];
            const struct callee *callee = callee_of(inliner, g, call);
            if (!callee || !is_worthwhile(inliner, pass, callee, end) ||
                inline_obstacle(g, call, callee))
                continue;
            inline_call(pass->arena, g, call, end, callee);
            changed = true;
        }
    }
    if (changed)
        pass_forget_control(pass);
    return pass_finish(pass, changed);
}
