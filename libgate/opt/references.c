/* Follows references between symbols, for global dead code elimination and for edits.
 *
 *     func @unused() { ... }      =>    export func @f() { ... }
 *     export func @f() { ... } */
#include "opt/references.h"

#include "opt/pass.h"

struct collector {
    struct arena *arena;
    id_vec *found;
    bool is_clean; /* the graphs are, so every use counts */
};

static void collect(struct collector *collector, symbol_id symbol)
{
    if (symbol)
        vec_push(collector->arena, collector->found, symbol);
}

static void collect_address(void *context, uint32_t at, symbol_id symbol, int64_t offset)
{
    (void)at;
    (void)offset;
    collect(context, symbol);
}

/* By gate: whether it is pinned, or leads to a gate that is. Edits leave pure gates that do not. */
static const bool *find_anchored(struct arena *arena, const struct graph *g)
{
    bool *is_anchored = NEW_ARRAY(arena, bool, graph_bound(g));
    gate_id *stack = NEW_ARRAY(arena, gate_id, graph_bound(g));
    uint32_t depth = 0;
    FOR_EACH_GATE(g, id)
        if ((is_anchored[id] = graph_shape(g, id) != SHAPE_PURE))
            stack[depth++] = id;
    is_anchored[0] = true;
    while (depth) {
        gate_id id = stack[--depth];
        for (uint32_t i = 0; i < graph_input_count(g, id); i++) {
            gate_id input = graph_input(g, id, i);
            if (!is_anchored[input])
                stack[depth++] = input;
            is_anchored[input] = true;
        }
    }
    return is_anchored;
}

static void collect_gates(struct collector *collector, const struct graph *g)
{
    const struct module *m = g->module;
    if (!graph_may_have(g, GATE_OP_ADDRESS) && !graph_may_have(g, GATE_OP_CALL_STUB) &&
        !graph_may_have(g, GATE_OP_FRAME_STATE))
        return;
    const bool *is_anchored = collector->is_clean ? NULL : find_anchored(collector->arena, g);
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_ADDRESS && (!is_anchored || is_anchored[id])) {
            FOR_EACH_USE(g, id, use)
                collect(collector, gate->payload);
        } else if (gate->op == GATE_OP_CALL_STUB) {
            collect(collector, vm_stub_circuit(m, gate->payload));
        } else if (gate->op == GATE_OP_FRAME_STATE) {
            collect(collector, vm_stub_circuit(m, m->vm.deoptimizer));
        }
    }
}

static void collect_references(struct collector *collector, const struct module *m, symbol_id id)
{
    const struct symbol *symbol = symbol_at(m, id);
    if (symbol->graph)
        collect_gates(collector, symbol->graph);
    else if (symbol->value && constant_at(m, symbol->value)->holds_symbol)
        constant_visit_symbols(m, symbol->value, collect_address, collector);
}

void references_from_module(struct arena *arena, const struct module *m, id_vec *found)
{
    struct collector *collector = &(struct collector){arena, found, .is_clean = false};
    for (uint32_t i = 0; i < m->constructors.count; i++)
        collect(collector, m->constructors.items[i].function);
    collect(collector, m->trap_handler);
    collect(collector, m->vm.invalidation_flag);
}

void references_from(struct arena *arena, const struct module *m, symbol_id id, id_vec *found)
{
    collect_references(&(struct collector){arena, found, .is_clean = true}, m, id);
}

/* The first of the `sought` symbols that a symbol, or for 0 the module itself, refers to; or 0. */
static symbol_id find_reference(const struct module *m, symbol_id from, const struct map *sought)
{
    id_vec found = {0};
    struct collector collector = {arena_new(m->arena), &found, .is_clean = false};
    if (from)
        collect_references(&collector, m, from);
    else
        references_from_module(collector.arena, m, &found);
    symbol_id to = 0;
    for (uint32_t i = 0; i < found.count && !to; i++)
        to = map_get(sought, found.items[i]) ? found.items[i] : 0;
    arena_free(collector.arena);
    return to;
}

static struct map set_of(struct arena *arena, const symbol_id *symbols, uint32_t count)
{
    struct map set = {0};
    for (uint32_t i = 0; i < count; i++)
        map_put(arena, &set, symbols[i], true);
    return set;
}

bool references_include(const struct module *m, symbol_id from, symbol_id to)
{
    struct arena *arena = arena_new(m->arena);
    struct map sought = set_of(arena, &to, 1);
    bool refers = find_reference(m, from, &sought);
    arena_free(arena);
    return refers;
}

struct reference erase_unreferenced(struct module *m, const symbol_id *symbols, uint32_t count)
{
    struct arena *arena = arena_new(m->arena);
    struct map doomed = set_of(arena, symbols, count);
    struct reference obstacle = {0, find_reference(m, 0, &doomed)};
    for (symbol_id id = m->first_symbol; id && !obstacle.to; id = symbol_at(m, id)->next)
        if (!map_get(&doomed, id))
            obstacle = (struct reference){id, find_reference(m, id, &doomed)};
    for (uint32_t i = 0; !obstacle.to && i < doomed.entries.count; i++)
        symbol_erase(m, (symbol_id)doomed.entries.items[i].key);
    arena_free(arena);
    return obstacle;
}

/* Keeps what has been collected, the module's roots, and all that they reach. */
static void sweep(struct collector *collector, struct module *m)
{
    bool *reached = NEW_ARRAY(collector->arena, bool, m->symbols.count + 1);
    references_from_module(collector->arena, m, collector->found);
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->flags & GATE_SYMBOL_KEEP)
            collect(collector, id);
    while (collector->found->count) {
        symbol_id id = vec_pop(collector->found);
        if (!reached[id])
            collect_references(collector, m, id);
        reached[id] = true;
    }
    FOR_EACH_SYMBOL(m, id)
        if (!reached[id])
            symbol_erase(m, id);
}

void erase_unreachable_symbols(struct module *m, const symbol_id *roots, uint32_t count)
{
    struct collector collector = {arena_new(m->arena), &(id_vec){0}, .is_clean = false};
    for (uint32_t i = 0; i < count; i++)
        collect(&collector, roots[i]);
    sweep(&collector, m);
    arena_free(collector.arena);
}

/* Global dead code elimination: erases the internal symbols that nothing visible reaches. */
bool eliminate_dead_symbols(struct pass *pass)
{
    struct module *m = pass->module;
    bool has_internal = false;
    FOR_EACH_SYMBOL(m, id)
        has_internal |= symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL;
    if (!has_internal)
        return false;
    struct collector collector = {arena_new(m->arena), &(id_vec){0}, .is_clean = true};
    FOR_EACH_SYMBOL(m, id)
        if (symbol_at(m, id)->linkage != GATE_LINKAGE_INTERNAL)
            collect(&collector, id);
    /* The host reaches a stub through its table. */
    for (stub_id stub = 1; stub <= m->vm.stubs.count; stub++)
        collect(&collector, vm_stub_circuit(m, stub));
    sweep(&collector, m);
    arena_free(collector.arena);
    return true;
}
