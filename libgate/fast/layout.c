/* Which blocks are cold, and the order of all: each after the blocks that lead to it, the likelier
 * arm first, and every loop in one piece. The blocks are numbered anew in that order, so the
 * allocator sees a loop as a range. In memory, the cold ones come last. */
#include "analysis/rarity.h"
#include "fast/compiler.h"

/* An arm is cold if it has less than this share of the weight. */
enum {
    COLD_SHARE = 64
};

struct place {
    uint32_t waiting;     /* for so many blocks that lead forwards to it */
    block_id next_ready;  /* on the same stack; 0 ends it */
    block_id first_ready; /* for a header: the stack of its loop. Block 0 has that of no loop. */
    block_id number;
    bool is_hot;
    bool is_doomed; /* every way from it leads straight to a trap or to `unreachable` */
};

static void find_doomed(const struct cfg *cfg, struct place *places)
{
    for (block_id id = cfg->count; id--;) {
        const struct block *block = &cfg->blocks[id];
        gate_opcode end = graph_op(cfg->graph, block->end);
        bool all = end != GATE_OP_RETURN && end != GATE_OP_TAIL_CALL;
        for (uint32_t i = 0; all && i < block->successor_count; i++)
            all = places[block->successors[i]].is_doomed;
        places[id].is_doomed = all;
    }
}

static void find_hot(const struct cfg *cfg, struct place *places)
{
    places[0].is_hot = true;
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *block = &cfg->blocks[id];
        for (uint32_t i = 0; i < block->successor_count; i++) {
            block_id next = block->successors[i];
            if (next <= id)
                continue;
            bool is_rare = (places[next].is_doomed && !places[id].is_doomed) ||
                           rarity_is_unlikely(cfg, block, next, COLD_SHARE);
            places[next].is_hot |= places[id].is_hot && !is_rare;
            places[next].waiting++;
        }
    }
}

/* Whether `a` should come before the other arm, `b`. A cold arm that goes on comes first, so that
 * the hot blocks after it need not wait. */
static bool comes_first(const struct cfg *cfg, const struct place *places, block_id a, block_id b)
{
    if (places[a].is_hot != places[b].is_hot)
        return places[a].is_hot ? places[b].is_doomed : !places[a].is_doomed;
    return rarity_weight(cfg, a) > rarity_weight(cfg, b);
}

static block_id stack_of(block_id loop)
{
    return loop == NO_BLOCK ? 0 : loop;
}

static void release_successors(const struct cfg *cfg, struct place *places, block_id id)
{
    const struct block *block = &cfg->blocks[id];
    bool exchanges = block->successor_count == 2 &&
                     comes_first(cfg, places, block->successors[1], block->successors[0]);
    for (uint32_t i = block->successor_count; i--;) {
        block_id next = block->successors[i ^ exchanges];
        if (next <= id || --places[next].waiting)
            continue;
        const struct block *ready = &cfg->blocks[next];
        struct place *stack =
            &places[stack_of(ready->loop == next ? ready->outer_loop : ready->loop)];
        places[next].next_ready = stack->first_ready;
        stack->first_ready = next;
    }
}

/* Returns whether any block's number differs from its id. */
static bool number_blocks(const struct cfg *cfg, struct place *places)
{
    bool differs = false;
    for (block_id id = 0, number = 1; number < cfg->count; number++) {
        release_successors(cfg, places, id);
        block_id loop = stack_of(cfg->blocks[id].loop);
        while (!places[loop].first_ready)
            loop = stack_of(cfg->blocks[loop].outer_loop);
        id = places[loop].first_ready;
        places[loop].first_ready = places[id].next_ready;
        places[id].number = number;
        differs |= id != number;
    }
    return differs;
}

static block_id renumbered(const struct place *places, block_id id)
{
    return id == NO_BLOCK ? id : places[id].number;
}

/* Other users of the cfg may share its blocks and edges, so these are made anew. */
static void renumber(struct arena *arena, struct cfg *cfg, const struct place *places)
{
    struct block *blocks = NEW_UNSET(arena, struct block, cfg->count);
    size_t edge_count = 0;
    for (block_id id = 0; id < cfg->count; id++)
        edge_count += cfg->blocks[id].successor_count;
    block_id *edges = NEW_UNSET(arena, block_id, 2 * edge_count);
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *old = &cfg->blocks[id];
        struct block *block = &blocks[places[id].number];
        *block = *old;
        block->dominator = places[old->dominator].number;
        block->ancestor_jump = places[old->ancestor_jump].number;
        block->loop = renumbered(places, old->loop);
        block->outer_loop = renumbered(places, old->outer_loop);
        block->successors = edges;
        for (uint32_t i = 0; i < old->successor_count; i++)
            *edges++ = places[old->successors[i]].number;
        block->predecessors = edges += old->predecessor_count; /* its end, until it is filled */
        cfg->block_of[old->head] = cfg->block_of[old->end] = places[id].number;
    }
    for (block_id id = cfg->count; id--;)
        for (uint32_t i = 0; i < blocks[id].successor_count; i++)
            *(block_id *)--blocks[blocks[id].successors[i]].predecessors = id;
    cfg->blocks = blocks;
}

id_vec layout_blocks(struct compiler *c)
{
    struct cfg *cfg = c->cfg;
    struct place *places = NEW_ARRAY(c->arena, struct place, cfg->count);
    find_doomed(cfg, places);
    find_hot(cfg, places);
    if (number_blocks(cfg, places))
        renumber(c->arena, cfg, places);
    for (block_id id = 0; id < cfg->count; id++)
        c->blocks[places[id].number].is_cold = !places[id].is_hot;

    id_vec order = {0};
    vec_reserve(c->arena, &order, block_label(cfg->count));
    vec_push(c->arena, &order, PROLOGUE_LABEL);
    for (int cold = 0; cold < 2; cold++)
        for (block_id id = 0; id < cfg->count; id++)
            if (c->blocks[id].is_cold == cold)
                vec_push(c->arena, &order, block_label(id));
    return order;
}
