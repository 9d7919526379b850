/* One walk sums up what each loop writes. A value is invariant if all that it is computed from lies
 * in earlier blocks than the loop's header, which it dominates. */
#include "opt/invariants.h"

#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/query.h"

enum {
    MOST_DEPTH = 8 /* of pure gates that are looked through at once */
};

static uint64_t bit_of(gate_id object)
{
    return UINT64_C(1) << object % 64;
}

void writes_add(struct writes *writes, const struct graph *g, gate_id effect)
{
    uint64_t regions = alias_regions_written(g, effect);
    gate_id object = regions && alias_is_plain_access(g, effect, GATE_OP_STORE)
                         ? alias_locate_access(g, effect).object
                         : 0;
    *(object ? &writes->object_regions : &writes->regions) |= regions;
    writes->objects |= object ? bit_of(object) : 0;
    writes->collects |= query_is_collecting_call(g, effect);
}

bool writes_may_change(const struct writes *writes, const struct graph *g, gate_id load)
{
    uint64_t regions = alias_regions_read(g, load);
    if (regions & writes->regions)
        return true;
    gate_id object = regions & writes->object_regions ? alias_locate_access(g, load).object : 0;
    return (regions & writes->object_regions) && (!object || (writes->objects & bit_of(object)));
}

static void find_ends(const struct cfg *cfg, block_id header, struct loop_facts *loop)
{
    const struct block *block = &cfg->blocks[header];
    loop->entrance = block->predecessors[1] >= header ? block->predecessors[0] : NO_BLOCK;
    loop->last = block->predecessors[block->predecessor_count - 1];
    for (uint32_t i = 1; loop->entrance != NO_BLOCK && i < block->predecessor_count; i++) {
        if (!cfg_dominates(cfg, header, block->predecessors[i]))
            loop->entrance = NO_BLOCK;
        loop->last = cfg_common_dominator(cfg, loop->last, block->predecessors[i]);
    }
}

struct invariants invariants_find(struct pass *pass)
{
    const struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    struct loop_facts *loops = NEW_ARRAY(pass->arena, struct loop_facts, cfg->count);
    for (block_id b = cfg->count; b--;) {
        const struct block *block = &cfg->blocks[b];
        if (block->loop == NO_BLOCK)
            continue;
        struct writes *writes = &loops[block->loop].writes;
        for (gate_id id = chain_previous(g, block->end); graph_shape(g, id) == SHAPE_EFFECT;
             id = chain_previous(g, id))
            writes_add(writes, g, id);
        if (block->loop != b)
            continue;
        find_ends(cfg, b, &loops[b]);
        if (block->outer_loop == NO_BLOCK)
            continue;
        struct writes *outer = &loops[block->outer_loop].writes;
        *outer = (struct writes){
            outer->regions | writes->regions, outer->object_regions | writes->object_regions,
            outer->objects | writes->objects, outer->collects || writes->collects};
    }
    return (struct invariants){g, cfg, loops, NEW_ARRAY(pass->arena, uint32_t, graph_bound(g))};
}

/* The first block in which a value can be had, plus one. */
static uint32_t place_of(struct invariants *invariants, gate_id id, uint32_t depth)
{
    const struct graph *g = invariants->graph;
    uint32_t *place = &invariants->places[id];
    if (*place)
        return *place;
    if (graph_op(g, id) == GATE_OP_SELECTOR)
        return invariants->cfg->block_of[graph_input(g, id, 0)] + 1;
    uint32_t latest = depth || !graph_input_count(g, id) ? 1 : NO_BLOCK;
    for (uint32_t i = 0; depth && i < graph_input_count(g, id); i++) {
        uint32_t input = place_of(invariants, graph_input(g, id, i), depth - 1);
        latest = input > latest ? input : latest;
    }
    return *place = latest;
}

bool invariants_has_value(struct invariants *invariants, block_id loop, gate_id value)
{
    return place_of(invariants, value, MOST_DEPTH) <= loop;
}

bool invariants_has_operands(struct invariants *invariants, block_id loop, gate_id effect)
{
    for (uint32_t i = 0; i < graph_value_count(invariants->graph, effect); i++)
        if (!invariants_has_value(invariants, loop, graph_value(invariants->graph, effect, i)))
            return false;
    return true;
}
