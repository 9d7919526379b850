/* Follows references between symbols. */
#include "opt/reach.h"

struct collector {
    struct arena *arena;
    id_vec *found;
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

static void collect_gates(struct collector *collector, const struct graph *g)
{
    const struct module *m = g->module;
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->op == GATE_OP_ADDRESS) {
            FOR_EACH_USE(g, id, use)
                collect(collector, gate->payload);
        } else if (gate->op == GATE_OP_CALL_STUB) {
            collect(collector, vm_stub_circuit(m, gate->payload));
        } else if (gate->op == GATE_OP_GUARD && m->vm.deoptimizer) {
            collect(collector, vm_stub_circuit(m, m->vm.deoptimizer));
        }
    }
}

void reach_references(struct arena *arena, const struct module *m, symbol_id id, id_vec *found)
{
    struct collector collector = {arena, found};
    const struct symbol *symbol = symbol_at(m, id);
    if (symbol->graph)
        collect_gates(&collector, symbol->graph);
    else if (symbol->value && constant_at(m, symbol->value)->holds_symbol)
        constant_visit_symbols(m, symbol->value, collect_address, &collector);
}

void reach_module_roots(struct arena *arena, const struct module *m, id_vec *found)
{
    struct collector collector = {arena, found};
    for (uint32_t i = 0; i < m->constructors.count; i++)
        collect(&collector, m->constructors.items[i].function);
    collect(&collector, m->trap_handler);
}

/* Keeps what `waiting` and the module's roots reach. */
static void sweep(struct arena *arena, struct module *m, id_vec waiting)
{
    bool *reached = NEW_ARRAY(arena, bool, m->symbols.count + 1);
    reach_module_roots(arena, m, &waiting);
    FOR_EACH_SYMBOL(m, id) {
        if (symbol_at(m, id)->flags & GATE_SYMBOL_KEEP)
            vec_push(arena, &waiting, id);
    }
    while (waiting.count) {
        symbol_id id = vec_pop(&waiting);
        if (!reached[id])
            reach_references(arena, m, id, &waiting);
        reached[id] = true;
    }
    for (symbol_id id = 1; id <= m->symbols.count; id++) {
        if (!reached[id] && symbol_at(m, id)->kind != GATE_SYMBOL_INVALID)
            symbol_erase(m, id);
    }
}

void reach_keep(struct module *m, const symbol_id *roots, uint32_t count)
{
    struct arena *arena = arena_new(m->arena);
    id_vec waiting = {0};
    for (uint32_t i = 0; i < count; i++)
        vec_push(arena, &waiting, roots[i]);
    sweep(arena, m, waiting);
    arena_free(arena);
}

void reach_drop_unused(struct module *m)
{
    bool has_internal = false;
    FOR_EACH_SYMBOL(m, id)
        has_internal |= symbol_at(m, id)->linkage == GATE_LINKAGE_INTERNAL;
    if (!has_internal)
        return;
    struct arena *arena = arena_new(m->arena);
    id_vec waiting = {0};
    FOR_EACH_SYMBOL(m, id) {
        if (symbol_at(m, id)->linkage != GATE_LINKAGE_INTERNAL)
            vec_push(arena, &waiting, id);
    }
    /* The host reaches a stub through its table. */
    for (stub_id stub = 1; stub <= m->vm.stubs.count; stub++)
        collect(&(struct collector){arena, &waiting}, vm_stub_circuit(m, stub));
    sweep(arena, m, waiting);
    arena_free(arena);
}
