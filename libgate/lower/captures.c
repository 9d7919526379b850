/* Turns the captures of guards' exits into stores, where the engine cannot say in a table where
 * values are. Exits that start with the same values share the code that stores those:
 *
 *     first:                                 first:
 *         opaque capture %p, 8, %a, %b           store i64 %p + 16, %b
 *         jump exit                              jump common(8)
 *     second:                          =>    second:
 *         opaque capture %p, 64, %a              jump common(64)
 *         jump exit                          common(i32 %step):
 *                                                store i64 %p + 8, %a
 *                                                store i32 %p, %step
 *                                                jump exit
 *
 * The exits to one block form a trie. A value dominates each exit that has it, and so the block
 * where those meet. */
#include "ir/chain.h"
#include "ir/make.h"
#include "lower/guards.h"
#include "lower/runtime.h"

enum {
    MOST_FOR_LLVM = 256 /* values in a table: its time grows with their square */
};

struct node {
    uint32_t parent; /* 0 for a root */
    gate_id value;   /* to store; for a root, the join that the exits go to */
    gate_id address;
    uint32_t entries; /* its children, and the captures that end with it */
    gate_id step;     /* if it has several: the selector of the block where they meet */
};

struct trie {
    struct arena *arena;
    struct graph *g;
    VEC(struct node) nodes;
    struct map children; /* by parent and value */
};

static uint32_t child_of(struct trie *trie, uint32_t parent, gate_id value, gate_id address)
{
    uint32_t known = (uint32_t)map_get(&trie->children, map_pair(parent, value));
    if (known)
        return known;
    trie->nodes.items[parent].entries++;
    map_put(trie->arena, &trie->children, map_pair(parent, value), trie->nodes.count);
    vec_push(trie->arena, &trie->nodes, (struct node){parent, value, .address = address});
    return trie->nodes.count - 1;
}

/* Returns its last node. */
static uint32_t add_capture(struct trie *trie, struct located_effect capture)
{
    struct graph *g = trie->g;
    gate_id words = graph_value(g, capture.effect, 0);
    uint32_t node = child_of(trie, 0, edge_user(g, control_jump_edge(g, capture.end)), words);
    for (uint32_t i = CAPTURED_GLUE; i + 1 < graph_value_count(g, capture.effect); i++)
        node = child_of(trie, node, graph_value(g, capture.effect, 1 + i),
                        make_offset(g, words, (int64_t)i * FRAME_WORD));
    trie->nodes.items[node].entries++;
    return node;
}

/* Stores what a node and those above it have, up to one whose code has been written. */
static void write_path(struct trie *trie, uint32_t index, struct open_block block, gate_id step)
{
    struct graph *g = trie->g;
    for (;; index = trie->nodes.items[index].parent) {
        struct node *node = &trie->nodes.items[index];
        if (node->step) {
            control_jump(g, block, graph_input(g, node->step, 0));
            graph_append_input(g, node->step, step);
            return;
        }
        if (node->entries > 1) {
            struct open_block common = control_open_merge(g);
            control_jump(g, block, common.head);
            block = common;
            step = node->step =
                graph_add(g, &(struct spec){GATE_OP_SELECTOR, TYPE_I32, INPUTS(block.head, step)});
        }
        make_effect(g, &block.depend,
                    &(struct spec){GATE_OP_STORE,
                                   INPUTS(node->address, node->parent ? node->value : step)});
        if (!node->parent) {
            control_jump(g, block, node->value);
            return;
        }
    }
}

static void lower_capture(struct trie *trie, struct located_effect capture, uint32_t node)
{
    struct graph *g = trie->g;
    pass_work_on(g, capture.effect);
    /* Hidden, the number is made in the exit, rather than before the guard's branch. */
    struct spec hidden = {GATE_OP_OPAQUE,
                          INPUTS(graph_value(g, capture.effect, 1 + CAPTURED_STEP))};
    gate_id step = chain_insert(g, capture.effect, &hidden);
    chain_remove(g, capture.effect, 0);
    struct open_block block = control_cut(g, capture.end, capture.end);
    edge_id edge = control_jump_edge(g, capture.end);
    graph_remove_input(g, edge_user(g, edge), edge_index(g, edge));
    graph_erase(g, capture.end);
    write_path(trie, node, block, step);
}

static bool is_capture(const struct graph *g, gate_id effect)
{
    return graph_gate(g, effect)->flags & FLAG_CAPTURE;
}

static bool is_large_capture(const struct graph *g, gate_id effect)
{
    return is_capture(g, effect) &&
           graph_value_count(g, effect) - 1 - CAPTURED_VALUES > MOST_FOR_LLVM;
}

/* They are made from its object, so text has none. At level 0 it would store every value anyway. */
static bool llvm_makes_tables(const struct pass *pass)
{
    const struct pass_settings *settings = pass->settings;
    return pass->graph->engine == GATE_ENGINE_LLVM && pass->module->target->llvm->capture &&
           settings->level && !settings->writes_text;
}

bool lower_captures(struct pass *pass)
{
    struct trie trie = {.arena = pass->arena, .g = pass->graph};
    located_vec captures = runtime_find_effects(
        trie.arena, trie.g, llvm_makes_tables(pass) ? is_large_capture : is_capture);
    uint32_t *nodes = NEW_ARRAY(trie.arena, uint32_t, captures.count);
    vec_resize(trie.arena, &trie.nodes, 1);
    for (uint32_t i = 0; i < captures.count; i++)
        nodes[i] = add_capture(&trie, captures.items[i]);
    for (uint32_t i = 0; i < captures.count; i++)
        lower_capture(&trie, captures.items[i], nodes[i]);
    return captures.count;
}
