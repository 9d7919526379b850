/* Describes calls: who is called, if that is known, and how the arguments travel. */
#include "interp/registry.h"
#include "interp/translate.h"
#include "interp/variadic.h"
#include "ir/query.h"

#include <string.h>

/* A call's signature need not list its variadic arguments, but libffi needs them all. */
static type_id full_signature(struct arena *arena, const struct graph *g, gate_id id)
{
    type_id declared = query_signature(g, id);
    struct signature signature = type_signature(g->module, declared);
    uint32_t count = graph_value_count(g, id) - 1;
    if (count == signature.count)
        return declared;
    struct member *params = NEW_ARRAY(arena, struct member, count);
    for (uint32_t i = 0; i < count; i++)
        params[i] = i < signature.count
                        ? signature.params[i]
                        : (struct member){.type = graph_type(g, graph_value(g, id, i + 1))};
    signature.params = params;
    signature.extras += count - signature.count;
    signature.count = count;
    return type_function(g->module, &signature);
}

static const struct call *indirect_call(struct translation *unit, type_id signature)
{
    struct load *load = unit->load;
    struct call *call = word_pointer(map_get(&unit->calls, signature));
    if (call)
        return call;
    call = NEW(load->arena, struct call);
    call->signature = native_describe(load->arena, load->module, signature);
    call->arguments = variadic_describe(load->arena, load->module, signature);
    map_put(load->scratch, &unit->calls, signature, (uintptr_t)call);
    return call;
}

const struct call *translate_call(struct translation *unit, const struct graph *g, gate_id id)
{
    struct load *load = unit->load;
    type_id signature = full_signature(load->scratch, g, id);
    if (!signature)
        return NULL;
    const struct call *indirect = indirect_call(unit, signature);
    symbol_id symbol = query_callee(g, id);
    if (!symbol)
        return indirect;

    struct call *call = arena_copy(load->arena, indirect, sizeof *call);
    call->callee = registry_find(unit->program, load->placements[symbol].address);
    call->is_native = !call->callee;
    if (call->is_native && call->signature->fault) {
        graph_fail(g, GATE_ERROR_UNSUPPORTED, "the interpreter cannot call '%s': %s",
                   symbol_name(load->module, symbol), call->signature->fault);
        return NULL;
    }
    return call;
}
