/* Which blocks are cold, and the order of all in memory: each after the hot blocks that lead to it,
 * loops in one piece where that comes easily, and cold blocks last. */
#include "fast/compiler.h"

/* An arm is cold if it has less than this share of the weight. */
enum {
    COLD_SHARE = 64
};

static uint32_t weight_of(const struct compiler *c, block_id arm)
{
    return graph_gate(c->graph, c->cfg->blocks[arm].head)->extra;
}

/* The blocks from which every way leads straight to a trap or to `unreachable`. */
static bool *find_doomed(const struct compiler *c)
{
    bool *is_doomed = NEW_ARRAY(c->arena, bool, c->cfg->count);
    for (block_id id = c->cfg->count; id--;) {
        const struct block *block = &c->cfg->blocks[id];
        gate_opcode end = graph_op(c->graph, block->end);
        bool all = end != GATE_OP_RETURN && end != GATE_OP_TAIL_CALL;
        for (uint32_t i = 0; all && i < block->successor_count; i++)
            all = is_doomed[block->successors[i]];
        is_doomed[id] = all;
    }
    return is_doomed;
}

/* Returns how many hot blocks lead forwards to each block; a block with none is cold. */
static uint32_t *find_cold(struct compiler *c)
{
    const bool *is_doomed = find_doomed(c);
    uint32_t *hot_entries = NEW_ARRAY(c->arena, uint32_t, c->cfg->count);
    for (block_id id = 0; id < c->cfg->count; id++) {
        const struct block *block = &c->cfg->blocks[id];
        if ((c->blocks[id].is_cold = id && !hot_entries[id]))
            continue;
        uint64_t total = 0;
        for (uint32_t i = 0; block->successor_count == 2 && i < 2; i++)
            total += weight_of(c, block->successors[i]);
        for (uint32_t i = 0; i < block->successor_count; i++) {
            block_id next = block->successors[i];
            bool is_rare = (is_doomed[next] && !is_doomed[id]) ||
                           (total && (uint64_t)weight_of(c, next) * COLD_SHARE < total &&
                            c->cfg->blocks[next].loop_depth >= block->loop_depth);
            hot_entries[next] += next > id && !is_rare;
        }
    }
    return hot_entries;
}

/* Whether `a` should follow its branch rather than the other arm, `b`. */
static bool is_likelier(const struct compiler *c, block_id a, block_id b)
{
    const struct block *blocks = c->cfg->blocks;
    if (blocks[a].loop_depth != blocks[b].loop_depth)
        return blocks[a].loop_depth > blocks[b].loop_depth;
    return weight_of(c, a) > weight_of(c, b);
}

id_vec layout_blocks(struct compiler *c)
{
    uint32_t *waiting = find_cold(c);
    block_id *ready = NEW_ARRAY(c->arena, block_id, c->cfg->count);
    id_vec order = {0};
    vec_reserve(c->arena, &order, block_label(c->cfg->count));
    vec_push(c->arena, &order, PROLOGUE_LABEL);
    for (uint32_t ready_count = 1; ready_count;) {
        block_id id = ready[--ready_count];
        const struct block *block = &c->cfg->blocks[id];
        vec_push(c->arena, &order, block_label(id));
        bool exchanges = block->successor_count == 2 &&
                         is_likelier(c, block->successors[1], block->successors[0]);
        for (uint32_t i = block->successor_count; i--;) {
            block_id next = block->successors[i ^ exchanges];
            if (next <= id || !waiting[next])
                continue;
            if (!--waiting[next])
                ready[ready_count++] = next;
        }
    }
    for (block_id id = 0; id < c->cfg->count; id++)
        if (c->blocks[id].is_cold)
            vec_push(c->arena, &order, block_label(id));
    return order;
}
