/* Turns the builder's record of edges into state gates, and marks the loops among them. */
#include "build/state.h"
#include "ir/control.h"

static bool check_arguments(const struct builder *b, const struct flow *flow)
{
    const struct graph *g = b->graph;
    const id_vec *parameters = &label_at(b, flow->to)->parameters;
    if (flow->argument_count != parameters->count)
        return graph_fail_at(g, flow->end, GATE_ERROR_ARGUMENT,
                             "the label %s gets %u arguments, expected %u", label_name(b, flow->to),
                             flow->argument_count, parameters->count);
    for (uint32_t i = 0; i < parameters->count; i++) {
        type_id got = graph_type(g, graph_resolve(g, b->arguments.items[flow->first_argument + i]));
        type_id expected = graph_type(g, parameters->items[i]);
        if (got != expected)
            return graph_fail_at(g, flow->end, GATE_ERROR_TYPE,
                                 "argument %u of the label %s is %s, expected %s", i + 1,
                                 label_name(b, flow->to), type_name(g->module, got),
                                 type_name(g->module, expected));
    }
    return true;
}

static bool check_flows(const struct builder *b)
{
    for (flow_id id = 1; id < b->flows.count; id++) {
        const struct flow *flow = &b->flows.items[id];
        if (!builder_is_bound(b, flow->to))
            return graph_fail_at(b->graph, flow->end, GATE_ERROR_STATE,
                                 "the label %s is jumped to, but never bound",
                                 label_name(b, flow->to));
        if (!check_arguments(b, flow))
            return false;
    }
    return true;
}

/* A label that only one arm leads to becomes that arm. Into any other, arms get blocks of their
 * own. */
static void wire_flow(struct builder *b, struct flow *flow)
{
    struct graph *g = b->graph;
    const struct label *label = label_at(b, flow->to);
    struct spec arm = {flow->arm, TYPE_VOID, .payload = flow->value, .extra = flow->weight,
                       INPUTS(flow->end)};
    if (flow->arm && label->first_in == label->last_in && !label->parameters.count) {
        graph_rewrite(g, label->head, &arm);
        graph_gate(g, label->start)->op = GATE_OP_DEPEND_RELAY;
        return;
    }
    g->source = graph_note(g, flow->end).source;
    if (flow->arm)
        flow->end = control_jump(g, control_open(g, &arm), label->head);
    else
        graph_append_input(g, label->head, flow->end);
    for (uint32_t i = 0; i < flow->argument_count; i++)
        graph_append_input(g, label->parameters.items[i],
                           graph_resolve(g, b->arguments.items[flow->first_argument + i]));
}

/* Walks the blocks depth first, using up their lists of edges out. An edge to a block on the path
 * closes a loop. Returns the blocks in reverse postorder. */
static id_vec mark_loops(struct builder *b)
{
    id_vec path = {0};
    id_vec finished = {0};
    vec_push(b->arena, &path, 0);
    label_at(b, 0)->is_reached = true;
    while (path.count) {
        struct label *label = label_at(b, vec_last(&path));
        if (!label->first_out) {
            label->is_on_path = false;
            vec_push(b->arena, &finished, vec_pop(&path));
            continue;
        }
        const struct flow *flow = &b->flows.items[label->first_out];
        struct label *target = label_at(b, flow->to);
        label->first_out = flow->next_out;
        if (target->is_on_path) {
            graph_gate(b->graph, target->head)->op = GATE_OP_LOOP;
            graph_gate(b->graph, flow->end)->op = GATE_OP_LOOP_BACK;
        } else if (!target->is_reached) {
            target->is_reached = target->is_on_path = true;
            vec_push(b->arena, &path, flow->to);
        }
    }
    vec_reverse(&finished);
    return finished;
}

bool builder_finish(struct builder *b)
{
    struct graph *g = b->graph;
    if (builder_is_open(b))
        return graph_fail(g, GATE_ERROR_STATE, "the block %s has no end",
                          label_name(b, b->current));
    if (b->handlers.count)
        return graph_fail(g, GATE_ERROR_STATE, "the catch that leads to %s is never ended",
                          label_name(b, vec_last(&b->handlers).label));
    if (!check_flows(b))
        return false;
    for (flow_id id = 1; id < b->flows.count; id++)
        wire_flow(b, &b->flows.items[id]);
    id_vec blocks = mark_loops(b);
    g->source = 0;
    if (b->reads.count > 1)
        ssa_complete(b, &blocks);
    vec_trim(g->arena, &g->gates);
    vec_trim(g->arena, &g->edges);
    vec_trim(g->arena, &g->notes);
    return true;
}
