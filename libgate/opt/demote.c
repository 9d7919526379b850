/* Pure gates float, so no load can stand before one. So each effect, end or selector that depends
 * on a demoted selector gets its own loads, and the pure gates in between are made again from
 * those. Once the loads are values, hash consing merges the copies that have stayed equal. */
#include "opt/demote.h"

#include "ir/chain.h"
#include "ir/control.h"
#include "ir/query.h"

/* How many uses may follow from one join's selectors. It also bounds the recursion in `reload`. */
enum {
    MAX_USES = 128
};

struct demoted {
    gate_id slot;   /* of a selector */
    uint32_t stamp; /* of the last walk that met the gate */
    gate_id copy;   /* that this walk made */
    bool is_tainted;
};

struct demoter demoter_new(struct pass *pass)
{
    uint32_t bound = graph_bound(pass->graph);
    return (struct demoter){pass->graph, pass->arena, NEW_ARRAY(pass->arena, struct demoted, bound),
                            .bound = bound};
}

bool demote_is_cheap(struct demoter *d, gate_id join)
{
    const struct graph *g = d->graph;
    uint32_t room = MAX_USES;
    d->stamp++;
    pass_list_selectors(g, join, d->arena, &d->stack);
    while (d->stack.count) {
        gate_id id = vec_pop(&d->stack);
        FOR_EACH_USE(g, id, use) {
            gate_id user = edge_user(g, use);
            if (!room--)
                return false;
            if (graph_shape(g, user) != SHAPE_PURE || d->gates[user].stamp == d->stamp)
                continue;
            if (!pass_can_repeat(g, user))
                return false;
            d->gates[user].stamp = d->stamp;
            vec_push(d->arena, &d->stack, user);
        }
    }
    return true;
}

static void taint(struct demoter *d, gate_id id)
{
    if (!d->gates[id].is_tainted)
        vec_push(d->arena, &d->tainted, id);
    d->gates[id].is_tainted = true;
}

void demote_join(struct demoter *d, gate_id join)
{
    struct graph *g = d->graph;
    pass_list_selectors(g, join, d->arena, &d->stack);
    while (d->stack.count) {
        gate_id selector = vec_pop(&d->stack);
        gate_id slot = graph_add(
            g, &(struct spec){GATE_OP_SLOT, TYPE_PTR, .payload = graph_type(g, selector)});
        name_id name = graph_note(g, selector).name;
        if (name)
            graph_edit_note(g, slot)->name = name;
        d->gates[selector].slot = slot;
        vec_push(d->arena, &d->slots, slot);
        taint(d, selector);
    }
}

static gate_id insert(struct graph *g, gate_id before, struct spec effect)
{
    gate_id id = graph_add(g, &effect);
    graph_set_input(g, before, graph_first_value(g, before) - 1, id);
    return id;
}

/* A value as the slots have it just before an effect or end. One stamp serves one such position. */
static gate_id reload(struct demoter *d, gate_id id, gate_id before)
{
    struct graph *g = d->graph;
    if (id >= d->bound || !d->gates[id].is_tainted)
        return id;
    struct demoted *demoted = &d->gates[id];
    if (demoted->stamp == d->stamp)
        return demoted->copy;
    demoted->stamp = d->stamp;
    struct gate gate = *graph_gate(g, id);
    if (demoted->slot) {
        struct spec load = {GATE_OP_LOAD, gate.type,
                            INPUTS(chain_previous(g, before), demoted->slot)};
        return demoted->copy = insert(g, before, load);
    }
    for (uint32_t i = 0; i < gate.input_count; i++) {
        gate_id input = reload(d, graph_input(g, id, i), before);
        vec_push(d->arena, &d->stack, input);
    }
    d->stack.count -= gate.input_count;
    demoted->copy =
        graph_add(g, &(struct spec){gate.op, gate.type, gate.flags, gate.payload, gate.extra,
                                    gate.input_count, d->stack.items + d->stack.count});
    struct gate_note note = graph_note(g, id);
    if (note.name || note.source)
        *graph_edit_note(g, demoted->copy) = note;
    return demoted->copy;
}

void demote_uses(struct demoter *d)
{
    struct graph *g = d->graph;
    id_vec pinned = {0}; /* the edges into gates that are pinned */
    for (uint32_t i = 0; i < d->tainted.count; i++) {
        FOR_EACH_USE(g, d->tainted.items[i], use) {
            gate_id user = edge_user(g, use);
            if (graph_shape(g, user) == SHAPE_PURE)
                taint(d, user);
            else if (!d->gates[user].slot)
                vec_push(d->arena, &pinned, use);
        }
    }
    for (uint32_t i = 0; i < pinned.count; i++) {
        gate_id user = edge_user(g, pinned.items[i]);
        uint32_t index = edge_index(g, pinned.items[i]);
        gate_id position = query_use_position(g, pinned.items[i]);
        d->stamp++;
        graph_set_input(g, user, index, reload(d, graph_input(g, user, index), position));
    }
}

/* The join closes no cycle, so none of its selectors feeds another, and their order is free. */
void demote_edge(struct demoter *d, gate_id jump, gate_id before)
{
    struct graph *g = d->graph;
    edge_id edge = control_jump_edge(g, jump);
    d->stamp++;
    FOR_EACH_USE(g, edge_user(g, edge), use) {
        gate_id selector = edge_user(g, use);
        if (graph_op(g, selector) != GATE_OP_SELECTOR)
            continue;
        gate_id value = reload(d, graph_value(g, selector, edge_index(g, edge)), before);
        insert(g, before,
               (struct spec){GATE_OP_STORE, TYPE_VOID,
                             INPUTS(chain_previous(g, before), d->gates[selector].slot, value)});
    }
}
