/* Runs the runtime steps over the circuits that need them. The others cost one look at each gate.
 */
#include "lower/runtime.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/untag.h"
#include "opt/sites.h"
#include "opt/tidy.h"

located_vec runtime_find_effects(struct arena *arena, const struct graph *g,
                                 bool (*wanted)(const struct graph *g, gate_id effect))
{
    located_vec found = {0};
    FOR_EACH_GATE(g, end) {
        if (graph_shape(g, end) != SHAPE_END)
            continue;
        gate_id id = chain_previous(g, end);
        for (; graph_shape(g, id) == SHAPE_EFFECT; id = chain_previous(g, id))
            if (wanted(g, id))
                vec_push(arena, &found, (struct located_effect){id, end});
    }
    for (uint32_t low = 0, high = found.count; low + 1 < high; low++, high--) {
        struct located_effect swapped = found.items[low];
        found.items[low] = found.items[high - 1];
        found.items[high - 1] = swapped;
    }
    return found;
}

bool runtime_call_has(const struct graph *g, gate_id id, uint32_t flag)
{
    gate_opcode op = graph_op(g, id);
    return (op == GATE_OP_CALL || op == GATE_OP_CALL_STUB) &&
           (type_at(g->module, query_signature(g, id))->flags & flag);
}

gate_id runtime_glue(struct graph *g, uint32_t offset)
{
    return make_offset(g, make_arg(g, g->vm.glue - 1), offset);
}

bool runtime_passes_glue(const struct graph *g, gate_id call, const struct graph *callee)
{
    uint32_t first = graph_op(g, call) == GATE_OP_CALL_STUB ? 0 : 1;
    const struct gate *glue = graph_gate(g, graph_value(g, call, first + callee->vm.glue - 1));
    return glue->op == GATE_OP_ARG && glue->payload + 1 == g->vm.glue;
}

bool runtime_has_gate(const struct graph *g, gate_opcode op)
{
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == op)
            return true;
    }
    return false;
}

bool runtime_moves_stack(const struct graph *g)
{
    return runtime_has_gate(g, GATE_OP_ALLOCA) || runtime_has_gate(g, GATE_OP_STACK_RESTORE);
}

void runtime_keep_native_frame(const struct graph *g)
{
    struct symbol *symbol = symbol_at(g->module, g->symbol);
    symbol->flags = (symbol->flags & ~(uint32_t)GATE_SYMBOL_ALWAYS_INLINE) | GATE_SYMBOL_NOINLINE;
}

gate_id runtime_load(struct graph *g, gate_id before, type_id type, gate_id address,
                     access_id access)
{
    struct spec load = {.op = GATE_OP_LOAD, .type = type, .payload = access, INPUTS(address)};
    return chain_insert(g, before, &load);
}

void runtime_store(struct graph *g, gate_id before, gate_id address, gate_id value,
                   access_id access)
{
    struct spec store = {.op = GATE_OP_STORE, .payload = access, INPUTS(address, value)};
    chain_insert(g, before, &store);
}

gate_id runtime_return_zero(struct graph *g, struct open_block block)
{
    type_id result = graph_signature(g)->result.type;
    gate_id zero = result == TYPE_VOID ? 0 : make_zero(g, result);
    struct spec end = {.op = GATE_OP_RETURN, .count = result != TYPE_VOID, .inputs = &zero};
    return make_end(g, block.head, block.depend, &end);
}

static bool needs_lowering(const struct graph *g, const struct untagging *types)
{
    /* Whatever needs glue has been verified to have it. */
    if (g->vm.glue)
        return true;
    FOR_EACH_GATE(g, id) {
        const struct gate *gate = graph_gate(g, id);
        if (gate->type == TYPE_TAGGED || gate->op == GATE_OP_TAIL_CALL ||
            (gate->flags & GATE_FLAG_CAUGHT))
            return true;
        if (opcode_table[gate->op].payload == IMMEDIATE_TYPE &&
            untag_type(types, gate->payload) != gate->payload)
            return true;
    }
    return false;
}

static bool lower_circuit(struct graph *g, const struct lower_settings *settings,
                          const struct mapped_plan *maps)
{
    if (!tail_calls_check(g, settings))
        return false;
    struct arena *arena = arena_new(g->arena);
    sites_pin(arena, g);
    guards_lower(arena, g);
    exceptions_lower(arena, g);
    roots_lower(arena, g, maps);
    stubs_lower(arena, g);
    arena_free(arena);
    g->source = 0;
    return !module_failed(g->module);
}

static bool lower_circuits(struct arena *arena, struct module *m,
                           const struct lower_settings *settings)
{
    id_vec lowered = {0};
    const struct mapped_plan *maps = settings->stack_maps ? mapped_plan_module(arena, m) : NULL;
    struct untagging *types = untag_begin(arena, m);
    FOR_EACH_SYMBOL(m, symbol) {
        struct graph *g = symbol_at(m, symbol)->graph;
        if (!g || !needs_lowering(g, types))
            continue;
        if (!lower_circuit(g, settings, maps))
            return false;
        vec_push(arena, &lowered, symbol);
    }
    /* The steps above are type-checked against signatures that still say `tagged`. */
    untag_symbols(types);
    for (uint32_t i = 0; i < lowered.count; i++) {
        struct graph *g = symbol_at(m, lowered.items[i])->graph;
        untag_graph(types, g);
        if (module_failed(m))
            return false;
        tidy_graph(g);
    }
    return true;
}

bool lower_runtime(struct module *m, const struct lower_settings *settings)
{
    if (settings->stack_maps && !m->target->has_stack_maps)
        return module_fail(m, GATE_ERROR_UNSUPPORTED,
                           "%s has no stack maps; leave frames work on every target",
                           m->target->triple);
    struct arena *arena = arena_new(m->arena);
    bool ok = lower_circuits(arena, m, settings);
    arena_free(arena);
    return ok;
}
