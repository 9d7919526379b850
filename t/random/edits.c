/* Random edits. The library's insides are only looked at, to check them. */
#include "edits.h"

#include "../tap.h"
#include "api/boundary.h"

#include <gate/gate.h>

enum {
    SOUND_EDITS = 40,
    MOST_WILD_EDITS = 64,
    TRIES = 50,
    MOST_VALUES = 16,
};

struct editor {
    gate_module *m;
    gate_circuit *c;
    uint64_t state;
};

typedef bool predicate(gate_circuit *c, gate_ref ref);

struct edit {
    const char *name;
    predicate *suits;
    void (*apply)(struct editor *e, gate_ref ref);
};

static size_t below(struct editor *e, size_t bound)
{
    return bound ? random_next(&e->state) % bound : 0;
}

/* A gate that is not gone. */
static gate_ref any_gate(struct editor *e)
{
    gate_id id = 1 + (gate_id)below(e, graph_bound(e->c->graph) - 1);
    return ref_handle(e->c, graph_op(e->c->graph, id) == GATE_OP_INVALID ? ENTRY_START : id);
}

static enum shape shape_of(gate_circuit *c, gate_ref ref)
{
    return opcode_shape(gate_ref_opcode(c, ref));
}

/* The effect or end that alone follows an effect, or NULL at a fork or rejoin. */
static gate_ref follower(gate_circuit *c, gate_ref effect)
{
    gate_ref found = NULL;
    for (gate_use use = gate_ref_first_use(c, effect); use; use = gate_use_next(c, use)) {
        gate_ref user = gate_use_user(c, use);
        if (gate_ref_input_kind(c, user, gate_use_index(c, use)) != GATE_INPUT_DEPEND)
            continue;
        if (found || gate_ref_opcode(c, user) == GATE_OP_DEPEND_AND)
            return NULL;
        found = user;
    }
    return found;
}

static size_t depend_index(gate_circuit *c, gate_ref ref)
{
    return shape_of(c, ref) == SHAPE_END;
}

static bool is_anything(gate_circuit *c, gate_ref ref)
{
    return c && ref;
}

static bool is_integer(gate_circuit *c, gate_ref ref)
{
    return gate_type_get_kind(gate_circuit_module(c), gate_ref_type(c, ref)) == GATE_TYPE_INT;
}

/* A constant may be needed as one, to name a field. */
static bool is_computed(gate_circuit *c, gate_ref ref)
{
    return is_integer(c, ref) && gate_ref_opcode(c, ref) != GATE_OP_CONST;
}

static bool is_effect(gate_circuit *c, gate_ref ref)
{
    return shape_of(c, ref) == SHAPE_EFFECT;
}

static bool is_clonable(gate_circuit *c, gate_ref ref)
{
    return is_effect(c, ref) || shape_of(c, ref) == SHAPE_SELECTOR ||
           gate_ref_opcode(c, ref) == GATE_OP_SLOT;
}

static bool is_commutative(gate_circuit *c, gate_ref ref)
{
    return is_integer(c, ref) && opcode_is_commutative(gate_ref_opcode(c, ref));
}

static bool is_entered(gate_circuit *c, gate_ref ref)
{
    return (shape_of(c, ref) == SHAPE_ARM || shape_of(c, ref) == SHAPE_JOIN) &&
           gate_ref_input_count(c, ref);
}

static bool is_entered_join(gate_circuit *c, gate_ref ref)
{
    return is_entered(c, ref) && shape_of(c, ref) == SHAPE_JOIN;
}

static bool is_plain_load(gate_circuit *c, gate_ref ref)
{
    return ref && gate_ref_opcode(c, ref) == GATE_OP_LOAD &&
           gate_ref_effects(c, ref) == GATE_EFFECT_READS;
}

/* A load of a slot or global that follows another load, so the two can run in either order. */
static bool is_second_load(gate_circuit *c, gate_ref ref)
{
    if (!is_plain_load(c, ref) || !follower(c, ref))
        return false;
    gate_ref first = gate_ref_input(c, ref, 0);
    return is_plain_load(c, first) && follower(c, first) &&
           !gate_ref_input_count(c, gate_ref_value(c, ref, 0));
}

static bool is_call(gate_circuit *c, gate_ref ref)
{
    gate_symbol callee = gate_ref_opcode(c, ref) == GATE_OP_CALL ? gate_ref_symbol(c, ref) : NULL;
    return callee && gate_symbol_circuit(gate_circuit_module(c), callee);
}

/* Puts a placeholder in for a value, and then the value back. */
static void take_detour(struct editor *e, gate_ref value)
{
    gate_ref stand_in = gate_placeholder(e->c, gate_ref_type(e->c, value));
    gate_ref_replace_uses(e->c, value, stand_in);
    gate_ref_replace_uses(e->c, stand_in, value);
}

static void freeze(struct editor *e, gate_ref value)
{
    gate_ref_replace_uses(e->c, value, gate_freeze(e->c, value));
}

static void swap_operands(struct editor *e, gate_ref ref)
{
    gate_ref a = gate_ref_value(e->c, ref, 0);
    gate_ref b = gate_ref_value(e->c, ref, 1);
    /* Half done, it could equal another gate; with a placeholder it cannot. */
    gate_ref stand_in = gate_placeholder(e->c, gate_ref_type(e->c, b));
    gate_ref_set_input(e->c, ref, 0, stand_in);
    gate_ref_set_input(e->c, ref, 1, a);
    gate_ref_replace_uses(e->c, stand_in, b);
}

static void replace_by_clone(struct editor *e, gate_ref ref)
{
    if (is_effect(e->c, ref))
        gate_circuit_insert_before(e->c, ref);
    gate_ref clone = gate_ref_clone(e->c, ref);
    if (gate_ref_type(e->c, ref) != gate_type_void(e->m))
        gate_ref_replace_uses(e->c, ref, clone);
    /* A selector that passes on its own value has given its clone a use of it. */
    for (size_t i = 1; i < gate_ref_input_count(e->c, clone); i++)
        if (gate_ref_input(e->c, clone, i) == ref)
            gate_ref_set_input(e->c, clone, i, clone);
    gate_ref_erase(e->c, ref);
}

static void split_and_fill(struct editor *e, gate_ref head)
{
    size_t index = below(e, gate_ref_input_count(e->c, head));
    gate_ref end = gate_circuit_split_edge(e->c, head, index);
    if (below(e, 2)) {
        gate_ref address = gate_ptrtoint(e->c, gate_arg(e->c, 0), gate_type_int(e->m, 1));
        end = gate_circuit_insert_if(e->c, end, address);
    }
    gate_circuit_insert_before(e->c, end);
    gate_opaque(e->c, gate_arg(e->c, 2));
}

/* Adds a way into a join a second time, and removes the first. */
static void renew_way(struct editor *e, gate_ref join)
{
    gate_circuit *c = e->c;
    size_t index = below(e, gate_ref_input_count(c, join));
    for (gate_ref ref = gate_circuit_entry(c); ref; ref = gate_ref_next(c, ref))
        if (gate_ref_opcode(c, ref) == GATE_OP_SELECTOR && gate_ref_input(c, ref, 0) == join)
            gate_ref_add_input(c, ref, gate_ref_value(c, ref, index));
    gate_ref_add_input(c, join, gate_ref_input(c, join, index));
    gate_ref_remove_input(c, join, index);
}

static void swap_loads(struct editor *e, gate_ref second)
{
    gate_ref_move_before(e->c, second, gate_ref_input(e->c, second, 0));
}

static void fork_loads(struct editor *e, gate_ref second)
{
    gate_circuit *c = e->c;
    gate_ref next = follower(c, second);
    gate_ref arms[] = {gate_ref_input(c, second, 0), second};
    gate_ref_set_input(c, second, 0, gate_ref_input(c, arms[0], 0));
    gate_ref rejoin = gate_ref_new(c, GATE_OP_DEPEND_AND, gate_type_void(e->m), 0, arms, 2);
    gate_ref_set_input(c, next, depend_index(c, next), rejoin);
}

static void inline_if_allowed(struct editor *e, gate_ref call)
{
    gate_circuit_inline_call(e->c, call);
    gate_error_code code = gate_module_error_code(e->m);
    if (code == GATE_ERROR_UNSUPPORTED || code == GATE_ERROR_STATE)
        gate_module_clear_error(e->m);
}

static void call_a_clone(struct editor *e, gate_ref call)
{
    gate_circuit *callee = gate_symbol_circuit(e->m, gate_ref_symbol(e->c, call));
    gate_symbol clone = gate_circuit_symbol(gate_circuit_clone(callee, "clone"));
    gate_ref_set_input(e->c, call, 1, gate_address(e->c, clone));
}

static const struct edit sound_edits[] = {
    {"detour", is_computed, take_detour},
    {"freeze", is_computed, freeze},
    {"swap operands", is_commutative, swap_operands},
    {"replace by a clone", is_clonable, replace_by_clone},
    {"split an edge", is_entered, split_and_fill},
    {"renew a way", is_entered_join, renew_way},
    {"swap loads", is_second_load, swap_loads},
    {"fork loads", is_second_load, fork_loads},
    {"inline", is_call, inline_if_allowed},
    {"call a clone", is_call, call_a_clone},
};

/* Most often one that the type rules let stand for `other`. */
static gate_ref gate_like(struct editor *e, gate_ref other)
{
    gate_ref ref = any_gate(e);
    for (size_t left = other && below(e, 8) ? TRIES : 0; left; left--) {
        if (gate_ref_type(e->c, ref) == gate_ref_type(e->c, other) &&
            (gate_ref_type(e->c, ref) != gate_type_void(e->m) ||
             shape_of(e->c, ref) == shape_of(e->c, other)))
            break;
        ref = any_gate(e);
    }
    return ref;
}

static gate_ref input_like(struct editor *e, gate_ref ref, size_t index)
{
    bool exists = index < gate_ref_input_count(e->c, ref);
    return gate_like(e, exists ? gate_ref_input(e->c, ref, index) : NULL);
}

/* Now and then, one too high. */
static size_t any_index(struct editor *e, gate_ref ref)
{
    size_t count = gate_ref_input_count(e->c, ref);
    return below(e, 8) ? below(e, count) : count;
}

static void set_any(struct editor *e, gate_ref ref)
{
    size_t index = any_index(e, ref);
    gate_ref_set_input(e->c, ref, index, input_like(e, ref, index));
}

static void add_any(struct editor *e, gate_ref ref)
{
    gate_ref_add_input(e->c, ref, input_like(e, ref, gate_ref_input_count(e->c, ref) - 1));
}

static void remove_any(struct editor *e, gate_ref ref)
{
    gate_ref_remove_input(e->c, ref, any_index(e, ref));
}

static void replace_any(struct editor *e, gate_ref ref)
{
    gate_ref_replace_uses(e->c, ref, gate_like(e, ref));
}

static void erase_any(struct editor *e, gate_ref ref)
{
    gate_ref_erase(e->c, ref);
}

static void move_any(struct editor *e, gate_ref ref)
{
    gate_ref_move_before(e->c, ref, gate_like(e, ref));
}

static void clone_any(struct editor *e, gate_ref ref)
{
    gate_ref values[MOST_VALUES];
    size_t count = gate_ref_value_count(e->c, ref) % MOST_VALUES;
    for (size_t i = 0; i < count; i++)
        values[i] = gate_like(e, gate_ref_value(e->c, ref, i));
    gate_ref place = any_gate(e);
    if (below(e, 2) ? gate_circuit_insert_after(e->c, place)
                    : gate_circuit_insert_before(e->c, place))
        gate_ref_clone_with(e->c, ref, values, count);
}

static void split_any(struct editor *e, gate_ref ref)
{
    gate_circuit_split_edge(e->c, ref, any_index(e, ref));
}

static bool is_condition(gate_circuit *c, gate_ref ref)
{
    return graph_type(c->graph, ref_of(c, ref)) == TYPE_I1;
}

static void insert_if_anywhere(struct editor *e, gate_ref condition)
{
    gate_circuit_insert_if(e->c, any_gate(e), condition);
}

static void inline_any(struct editor *e, gate_ref ref)
{
    gate_circuit_inline_call(e->c, ref);
}

static const struct edit wild_edits[] = {
    {"set an input", is_anything, set_any},
    {"add an input", is_anything, add_any},
    {"remove an input", is_anything, remove_any},
    {"replace uses", is_anything, replace_any},
    {"erase", is_anything, erase_any},
    {"move", is_effect, move_any},
    {"clone", is_anything, clone_any},
    {"split an edge", is_anything, split_any},
    {"insert an if", is_condition, insert_if_anywhere},
    {"inline", is_call, inline_any},
};

/* Chooses a circuit, main as often as not, and in it a gate that suits the edit; or NULL. */
static gate_ref choose_gate(struct editor *e, const struct edit *edit)
{
    gate_symbol any = symbol_handle(e->m, 1 + (symbol_id)below(e, e->m->ir->symbols.count));
    e->c = gate_symbol_circuit(e->m, any);
    if (!e->c)
        e->c = gate_symbol_circuit(e->m, gate_module_find_symbol(e->m, "main"));
    gate_circuit_entry(e->c);
    for (size_t left = TRIES; left; left--) {
        gate_ref ref = any_gate(e);
        if (edit->suits(e->c, ref))
            return ref;
    }
    return NULL;
}

static bool fails(const struct editor *e, const struct edit *edit, const char *what)
{
    tap_note("%s: %s: %s", edit->name, what, gate_module_error(e->m));
    return false;
}

bool edit_soundly(gate_module *m, uint64_t seed)
{
    struct editor e = {m, .state = seed};
    for (size_t i = 0; i < SOUND_EDITS; i++) {
        const struct edit *edit = &sound_edits[below(&e, COUNT_OF(sound_edits))];
        gate_ref ref = choose_gate(&e, edit);
        if (!ref)
            continue;
        edit->apply(&e, ref);
        if (!invariants_hold(e.c->graph) || !gate_module_verify(m))
            return fails(&e, edit, "the module is damaged");
    }
    return true;
}

bool edit_wildly(gate_module *m, uint64_t seed)
{
    struct editor e = {m, .state = seed};
    for (size_t left = 1 + below(&e, MOST_WILD_EDITS >> (seed % 6)); left; left--) {
        const struct edit *edit = &wild_edits[below(&e, COUNT_OF(wild_edits))];
        gate_ref ref = choose_gate(&e, edit);
        if (!ref)
            continue;
        uint64_t revision = e.c->graph->revision;
        edit->apply(&e, ref);
        if (gate_module_error(m) && e.c->graph->revision != revision)
            return fails(&e, edit, "a refused edit has changed the circuit");
        if (!invariants_hold(e.c->graph))
            return fails(&e, edit, "an invariant is broken");
        gate_module_clear_error(m);
        gate_circuit_find_faults(e.c);
    }
    return true;
}
