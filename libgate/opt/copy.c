/* Every cycle passes through a gate that is not pure. So those are made first and wired last, and
 * in between the pure ones are made from finished inputs, as hash consing needs. */
#include "opt/copy.h"

#include "opt/cleanup.h"

static void copy_gate(const struct copy *copy, gate_id id, const gate_id *inputs)
{
    const struct gate *gate = graph_gate(copy->from, id);
    struct spec spec = {gate->op,    gate->type,        gate->flags, gate->payload,
                        gate->extra, gate->input_count, inputs};
    struct gate_note note = graph_note(copy->from, id);
    copy->adapt(copy->context, &spec, &note);
    uint32_t bound = graph_bound(copy->to);
    copy->map[id] = graph_add(copy->to, &spec);
    if (copy->map[id] >= bound && (note.name || note.source || note.attributes))
        *graph_edit_note(copy->to, copy->map[id]) = note;
}

static void copy_pure_gates(struct arena *arena, const struct copy *copy)
{
    const struct graph *from = copy->from;
    id_vec stack = {0};
    id_vec inputs = {0};
    FOR_EACH_GATE(from, root) {
        vec_push(arena, &stack, root);
        while (stack.count) {
            uint32_t depth = stack.count;
            gate_id id = vec_last(&stack);
            inputs.count = 0;
            for (uint32_t i = 0; !copy->map[id] && i < graph_input_count(from, id); i++) {
                gate_id input = graph_input(from, id, i);
                vec_push(arena, &inputs, copy->map[input]);
                if (!copy->map[input])
                    vec_push(arena, &stack, input);
            }
            if (stack.count > depth)
                continue;
            if (!copy->map[id])
                copy_gate(copy, id, inputs.items);
            stack.count--;
        }
    }
}

void copy_gates(struct arena *arena, const struct copy *copy)
{
    const struct graph *from = copy->from;
    id_vec unwired = {0};
    id_vec zeros = {0};
    FOR_EACH_GATE(from, id) {
        if (copy->map[id] || graph_shape(from, id) == SHAPE_PURE)
            continue;
        if (zeros.count < graph_input_count(from, id))
            vec_resize(arena, &zeros, graph_input_count(from, id));
        copy_gate(copy, id, zeros.items);
        vec_push(arena, &unwired, id);
    }
    copy_pure_gates(arena, copy);
    for (uint32_t at = 0; at < unwired.count; at++) {
        gate_id id = unwired.items[at];
        for (uint32_t i = 0; i < graph_input_count(from, id); i++)
            graph_set_input(copy->to, copy->map[id], i, copy->map[graph_input(from, id, i)]);
    }
}

const struct graph *copy_clean(struct arena *arena, const struct graph *g)
{
    struct graph *copy = graph_copy(&(struct module){.arena = arena}, g->symbol, g);
    copy->module = g->module;
    cleanup_graph(copy);
    return copy;
}
