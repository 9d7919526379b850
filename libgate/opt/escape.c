/* Escape analysis, and scalar replacement: an allocation goes if its object is only loaded from,
 * stored to and named in frame states. Its fields become values.
 *
 *     %new = virtual_object 9, i64 0                 %pair = virtual_object 9, %x
 *     %pair = call_stub new(%glue) state(%new)       %state = frame_state 1, %pair
 *     store i64 %pair, %x, 0                   =>    guard %c, %state
 *     %state = frame_state 1, %pair                  return %x
 *     guard %c, %state
 *     %y = load i64 %pair, 0
 *     return %y
 *
 * Each field gets a slot, and slot promotion finds the selectors. An object that another holds
 * can go once that one has. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "opt/pass.h"

enum {
    MOST_FIELDS = 256,
    MOST_ROUNDS = 4
};

struct replacer {
    struct arena *arena;
    struct graph *g;
    id_vec calls;
    id_vec slots;
    struct map first_slots; /* from such a call to the index of its first slot, plus one */
};

/* The field that a use of an allocation loads or stores, or -1. */
static int32_t field_of(const struct graph *g, gate_id call, edge_id use)
{
    gate_id user = edge_user(g, use);
    const struct gate *gate = graph_gate(g, user);
    if ((gate->op != GATE_OP_LOAD && gate->op != GATE_OP_STORE) || edge_index(g, use) != 1 ||
        !access_is_plain(access_at(g->module, gate->payload)))
        return -1;
    struct location location = alias_locate_access(g, user);
    return location.index ? -1
                          : vm_find_field(g, vm_call_object(g, call), location.offset,
                                          alias_accessed_type(g, user));
}

static bool marks_allocation(const struct graph *g, gate_id state)
{
    FOR_EACH_USE(g, state, use)
        if (edge_is_value(g, use) && vm_call_object(g, edge_user(g, use)) == state)
            return true;
    return false;
}

static bool escapes(const struct graph *g, gate_id call)
{
    FOR_EACH_USE(g, call, use) {
        gate_id user = edge_user(g, use);
        if (edge_is_value(g, use) && (vm_is_state(graph_op(g, user)) ? marks_allocation(g, user)
                                                                     : field_of(g, call, use) < 0))
            return true;
    }
    return graph_value_count(g, vm_call_object(g, call)) > MOST_FIELDS;
}

static void move_to_slots(struct replacer *r, gate_id call)
{
    struct graph *g = r->g;
    gate_id object = vm_call_object(g, call);
    uint32_t first = r->slots.count;
    map_put(r->arena, &r->first_slots, call, first + 1);
    pass_work_on(g, call);
    for (uint32_t i = 0; i < graph_value_count(g, object); i++) {
        gate_id initial = graph_value(g, object, i);
        vec_push(r->arena, &r->slots, make_slot(g, graph_type(g, initial), 0));
        chain_store(g, call, vec_last(&r->slots), initial);
    }
    id_vec accesses = {0};
    FOR_EACH_USE(g, call, use) {
        if (!edge_is_value(g, use) || vm_is_state(graph_op(g, edge_user(g, use))))
            continue;
        vec_push(r->arena, &accesses, edge_user(g, use));
        vec_push(r->arena, &accesses, r->slots.items[first + field_of(g, call, use)]);
    }
    for (uint32_t i = 0; i < accesses.count; i += 2) {
        gate_id access = accesses.items[i];
        graph_remove_input(g, access, graph_input_count(g, access) - 1);
        graph_set_input(g, access, 1, accesses.items[i + 1]);
        graph_gate(g, access)->payload = 0;
    }
}

/* An allocation's object as it is just before an effect. */
static gate_id describe_object(struct replacer *r, gate_id call, gate_id before)
{
    struct graph *g = r->g;
    gate_id object = vm_call_object(g, call);
    const gate_id *slots = r->slots.items + map_get(&r->first_slots, call) - 1;
    uint32_t count = graph_value_count(g, object);
    gate_id *fields = NEW_ARRAY(r->arena, gate_id, count);
    for (uint32_t i = 0; i < count; i++)
        fields[i] = chain_load(g, before, graph_gate(g, slots[i])->payload, slots[i]);
    return chain_insert(g, before,
                        &(struct spec){GATE_OP_VIRTUAL_OBJECT, .count = count, .inputs = fields,
                                       .payload = graph_gate(g, object)->payload});
}

/* Copies the parts of a guard's or call's state that name objects which are going. */
static void rewrite_state(struct replacer *r, gate_id user)
{
    struct graph *g = r->g;
    id_vec parts = vm_state_parts(r->arena, g, vm_state_of(g, user));
    struct map copies = {0};
    id_vec values = {0};
    pass_work_on(g, user);
    for (uint32_t at = 0; at < parts.count; at++) {
        gate_id part = parts.items[at];
        bool is_state = graph_op(g, part) == GATE_OP_FRAME_STATE;
        bool differs = false;
        vec_resize(r->arena, &values, graph_value_count(g, part));
        for (uint32_t i = 0; i < values.count; i++) {
            gate_id value = graph_value(g, part, i);
            bool stands_for_result = is_state && at + 1 < parts.count && i + 1 == values.count;
            if (map_get(&r->first_slots, value) && !map_get(&copies, value))
                map_put(r->arena, &copies, value, describe_object(r, value, user));
            gate_id copy = stands_for_result ? 0 : (gate_id)map_get(&copies, value);
            values.items[i] = copy ? copy : value;
            differs |= copy != 0;
        }
        struct spec spec = {graph_op(g, part), .payload = graph_gate(g, part)->payload,
                            .count = values.count, .inputs = values.items};
        if (differs)
            map_put(r->arena, &copies, part,
                    is_state ? make_gate(g, &spec) : chain_insert(g, user, &spec));
    }
    gate_id state = (gate_id)map_get(&copies, vec_last(&parts));
    if (state)
        graph_set_input(g, user, graph_input_count(g, user) - 1, state);
}

static bool replace_some(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct replacer r = {.arena = pass->arena, .g = g};
    FOR_EACH_GATE(g, id) {
        if (vm_call_object(g, id) && !escapes(g, id))
            vec_push(r.arena, &r.calls, id);
    }
    if (!r.calls.count)
        return false;
    for (uint32_t i = 0; i < r.calls.count; i++)
        move_to_slots(&r, r.calls.items[i]);
    FOR_EACH_GATE(g, id) {
        module_poll(g->module);
        if (vm_state_of(g, id))
            rewrite_state(&r, id);
    }
    for (uint32_t i = 0; i < r.calls.count; i++)
        chain_remove(g, r.calls.items[i], make_int(g, TYPE_TAGGED, g->module->vm.empty));
    promote_these(pass, r.slots);
    pass_commit(pass, KEEPS_CFG);
    return true;
}

bool replace_allocations(struct pass *pass)
{
    if (pass_calls_setjmp(pass) || !pass_frontiers(pass))
        return false;
    uint32_t rounds = 0;
    while (rounds < MOST_ROUNDS && replace_some(pass))
        rounds++;
    return rounds;
}
