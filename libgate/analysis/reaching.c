/* Dominance frontiers, and the spans of the preorder in which each definition is the nearest. */
#include "analysis/reaching.h"

#include "base/sort.h"

enum {
    FRONTIER_ALLOWANCE = 1 << 22,
    FRONTIER_PER_BLOCK = 64
};

const block_id *preorder_build(struct arena *arena, const struct cfg *cfg)
{
    block_id *order = NEW_UNSET(arena, block_id, cfg->count);
    for (block_id b = 0; b < cfg->count; b++)
        order[cfg->blocks[b].first] = b;
    return order;
}

/* After Cooper, Harvey and Kennedy (2001): a join is in the frontier of each block from one of its
 * predecessors up to its dominator. Counts each entry in `ends`, and with `entries` stores it
 * there. False if there are too many. */
static bool walk_frontiers(struct arena *arena, const struct cfg *cfg, uint32_t *ends,
                           block_id *entries)
{
    block_id *last_join = NEW_ARRAY(arena, block_id, cfg->count);
    uint64_t room = FRONTIER_ALLOWANCE + (uint64_t)FRONTIER_PER_BLOCK * cfg->count;
    for (block_id join = 1; join < cfg->count; join++) {
        const struct block *block = &cfg->blocks[join];
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            block_id b = block->predecessors[i];
            for (; b != block->dominator && last_join[b] != join; b = cfg->blocks[b].dominator) {
                if (!room--)
                    return false;
                last_join[b] = join;
                if (entries)
                    entries[ends[b]] = join;
                ends[b]++;
            }
        }
    }
    return true;
}

const struct frontiers *frontiers_build(struct arena *arena, const struct cfg *cfg)
{
    /* Counted two places up and filled one place up, the ends become the starts. */
    uint32_t *starts = NEW_ARRAY(arena, uint32_t, cfg->count + 2);
    if (!walk_frontiers(arena, cfg, starts + 2, NULL))
        return NULL;
    for (uint32_t i = 2; i < cfg->count + 2; i++)
        starts[i] += starts[i - 1];
    struct frontiers *frontiers = NEW(arena, struct frontiers);
    *frontiers = (struct frontiers){starts, NEW_UNSET(arena, block_id, starts[cfg->count + 1])};
    walk_frontiers(arena, cfg, starts + 1, frontiers->blocks);
    return frontiers;
}

struct reaching reaching_new(struct arena *arena, const struct cfg *cfg,
                             const struct frontiers *frontiers, const block_id *preorder)
{
    return (struct reaching){arena, cfg, frontiers, preorder,
                             .roles = NEW_ARRAY(arena, struct block_role, cfg->count)};
}

void reaching_begin(struct reaching *r)
{
    r->variable++;
    r->defining.count = 0;
}

void reaching_note_setting(struct reaching *r, block_id block)
{
    if (!reaching_sets(r, block))
        vec_push(r->arena, &r->defining, block);
    r->roles[block].sets = r->variable;
}

static void mark_joins(struct reaching *r, block_id scope)
{
    const struct frontiers *frontiers = r->frontiers;
    for (uint32_t i = 0; i < r->defining.count; i++) {
        module_poll(r->cfg->graph->module);
        block_id b = r->defining.items[i];
        for (uint32_t at = frontiers->starts[b]; at < frontiers->starts[b + 1]; at++) {
            block_id join = frontiers->blocks[at];
            if (reaching_joins(r, join) || join == scope || !cfg_dominates(r->cfg, scope, join))
                continue;
            r->roles[join].joins = r->variable;
            if (!reaching_sets(r, join))
                vec_push(r->arena, &r->defining, join);
        }
    }
}

/* Ends the spans of the stacked blocks that do not dominate the one with this preorder number. */
static void close_spans(struct reaching *r, uint32_t rank)
{
    while (r->stack.count && r->cfg->blocks[vec_last(&r->stack)].last < rank) {
        uint32_t after = r->cfg->blocks[vec_pop(&r->stack)].last + 1;
        block_id outer = r->stack.count ? vec_last(&r->stack) : NO_BLOCK;
        vec_push(r->arena, &r->spans, (struct span){after, outer});
    }
}

void reaching_solve(struct reaching *r, block_id scope)
{
    mark_joins(r, scope);
    uint32_t *ranks = r->defining.items;
    for (uint32_t i = 0; i < r->defining.count; i++)
        ranks[i] = r->cfg->blocks[ranks[i]].first;
    sort_by_key(r->arena, ranks, r->defining.count, sizeof *ranks, 0);
    r->spans.count = 0;
    vec_push(r->arena, &r->spans, (struct span){0, NO_BLOCK});
    for (uint32_t i = 0; i < r->defining.count; i++) {
        close_spans(r, ranks[i]);
        vec_push(r->arena, &r->stack, r->preorder[ranks[i]]);
        vec_push(r->arena, &r->spans, (struct span){ranks[i], r->preorder[ranks[i]]});
    }
    close_spans(r, r->cfg->count);
}

block_id reaching_nearest(const struct reaching *r, block_id block)
{
    uint32_t rank = r->cfg->blocks[block].first;
    uint32_t low = 0;
    for (uint32_t high = r->spans.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (r->spans.items[middle].first <= rank)
            low = middle;
        else
            high = middle;
    }
    return r->spans.items[low].block;
}
