/* Copies a circuit, and moves its entry:
 *
 *     func @f(ptr %p) {                          func @entry(i64 %n, i64 %first) {
 *         %n = load i64 %p                           jump loop(%first)
 *         jump loop(0)                   =>      loop(i64 %i):
 *     loop(i64 %i):                                  ...
 *         ...
 *
 * An outer loop may come back to where a live value was defined, which then has two definitions. So
 * each gets a slot, and slot promotion finds the selectors. */
#include "opt/loop_entry.h"

#include "analysis/liveness.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/edge.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/cleanup.h"
#include "opt/pass.h"
#include "opt/sites.h"

struct entrance {
    struct arena *arena;
    struct graph *g;
    const struct schedule *schedule;
    block_id block;
    id_vec live;      /* at its start, with its selectors */
    gate_id *initial; /* by gate: its value on entry */
    id_vec slots;
};

/* A load from a slot, or a store of a value. */
static gate_id add_effect(struct graph *g, gate_id before, gate_opcode op, gate_id slot,
                          gate_id value)
{
    type_id type = value ? TYPE_VOID : graph_gate(g, slot)->payload;
    gate_id inputs[] = {chain_previous(g, before), slot, value};
    gate_id id = graph_add(g, &(struct spec){op, type, .count = value ? 3 : 2, .inputs = inputs});
    graph_set_input(g, before, graph_first_value(g, before) - 1, id);
    return id;
}

/* No slot can hold a frame state, so each user gets one of its own, which stays beside it. */
static void separate_states(struct arena *arena, struct graph *g)
{
    id_vec inputs = {0};
    FOR_EACH_GATE(g, id) {
        gate_id user = id;
        uint32_t index = graph_input_count(g, id) - 1;
        for (gate_id state = vm_state_of(g, id); state; state = vm_outer_state(g, user)) {
            struct spec spec = graph_spec(g, state, arena, &inputs);
            gate_id copy = graph_add_unshared(g, &spec);
            graph_gate(g, copy)->stays_late = true;
            graph_set_input(g, user, index, copy);
            user = copy;
            index = 0;
        }
    }
}

/* A pure value that is given must count as computed before the entry, however late its uses are.
 * Returns the effects that hold those there, and schedules anew. */
static id_vec anchor_values(struct entrance *e, const gate_id *values, uint32_t count)
{
    struct graph *g = e->g;
    const struct cfg *cfg = e->schedule->cfg;
    block_id dominator = cfg->blocks[e->block].dominator;
    bool *is_ready = NEW_ARRAY(e->arena, bool, graph_bound(g));
    for (uint32_t at = 0; at < e->schedule->starts[cfg->count]; at++) {
        gate_id id = e->schedule->gates[at];
        bool floats = opcode_floats(graph_op(g, id));
        is_ready[id] = floats || cfg_dominates(cfg, cfg->block_of[id], dominator);
        for (uint32_t i = 0; floats && i < graph_input_count(g, id); i++)
            is_ready[id] &= is_ready[graph_input(g, id, i)];
    }
    id_vec anchors = {0};
    for (uint32_t i = 0; i < count; i++)
        if (is_ready[values[i]])
            vec_push(e->arena, &anchors,
                     add_effect(g, cfg->blocks[dominator].end, GATE_OP_STORE,
                                make_zero(g, TYPE_PTR), values[i]));
    e->schedule = schedule_build(e->arena, g);
    return anchors;
}

/* The old arguments become placeholders, which only the old entry defines. */
static void take_arguments(struct entrance *e, const struct graph *original, const gate_id *values,
                           uint32_t count)
{
    struct graph *g = e->g;
    id_vec arguments = {0};
    FOR_EACH_GATE(g, id) {
        if (graph_op(g, id) != GATE_OP_ARG)
            continue;
        vec_push(e->arena, &arguments, id);
        graph_rewrite(g, id, &(struct spec){GATE_OP_PLACEHOLDER, .type = graph_type(g, id)});
    }
    g->vm.glue = 0;
    for (uint32_t i = count; i--;) {
        const struct gate *value = graph_gate(original, values[i]);
        if (value->op == GATE_OP_ARG && value->payload + 1 == original->vm.glue)
            g->vm.glue = i + 1;
        if (value->op != GATE_OP_CONST)
            e->initial[values[i]] = make_arg(g, i);
        /* One that declares kinds is a gate apart. */
        for (uint32_t j = 0; value->op == GATE_OP_ARG && j < arguments.count; j++)
            if (graph_gate(original, arguments.items[j])->payload == value->payload)
                e->initial[arguments.items[j]] = make_arg(g, i);
    }
}

static bool complain_of_missing(const struct graph *original, gate_id id)
{
    const struct gate *gate = graph_gate(original, id);
    name_id name = gate->op == GATE_OP_ARG ? graph_param_note(original, gate->payload).name
                                           : graph_note(original, id).name;
    return graph_fail_at(original, id, GATE_ERROR_ARGUMENT,
                         "the %s%s%s is live at the entry, but is not among the values",
                         opcode_table[gate->op].name, name ? " %" : "",
                         name_text(original->module, name));
}

/* Computes the live values that were not given from those that were. */
static bool find_initial_values(struct entrance *e, const struct graph *original)
{
    struct graph *g = e->g;
    const gate_id *gates = e->schedule->gates;
    uint32_t count = e->schedule->starts[e->block + 1];
    bool *is_needed = NEW_ARRAY(e->arena, bool, graph_bound(g));
    for (uint32_t i = 0; i < e->live.count; i++)
        is_needed[e->live.items[i]] = true;
    for (uint32_t at = count; at--;) {
        gate_id id = gates[at];
        is_needed[id] &= !e->initial[id];
        if (is_needed[id] && graph_shape(g, id) != SHAPE_PURE)
            return complain_of_missing(original, id);
        for (uint32_t i = 0; is_needed[id] && i < graph_input_count(g, id); i++)
            is_needed[graph_input(g, id, i)] = true;
    }
    id_vec inputs = {0};
    for (uint32_t at = 0; at < count; at++) {
        if (!is_needed[gates[at]])
            continue;
        struct spec spec = graph_spec(g, gates[at], e->arena, &inputs);
        for (uint32_t i = 0; i < spec.count; i++)
            inputs.items[i] = e->initial[spec.inputs[i]];
        e->initial[gates[at]] = graph_add(g, &spec);
    }
    return true;
}

/* Has every other block read a value from a slot. */
static void move_to_slot(struct entrance *e, gate_id value, gate_id entry_jump)
{
    struct graph *g = e->g;
    const struct cfg *cfg = e->schedule->cfg;
    gate_id slot = make_slot(g, graph_type(g, value), 0);
    vec_push(e->arena, &e->slots, slot);
    id_vec uses = {0};
    FOR_EACH_USE(g, value, use) {
        if (!edge_is_value(g, use) || !schedule_is_live(e->schedule, edge_user(g, use)))
            continue;
        vec_push(e->arena, &uses, edge_user(g, use));
        vec_push(e->arena, &uses, edge_index(g, use));
        vec_push(e->arena, &uses, cfg->block_of[query_use_position(g, use)]);
    }
    for (uint32_t i = 0; i < uses.count; i += 3) {
        if (uses.items[i + 2] == cfg->block_of[value])
            continue;
        gate_id first = chain_next(g, control_start(g, cfg->blocks[uses.items[i + 2]].head));
        graph_set_input(g, uses.items[i], uses.items[i + 1],
                        add_effect(g, first, GATE_OP_LOAD, slot, 0));
    }
    add_effect(g, cfg->blocks[cfg->block_of[value]].end, GATE_OP_STORE, slot, value);
    add_effect(g, entry_jump, GATE_OP_STORE, slot, e->initial[value]);
}

/* A loop keeps its header to itself, so that what it does not change stays invariant. */
static void enter_join(struct entrance *e, gate_id entry_jump)
{
    struct graph *g = e->g;
    const struct cfg *cfg = e->schedule->cfg;
    const struct block *block = &cfg->blocks[e->block];
    struct block_gates selectors = schedule_selectors(e->schedule, e->block);
    struct open_block before = control_open(g, &(struct spec){GATE_OP_LOOP, INPUTS(entry_jump)});
    for (uint32_t i = 0; i < block->predecessor_count && block->predecessors[i] < e->block; i++)
        graph_append_input(g, before.head, cfg->blocks[block->predecessors[i]].end);
    for (uint32_t at = 0; at < selectors.count; at++) {
        gate_id old = selectors.items[at];
        gate_id met = graph_add(g, &(struct spec){GATE_OP_SELECTOR, graph_type(g, old),
                                                  INPUTS(before.head, e->initial[old])});
        for (uint32_t i = 0; i < block->predecessor_count && block->predecessors[i] < e->block; i++)
            graph_append_input(g, met, selector_value(cfg, old, block->predecessors[i]));
        graph_append_input(g, old, met);
    }
    uint32_t count = graph_input_count(g, block->head);
    control_jump(g, before, block->head);
    for (uint32_t i = count; i--;)
        if (cfg->block_of[graph_input(g, block->head, i)] < e->block)
            control_remove_input(g, block->head, i);
}

static void move_entry(struct entrance *e, uint32_t live_in_count)
{
    struct graph *g = e->g;
    struct block *blocks = e->schedule->cfg->blocks;
    struct open_block orphan = control_open_merge(g);
    graph_move_uses(g, ENTRY_START, orphan.depend);
    graph_set_input(g, blocks[0].end, 0, orphan.head);
    blocks[0].head = orphan.head;
    gate_id jump =
        graph_add(g, &(struct spec){GATE_OP_BLOCK, TYPE_VOID, INPUTS(ENTRY_GATE, ENTRY_START)});
    for (uint32_t i = 0; i < live_in_count; i++)
        if (e->initial[e->live.items[i]] != e->live.items[i])
            move_to_slot(e, e->live.items[i], jump);
    gate_id head = blocks[e->block].head;
    if (graph_shape(g, head) == SHAPE_JOIN)
        enter_join(e, jump);
    else
        graph_append_input(g, edge_user(g, control_jump_edge(g, edge_split(g, head, 0))), jump);
    cleanup_graph(g);
    promote_these(&(struct pass){g->module, .graph = g, .arena = e->arena}, e->slots);
    cleanup_graph(g);
}

static bool rebuild(struct entrance *e, const struct graph *original, gate_id at,
                    const gate_id *values, uint32_t count)
{
    struct graph *g = e->g;
    graph_start_editing(g, 0, false);
    cleanup_graph(g);
    sites_pin(e->arena, g);
    separate_states(e->arena, g);
    e->schedule = schedule_build(e->arena, g);
    e->block = opcode_floats(graph_op(original, at)) ? NO_BLOCK : e->schedule->cfg->block_of[at];
    if (!e->block || e->block == NO_BLOCK)
        return graph_fail(
            original, GATE_ERROR_ARGUMENT,
            "expected an effect or an end that control reaches after the first block");
    for (id_vec anchors = anchor_values(e, values, count); anchors.count;)
        chain_remove(g, vec_pop(&anchors), 0);
    e->live = liveness_at(e->arena, e->schedule, e->block);
    uint32_t live_in_count = e->live.count;
    struct block_gates selectors = schedule_selectors(e->schedule, e->block);
    for (uint32_t i = 0; i < selectors.count; i++)
        vec_push(e->arena, &e->live, selectors.items[i]);
    e->initial = NEW_ARRAY(e->arena, gate_id, graph_bound(g));
    take_arguments(e, original, values, count);
    if (original->vm.glue && !g->vm.glue)
        return graph_fail(original, GATE_ERROR_ARGUMENT, "the glue is not among the values");
    if (!find_initial_values(e, original))
        return false;
    move_entry(e, live_in_count);
    return !query_has_gate(g, GATE_OP_TAIL_CALL) ||
           symbol_at(g->module, g->symbol)->type == symbol_at(g->module, original->symbol)->type ||
           graph_fail(original, GATE_ERROR_UNSUPPORTED,
                      "the entry leads to a tail call, which needs the circuit's own signature");
}

static type_id entry_signature(struct arena *arena, const struct graph *g, const gate_id *values,
                               uint32_t count)
{
    struct signature signature = type_signature(g->module, symbol_at(g->module, g->symbol)->type);
    struct member *params = NEW_ARRAY(arena, struct member, count);
    for (uint32_t i = 0; i < count; i++)
        params[i].type = graph_type(g, values[i]);
    signature.flags &= ~(uint32_t)GATE_SIGNATURE_VARIADIC;
    signature.params = params;
    signature.count = count;
    return type_function(g->module, &signature);
}

symbol_id loop_entry_add(const struct graph *original, const char *name, gate_id at,
                         const gate_id *values, uint32_t count)
{
    struct module *m = original->module;
    struct entrance e = {.arena = arena_new(m->arena)};
    type_id type = entry_signature(e.arena, original, values, count);
    symbol_id id = type ? symbol_add(m, GATE_SYMBOL_CIRCUIT, name, type) : 0;
    if (id) {
        struct graph *empty = symbol_at(m, id)->graph;
        e.g = symbol_at(m, id)->graph = graph_copy(m, id, original);
        e.g->params.count = 0;
        arena_free(empty->arena);
    }
    if (id && !rebuild(&e, original, at, values, count)) {
        symbol_erase(m, id);
        id = 0;
    }
    arena_free(e.arena);
    return id;
}
