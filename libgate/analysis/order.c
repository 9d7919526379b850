/* A postorder walk from the end of each block in turn. Selectors are leaves to it: their values are
 * walked afterwards, which is what lets loops through. */
#include "analysis/order.h"

enum state {
    UNSEEN,
    ON_PATH,
    LISTED
};

/* A gate on the path, and its inputs that are still to be walked. */
struct frame {
    gate_id gate;
    edge_id next;
    edge_id end;
};

struct walk {
    struct arena *arena;
    struct cfg *cfg;
    uint8_t *states;
    struct frame *path;
    struct order order;
};

static struct frame frame_of(const struct gate *gate, gate_id id)
{
    uint32_t count = gate->op == GATE_OP_SELECTOR ? 0 : gate->input_count;
    return (struct frame){id, gate->first_input, gate->first_input + count};
}

static void list(struct walk *w, const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    if (!opcode_floats(gate->op) && gate->input_count) {
        w->cfg->block_of[id] = w->cfg->block_of[graph_input(g, id, 0)];
        if (gate->op == GATE_OP_SELECTOR)
            vec_push(w->arena, &w->order.selectors, id);
    }
    w->order.gates.items[w->order.gates.count++] = id;
    w->states[id] = LISTED;
}

/* Heads and ends belong to the cfg. Only a malformed gate has an end as its input, or none. */
static bool is_followed(const struct graph *g, gate_id id)
{
    return id && graph_shape(g, id) > SHAPE_JOIN && graph_shape(g, id) != SHAPE_END;
}

static void walk_from(struct walk *w, gate_id root)
{
    const struct graph *g = w->cfg->graph;
    struct frame *above = w->path;
    struct frame top = frame_of(graph_gate(g, root), root);
    w->states[root] = ON_PATH;
    for (;;) {
        if (top.next == top.end) {
            module_poll(g->module);
            list(w, g, top.gate);
            if (above == w->path)
                return;
            top = *--above;
            continue;
        }
        gate_id input = edge_source(g, top.next++);
        if (w->states[input] == LISTED || !is_followed(g, input))
            continue;
        if (w->states[input] == ON_PATH) {
            w->order.cycle_user = top.gate;
            w->order.cycle_input = input;
            continue;
        }
        *above++ = top;
        top = frame_of(graph_gate(g, input), input);
        w->states[input] = ON_PATH;
    }
}

static void walk_selector(struct walk *w, gate_id selector)
{
    const struct cfg *cfg = w->cfg;
    const struct graph *g = cfg->graph;
    if (cfg->block_of[selector] == NO_BLOCK)
        return;
    const struct block *block = &cfg->blocks[cfg->block_of[selector]];
    if (graph_value_count(g, selector) != graph_input_count(g, block->head))
        return;
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        gate_id value = selector_value(cfg, selector, block->predecessors[i]);
        if (w->states[value] == UNSEEN && is_followed(g, value))
            walk_from(w, value);
    }
}

struct order order_gates(struct arena *arena, struct cfg *cfg)
{
    uint32_t bound = graph_bound(cfg->graph);
    struct walk w = {.arena = arena,
                     .cfg = cfg,
                     .states = arena_alloc(arena, bound),
                     .path = NEW_UNSET(arena, struct frame, bound),
                     .order.gates = {NEW_UNSET(arena, gate_id, bound), .capacity = bound}};
    for (block_id id = 0; id < cfg->count; id++)
        walk_from(&w, cfg->blocks[id].end);
    for (uint32_t i = 0; i < w.order.selectors.count; i++)
        walk_selector(&w, w.order.selectors.items[i]);
    arena_release(arena, w.path, bound * sizeof *w.path);
    return w.order;
}
