/* Late inlining. The optimiser cannot inline a circuit whose guards, throws or frames would mean
 * something else in the caller. Once those are lowered they are plain branches, stores and returns,
 * which mean the same anywhere:
 *
 *     func @f(%g, %n) always_inline {            func @caller(%g, %x) {
 *         guard %n, %state                           link the caller's frame
 *         return 1                        =>         %r = %x ? 1 : link @f's frames and deoptimise
 *     }                                              unlink the caller's frame
 *     func @caller: %r = call @f(%g, %x)         }
 *
 * Each circuit still links its own frames, so a walk shows what it would without inlining. */
#include "base/buffer.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "lower/runtime.h"
#include "opt/cleanup.h"
#include "opt/inliner.h"

enum {
    /* A leaf of up to this size is copied to each part that calls it, so LLVM is sure to see it. */
    LEAF_GATES = 10000
};

enum progress {
    UNSEEN,
    OPEN,
    DONE
};

struct circuit {
    enum progress progress;
    gate_id next_gate;    /* to be looked at */
    uint64_t size;        /* in gates, with all that it inlines */
    id_vec calls;         /* that it inlines */
    const char *obstacle; /* why it is never inlined, or NULL */
    struct callee study;
    bool is_left_to_llvm;
    bool moves_stack;
    struct callee bodies[2]; /* for a `call` and for a `tail_call`, made when first needed */
};

struct late_inliner {
    struct arena *arena;
    struct module *module;
    const struct pass_settings *settings;
    struct circuit *circuits; /* by symbol */
    id_vec order;             /* of those that inline something, callees first */
    struct buffer refusals;
};

static bool is_always_inline(const struct module *m, symbol_id id)
{
    return id && (symbol_at(m, id)->flags & GATE_SYMBOL_ALWAYS_INLINE);
}

static const char *circuit_obstacle(const struct graph *g)
{
    if (symbol_at(g->module, g->symbol)->linkage == GATE_LINKAGE_WEAK)
        return "it is weak";
    if (query_has_gate(g, GATE_OP_VA_START))
        return "it has a va_start";
    if ((graph_signature(g)->flags & GATE_SIGNATURE_RETURNS_TWICE) || query_calls_returns_twice(g))
        return "it returns twice, or calls a function that does";
    return NULL;
}

/* LLVM's inliner keeps `noalias` alive in the caller, and lets slots share their room. */
static bool is_plain_leaf(const struct callee *study)
{
    const struct graph *g = study->graph;
    return !g->is_huge && !g->vm.glue && graph_bound(g) <= LEAF_GATES &&
           !query_has_gate(g, GATE_OP_CALL) && !study->obstacle;
}

static void open_circuit(struct late_inliner *plan, const struct graph *g)
{
    struct circuit *circuit = &plan->circuits[g->symbol];
    *circuit = (struct circuit){.progress = OPEN, .next_gate = 1, .size = graph_bound(g)};
    if (!is_always_inline(g->module, g->symbol))
        return;
    circuit->obstacle = circuit_obstacle(g);
    circuit->study = inline_study(g);
    circuit->is_left_to_llvm = plan->settings->llvm_follows && is_plain_leaf(&circuit->study);
    circuit->moves_stack = runtime_moves_stack(g);
}

static const char *call_obstacle(const struct late_inliner *plan, const struct graph *g,
                                 gate_id call)
{
    const struct symbol *symbol = symbol_at(g->module, query_callee(g, call));
    const struct circuit *callee = &plan->circuits[query_callee(g, call)];
    if (!symbol->graph)
        return "its body is not in the module";
    if (callee->obstacle)
        return callee->obstacle;
    if (callee->progress == OPEN)
        return "it is recursive";
    if (!inline_signatures_agree(g->module, query_signature(g, call), symbol->type))
        return "the call does not match its signature";
    /* A walk of the other glue would go on from the native frame to the caller's callers. */
    if (plan->settings->stack_maps && symbol->graph->vm.glue &&
        (graph_signature(symbol->graph)->flags & GATE_SIGNATURE_COLLECTS) &&
        !query_passes_glue(g, call, symbol->graph))
        return "with stack maps, its glue must be the caller's";
    if (plan->circuits[g->symbol].size + callee->size > INLINER_FORCED_GATES)
        return "the caller would grow too large";
    return inline_codegen_obstacle(g, &callee->study);
}

static void refuse(struct late_inliner *plan, const struct graph *g, gate_id call, const char *why)
{
    const struct module *m = plan->module;
    struct source source = source_at(m, graph_note(g, call).source);
    if (source.line)
        buffer_format(&plan->refusals, "%s:%u: ", name_text(m, source.file), source.line);
    buffer_format(&plan->refusals, "%s: %s is always_inline, but cannot be inlined: %s\n",
                  symbol_name(m, g->symbol), symbol_name(m, query_callee(g, call)), why);
}

static void judge_call(struct late_inliner *plan, struct graph *g, gate_id call)
{
    symbol_id symbol = query_callee(g, call);
    struct circuit *caller = &plan->circuits[g->symbol];
    const struct circuit *callee = &plan->circuits[symbol];
    const char *obstacle = call_obstacle(plan, g, call);
    if (obstacle) {
        refuse(plan, g, call, obstacle);
        return;
    }
    if (callee->is_left_to_llvm && !g->is_huge && graph_op(g, call) == GATE_OP_CALL &&
        !inline_obstacle(g, call, &callee->study))
        return;
    vec_push(plan->arena, &caller->calls, call);
    caller->size += callee->size;
    caller->moves_stack |= callee->moves_stack;
    g->vm.inherits_alloca |= callee->moves_stack;
    symbol_at(g->module, symbol)->graph->vm.is_inlined_late = true;
}

/* Judges calls until one needs its callee judged first. Returns that callee, or 0 at the end. */
static symbol_id advance(struct late_inliner *plan, struct graph *g)
{
    struct circuit *circuit = &plan->circuits[g->symbol];
    for (; circuit->next_gate < graph_bound(g); circuit->next_gate++) {
        symbol_id callee = query_callee(g, circuit->next_gate);
        if (!is_always_inline(g->module, callee))
            continue;
        if (symbol_at(g->module, callee)->graph && plan->circuits[callee].progress == UNSEEN)
            return callee;
        judge_call(plan, g, circuit->next_gate);
    }
    return 0;
}

static void plan_from(struct late_inliner *plan, symbol_id root, id_vec *path)
{
    vec_push(plan->arena, path, root);
    while (path->count) {
        struct graph *g = symbol_at(plan->module, vec_last(path))->graph;
        struct circuit *circuit = &plan->circuits[g->symbol];
        if (circuit->progress == UNSEEN)
            open_circuit(plan, g);
        symbol_id callee = advance(plan, g);
        if (callee) {
            vec_push(plan->arena, path, callee);
            continue;
        }
        path->count--;
        circuit->progress = DONE;
        if (circuit->calls.count)
            vec_push(plan->arena, &plan->order, g->symbol);
    }
}

/* Chooses the calls. Those that cannot be inlined go in the module's warnings. */
bool plan_late_inlining(struct pass *pass)
{
    struct module *m = pass->module;
    struct arena *arena = pass->arena;
    bool is_asked = false;
    FOR_EACH_SYMBOL(m, id)
        is_asked |= is_always_inline(m, id);
    if (!is_asked)
        return false;
    struct late_inliner *plan = NEW(arena, struct late_inliner);
    *plan =
        (struct late_inliner){arena, m, pass->settings,
                              .circuits = NEW_ARRAY(arena, struct circuit, m->symbols.count + 1)};
    plan->refusals.arena = arena;
    id_vec path = {0};
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->graph && plan->circuits[id].progress == UNSEEN)
            plan_from(plan, id, &path);
    if (plan->refusals.size)
        module_warn(m, arena, plan->refusals.bytes);
    pass->plans->late_inliner = plan->order.count ? plan : NULL;
    return false;
}

/* Turns a `tail_call` into a `call` and a `return`, which keeps its id. Returns the call. */
static gate_id split_tail_call(struct arena *arena, struct graph *g, gate_id end)
{
    id_vec values = {0};
    for (uint32_t i = 0; i < graph_value_count(g, end); i++)
        vec_push(arena, &values, graph_value(g, end, i));
    pass_work_on(g, end);
    gate_id call = chain_insert(g, end,
                                &(struct spec){.op = GATE_OP_CALL,
                                               .payload = query_signature(g, end),
                                               .count = values.count,
                                               .inputs = values.items});
    gate_id inputs[] = {graph_input(g, end, 0), call, call};
    graph_rewrite(g, end,
                  &(struct spec){.op = GATE_OP_RETURN,
                                 .type = TYPE_VOID,
                                 .count = graph_type(g, call) == TYPE_VOID ? 2 : 3,
                                 .inputs = inputs});
    return call;
}

/* What `alloca` takes is given back at each return, or a loop around the call would pile it up. */
static void restore_stack_at_returns(struct graph *g)
{
    gate_id mark =
        chain_insert(g, chain_next(g, ENTRY_START), &(struct spec){.op = GATE_OP_STACK_POINTER});
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_RETURN)
            chain_insert(g, id, &(struct spec){.op = GATE_OP_STACK_RESTORE, INPUTS(mark)});
    }
}

/* In place of a `tail_call`, the body's own tail calls stay. In place of a `call` they become
 * calls, and the stack is no deeper than it was. */
static const struct callee *body_of(struct late_inliner *plan, symbol_id symbol, bool is_tail)
{
    struct callee *body = &plan->circuits[symbol].bodies[is_tail];
    if (body->graph)
        return body;
    struct graph *g = graph_copy(plan->module, symbol, symbol_at(plan->module, symbol)->graph);
    FOR_EACH_GATE(g, id) {
        if (!is_tail && graph_op(g, id) == GATE_OP_TAIL_CALL)
            split_tail_call(plan->arena, g, id);
    }
    if (runtime_moves_stack(g))
        restore_stack_at_returns(g);
    *body = inline_study(g);
    return body;
}

static void inline_one(struct late_inliner *plan, struct graph *g, gate_id call, gate_id end)
{
    const struct callee *body = body_of(plan, query_callee(g, call), call == end);
    if (call == end)
        call = split_tail_call(plan->arena, g, end);
    inline_call(plan->arena, g, call, end, body);
    g->is_lowered |= body->graph->is_lowered;
    g->is_huge |= body->graph->is_huge;
    /* As for a circuit with frames of its own: see prepare_for_maps in roots.c. */
    if (plan->settings->stack_maps &&
        (graph_signature(body->graph)->flags & GATE_SIGNATURE_COLLECTS))
        runtime_keep_native_frame(g);
}

static bool is_direct_call(const struct graph *g, gate_id effect)
{
    return query_callee(g, effect) != 0;
}

static void inline_into(struct late_inliner *plan, struct graph *g)
{
    const id_vec *calls = &plan->circuits[g->symbol].calls;
    bool *is_chosen = NEW_ARRAY(plan->arena, bool, graph_bound(g));
    for (uint32_t i = 0; i < calls->count; i++)
        is_chosen[calls->items[i]] = true;
    located_vec found = runtime_find_effects(plan->arena, g, is_direct_call);
    for (uint32_t i = 0; i < found.count; i++)
        if (is_chosen[found.items[i].effect])
            inline_one(plan, g, found.items[i].effect, found.items[i].end);
    for (uint32_t i = 0; i < calls->count; i++)
        if (graph_op(g, calls->items[i]) == GATE_OP_TAIL_CALL)
            inline_one(plan, g, calls->items[i], calls->items[i]);
    cleanup_graph(g);
}

bool inline_late(struct pass *pass)
{
    struct late_inliner *plan = pass->plans->late_inliner;
    if (!plan)
        return false;
    for (uint32_t i = 0; i < plan->order.count && !module_failed(plan->module); i++)
        inline_into(plan, symbol_at(plan->module, plan->order.items[i])->graph);
    eliminate_dead_symbols(pass);
    return true;
}
