/* Describes calls: who is called, if that is known, and how the arguments travel. */
#include "interp/registry.h"
#include "interp/translate.h"
#include "interp/variadic.h"
#include "ir/query.h"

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
    /* libffi needs the type of every argument. */
    type_id signature = query_full_signature(g, id);
    if (!signature)
        return NULL;
    const struct call *indirect = indirect_call(unit, signature);
    symbol_id symbol = query_callee(g, id);
    if (!symbol)
        return indirect;

    struct call *call = arena_copy(load->arena, indirect, sizeof *call);
    call->callee = registry_find(unit->program, load->addresses[symbol]);
    call->is_native = !call->callee;
    if (call->is_native && call->signature->fault) {
        graph_fail(g, GATE_ERROR_UNSUPPORTED, "the interpreter cannot call '%s': %s",
                   symbol_name(load->module, symbol), call->signature->fault);
        return NULL;
    }
    return call;
}
