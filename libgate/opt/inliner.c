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
#include "base/sort.h"
#include "ir/query.h"
#include "opt/copy.h"
#include "opt/references.h"
#include "opt/sites.h"

/* The highest costs of callees that are inlined. */
struct allowance {
    uint32_t small;
    uint32_t hinted;
    uint32_t in_loop;
    uint32_t called_once;
    uint32_t frame_size; /* an inlined slot takes its room in every call of the caller */
};

static const struct allowance level_allowances[] = {
    {12, 24, 12, 24, 64},
    {24, 60, 24, 1000, 256},
    {40, 120, 80, 2000, 256},
    {80, 240, 160, 2000, 512},
};

/* LLVM's inliner knows more, and lets the slots of inlined circuits share their room. */
static const struct allowance allowance_before_llvm = {6, 6, 6, 6, 0};

enum {
    CALLER_GATES = 1 << 16, /* beyond which only the smallest callees are inlined by choice */
    HURRIED_GATES = 64,     /* in a hurry, no larger circuit is even looked at */
    FRAME_DEPTH = 8,        /* each site lists all the frames that it stands for */
    /* In a chain of circuits that are each called once, every link would copy all those before it.
     * One link in so many stays a call, for LLVM's inliner too. */
    CHAIN_LENGTH = 24
};

/* A circuit whose references are being followed. */
struct visit {
    symbol_id symbol;
    uint32_t first; /* of its references, in the list of those that wait */
};

static void raise_above(uint32_t *heights, symbol_id user, symbol_id used)
{
    if (heights[user] <= heights[used])
        heights[user] = heights[used] + 1;
}

static void sort_by_height(struct arena *arena, id_vec order, const uint32_t *heights)
{
    struct ranked {
        uint32_t height;
        symbol_id symbol;
    } *ranked = NEW_UNSET(arena, struct ranked, order.count);
    for (uint32_t i = 0; i < order.count; i++)
        ranked[i] = (struct ranked){heights[order.items[i]], order.items[i]};
    SORT_BY(arena, ranked, order.count, height);
    for (uint32_t i = 0; i < order.count; i++)
        order.items[i] = ranked[i].symbol;
}

id_vec inliner_plan(struct inliner *inliner, const struct module *m)
{
    struct arena *arena = inliner->arena;
    uint32_t *references = NEW_ARRAY(arena, uint32_t, m->symbols.count + 1);
    bool *seen = NEW_ARRAY(arena, bool, m->symbols.count + 1);
    uint32_t *heights = NEW_ARRAY(arena, uint32_t, m->symbols.count + 1);
    id_vec order = {0};
    id_vec waiting = {0};
    VEC(struct visit) path = {0};
    for (symbol_id id = m->last_symbol; id; id = symbol_at(m, id)->previous)
        vec_push(arena, &waiting, id);
    while (waiting.count || path.count) {
        if (path.count && vec_last(&path).first == waiting.count) {
            symbol_id done = vec_pop(&path).symbol;
            if (path.count)
                raise_above(heights, vec_last(&path).symbol, done);
            if (symbol_at(m, done)->graph)
                vec_push(arena, &order, done);
            continue;
        }
        symbol_id id = vec_pop(&waiting);
        references[id] += path.count > 0;
        if (seen[id] && path.count)
            raise_above(heights, vec_last(&path).symbol, id);
        if (seen[id])
            continue;
        seen[id] = true;
        vec_push(arena, &path, (struct visit){id, waiting.count});
        references_from(arena, m, id, &waiting);
    }
    references_from_module(arena, m, &waiting);
    while (waiting.count)
        references[vec_pop(&waiting)]++;
    sort_by_height(arena, order, heights);
    inliner->heights = heights;
    inliner->nestings = NEW_ARRAY(arena, uint8_t, m->symbols.count + 1);
    inliner->references = references;
    inliner->chain_lengths = NEW_ARRAY(arena, uint8_t, m->symbols.count + 1);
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

static bool is_called_once(const struct inliner *inliner, const struct module *m, symbol_id id)
{
    return inliner->references && inliner->references[id] == 1 && symbol_at(m, id)->graph &&
           symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL;
}

static void measure_chain(struct inliner *inliner, const struct graph *g)
{
    struct symbol *symbol = symbol_at(g->module, g->symbol);
    uint8_t *length = &inliner->chain_lengths[g->symbol];
    if (!is_called_once(inliner, g->module, g->symbol) ||
        (symbol->flags & GATE_SYMBOL_ALWAYS_INLINE))
        return;
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_ADDRESS && inliner->chain_lengths[gate->payload] > *length)
            *length = inliner->chain_lengths[gate->payload];
    }
    if (++*length < CHAIN_LENGTH)
        return;
    symbol->flags |= GATE_SYMBOL_NOINLINE;
    *length = 0;
}

/* The graph's sites are pinned, and it stays as it is from now on. */
bool offer_for_inlining(struct pass *pass)
{
    const struct graph *g = pass->graph;
    bool is_too_large = pass->settings->is_hurried && graph_bound(g) > HURRIED_GATES &&
                        !(symbol_at(g->module, g->symbol)->flags & GATE_SYMBOL_ALWAYS_INLINE);
    if (pass->plans->inliner->references && !is_too_large)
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

/* Whether a block, by its end, is passed on the last of its loop's ways round. */
static bool is_in_busy_loop(const struct cfg *cfg, gate_id end)
{
    block_id block = cfg->block_of[end];
    if (cfg->blocks[block].loop == NO_BLOCK)
        return false;
    const struct block *header = &cfg->blocks[cfg->blocks[block].loop];
    return cfg_dominates(cfg, block, header->predecessors[header->predecessor_count - 1]);
}

static bool is_worthwhile(const struct inliner *inliner, const struct pass *pass,
                          const struct callee *callee, gate_id end)
{
    const struct graph *g = pass->graph;
    const struct pass_settings *settings = pass->settings;
    const struct symbol *symbol = symbol_at(g->module, callee->graph->symbol);
    /* LLVM could not inline frames and guards as well as we can, nor a body that it never sees. */
    bool llvm_can = settings->llvm_follows && !(symbol->flags & GATE_SYMBOL_INLINE_ONLY) &&
                    !(graph_signature(callee->graph)->flags & GATE_SIGNATURE_COLLECTS);
    /* LLVM's inliner keeps that promise alive in the caller. Lowering sees to it that a call of an
     * `always_inline` circuit is not forgotten. */
    if (llvm_can && (callee->frame_size || has_noalias(graph_signature(callee->graph))))
        return false;
    if (symbol->flags & GATE_SYMBOL_ALWAYS_INLINE)
        return graph_bound(g) < INLINER_FORCED_GATES;

    const struct allowance *allowance =
        llvm_can ? &allowance_before_llvm : &level_allowances[settings->level];
    bool is_cold = (symbol->flags & (GATE_SYMBOL_COLD | GATE_SYMBOL_NORETURN)) ||
                   graph_op(g, end) == GATE_OP_UNREACHABLE || graph_op(g, end) == GATE_OP_TRAP;
    if (settings->debug || is_cold || callee->frame_size > allowance->frame_size)
        return false;
    if (callee->cost <= allowance->small || graph_bound(g) > CALLER_GATES)
        return callee->cost <= allowance->small;
    if (is_called_once(inliner, g->module, callee->graph->symbol) ||
        (symbol->flags & GATE_SYMBOL_INLINE_ONLY))
        return callee->cost <= allowance->called_once;
    return ((symbol->flags & GATE_SYMBOL_INLINE_HINT) && callee->cost <= allowance->hinted) ||
           (callee->cost <= allowance->in_loop && is_in_busy_loop(pass->control.cfg, end));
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

/* Erases a callee whose one reference was this gate of the caller's own, and has gone. Its graph
 * would otherwise stay until the end, as large as all that it has inlined. */
static void erase_if_used_up(const struct inliner *inliner, struct pass *pass, gate_id address)
{
    struct module *m = pass->module;
    const struct gate *gate = graph_gate(pass->graph, address);
    if (address < pass_cfg(pass)->gate_bound && !gate->first_use &&
        is_called_once(inliner, m, gate->payload) &&
        !(symbol_at(m, gate->payload)->flags & GATE_SYMBOL_KEEP))
        symbol_erase(m, gate->payload);
}

/* For backtraces, each gate has a scope for every call that it was inlined through, and all of
 * those are copied with it. False if there would be too many. */
static bool note_nesting(const struct inliner *inliner, const struct graph *g, symbol_id callee)
{
    if (!g->module->keeps_inlined_frames)
        return true;
    uint8_t nesting = inliner->nestings[callee];
    if (nesting >= CHAIN_LENGTH)
        return symbol_at(g->module, callee)->flags & GATE_SYMBOL_ALWAYS_INLINE;
    if (inliner->nestings[g->symbol] <= nesting)
        inliner->nestings[g->symbol] = nesting + 1;
    return true;
}

/* Clears in `keeps` what inlining the call has spoilt. */
static void try_call(const struct inliner *inliner, struct pass *pass, gate_id call, gate_id end,
                     uint32_t *keeps)
{
    struct graph *g = pass->graph;
    const struct offer *offer = offer_for(inliner, g, call);
    if (!offer || !is_worthwhile(inliner, pass, &offer->callee, end) ||
        inline_obstacle(g, call, &offer->callee))
        return;
    id_vec sites = sites_of_call(pass->arena, g, call);
    if (offer->depth + sites.count > FRAME_DEPTH ||
        !note_nesting(inliner, g, offer->callee.graph->symbol))
        return;
    gate_id first = graph_bound(g);
    /* By the time of the allocations, the references have been copied about. */
    bool may_erase = pass->settings->options && !vm_call_object(g, call);
    gate_id address = graph_value(g, call, 0);
    *keeps &= inline_call(pass->arena, g, call, end, &offer->callee) ? KEEPS_NOTHING : KEEPS_CFG;
    sites_inherit(pass->arena, g, first, &sites);
    if (may_erase)
        erase_if_used_up(inliner, pass, address);
}

/* Tries either the allocations or the other calls. Those in the inlined bodies stay, since they
 * were judged where they came from. */
static bool try_calls(struct pass *pass, bool allocations)
{
    const struct inliner *inliner = pass->plans->inliner;
    /* Around setjmp every slot and spill is dear, so nothing more is brought in. */
    if (!calls_an_offer(inliner, pass->graph) || pass_calls_setjmp(pass))
        return false;
    const struct cfg *cfg = pass_cfg(pass);
    uint32_t keeps = KEEPS_ALL;
    for (block_id b = 0; b < cfg->count; b++) {
        const id_vec *effects = pass_effects(pass, b);
        for (uint32_t i = 0; i < effects->count; i++)
            if ((vm_call_object(pass->graph, effects->items[i]) != 0) == allocations)
                try_call(inliner, pass, effects->items[i], cfg->blocks[b].end, &keeps);
    }
    pass_commit(pass, keeps);
    return keeps != KEEPS_ALL;
}

bool inline_calls(struct pass *pass)
{
    struct inliner *inliner = pass->plans->inliner;
    if (!inliner->references)
        offer_callees(inliner, pass->graph);
    else if (pass->settings->options)
        measure_chain(inliner, pass->graph);
    return try_calls(pass, false);
}

/* A circuit that changes here is offered no longer, since what was found of it is out of date. */
bool inline_allocations(struct pass *pass)
{
    struct inliner *inliner = pass->plans->inliner;
    uint64_t offer = map_get(&inliner->offer_by_symbol, pass->graph->symbol);
    map_put(inliner->arena, &inliner->offer_by_symbol, pass->graph->symbol, 0);
    bool changed = try_calls(pass, true);
    map_put(inliner->arena, &inliner->offer_by_symbol, pass->graph->symbol, changed ? 0 : offer);
    return changed;
}

bool drop_inline_only(struct pass *pass)
{
    struct module *m = pass->module;
    bool changed = false;
    FOR_EACH_SYMBOL(m, id) {
        if (!symbol_at(m, id)->graph || !(symbol_at(m, id)->flags & GATE_SYMBOL_INLINE_ONLY))
            continue;
        symbol_demote(m, id);
        changed = true;
    }
    if (changed)
        eliminate_dead_symbols(pass);
    return changed;
}
