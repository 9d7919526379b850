/* Dominators by the Semi-NCA algorithm (Georgiadis, 2005), and natural loops from them.
 *
 * Searches up the dominator tree use Myers's (1983) skew-binary jump pointers, so they are
 * logarithmic however deep the tree is. */
#include "analysis/dominators.h"

/* Indexed by preorder number, as are its members. */
struct candidate {
    uint32_t semidominator;
    uint32_t ancestor; /* in the forest of nodes handled so far, with its paths compressed */
    uint32_t least;    /* the least semidominator on the way to that ancestor */
    uint32_t below;    /* threads the path during compression */
};

/* The least semidominator on the path up from `node`, among the nodes after `current`. */
static uint32_t least_above(struct candidate *nodes, uint32_t node, uint32_t current)
{
    if (node <= current)
        return node;
    uint32_t top = node;
    for (; nodes[top].ancestor > current; top = nodes[top].ancestor)
        nodes[nodes[top].ancestor].below = top;
    while (top != node) {
        struct candidate *next = &nodes[nodes[top].below];
        if (nodes[top].least < next->least)
            next->least = nodes[top].least;
        next->ancestor = nodes[top].ancestor;
        top = nodes[top].below;
    }
    return nodes[node].least;
}

static void attach(struct block *blocks, block_id id, block_id dominator)
{
    const struct block *parent = &blocks[dominator];
    const struct block *far = &blocks[parent->ancestor_jump];
    bool spans_match = parent->depth - far->depth == far->depth - blocks[far->ancestor_jump].depth;
    blocks[id].dominator = dominator;
    blocks[id].depth = parent->depth + 1;
    blocks[id].ancestor_jump = spans_match ? far->ancestor_jump : dominator;
}

static void number_subtrees(struct cfg *cfg)
{
    /* `last` first counts each block's descendants, then serves as the next free number. */
    struct block *blocks = cfg->blocks;
    for (block_id id = cfg->count - 1; id; id--)
        blocks[blocks[id].dominator].last += blocks[id].last + 1;
    blocks[0].last = 0;
    for (block_id id = 1; id < cfg->count; id++) {
        struct block *parent = &blocks[blocks[id].dominator];
        blocks[id].first = parent->last + 1;
        parent->last += blocks[id].last + 1;
        blocks[id].last = blocks[id].first;
    }
}

void dominators_find(struct arena *scratch, struct cfg *cfg, const struct spanning_node *tree)
{
    struct block *blocks = cfg->blocks;
    struct candidate *nodes = NEW_ARRAY(scratch, struct candidate, cfg->count);
    uint32_t *preorder = NEW_ARRAY(scratch, uint32_t, cfg->count);
    for (uint32_t i = 0; i < cfg->count; i++)
        preorder[tree[i].block] = i;

    for (uint32_t i = cfg->count - 1; i; i--) {
        const struct block *block = &blocks[tree[i].block];
        uint32_t least = i;
        for (uint32_t p = 0; p < block->predecessor_count; p++) {
            uint32_t found = least_above(nodes, preorder[block->predecessors[p]], i);
            least = found < least ? found : least;
        }
        nodes[i] = (struct candidate){least, tree[i].parent, least, 0};
    }

    for (uint32_t i = 1; i < cfg->count; i++) {
        uint32_t limit = nodes[i].semidominator;
        block_id above = tree[tree[i].parent].block;
        while (preorder[above] > limit) {
            const struct block *block = &blocks[above];
            above =
                preorder[block->ancestor_jump] > limit ? block->ancestor_jump : block->dominator;
        }
        attach(blocks, tree[i].block, above);
    }
    number_subtrees(cfg);
}

block_id cfg_common_dominator(const struct cfg *cfg, block_id a, block_id b)
{
    while (!cfg_dominates(cfg, a, b)) {
        const struct block *block = &cfg->blocks[a];
        a = cfg_dominates(cfg, block->ancestor_jump, b) ? block->dominator : block->ancestor_jump;
    }
    return a;
}

/* The header of the outermost loop found so far around a block, or the block itself. */
static block_id outermost(block_id *owners, block_id id)
{
    while (owners[id] != id)
        id = owners[id] = owners[owners[id]];
    return id;
}

static void push_predecessors(struct arena *scratch, const struct cfg *cfg, block_id header,
                              block_id id, id_vec *pending)
{
    const struct block *block = &cfg->blocks[id];
    for (uint32_t i = 0; i < block->predecessor_count; i++)
        if (cfg_dominates(cfg, header, block->predecessors[i]))
            vec_push(scratch, pending, block->predecessors[i]);
}

/* Inner loops come first, and each is then passed over as one block. */
void dominators_find_loops(struct arena *scratch, struct cfg *cfg)
{
    struct block *blocks = cfg->blocks;
    block_id *owners = NEW_ARRAY(scratch, block_id, cfg->count);
    id_vec pending = {0};
    for (block_id header = cfg->count; header--;) {
        owners[header] = header;
        uint32_t count = blocks[header].predecessor_count;
        if (!count || blocks[header].predecessors[count - 1] < header)
            continue;
        push_predecessors(scratch, cfg, header, header, &pending);
        if (pending.count)
            blocks[header].loop = header;
        while (pending.count) {
            block_id id = outermost(owners, vec_pop(&pending));
            if (id == header)
                continue;
            *(blocks[id].loop == id ? &blocks[id].outer_loop : &blocks[id].loop) = header;
            owners[id] = header;
            push_predecessors(scratch, cfg, header, id, &pending);
        }
    }
    for (block_id id = 0; id < cfg->count; id++) {
        bool is_header = blocks[id].loop == id;
        block_id around = is_header ? blocks[id].outer_loop : blocks[id].loop;
        blocks[id].loop_depth = is_header + (around == NO_BLOCK ? 0 : blocks[around].loop_depth);
    }
}
