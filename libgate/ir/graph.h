/* One circuit's gates and edges. Nothing here checks types: make.h does.
 *
 * - Ids are never reused, short of graph_compact. A gate that is gone has GATE_OP_INVALID, no
 * inputs and no uses; if it was replaced, graph_resolve finds what replaced it.
 * - An input slot is an edge, and also a link in the use list of the gate that it names.
 * - No two shared pure gates are equal. So an edit that makes one equal to another replaces it, and
 *   that can cascade through its users: resolve the ids of pure gates that you keep across an edit.
 * - Dead gates stay until graph_sweep, so use lists may hold dead users.
 * - Adding a gate or an input moves the arrays: keep ids across it rather than pointers. */
#ifndef LIBGATE_IR_GRAPH_H
#define LIBGATE_IR_GRAPH_H

#include "ir/module.h"
#include "ir/opcode.h"

#include <gate/options.h>

struct gate {
    uint8_t op;
    uint8_t room;    /* 0, or the log2 of how many inputs fit where they are */
    bool is_shared;  /* it is in the hash table */
    bool stays_late; /* a hint, no part of its identity: do not hoist it out of loops */
    type_id type;    /* TYPE_VOID if it gives no value */
    uint32_t flags;
    uint32_t payload; /* the opcode table says what these two hold */
    uint32_t extra;
    uint32_t input_count;
    edge_id first_input;
    edge_id first_use;
};

struct edge {
    gate_id source;
    gate_id user;
    edge_id next_use;
    edge_id previous_use;
};

/* What a front end has said about a gate. It is no part of a pure gate's identity. */
struct gate_note {
    name_id name; /* of a value, or on a head of its block */
    source_id source;
    attributes_id attributes;
};

struct param_note {
    name_id name;
    attributes_id attributes;
};

/* A gate to be made. `type` may be 0 where the opcode's rule implies it, except for graph_add. */
struct spec {
    gate_opcode op;
    type_id type;
    uint32_t flags;
    uint32_t payload;
    uint32_t extra;
    uint32_t count;
    const gate_id *inputs;
};

/* For a spec's initialiser: (struct spec){.op = GATE_OP_ADD, INPUTS(a, b)}. */
#define INPUTS(...)                                                                                \
    .inputs = (const gate_id[]){__VA_ARGS__},                                                      \
    .count = sizeof((const gate_id[]){__VA_ARGS__}) / sizeof(gate_id)

/* Every graph starts with these two gates. */
enum {
    ENTRY_GATE = 1,
    ENTRY_START = 2
};

/* How much of the verifier's work on a graph is done. */
enum proof {
    PROOF_NONE,
    PROOF_BUILT, /* by the builder: control, chains and types, but not dominance */
    PROOF_SOUND  /* all but what depends on the rest of the module */
};

struct graph {
    struct module *module;
    struct arena *arena; /* a child of the module's */
    symbol_id symbol;
    VEC(struct gate) gates; /* item 0 is unused, so the count bounds the ids */
    VEC(struct edge) edges; /* item 0 is unused */
    struct table shared;
    VEC(struct gate_note) notes;   /* by gate id; may be shorter than `gates` */
    VEC(struct param_note) params; /* by index; may be shorter than the signature */
    id_vec variables;              /* the module's variables that this circuit declares */
    id_vec merged;                 /* work list of the edit under way */
    id_vec settling;               /* the inputs of one gate on that list */
    /* These two belong to whoever is editing: see graph_start_editing. */
    source_id source;         /* new gates get this range; errors name it */
    bool folds;               /* whether make.h folds them */
    uint64_t revision;        /* grows with every change */
    uint64_t clean_revision;  /* the last one that is known to be clean */
    uint64_t proved_revision; /* the one for which `proof` holds */
    enum proof proof;
    struct kept_cfg { /* see cfg_keep */
        const struct cfg *cfg;
        struct arena *arena;
        uint64_t revision;
    } kept;
    uint64_t opcodes[OPCODE_LIMIT / 64]; /* see graph_may_have */
    bool may_have_unusual_types; /* false only if each gate's type is built in, and none is i128 */
    bool is_lowered; /* lowering has begun on its runtime features, whose rules no longer apply */
    bool may_have_vectors; /* as legalize_types has found */
    struct vm_circuit vm;
    gate_engine engine;   /* the one that is to compile it, once that has been chosen */
    const char *fallback; /* why that is not the one that was asked for, or NULL */
    const char *features; /* of its CPU, if it has a gate whose legality depends on them */
    bool is_huge; /* LLVM's passes would take too long over it, so libgate's have run instead */
};

struct graph *graph_new(struct module *m, symbol_id symbol);
/* A copy with the same gate ids, for `m`: the same module, or a copy of it. */
struct graph *graph_copy(struct module *m, symbol_id symbol, const struct graph *g);

/* How many gates are not gone. */
uint32_t graph_count_gates(const struct graph *g);

/* Adds a gate, or finds the equal pure one. An input may be 0 until it is set. */
gate_id graph_add(struct graph *g, const struct spec *spec);
/* Adds a gate that hash consing never finds or merges. */
gate_id graph_add_unshared(struct graph *g, const struct spec *spec);

void graph_set_input(struct graph *g, gate_id id, uint32_t index, gate_id source);
void graph_append_input(struct graph *g, gate_id id, gate_id source);
/* Removes an input in constant time: the last one takes its place. */
void graph_remove_input(struct graph *g, gate_id id, uint32_t index);
/* Gives a gate another opcode, type, flags, immediates and inputs, keeping its id and its uses. */
void graph_rewrite(struct graph *g, gate_id id, const struct spec *spec);
/* Points every use of `id` at `replacement`, and leaves `id` in the graph. */
void graph_move_uses(struct graph *g, gate_id id, gate_id replacement);
/* The same, and then `id` is gone and forwards. Its name passes on if the other has none. An effect
 * must have left its chain first: see chain_remove. */
void graph_replace(struct graph *g, gate_id id, gate_id replacement);
/* Removes a gate that has no uses. */
void graph_erase(struct graph *g, gate_id id);
/* Removes every gate whose `keep[id]` is false. No kept gate uses one of those. */
void graph_sweep(struct graph *g, const bool *keep);
/* Numbers the gates anew, in the same order and without gaps. Every earlier id loses its meaning,
 * so this is only for a graph that no handle names. */
void graph_compact(struct graph *g);
/* The gate that stands for `id` now, or 0 if it was erased. */
gate_id graph_resolve(const struct graph *g, gate_id id);
/* The same, and makes the next time quick. For callers that resolve many long chains. */
gate_id graph_resolve_and_shorten(struct graph *g, gate_id id);

struct gate_note *graph_edit_note(struct graph *g, gate_id id);
struct param_note graph_param_note(const struct graph *g, uint32_t index);
struct param_note *graph_edit_param_note(struct graph *g, uint32_t index);

/* Records the module's first error as "[file:line:column: ]circuit: message". Returns false. */
bool graph_fail(const struct graph *g, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The same at the source position of a gate, rather than the current one. */
bool graph_fail_at(const struct graph *g, gate_id id, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* Every export and every pass begins with this, so none sees what another has left, and none has to
 * put anything back. */
static inline void graph_start_editing(struct graph *g, source_id source, bool folds)
{
    g->source = source;
    g->folds = folds;
}

static inline enum proof graph_proof(const struct graph *g)
{
    return g->proved_revision == g->revision ? g->proof : PROOF_NONE;
}

static inline void graph_note_proof(struct graph *g, enum proof proof)
{
    g->proof = proof;
    g->proved_revision = g->revision;
}

/* False only if no gate has the opcode. Heads, starts and jumps count as what they were made as. */
static inline bool graph_may_have(const struct graph *g, gate_opcode op)
{
    return g->opcodes[op / 64] >> op % 64 & 1;
}

static inline const struct type *graph_signature(const struct graph *g)
{
    return type_at(g->module, symbol_at(g->module, g->symbol)->type);
}

/* One more than the highest gate id: the length of a side array. */
static inline uint32_t graph_bound(const struct graph *g)
{
    return g->gates.count;
}

/* Callers may write the flags and immediates of a gate that is not shared. */
static inline struct gate *graph_gate(const struct graph *g, gate_id id)
{
    return &g->gates.items[id];
}

static inline gate_opcode graph_op(const struct graph *g, gate_id id)
{
    return (gate_opcode)g->gates.items[id].op;
}

static inline enum shape graph_shape(const struct graph *g, gate_id id)
{
    return opcode_shape(graph_op(g, id));
}

static inline type_id graph_type(const struct graph *g, gate_id id)
{
    return g->gates.items[id].type;
}

static inline uint32_t graph_input_count(const struct graph *g, gate_id id)
{
    return g->gates.items[id].input_count;
}

static inline gate_id graph_input(const struct graph *g, gate_id id, uint32_t index)
{
    return g->edges.items[g->gates.items[id].first_input + index].source;
}

static inline uint32_t graph_first_value(const struct graph *g, gate_id id)
{
    return opcode_first_value(graph_op(g, id), graph_input_count(g, id));
}

static inline uint32_t graph_value_count(const struct graph *g, gate_id id)
{
    return graph_input_count(g, id) - graph_first_value(g, id);
}

static inline gate_id graph_value(const struct graph *g, gate_id id, uint32_t index)
{
    return graph_input(g, id, graph_first_value(g, id) + index);
}

static inline struct gate_note graph_note(const struct graph *g, gate_id id)
{
    return id < g->notes.count ? g->notes.items[id] : (struct gate_note){0};
}

static inline gate_id edge_source(const struct graph *g, edge_id edge)
{
    return g->edges.items[edge].source;
}

/* A gate as a spec, whose inputs are put in `inputs`. */
static inline struct spec graph_spec(const struct graph *g, gate_id id, struct arena *arena,
                                     id_vec *inputs)
{
    struct gate gate = *graph_gate(g, id);
    vec_reserve(arena, inputs, gate.input_count);
    inputs->count = gate.input_count;
    for (uint32_t i = 0; i < gate.input_count; i++)
        inputs->items[i] = edge_source(g, gate.first_input + i);
    return (struct spec){(gate_opcode)gate.op, gate.type,        gate.flags,   gate.payload,
                         gate.extra,           gate.input_count, inputs->items};
}

static inline gate_id edge_user(const struct graph *g, edge_id edge)
{
    return g->edges.items[edge].user;
}

/* Which of its user's inputs an edge is. */
static inline uint32_t edge_index(const struct graph *g, edge_id edge)
{
    return edge - g->gates.items[edge_user(g, edge)].first_input;
}

static inline bool edge_is_value(const struct graph *g, edge_id edge)
{
    return edge_index(g, edge) >= graph_first_value(g, edge_user(g, edge));
}

/* The order of uses is arbitrary, and the body must not change the list. */
#define FOR_EACH_USE(g, id, edge)                                                                  \
    for (edge_id edge = graph_gate(g, id)->first_use; (edge);                                      \
         (edge) = (g)->edges.items[edge].next_use)

/* Every gate that is not gone, dead ones included, and those that the body adds. */
#define FOR_EACH_GATE(g, id)                                                                       \
    for (gate_id id = 1; (id) < graph_bound(g); (id)++)                                            \
        if (graph_op(g, id) != GATE_OP_INVALID)

#endif
