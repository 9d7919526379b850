/* Flattens frame states. A value that the deoptimiser has yet to make is a constant meanwhile:
 *
 *     %outer = frame_state 1, %x, tagged 0
 *     %pair = virtual_object 9, %y, %z           guard %c, %y, %z, EMPTY, %x, EMPTY
 *     %inner = frame_state 2, %outer, %pair  =>            '- 9 -'  '-2-'  '--- 1 ---'
 *     guard %c, %inner
 *
 * A walk must find the values of a call's state in the frame. The tagged ones get there as roots,
 * since the guard after the call keeps them alive. The others are stored here. */
#include "lower/states.h"

#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"
#include "opt/sites.h"

struct flattener {
    struct framing *f;
    struct flat_state *state;
    id_vec operands;
    struct map objects; /* from a virtual object to its step plus one */
};

static gate_id stand_in(struct graph *g, type_id type)
{
    return type == TYPE_TAGGED ? make_int(g, type, g->module->vm.empty) : make_zero(g, TYPE_I64);
}

static void add_value(struct flattener *flat, gate_id value)
{
    struct framing *f = flat->f;
    struct graph *g = f->g;
    if (graph_op(g, value) == GATE_OP_VIRTUAL_OBJECT) {
        struct state_step *object = &flat->state->steps.items[map_get(&flat->objects, value) - 1];
        vec_push(f->arena, &object->destinations, flat->state->is_root.count);
        value = stand_in(g, TYPE_TAGGED);
    }
    type_id type = graph_type(g, value);
    bool is_word = type == TYPE_TAGGED || type == TYPE_F64;
    vec_push(f->arena, &flat->operands, is_word ? value : make_to_word(g, value, TYPE_I64));
    vec_push(f->arena, &flat->state->is_root, type == TYPE_TAGGED);
}

/* Adds the step for a virtual object or one frame state, with `result` as a last value unless that
 * is 0. The last `skipped` of its own are left out. */
static struct state_step *add_step(struct flattener *flat, gate_id id, uint32_t skipped,
                                   gate_id result)
{
    const struct graph *g = flat->f->g;
    struct state_step step = {graph_gate(g, id)->payload, flat->state->is_root.count,
                              .awaits_result = result != 0, .result_bits = 64};
    for (uint32_t i = vm_outer_state(g, id) != 0; i + skipped < graph_value_count(g, id); i++)
        add_value(flat, graph_value(g, id, i));
    if (result)
        add_value(flat, result);
    step.count = flat->state->is_root.count - step.first;
    vec_push(flat->f->arena, &flat->state->steps, step);
    return &vec_last(&flat->state->steps);
}

static void add_objects(struct flattener *flat, gate_id state)
{
    struct arena *arena = flat->f->arena;
    const struct graph *g = flat->f->g;
    id_vec parts = vm_state_parts(arena, g, state);
    for (uint32_t i = 0; i < parts.count; i++) {
        if (graph_op(g, parts.items[i]) != GATE_OP_VIRTUAL_OBJECT)
            continue;
        add_step(flat, parts.items[i], 0, 0)->is_object = true;
        map_put(arena, &flat->objects, parts.items[i], flat->state->steps.count);
    }
}

static void add_frames(struct flattener *flat, gate_id state, gate_id result, const id_vec *sites)
{
    struct graph *g = flat->f->g;
    struct state_step *inner = add_step(flat, state, 0, result);
    inner->site = sites->items[0];
    for (uint32_t depth = 1; (state = vm_outer_state(g, state)); depth++) {
        type_id type = graph_type(g, graph_value(g, state, graph_value_count(g, state) - 1));
        inner->result_bits = type_at(g->module, type)->bits;
        struct state_step *outer = add_step(flat, state, 1, stand_in(g, type));
        vec_push(flat->f->arena, &outer[-1].destinations, outer->first + outer->count - 1);
        outer->site = depth < sites->count ? sites->items[depth] : outer->id;
        inner = outer;
    }
}

/* Makes the state of `owner` flat, as the operands of `guard`. */
static void flatten(struct framing *f, gate_id owner, gate_id guard, gate_id result)
{
    struct graph *g = f->g;
    struct flattener flat = {.f = f, .state = NEW(f->arena, struct flat_state)};
    gate_id state = graph_value(g, guard, 1);
    id_vec sites = sites_of_call(f->arena, g, owner);
    flat.state->guard = guard;
    vec_push(f->arena, &flat.operands, chain_previous(g, guard));
    vec_push(f->arena, &flat.operands, graph_value(g, guard, 0));
    add_objects(&flat, state);
    add_frames(&flat, state, result, &sites);
    graph_rewrite(g, guard,
                  &(struct spec){GATE_OP_GUARD, TYPE_VOID, .count = flat.operands.count,
                                 .inputs = flat.operands.items});
    vec_push(f->arena, &f->flat_states, flat.state);
    map_put(f->arena, &f->states, guard, f->flat_states.count);
    map_put(f->arena, &f->states, owner, f->flat_states.count);
}

static gate_id is_still_valid(struct graph *g, gate_id before)
{
    symbol_id flag = g->module->vm.invalidation_flag;
    if (!flag)
        return make_int(g, TYPE_I1, true);
    gate_id value = chain_load(g, before, symbol_at(g->module, flag)->type, make_address(g, flag));
    return make_binary(g, GATE_OP_EQ, value, make_zero(g, graph_type(g, value)));
}

/* Has every value but the result be in the frame during the call. Returns the words that it took.
 */
static uint32_t expose_values(const struct framing *f, gate_id call, const struct flat_state *state)
{
    struct graph *g = f->g;
    const struct state_step *inner = state->steps.items;
    while (inner->is_object)
        inner++;
    uint32_t words = 0;
    for (uint32_t i = 0; i < state->is_root.count; i++) {
        gate_id value = states_value(g, state, i);
        if (i + 1 == inner->first + inner->count || query_constant(g, value))
            continue;
        gate_id exposed = value;
        if (!state->is_root.items[i]) {
            exposed = frame_at(f, f->size + words++ * FRAME_WORD);
            runtime_store(g, call, exposed, value, f->access);
        } else if (graph_shape(g, value) == SHAPE_PURE && graph_op(g, value) != GATE_OP_ARG) {
            exposed = runtime_pin_tagged(g, call, value);
        }
        graph_set_input(g, state->guard, graph_first_value(g, state->guard) + 1 + i, exposed);
    }
    return words;
}

static uint32_t flatten_call(struct framing *f, gate_id call)
{
    struct graph *g = f->g;
    gate_id next = chain_next(g, call);
    struct spec check = {GATE_OP_GUARD, INPUTS(is_still_valid(g, next), vm_call_state(g, call))};
    gate_id guard = chain_insert(g, next, &check);
    graph_remove_input(g, call, graph_input_count(g, call) - 1);
    flatten(f, call, guard, graph_type(g, call) == TYPE_VOID ? make_zero(g, TYPE_I64) : call);
    return expose_values(f, call, vec_last(&f->flat_states));
}

static bool has_state(const struct graph *g, gate_id effect)
{
    return graph_op(g, effect) == GATE_OP_GUARD || vm_call_state(g, effect);
}

void states_flatten(struct framing *f)
{
    struct graph *g = f->g;
    located_vec owners = runtime_find_effects(f->arena, g, has_state);
    uint32_t most_words = 0;
    for (uint32_t i = 0; i < owners.count; i++) {
        gate_id id = owners.items[i].effect;
        module_poll(g->module);
        pass_work_on(g, id);
        if (graph_op(g, id) == GATE_OP_GUARD) {
            flatten(f, id, id, 0);
            continue;
        }
        uint32_t words = flatten_call(f, id);
        most_words = words > most_words ? words : most_words;
    }
    frame_grow(f, most_words);
}

const struct flat_state *states_find(const struct framing *f, gate_id id)
{
    uint64_t number = map_get(&f->states, id);
    return number ? f->flat_states.items[number - 1] : NULL;
}
