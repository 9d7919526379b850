/* Gate and edge storage, and hash consing across edits.
 *
 * A shared gate leaves the hash table before any part of its identity changes, and returns
 * afterwards. If an equal gate is there by then, the two are merged. */
#include "ir/graph.h"

#include <assert.h>
#include <string.h>

_Static_assert(sizeof(struct gate) <= 32, "gates stay small");

enum {
    FIRST_GATES = 32,
    FIRST_EDGES = 2 * FIRST_GATES
};

/* The one function that writes an edge. */
static inline void edge_set(struct graph *g, edge_id id, gate_id source)
{
    struct edge *edges = g->edges.items;
    struct edge *edge = &edges[id];
    if (edge->source) {
        if (edge->previous_use)
            edges[edge->previous_use].next_use = edge->next_use;
        else
            graph_gate(g, edge->source)->first_use = edge->next_use;
        if (edge->next_use)
            edges[edge->next_use].previous_use = edge->previous_use;
    }
    edge->source = source;
    if (source) {
        edge->previous_use = 0;
        edge->next_use = graph_gate(g, source)->first_use;
        if (edge->next_use)
            edges[edge->next_use].previous_use = id;
        graph_gate(g, source)->first_use = id;
    }
    g->revision++;
}

static inline edge_id add_edges(struct graph *g, gate_id user, uint32_t count)
{
    edge_id first = g->edges.count;
    vec_reserve(g->arena, &g->edges, (size_t)first + count);
    for (uint32_t i = 0; i < count; i++)
        g->edges.items[first + i] = (struct edge){.user = user};
    g->edges.count += count;
    return first;
}

static uint32_t capacity_of(const struct gate *gate)
{
    return gate->room ? 1U << gate->room : gate->input_count;
}

static void drop_inputs(struct graph *g, gate_id id)
{
    struct gate *gate = graph_gate(g, id);
    for (uint32_t i = 0; i < gate->input_count; i++)
        edge_set(g, gate->first_input + i, 0);
    gate->input_count = 0;
}

static uint64_t hash_header(uint32_t op, type_id type, uint32_t flags, uint32_t payload,
                            uint32_t extra)
{
    return hash_mix(hash_mix(map_pair(flags, op), map_pair(type, payload)), extra);
}

static uint32_t hash_gate(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    uint64_t hash = hash_header(gate->op, gate->type, gate->flags, gate->payload, gate->extra);
    for (uint32_t i = 0; i < gate->input_count; i++)
        hash = hash_mix(hash, graph_input(g, id, i));
    return (uint32_t)hash;
}

static uint32_t hash_spec(const struct spec *spec)
{
    uint64_t hash = hash_header(spec->op, spec->type, spec->flags, spec->payload, spec->extra);
    for (uint32_t i = 0; i < spec->count; i++)
        hash = hash_mix(hash, spec->inputs[i]);
    return (uint32_t)hash;
}

static gate_id find_shared(const struct graph *g, uint32_t hash, const struct spec *spec)
{
    struct probe probe = table_probe(&g->shared, hash);
    for (gate_id id; (id = table_next(&g->shared, &probe));) {
        const struct gate *gate = graph_gate(g, id);
        bool same = gate->op == spec->op && gate->type == spec->type &&
                    gate->flags == spec->flags && gate->payload == spec->payload &&
                    gate->extra == spec->extra && gate->input_count == spec->count;
        for (uint32_t i = 0; same && i < spec->count; i++)
            same = graph_input(g, id, i) == spec->inputs[i];
        if (same)
            return id;
    }
    return 0;
}

/* Takes a gate out of the hash table until settle puts it back. */
static void unshare(struct graph *g, gate_id id)
{
    if (!graph_gate(g, id)->is_shared)
        return;
    vec_push(g->arena, &g->merged, id);
    table_remove(&g->shared, hash_gate(g, id), id);
    graph_gate(g, id)->is_shared = false;
}

static void remove_gate(struct graph *g, gate_id id, gate_id replacement)
{
    module_poll(g->module);
    if (graph_gate(g, id)->is_shared)
        table_remove(&g->shared, hash_gate(g, id), id);
    drop_inputs(g, id);
    *graph_gate(g, id) = (struct gate){.op = GATE_OP_INVALID,
                                       .type = TYPE_VOID,
                                       .payload = replacement,
                                       .first_use = graph_gate(g, id)->first_use};
    g->revision++;
}

static void move_uses(struct graph *g, gate_id id, gate_id replacement)
{
    for (edge_id use; (use = graph_gate(g, id)->first_use);) {
        unshare(g, edge_user(g, use));
        edge_set(g, use, replacement);
    }
}

static void replace(struct graph *g, gate_id id, gate_id replacement)
{
    name_id name = graph_note(g, id).name;
    if (name && !graph_note(g, replacement).name)
        graph_edit_note(g, replacement)->name = name;
    move_uses(g, id, replacement);
    remove_gate(g, id, replacement);
}

/* Shares again every gate that an edit took out. */
static void settle(struct graph *g)
{
    while (g->merged.count) {
        gate_id id = vec_pop(&g->merged);
        if (graph_op(g, id) == GATE_OP_INVALID || graph_shape(g, id) != SHAPE_PURE ||
            graph_gate(g, id)->is_shared)
            continue;
        struct spec spec = graph_spec(g, id, g->arena, &g->settling);
        uint32_t hash = hash_spec(&spec);
        gate_id equal = find_shared(g, hash, &spec);
        if (equal) {
            replace(g, id, equal);
        } else {
            table_insert(g->arena, &g->shared, hash, id);
            graph_gate(g, id)->is_shared = true;
        }
    }
}

/* Makes room for so many gates and edges, the unused first of each included. */
static void start_arrays(struct graph *g, size_t gates, size_t edges)
{
    vec_reserve(g->arena, &g->gates, gates);
    vec_reserve(g->arena, &g->edges, edges);
    vec_push(g->arena, &g->gates, (struct gate){.type = TYPE_VOID});
    add_edges(g, 0, 1);
}

struct graph *graph_new(struct module *m, symbol_id symbol)
{
    /* For a small graph, the hash table and the two work lists need no chunk of their own. */
    size_t room = sizeof(struct graph) + TABLE_FIRST_CAPACITY * sizeof(struct table_slot) +
                  (size_t)2 * VEC_FIRST_BYTES;
    struct arena *arena = arena_new_small(m->arena, room);
    struct graph *g = NEW(arena, struct graph);
    *g = (struct graph){.module = m, .arena = arena, .symbol = symbol, .folds = true};
    start_arrays(g, FIRST_GATES, FIRST_EDGES);
    graph_add(g, &(struct spec){GATE_OP_ENTRY, .type = TYPE_VOID});
    graph_add(g, &(struct spec){GATE_OP_DEPEND_ENTRY, .type = TYPE_VOID, INPUTS(ENTRY_GATE)});
    return g;
}

uint32_t graph_count_gates(const struct graph *g)
{
    uint32_t count = 0;
    FOR_EACH_GATE(g, id)
        count++;
    return count;
}

struct graph *graph_copy(struct module *m, symbol_id symbol, const struct graph *g)
{
    struct arena *arena = arena_new(m->arena);
    struct graph *copy = NEW(arena, struct graph);
    *copy = (struct graph){.module = m,
                           .arena = arena,
                           .symbol = symbol,
                           .folds = true,
                           .revision = 1,
                           .may_have_unusual_types = g->may_have_unusual_types,
                           .is_lowered = g->is_lowered,
                           .vm = g->vm,
                           .engine = g->engine,
                           .fallback = g->fallback,
                           .is_huge = g->is_huge};
    copy->clean_revision = g->clean_revision == g->revision ? copy->revision : 0;
    graph_note_proof(copy, graph_proof(g));
    memcpy(copy->opcodes, g->opcodes, sizeof g->opcodes);
    vec_copy_with_room(arena, &copy->gates, &g->gates);
    vec_copy_with_room(arena, &copy->edges, &g->edges);
    vec_copy(arena, &copy->notes, &g->notes);
    vec_copy(arena, &copy->params, &g->params);
    vec_copy(arena, &copy->variables, &g->variables);
    table_copy(arena, &copy->shared, &g->shared);
    return copy;
}

static inline void write_gate(struct graph *g, gate_id id, const struct spec *spec)
{
    struct gate *gate = graph_gate(g, id);
    g->opcodes[spec->op / 64] |= (uint64_t)1 << spec->op % 64;
    if (spec->type > TYPE_TAGGED || spec->type == TYPE_I128)
        g->may_have_unusual_types = true;
    gate->op = (uint8_t)spec->op;
    gate->type = spec->type;
    gate->flags = spec->flags;
    gate->payload = spec->payload;
    gate->extra = spec->extra;
    gate->input_count = spec->count;
    for (uint32_t i = 0; i < spec->count; i++)
        edge_set(g, gate->first_input + i, spec->inputs[i]);
    g->revision++;
}

gate_id graph_add_unshared(struct graph *g, const struct spec *spec)
{
    assert(spec->type);
    module_poll(g->module);
    gate_id id = graph_bound(g);
    edge_id first_input = add_edges(g, id, spec->count);
    vec_push(g->arena, &g->gates, (struct gate){.first_input = first_input});
    write_gate(g, id, spec);
    /* Gates without inputs serve the whole circuit, and belong to no line. */
    if (g->source && (spec->count || !opcode_floats(spec->op)))
        graph_edit_note(g, id)->source = g->source;
    return id;
}

gate_id graph_add(struct graph *g, const struct spec *spec)
{
    if (opcode_shape(spec->op) != SHAPE_PURE)
        return graph_add_unshared(g, spec);
    uint32_t hash = hash_spec(spec);
    gate_id id = find_shared(g, hash, spec);
    if (!id) {
        id = graph_add_unshared(g, spec);
        table_insert(g->arena, &g->shared, hash, id);
        graph_gate(g, id)->is_shared = true;
    }
    return id;
}

void graph_set_input(struct graph *g, gate_id id, uint32_t index, gate_id source)
{
    unshare(g, id);
    edge_set(g, graph_gate(g, id)->first_input + index, source);
    settle(g);
}

void graph_append_input(struct graph *g, gate_id id, gate_id source)
{
    unshare(g, id);
    struct gate *gate = graph_gate(g, id);
    if (gate->input_count == capacity_of(gate)) {
        uint8_t room = (uint8_t)(32 - __builtin_clz(gate->input_count | 1));
        edge_id first = add_edges(g, id, 1U << room);
        for (uint32_t i = 0; i < gate->input_count; i++) {
            edge_set(g, first + i, graph_input(g, id, i));
            edge_set(g, gate->first_input + i, 0);
        }
        gate->first_input = first;
        gate->room = room;
    }
    edge_set(g, gate->first_input + gate->input_count++, source);
    settle(g);
}

void graph_remove_input(struct graph *g, gate_id id, uint32_t index)
{
    unshare(g, id);
    struct gate *gate = graph_gate(g, id);
    uint32_t last = --gate->input_count;
    edge_set(g, gate->first_input + index, graph_input(g, id, last));
    edge_set(g, gate->first_input + last, 0);
    settle(g);
}

void graph_rewrite(struct graph *g, gate_id id, const struct spec *spec)
{
    if (graph_shape(g, id) != SHAPE_PURE)
        vec_push(g->arena, &g->merged, id); /* in case it becomes pure */
    unshare(g, id);
    struct gate *gate = graph_gate(g, id);
    uint32_t capacity = capacity_of(gate);
    drop_inputs(g, id);
    if (spec->count > capacity) {
        gate->first_input = add_edges(g, id, spec->count);
        gate->room = 0;
    }
    write_gate(g, id, spec);
    settle(g);
}

void graph_move_uses(struct graph *g, gate_id id, gate_id replacement)
{
    if (id != replacement) {
        move_uses(g, id, replacement);
        settle(g);
    }
}

void graph_replace(struct graph *g, gate_id id, gate_id replacement)
{
    if (id != replacement) {
        replace(g, id, replacement);
        settle(g);
    }
}

void graph_erase(struct graph *g, gate_id id)
{
    remove_gate(g, id, 0);
    assert(!graph_gate(g, id)->first_use);
}

void graph_sweep(struct graph *g, const bool *keep)
{
    FOR_EACH_GATE(g, id)
        if (!keep[id])
            remove_gate(g, id, 0);
}

/* Gives the gate `id` of `old` its place in `g`, where `new_ids` has one for every gate. */
static void renumber_gate(struct graph *g, const struct graph *old, gate_id id,
                          const gate_id *new_ids)
{
    module_poll(g->module);
    gate_id moved = new_ids[id];
    struct gate *gate = graph_gate(g, moved);
    gate->first_input = add_edges(g, moved, gate->input_count);
    for (uint32_t i = 0; i < gate->input_count; i++)
        edge_set(g, gate->first_input + i, new_ids[graph_input(old, id, i)]);
    if (gate->is_shared)
        table_insert(g->arena, &g->shared, hash_gate(g, moved), moved);
    if (id < old->notes.count)
        *graph_edit_note(g, moved) = old->notes.items[id];
}

void graph_compact(struct graph *g)
{
    struct graph old = *g;
    gate_id *new_ids = NEW_ARRAY(g->arena, gate_id, graph_bound(&old));
    uint32_t gate_count = 1;
    size_t edge_count = 1;
    FOR_EACH_GATE(&old, id) {
        new_ids[id] = gate_count++;
        edge_count += graph_input_count(&old, id);
    }
    vec_forget(&g->gates);
    vec_forget(&g->edges);
    vec_forget(&g->notes);
    g->shared = (struct table){0};
    start_arrays(g, gate_count, edge_count);
    FOR_EACH_GATE(&old, id) {
        vec_push(g->arena, &g->gates, *graph_gate(&old, id));
        vec_last(&g->gates).room = 0;
        vec_last(&g->gates).first_use = 0;
    }
    FOR_EACH_GATE(&old, id)
        renumber_gate(g, &old, id, new_ids);
    g->vm.root_slot = new_ids[g->vm.root_slot];

    arena_release(g->arena, new_ids, graph_bound(&old) * sizeof *new_ids);
    vec_release(g->arena, &old.gates);
    vec_release(g->arena, &old.edges);
    vec_release(g->arena, &old.notes);
    table_release(g->arena, &old.shared);
}

gate_id graph_resolve(const struct graph *g, gate_id id)
{
    while (id && graph_op(g, id) == GATE_OP_INVALID)
        id = graph_gate(g, id)->payload;
    return id;
}

gate_id graph_resolve_and_shorten(struct graph *g, gate_id id)
{
    gate_id result = graph_resolve(g, id);
    while (id != result) {
        gate_id next = graph_gate(g, id)->payload;
        graph_gate(g, id)->payload = result;
        id = next;
    }
    return result;
}
