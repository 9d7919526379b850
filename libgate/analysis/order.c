/* A postorder walk from the end of each block in turn. Selectors are leaves to it: their values are
 * walked afterwards, which is what lets loops through. */
#include "analysis/order.h"

enum state {
    UNSEEN,
    ON_PATH,
    LISTED
};

struct frame {
    gate_id gate;
    uint32_t next_input;
};

struct walk {
    struct arena *arena;
    struct cfg *cfg;
    uint8_t *states;
    VEC(struct frame) path;
    struct order order;
};

static void list(struct walk *w, gate_id id)
{
    const struct graph *g = w->cfg->graph;
    if (!opcode_floats(graph_op(g, id)) && graph_input_count(g, id))
        w->cfg->block_of[id] = w->cfg->block_of[graph_input(g, id, 0)];
    w->states[id] = LISTED;
    vec_push(w->arena, &w->order.gates, id);
}

/* Heads and ends belong to the cfg. Only a malformed gate has an end as its input, or none. */
static bool is_followed(const struct graph *g, gate_id id)
{
    return id && graph_shape(g, id) > SHAPE_JOIN && graph_shape(g, id) != SHAPE_END;
}

static void walk_from(struct walk *w, gate_id root)
{
    const struct graph *g = w->cfg->graph;
    struct frame top = {root, 0};
    w->states[root] = ON_PATH;
    for (;;) {
        const struct gate *gate = graph_gate(g, top.gate);
        if (top.next_input == gate->input_count || gate->op == GATE_OP_SELECTOR) {
            list(w, top.gate);
            if (!w->path.count)
                return;
            top = vec_pop(&w->path);
            continue;
        }
        gate_id input = graph_input(g, top.gate, top.next_input++);
        if (w->states[input] == LISTED || !is_followed(g, input))
            continue;
        if (w->states[input] == ON_PATH) {
            w->order.cycle_user = top.gate;
            w->order.cycle_input = input;
            continue;
        }
        vec_push(w->arena, &w->path, top);
        top = (struct frame){input, 0};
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
    const struct graph *g = cfg->graph;
    struct walk w = {.arena = arena, .cfg = cfg, .states = arena_alloc(arena, graph_bound(g))};
    vec_reserve(arena, &w.order.gates, graph_bound(g));
    for (block_id id = 0; id < cfg->count; id++)
        walk_from(&w, cfg->blocks[id].end);
    for (uint32_t i = 0; i < w.order.gates.count; i++)
        if (graph_op(g, w.order.gates.items[i]) == GATE_OP_SELECTOR)
            walk_selector(&w, w.order.gates.items[i]);
    return w.order;
}
