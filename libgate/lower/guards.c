/* Turns guards into branches to small exits, which all go on to the same code.
 *
 *     %state = frame_state 7, %x, 5           branch %c, holds, fails
 *     guard %c, %state              =>    holds:
 *     return 1                                return 1
 *                                         fails:
 *                                             opaque capture %captured, STEP, %glue, %x
 *                                             jump exit
 *                                         exit:
 *                                             %y = call @gate.deoptimize(%frame, 40)
 *                                             return %y
 *
 * The table of sites has the rest: the id, the constants, and the values that are in the frame
 * already. A capture stores its other operands at the first. See captures.c for how. */
#include "lower/guards.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"
#include "lower/states.h"

#include <stdlib.h>

struct exits {
    struct framing *f;
    struct open_block shared;
    uint32_t values;   /* where the frame has them for the deoptimiser */
    uint32_t captured; /* and where it has what a capture stores */
    uint32_t *uses;    /* by gate: how many values of exits it is */
    uint32_t *places;  /* by gate: its word in the capture at hand, if it has one */
    VEC(uint64_t) keys;
};

static uint32_t word_of(const struct exits *exits, uint32_t index)
{
    return exits->values + index * FRAME_WORD;
}

/* The current step also has the circuit's tagged slots among its roots. */
static struct logical_frame describe_step(const struct exits *exits, const struct flat_state *state,
                                          const struct state_step *step, bool is_current)
{
    const struct framing *f = exits->f;
    root_vec roots = is_current ? frame_slot_roots(f) : (root_vec){0};
    id_vec values = {0};
    for (uint32_t i = step->first; i < step->first + step->count; i++) {
        site_table_add_roots(f->arena, &roots, word_of(exits, i), state->is_root.items[i]);
        vec_push(f->arena, &values, word_of(exits, i));
    }
    bool is_in_call = !is_current && step->awaits_result;
    values.count -= is_in_call;
    return (struct logical_frame){
        is_in_call ? GATE_FRAME_LEAVE : GATE_FRAME_STATE, is_in_call ? step->site : step->id,
        SITE_TABLE_ADD_VEC(f->table, &roots), step->id, SITE_TABLE_ADD_VEC(f->table, &values)};
}

/* A walk shows the call of the deoptimiser, the state that it has, and the steps still to come,
 * which `later` has from the last on. */
static struct site_record describe_site(const struct exits *exits, const struct flat_state *state,
                                        const struct state_step *step, const logical_vec *later)
{
    const struct framing *f = exits->f;
    const struct module *m = f->g->module;
    logical_vec frames = {0};
    if (type_at(m, stub_at(m, m->vm.deoptimizer)->signature)->flags & GATE_SIGNATURE_COLLECTS)
        vec_push(f->arena, &frames, (struct logical_frame){GATE_FRAME_LEAVE, .site = step->site});
    vec_push(f->arena, &frames, describe_step(exits, state, step, true));
    for (uint32_t i = later->count; i--;)
        vec_push(f->arena, &frames, later->items[i]);
    return frame_site(f, &frames);
}

/* Returns the first. */
static uint32_t add_steps(const struct exits *exits, const struct flat_state *state,
                          uint32_t gathered)
{
    const struct framing *f = exits->f;
    logical_vec later = {0};
    uint32_t next = 0;
    uint32_t result = 0;
    for (uint32_t at = state->steps.count; at--;) {
        const struct state_step *step = &state->steps.items[at];
        if (!step->is_object)
            result = step->awaits_result ? word_of(exits, step->first + step->count - 1)
                                         : exits->captured;
        id_vec destinations = {0};
        for (uint32_t i = 0; i < step->destinations.count; i++)
            vec_push(f->arena, &destinations, word_of(exits, step->destinations.items[i]));
        struct step_record record = {
            .site = describe_site(exits, state, step, &later),
            .gathered = gathered,
            .id = step->id,
            .first = word_of(exits, step->first),
            .count = step->count,
            .result = result,
            .unused_bits = 64 - step->result_bits,
            .destinations = SITE_TABLE_ADD_VEC(f->table, &destinations),
            .next = next,
        };
        next = site_table_add(f->table, &record, sizeof record);
        if (at)
            vec_push(f->arena, &later, describe_step(exits, state, step, false));
    }
    return next;
}

static int compare_keys(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left;
    uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Appends each value that is neither constant nor in the frame, once. Those that most exits have
 * come first, so that exits start alike. */
static void choose_captured(struct exits *exits, const struct flat_state *state, id_vec *operands)
{
    const struct framing *f = exits->f;
    exits->keys.count = 0;
    for (uint32_t i = 0; i < state->is_root.count; i++) {
        gate_id value = states_value(f->g, state, i);
        if (!frame_place_of(f, value))
            vec_push(f->arena, &exits->keys, map_pair(~exits->uses[value], value));
    }
    if (exits->keys.count)
        qsort(exits->keys.items, exits->keys.count, sizeof *exits->keys.items, compare_keys);
    for (uint32_t i = 0; i < exits->keys.count; i++) {
        gate_id value = (gate_id)exits->keys.items[i];
        if (i && value == vec_last(operands))
            continue;
        exits->places[value] = exits->captured + (operands->count - 1) * FRAME_WORD;
        vec_push(f->arena, operands, value);
    }
}

static void capture(struct exits *exits, const struct flat_state *state, struct open_block *block)
{
    const struct framing *f = exits->f;
    struct graph *g = f->g;
    id_vec operands = {0};
    vec_resize(f->arena, &operands, 1 + CAPTURED_VALUES);
    choose_captured(exits, state, &operands);
    id_vec gathered = {0};
    for (uint32_t i = 0; i < state->is_root.count; i++) {
        gate_id value = states_value(g, state, i);
        uint32_t place = frame_place_of(f, value);
        vec_push(f->arena, &gathered, place ? place : exits->places[value]);
    }
    uint32_t step = add_steps(exits, state, SITE_TABLE_ADD_VEC(f->table, &gathered));
    operands.items[0] = frame_at(f, exits->captured);
    operands.items[1 + CAPTURED_STEP] = make_int(g, TYPE_I32, step);
    operands.items[1 + CAPTURED_GLUE] = runtime_glue(g, 0);
    make_effect(g, &block->depend,
                &(struct spec){GATE_OP_OPAQUE, .flags = FLAG_CAPTURE, .count = operands.count,
                               .inputs = operands.items});
}

static void lower_guard(struct exits *exits, struct located_effect guard)
{
    struct graph *g = exits->f->g;
    module_poll(g->module);
    pass_work_on(g, guard.effect);
    struct open_block block = control_cut(g, guard.effect, guard.end);
    struct open_block fails = control_branch_off(g, &block, graph_value(g, guard.effect, 0), false);
    capture(exits, states_find(exits->f, guard.effect), &fails);
    control_jump(g, fails, exits->shared.head);
    control_mend(g, block, guard.effect, guard.end);
    chain_remove(g, guard.effect, 0);
}

static void finish_shared_exit(const struct exits *exits)
{
    const struct framing *f = exits->f;
    struct graph *g = f->g;
    symbol_id callee = deoptimize_circuit(g->module, f->table, g->engine);
    gate_id end = runtime_return_zero(g, exits->shared);
    if (!callee || !end)
        return;
    frame_store_pointers(f, end);
    gate_id word =
        chain_insert(g, end,
                     &(struct spec){GATE_OP_CALL, .payload = symbol_at(g->module, callee)->type,
                                    INPUTS(make_address(g, callee), f->frame,
                                           make_int(g, TYPE_I32, exits->captured))});
    type_id type = graph_signature(g)->result.type;
    if (type == TYPE_VOID)
        return;
    gate_id result = type == TYPE_TAGGED
                         ? chain_insert(g, end, &(struct spec){GATE_OP_TAGGED_FROM, INPUTS(word)})
                         : make_from_word(g, word, type);
    graph_set_input(g, end, graph_first_value(g, end), result);
}

static bool is_guard(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_GUARD;
}

/* Some only kept the state of a call alive. */
static void drop_sure_guards(const struct framing *f)
{
    for (uint32_t i = 0; i < f->flat_states.count; i++) {
        gate_id guard = f->flat_states.items[i]->guard;
        uint128 holds;
        if (query_bits(f->g, graph_value(f->g, guard, 0), &holds) && holds)
            chain_remove(f->g, guard, 0);
    }
}

void lower_exits(struct framing *f)
{
    struct graph *g = f->g;
    drop_sure_guards(f);
    located_vec guards = runtime_find_effects(f->arena, g, is_guard);
    if (!guards.count)
        return;
    struct exits exits = {f, control_open_merge(g),
                          .uses = NEW_ARRAY(f->arena, uint32_t, graph_bound(g)),
                          .places = NEW_ARRAY(f->arena, uint32_t, graph_bound(g))};
    uint32_t most = 0;
    for (uint32_t i = 0; i < guards.count; i++) {
        const struct flat_state *state = states_find(f, guards.items[i].effect);
        most = state->is_root.count > most ? state->is_root.count : most;
        for (uint32_t j = 0; j < state->is_root.count; j++)
            exits.uses[states_value(g, state, j)]++;
    }
    exits.captured = frame_grow(f, (uint64_t)CAPTURED_VALUES + most);
    exits.values = frame_grow(f, most);
    for (uint32_t i = 0; i < guards.count; i++)
        lower_guard(&exits, guards.items[i]);
    finish_shared_exit(&exits);
}
