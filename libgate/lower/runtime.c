/* What the passes that lower runtime features share. */
#include "lower/runtime.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"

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
    vec_reverse(&found);
    return found;
}

gate_id runtime_glue(struct graph *g, uint32_t offset)
{
    return make_offset(g, make_arg(g, g->vm.glue - 1), offset);
}

bool runtime_moves_stack(const struct graph *g)
{
    return query_has_gate(g, GATE_OP_ALLOCA) || query_has_gate(g, GATE_OP_STACK_RESTORE);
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

gate_id runtime_pin_tagged(struct graph *g, gate_id before, gate_id value)
{
    gate_id bits = chain_insert(g, before, &(struct spec){GATE_OP_TAGGED_BITS, INPUTS(value)});
    return chain_insert(g, before, &(struct spec){GATE_OP_TAGGED_FROM, INPUTS(bits)});
}

gate_id runtime_return_zero(struct graph *g, struct open_block block)
{
    type_id result = graph_signature(g)->result.type;
    gate_id zero = result == TYPE_VOID ? 0 : make_zero(g, result);
    struct spec end = {.op = GATE_OP_RETURN, .count = result != TYPE_VOID, .inputs = &zero};
    return make_end(g, block.head, block.depend, &end);
}
