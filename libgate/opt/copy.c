/* Most gates come after their inputs, and are copied in one sweep. For the rest: every cycle passes
 * through a gate that is not pure. So those are made at once and wired last, and in between the
 * pure ones are made from finished inputs, as hash consing needs. */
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

/* Lists the copies of a gate's inputs, with 0 for those that have none yet. False if any is 0. */
static bool map_inputs(struct arena *arena, const struct copy *copy, gate_id id, id_vec *inputs)
{
    const struct gate *gate = graph_gate(copy->from, id);
    bool is_whole = true;
    vec_reserve(arena, inputs, gate->input_count);
    for (uint32_t i = 0; i < gate->input_count; i++) {
        inputs->items[i] = copy->map[edge_source(copy->from, gate->first_input + i)];
        is_whole &= inputs->items[i] != 0;
    }
    return is_whole;
}

static void copy_waiting_gates(struct arena *arena, const struct copy *copy, id_vec *waiting,
                               id_vec *inputs)
{
    vec_reverse(waiting);
    while (waiting->count) {
        gate_id id = vec_last(waiting);
        if (copy->map[id]) {
            waiting->count--;
        } else if (map_inputs(arena, copy, id, inputs)) {
            copy_gate(copy, id, inputs->items);
        } else {
            for (uint32_t i = 0; i < graph_input_count(copy->from, id); i++)
                if (!inputs->items[i])
                    vec_push(arena, waiting, graph_input(copy->from, id, i));
        }
    }
}

void copy_gates(struct arena *arena, const struct copy *copy)
{
    const struct graph *from = copy->from;
    id_vec inputs = {0};
    id_vec waiting = {0};
    id_vec unwired = {0};
    FOR_EACH_GATE(from, id) {
        if (copy->map[id])
            continue;
        bool is_pure = graph_shape(from, id) == SHAPE_PURE;
        bool is_whole = map_inputs(arena, copy, id, &inputs);
        if (is_whole || !is_pure)
            copy_gate(copy, id, inputs.items);
        if (!is_whole)
            vec_push(arena, is_pure ? &waiting : &unwired, id);
    }
    copy_waiting_gates(arena, copy, &waiting, &inputs);
    for (uint32_t at = 0; at < unwired.count; at++) {
        gate_id id = unwired.items[at];
        for (uint32_t i = 0; i < graph_input_count(from, id); i++)
            if (!graph_input(copy->to, copy->map[id], i))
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
