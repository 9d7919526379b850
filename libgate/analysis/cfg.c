/* Finds the blocks by a depth-first walk, then their dominators and loops. */
#include "analysis/cfg.h"

#include "analysis/dominators.h"
#include "ir/control.h"

#include <stdlib.h>
#include <string.h>

enum {
    TYPICAL_BLOCK_GATES = 8
};

/* A block as the walk meets it, in preorder. */
struct visit {
    gate_id head;
    gate_id end;
    uint32_t parent;
    uint32_t first_arm; /* its successors' heads, in walk.arms */
    uint32_t arm_count;
    uint32_t arms_left;
    uint32_t postorder;
};

struct walk {
    struct arena *arena;
    const struct graph *graph;
    uint32_t *visit_of; /* by head */
    VEC(struct visit) visits;
    id_vec arms;
};

/* By opcode, which puts `if_true` before `if_false` and `default` last, then by value. */
static int compare_arms(const void *a, const void *b, void *graph)
{
    const struct graph *g = graph;
    const struct gate *left = graph_gate(g, *(const gate_id *)a);
    const struct gate *right = graph_gate(g, *(const gate_id *)b);
    if (left->op != right->op)
        return left->op - right->op;
    uint128 left_value = constant_lane(g->module, left->payload, 0);
    uint128 right_value = constant_lane(g->module, right->payload, 0);
    return (left_value > right_value) - (left_value < right_value);
}

static void sort_arms(const struct graph *g, gate_id *arms, uint32_t count)
{
    if (count > 2) {
        qsort_r(arms, count, sizeof *arms, compare_arms, (void *)g);
    } else if (count == 2 && compare_arms(&arms[0], &arms[1], (void *)g) > 0) {
        gate_id first = arms[1];
        arms[1] = arms[0];
        arms[0] = first;
    }
}

static void meet(struct walk *w, gate_id head, uint32_t parent)
{
    const struct graph *g = w->graph;
    module_poll(g->module);
    struct visit visit = {head, control_end(g, head), parent, .first_arm = w->arms.count};
    FOR_EACH_USE(g, visit.end, use)
        if (opcode_is_head(graph_op(g, edge_user(g, use))))
            vec_push(w->arena, &w->arms, edge_user(g, use));
    visit.arm_count = visit.arms_left = w->arms.count - visit.first_arm;
    if (visit.arm_count)
        sort_arms(g, w->arms.items + visit.first_arm, visit.arm_count);
    w->visit_of[head] = w->visits.count;
    vec_push(w->arena, &w->visits, visit);
}

/* Successors are entered last first, so that reverse postorder keeps them in order. */
static void walk_blocks(struct walk *w)
{
    meet(w, ENTRY_GATE, NO_BLOCK);
    for (uint32_t current = 0, finished = 0; current != NO_BLOCK;) {
        struct visit *visit = &w->visits.items[current];
        if (!visit->arms_left) {
            visit->postorder = finished++;
            current = visit->parent;
            continue;
        }
        gate_id head = w->arms.items[visit->first_arm + --visit->arms_left];
        if (w->visit_of[head] == NO_BLOCK) {
            meet(w, head, current);
            current = w->visits.count - 1;
        }
    }
}

static void link_blocks(struct arena *arena, struct cfg *cfg, const struct walk *w)
{
    block_id *successors = NEW_ARRAY(arena, block_id, 2 * (size_t)w->arms.count);
    block_id *predecessors = successors + w->arms.count;
    for (uint32_t i = 0; i < w->arms.count; i++) {
        successors[i] = cfg->block_of[w->arms.items[i]];
        cfg->blocks[successors[i]].predecessor_count++;
    }
    for (uint32_t i = 0; i < cfg->count; i++) {
        const struct visit *visit = &w->visits.items[i];
        struct block *block = &cfg->blocks[cfg->block_of[visit->head]];
        block->successors = successors + visit->first_arm;
        block->successor_count = visit->arm_count;
        predecessors += block->predecessor_count;
        block->predecessors = predecessors; /* its end, until it is filled backwards */
    }
    for (block_id from = cfg->count; from--;) {
        for (uint32_t i = 0; i < cfg->blocks[from].successor_count; i++) {
            block_id to = cfg->blocks[from].successors[i];
            *(block_id *)--cfg->blocks[to].predecessors = from;
            cfg->has_cycles |= to <= from;
        }
    }
}

static void clear_block_map(struct arena *arena, struct cfg *cfg)
{
    cfg->gate_bound = graph_bound(cfg->graph);
    size_t map_size = cfg->gate_bound * sizeof(block_id);
    cfg->block_of = memset(arena_take(arena, map_size), 0xff, map_size);
}

static void find_position(const struct graph *g, struct block *block)
{
    if (opcode_is_jump(graph_op(g, block->end)))
        block->position = edge_index(g, control_jump_edge(g, block->end));
}

void cfg_find_positions(const struct cfg *cfg)
{
    for (block_id id = 0; id < cfg->count; id++)
        find_position(cfg->graph, &cfg->blocks[id]);
}

static struct cfg *work_out(struct arena *arena, const struct graph *g)
{
    struct cfg *cfg = NEW(arena, struct cfg);
    cfg->graph = g;
    clear_block_map(arena, cfg);

    struct walk w = {.arena = arena_new_scratch(arena), .graph = g, .visit_of = cfg->block_of};
    vec_reserve(w.arena, &w.visits, 1 + graph_bound(g) / TYPICAL_BLOCK_GATES);
    vec_reserve(w.arena, &w.arms, 2 * w.visits.capacity);
    walk_blocks(&w);
    cfg->count = w.visits.count;
    cfg->blocks = NEW_UNSET(arena, struct block, cfg->count);
    struct spanning_node *tree = NEW_UNSET(w.arena, struct spanning_node, cfg->count);
    for (uint32_t i = 0; i < cfg->count; i++) {
        const struct visit *visit = &w.visits.items[i];
        block_id id = cfg->count - 1 - visit->postorder;
        cfg->blocks[id] = (struct block){
            .head = visit->head, .end = visit->end, .loop = NO_BLOCK, .outer_loop = NO_BLOCK};
        find_position(g, &cfg->blocks[id]);
        cfg->block_of[visit->head] = cfg->block_of[visit->end] = id;
        tree[i] = (struct spanning_node){id, visit->parent};
    }
    link_blocks(arena, cfg, &w);
    dominators_find(w.arena, cfg, tree);
    if (cfg->has_cycles)
        dominators_find_loops(w.arena, cfg);
    arena_free(w.arena);
    return cfg;
}

struct cfg *cfg_build(struct arena *arena, const struct graph *g)
{
    if (!cfg_kept(g))
        return work_out(arena, g);
    struct cfg *cfg = arena_copy(arena, cfg_kept(g), sizeof *cfg);
    clear_block_map(arena, cfg);
    for (block_id id = 0; id < cfg->count; id++)
        cfg->block_of[cfg->blocks[id].head] = cfg->block_of[cfg->blocks[id].end] = id;
    return cfg;
}

const struct cfg *cfg_keep(struct graph *g, struct arena *heir)
{
    if (cfg_kept(g))
        return cfg_kept(g);
    if (g->kept.arena)
        arena_move(g->kept.arena, heir);
    g->kept = (struct kept_cfg){.arena = arena_new(g->arena), .revision = g->revision};
    return g->kept.cfg = work_out(g->kept.arena, g);
}

bool cfg_is_kept_rightly(struct arena *arena, const struct graph *g)
{
    const struct cfg *kept = cfg_kept(g);
    if (!kept)
        return true;
    const struct cfg *fresh = work_out(arena, g);
    bool are_same = kept->count == fresh->count;
    for (block_id id = 0; are_same && id < kept->count; id++) {
        const struct block *a = &kept->blocks[id];
        const struct block *b = &fresh->blocks[id];
        are_same = a->head == b->head && a->end == b->end && a->position == b->position &&
                   a->successor_count == b->successor_count &&
                   !memcmp(a->successors, b->successors, a->successor_count * sizeof(block_id));
    }
    return are_same;
}
