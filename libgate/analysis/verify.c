/* Runs the verifier's layers, and holds the one about single gates. */
#include "analysis/verifier.h"
#include "ir/query.h"
#include "ir/typing.h"

#include <string.h>

enum {
    FEW_INPUTS = 16,
    MOST_FAULTS = 1000,
    FAULTS_IN_MESSAGE = 10
};

const char *verifier_name(const struct verifier *v, gate_id id)
{
    const struct graph *g = v->graph;
    name_id name = graph_note(g, id).name;
    return arena_format(v->scratch, "%s %s%.64s%s(#%u)", opcode_table[graph_op(g, id)].name,
                        name && !opcode_is_head(graph_op(g, id)) ? "%" : "",
                        name_text(g->module, name), name ? " " : "", id);
}

void verifier_fault(struct verifier *v, gate_id gate, gate_id other, const char *format, ...)
{
    if (v->faults->count - v->earlier_faults >= MOST_FAULTS)
        return;
    struct buffer text = {.arena = v->arena};
    buffer_format(&text, "%s: ", verifier_name(v, gate));
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    vec_push(v->arena, v->faults, (struct fault){gate, other, text.bytes});
}

bool verifier_check_type(struct verifier *v, gate_id id)
{
    const struct graph *g = v->graph;
    module_poll(g->module);
    struct spec spec = graph_spec(g, id, v->scratch, &v->inputs);
    for (uint32_t i = 0; i < spec.count; i++) {
        if (spec.inputs[i] && graph_op(g, spec.inputs[i]) != GATE_OP_PLACEHOLDER)
            continue;
        verifier_fault(v, id, spec.inputs[i], "input %u is a placeholder that was never replaced",
                       i + 1);
        return false;
    }
    struct complaint why;
    if (typing_check(g, &spec, &why))
        return true;
    verifier_fault(v, id, 0, "%s", strchr(why.text, ' ') + 1);
    return false;
}

static void check_selector(struct verifier *v, gate_id id)
{
    const struct graph *g = v->graph;
    gate_id join = graph_input(g, id, 0);
    if (graph_value_count(g, id) != graph_input_count(g, join))
        verifier_fault(v, id, join, "has %u values, but %s has %u inputs", graph_value_count(g, id),
                       verifier_name(v, join), graph_input_count(g, join));
}

static bool have_same_types(const struct type *a, const struct type *b)
{
    bool are_same = a->count == b->count && a->result.type == b->result.type;
    for (uint32_t i = 0; are_same && i < a->count; i++)
        are_same = a->members[i].type == b->members[i].type;
    return are_same;
}

/* C lets a call's parameters differ from its callee's, but never how it is made. A tail call is
 * given no signature, so there a difference is a mistake. */
static void check_callee(struct verifier *v, gate_id call, symbol_id callee)
{
    const uint32_t duties = GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS;
    struct module *m = v->graph->module;
    type_id used = query_signature(v->graph, call);
    type_id own = symbol_at(m, callee)->type;
    if (symbol_is_function(m, callee) &&
        (type_at(m, used)->convention != type_at(m, own)->convention ||
         (type_at(m, own)->flags & ~type_at(m, used)->flags & duties) ||
         (graph_op(v->graph, call) == GATE_OP_TAIL_CALL &&
          !have_same_types(type_at(m, used), type_at(m, own)))))
        verifier_fault(v, call, 0, "calls %s as %s, but it is %s", symbol_name(m, callee),
                       type_name(m, used), type_name(m, own));
}

static void find_live_gates(struct verifier *v)
{
    v->cfg = cfg_build(v->cfg_arena, v->graph);
    v->live = order_gates(v->scratch, v->cfg);
}

static void verify_gates(struct verifier *v)
{
    const struct graph *g = v->graph;
    find_live_gates(v);
    for (uint32_t i = 0; i < v->live.gates.count; i++) {
        gate_id id = v->live.gates.items[i];
        if (graph_shape(g, id) != SHAPE_END && !verifier_check_type(v, id))
            continue;
        if (graph_op(g, id) == GATE_OP_SELECTOR)
            check_selector(v, id);
        else if (!opcode_floats(graph_op(g, id)) && query_callee(g, id))
            check_callee(v, id, query_callee(g, id));
    }
    if (v->live.cycle_user)
        verifier_fault(v, v->live.cycle_user, v->live.cycle_input,
                       "needs %s, which needs it in turn: a cycle that passes through no selector",
                       verifier_name(v, v->live.cycle_input));
}

static bool run_layers(struct verifier *v)
{
    static void (*const layers[])(struct verifier *) = {
        verify_control, verify_gates, verify_chains, verify_dominance, verify_runtime,
    };
    v->earlier_faults = v->faults->count;
    vec_reserve(v->scratch, &v->inputs, FEW_INPUTS);
    for (size_t i = 0; i < COUNT_OF(layers) && v->faults->count == v->earlier_faults; i++) {
        module_poll(v->graph->module);
        layers[i](v);
    }
    return v->faults->count == v->earlier_faults;
}

bool verify_collect(struct arena *arena, const struct graph *g, fault_vec *faults)
{
    struct arena *scratch = arena_new_scratch(arena);
    bool is_sound = run_layers(&(struct verifier){arena, scratch, g, faults, .cfg_arena = scratch});
    arena_free(scratch);
    return is_sound;
}

static bool run_or_fail(struct verifier *v)
{
    if (run_layers(v))
        return true;
    const fault_vec *faults = v->faults;
    struct buffer text = {.arena = v->scratch};
    for (uint32_t i = 0; i < faults->count && i < FAULTS_IN_MESSAGE; i++)
        buffer_format(&text, "%s%s", i ? "\n  " : "", faults->items[i].message);
    if (faults->count > FAULTS_IN_MESSAGE)
        buffer_add_text(&text, "\n  and more");
    return graph_fail_at(v->graph, faults->items[0].gate, GATE_ERROR_VERIFY, "%s", text.bytes);
}

bool verify_graph(const struct graph *g)
{
    struct arena *scratch = arena_new_scratch(g->module->arena);
    struct verifier v = {scratch, scratch, g, &(fault_vec){0}, .cfg_arena = scratch};
    bool is_sound = run_or_fail(&v);
    arena_free(scratch);
    return is_sound;
}

/* What was right when a gate was made, and may be no longer: symbols change, and so does what a
 * variable stood for. */
static void check_references(struct verifier *v, gate_id id)
{
    const struct graph *g = v->graph;
    gate_opcode op = graph_op(g, id);
    if (op == GATE_OP_ADDRESS)
        verifier_check_type(v, id);
    if (op == GATE_OP_PLACEHOLDER)
        verifier_fault(v, id, 0, "was never replaced");
    if (op != GATE_OP_CALL && op != GATE_OP_TAIL_CALL)
        return;
    if (type_signature_fault(g->module, query_signature(g, id)))
        verifier_check_type(v, id);
    if (query_callee(g, id))
        check_callee(v, id, query_callee(g, id));
}

/* Of a sound graph, dead gates are judged too, which is quicker than finding them. */
static bool list_suspects(struct verifier *v)
{
    const struct graph *g = v->graph;
    if (graph_proof(g) == PROOF_SOUND) {
        vec_reserve(v->scratch, &v->live.gates, graph_bound(g));
        FOR_EACH_GATE(g, id)
            if (graph_shape(g, id) >= SHAPE_EFFECT)
                v->live.gates.items[v->live.gates.count++] = id;
        return true;
    }
    find_live_gates(v);
    for (uint32_t i = 0; i < v->live.gates.count; i++) {
        gate_id id = v->live.gates.items[i];
        if (v->cfg->block_of[id] == NO_BLOCK && !opcode_floats(graph_op(g, id)))
            return false;
    }
    if (!v->live.cycle_user)
        verify_dominance(v);
    return !v->live.cycle_user;
}

static bool complete_proof(const struct graph *g)
{
    struct arena *scratch = arena_new_scratch(g->module->arena);
    struct verifier v = {scratch, scratch, g, &(fault_vec){0}, .cfg_arena = scratch};
    bool is_sound = list_suspects(&v);
    for (uint32_t i = 0; is_sound && i < v.live.gates.count; i++)
        check_references(&v, v.live.gates.items[i]);
    if (is_sound && !v.faults->count)
        verify_runtime(&v);
    is_sound &= !v.faults->count;
    arena_free(scratch);
    return is_sound;
}

bool verify_unproved(struct graph *g)
{
    if (!(graph_proof(g) && complete_proof(g)) && !verify_graph(g))
        return false;
    graph_note_proof(g, PROOF_SOUND);
    return true;
}

struct schedule *verify_and_schedule(struct arena *arena, const struct graph *g)
{
    struct arena *scratch = arena_new_scratch(arena);
    struct verifier v = {scratch, scratch, g, &(fault_vec){0}, .cfg_arena = arena_new(arena)};
    struct schedule *schedule = NULL;
    if (run_or_fail(&v))
        schedule = schedule_from_order(v.cfg_arena, scratch, v.cfg, &v.live);
    else
        arena_free(v.cfg_arena);
    arena_free(scratch);
    return schedule;
}
