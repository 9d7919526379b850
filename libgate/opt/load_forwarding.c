/* Load forwarding: a load takes the value that an earlier store or load has.
 *
 *     store i64 %p, %x    =>    store i64 %p, %x
 *     %y = load i64 %p          return %x
 *     return %y
 *
 * Each write names the one before it on the way down the dominator tree, and where paths meet,
 * one write stands for all that they may have written, by region. A load walks back past the
 * writes that cannot touch it. It ends at the store of its value, or else at a write that dates
 * its memory: two loads of one location and one date are equal. */
#include "analysis/alias.h"
#include "base/map.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "opt/pass.h"

#define ALL_REGIONS UINT64_MAX

/* How many writes a load looks past, which keeps the pass linear. */
enum {
    MAX_WALK = 32
};

struct write {
    uint32_t previous; /* write 0 stands for whatever came before the call */
    gate_id store;     /* if it is a plain one */
    uint64_t regions;
    struct location location;
    uint64_t size; /* 0 if the location is not known */
};

struct read {
    gate_id load;
    block_id block;
    uint32_t date;
    struct location location;
};

struct forwarder {
    struct pass *pass;
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    VEC(struct write) writes;
    VEC(struct read) reads;
    struct map latest; /* from a hash to a read's index plus one */
    bool changed;
};

static uint64_t regions_of(const struct graph *g, gate_id access)
{
    uint64_t regions = access_at(g->module, graph_gate(g, access)->payload).regions;
    return regions ? regions : ALL_REGIONS;
}

static uint64_t regions_written(const struct graph *g, gate_id effect)
{
    uint32_t effects = query_effects(g, effect);
    if (effects & (GATE_EFFECT_UNKNOWN | GATE_EFFECT_COLLECTS))
        return ALL_REGIONS;
    if (!(effects & GATE_EFFECT_WRITES))
        return 0;
    bool is_described = opcode_table[graph_op(g, effect)].payload == IMMEDIATE_ACCESS;
    return is_described ? regions_of(g, effect) : ALL_REGIONS;
}

/* For each block, the regions that may be written between its dominator's end and its head. */
static uint64_t *find_writes_between(struct forwarder *f, const struct frontiers *frontiers)
{
    const struct cfg *cfg = f->cfg;
    uint64_t *inside = NEW_ARRAY(f->arena, uint64_t, cfg->count);
    uint64_t *between = NEW_ARRAY(f->arena, uint64_t, cfg->count);
    for (block_id b = cfg->count; b--;) {
        const struct block *block = &cfg->blocks[b];
        gate_id id = chain_previous(f->graph, block->end);
        for (; graph_shape(f->graph, id) == SHAPE_EFFECT && inside[b] != ALL_REGIONS;
             id = chain_previous(f->graph, id))
            inside[b] |= regions_written(f->graph, id);
        /* A header gathers its loop's writes, and hands them to the loop around it. */
        if (block->loop != NO_BLOCK)
            between[block->loop] |= inside[b];
        if (block->loop == b && block->outer_loop != NO_BLOCK)
            between[block->outer_loop] |= between[b];
    }
    for (block_id b = 0; b < cfg->count; b++) {
        for (uint32_t i = 0; i < cfg->blocks[b].predecessor_count; i++) {
            block_id from = cfg->blocks[b].predecessors[i];
            if (from > b && !cfg_dominates(cfg, b, from))
                between[b] = ALL_REGIONS;
        }
        for (uint32_t at = frontiers->starts[b]; at < frontiers->starts[b + 1]; at++) {
            if (frontiers->blocks[at] > b)
                between[frontiers->blocks[at]] |= between[b] | inside[b];
        }
    }
    return between;
}

static bool is_plain_access(const struct graph *g, gate_id id, gate_opcode op)
{
    return graph_op(g, id) == op &&
           access_is_plain(access_at(g->module, graph_gate(g, id)->payload));
}

static uint32_t add_write(struct forwarder *f, uint32_t previous, uint64_t regions, gate_id effect)
{
    const struct graph *g = f->graph;
    if (!regions)
        return previous;
    struct write write = {.previous = previous, .regions = regions};
    if (effect && is_plain_access(g, effect, GATE_OP_STORE)) {
        write.store = effect;
        write.location = alias_locate_access(g, effect);
        write.size = type_at(g->module, alias_accessed_type(g, effect))->store_size;
    }
    vec_push(f->arena, &f->writes, write);
    return f->writes.count - 1;
}

static uint32_t find_date(const struct forwarder *f, gate_id load, struct location location,
                          uint32_t at)
{
    const struct graph *g = f->graph;
    uint64_t regions = regions_of(g, load);
    uint64_t size = type_at(g->module, graph_type(g, load))->store_size;
    for (uint32_t steps = 0; at && steps < MAX_WALK; steps++) {
        const struct write *write = &f->writes.items[at];
        if ((write->regions & regions) &&
            (!write->size || alias_may_overlap(g, location, size, write->location, write->size)))
            break;
        at = write->previous;
    }
    return at;
}

/* The value that a load is known to have; or else 0, and it is remembered for later ones. */
static gate_id find_value(struct forwarder *f, struct read read)
{
    const struct graph *g = f->graph;
    type_id type = graph_type(g, read.load);
    const struct write *write = &f->writes.items[read.date];
    if (write->store && alias_is_same(write->location, read.location) &&
        alias_accessed_type(g, write->store) == type)
        return graph_value(g, write->store, 1);

    uint64_t hash = hash_mix(map_pair(read.location.base, read.location.index), map_pair(type, 0));
    hash = hash_mix(hash_mix(hash, read.location.offset), read.date);
    uint64_t known = map_get(&f->latest, hash);
    const struct read *earlier = known ? &f->reads.items[known - 1] : NULL;
    if (earlier && earlier->date == read.date && alias_is_same(earlier->location, read.location) &&
        graph_type(g, earlier->load) == type && cfg_dominates(f->cfg, earlier->block, read.block))
        return earlier->load;
    vec_push(f->arena, &f->reads, read); // NOLINT(clang-analyzer-core.NullDereference): it has room
    map_put(f->arena, &f->latest, hash, f->reads.count);
    return 0;
}

/* Takes the last write before the block, and gives the last after it. */
static uint32_t forward_block(struct forwarder *f, block_id block, uint32_t last)
{
    struct graph *g = f->graph;
    const id_vec *effects = pass_effects(f->pass, block);
    for (uint32_t i = 0; i < effects->count; i++) {
        gate_id id = effects->items[i];
        module_poll(g->module);
        if (!is_plain_access(g, id, GATE_OP_LOAD)) {
            last = add_write(f, last, regions_written(g, id), id);
            continue;
        }
        struct location location = alias_locate_access(g, id);
        gate_id value =
            find_value(f, (struct read){id, block, find_date(f, id, location, last), location});
        if (value) {
            chain_remove(g, id, value);
            f->changed = true;
        }
    }
    return last;
}

bool forward_loads(struct pass *pass)
{
    const struct frontiers *frontiers = pass_frontiers(pass);
    if (!frontiers)
        return false;
    struct forwarder f = {pass, pass->graph, pass->arena, .cfg = pass_cfg(pass)};
    const uint64_t *between = find_writes_between(&f, frontiers);
    const block_id *order = pass_preorder(pass);
    uint32_t *last = NEW_ARRAY(f.arena, uint32_t, f.cfg->count);
    vec_resize(f.arena, &f.writes, 1);
    for (uint32_t rank = 0; rank < f.cfg->count; rank++) {
        block_id b = order[rank];
        last[b] =
            forward_block(&f, b, add_write(&f, last[f.cfg->blocks[b].dominator], between[b], 0));
    }
    return f.changed;
}
