/* Turns `load_stub` into a load from the glue's table, and `call_stub` into that and a call.
 *
 *     call_stub say(7)    =>    %entry = offset %glue, 32
 *                               %say = load ptr %entry acquire
 *                               call func(i64) %say(7) */
#include "ir/chain.h"
#include "ir/make.h"
#include "lower/runtime.h"

static void lower_load(struct graph *g, gate_id load)
{
    struct module *m = g->module;
    pass_work_on(g, load);
    type_id word = type_intptr(m);
    gate_id index = make_resize(g, graph_value(g, load, 0), word, false);
    gate_id bytes = make_binary(g, GATE_OP_MUL, index, make_int(g, word, m->target->pointer_size));
    gate_id table = runtime_glue(g, vm_glue_layout(m)->stub_table);
    gate_id entry = make_binary(g, GATE_OP_OFFSET, table, bytes);
    chain_remove(g, load, runtime_load(g, load, TYPE_PTR, entry, vm_table_access(m)));
}

static void lower_call(struct arena *arena, struct graph *g, gate_id call, id_vec *inputs)
{
    struct module *m = g->module;
    stub_id stub = graph_gate(g, call)->payload;
    pass_work_on(g, call);
    gate_id entry = runtime_glue(g, vm_stub_offset(m, stub));
    gate_id callee = runtime_load(g, call, TYPE_PTR, entry, vm_table_access(m));
    inputs->count = 0;
    vec_push(arena, inputs, callee); /* as the depend */
    vec_push(arena, inputs, callee);
    for (uint32_t i = 0; i < graph_value_count(g, call); i++)
        vec_push(arena, inputs, graph_value(g, call, i));

    const struct gate *old = graph_gate(g, call);
    graph_rewrite(g, call,
                  &(struct spec){.op = GATE_OP_CALL,
                                 .type = old->type,
                                 .flags = old->flags,
                                 .payload = stub_at(m, stub)->signature,
                                 .extra = old->extra,
                                 .count = inputs->count,
                                 .inputs = inputs->items});
}

bool lower_stubs(struct pass *pass)
{
    struct graph *g = pass->graph;
    id_vec inputs = {0};
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) == GATE_OP_CALL_STUB)
            lower_call(pass->arena, g, id, &inputs);
        else if (graph_op(g, id) == GATE_OP_LOAD_STUB)
            lower_load(g, id);
    }
    return true;
}
