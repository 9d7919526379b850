/* Load forwarding: a load takes the value that an earlier store or load has.
 *
 *     store i64 %p, %x    =>    store i64 %p, %x
 *     %y = load i64 %p          return %x
 *     return %y
 *
 * Each write names the one before it on the way down the dominator tree, and where paths meet,
 * one write stands for all that they may have written, by region. A load walks back past the
 * writes that cannot touch it. It ends at the store of its value, or else at a write that dates
 * its memory: two loads of one location and one date are equal. Invariant ones need no date.
 *
 * The bits of a tagged value are forwarded likewise, dated by the last call that may collect. */
#include "analysis/alias.h"
#include "base/map.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "opt/pass.h"

/* How many writes a load looks past, which keeps the pass linear. */
enum {
    MAX_WALK = 32
};

struct write {
    uint32_t previous; /* write 0 stands for whatever came before the call */
    gate_id store;     /* if it is a plain one, or an allocation */
    uint64_t regions;
    struct location location;
    uint64_t size; /* 0 if the location is not known */
};

struct read {
    gate_id value;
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

/* The last write and the last collection. Each is an index among the writes. */
struct dates {
    uint32_t memory;
    uint32_t bits;
};

static uint64_t regions_moved(const struct graph *g, gate_id effect)
{
    return query_is_collecting_call(g, effect) ? ALL_REGIONS : 0;
}

/* For each block, the regions that may be written between its dominator's end and its head. */
static uint64_t *find_writes_between(struct forwarder *f,
                                     uint64_t (*regions_written)(const struct graph *, gate_id))
{
    const struct frontiers *frontiers = pass_frontiers(f->pass);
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

static uint32_t add_write(struct forwarder *f, uint32_t previous, uint64_t regions, gate_id effect)
{
    const struct graph *g = f->graph;
    if (!regions)
        return previous;
    struct write write = {.previous = previous, .regions = regions};
    if (vm_call_object(g, effect))
        write.store = effect;
    if (alias_is_plain_access(g, effect, GATE_OP_STORE)) {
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
    uint64_t regions = alias_regions_read(g, load);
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

/* What a write has put where a load reads, or 0. */
static gate_id find_stored(const struct graph *g, const struct write *write,
                           struct location location, type_id type)
{
    gate_id object = vm_call_object(g, write->store);
    if (!object)
        return write->store && alias_is_same(write->location, location) &&
                       alias_accessed_type(g, write->store) == type
                   ? graph_value(g, write->store, 1)
                   : 0;
    bool is_in_object = location.base == write->store && !location.index;
    int32_t field = is_in_object ? vm_find_field(g, object, location.offset, type) : -1;
    return field < 0 ? 0 : graph_value(g, object, (uint32_t)field);
}

/* The value of an equal read that dominates this one; or else 0, and it is remembered. */
static gate_id find_earlier(struct forwarder *f, struct read read)
{
    const struct graph *g = f->graph;
    type_id type = graph_type(g, read.value);
    uint64_t hash = hash_mix(map_pair(read.location.base, read.location.index), map_pair(type, 0));
    hash = hash_mix(hash_mix(hash, read.location.offset), read.date);
    uint64_t known = map_get(&f->latest, hash);
    const struct read *earlier = known ? &f->reads.items[known - 1] : NULL;
    gate_id value = earlier ? graph_resolve(g, earlier->value) : 0;
    if (value && earlier->date == read.date && alias_is_same(earlier->location, read.location) &&
        graph_type(g, value) == type && cfg_dominates(f->cfg, earlier->block, read.block))
        return value;
    vec_push(f->arena, &f->reads, read); // NOLINT(clang-analyzer-core.NullDereference): it has room
    map_put(f->arena, &f->latest, hash, f->reads.count);
    return 0;
}

static gate_id find_loaded(struct forwarder *f, gate_id load, block_id block, uint32_t last)
{
    const struct graph *g = f->graph;
    struct location location = alias_locate_access(g, load);
    uint32_t date = find_date(f, load, location, last);
    gate_id stored = find_stored(g, &f->writes.items[date], location, graph_type(g, load));
    bool is_invariant = access_at(g->module, graph_gate(g, load)->payload).is_invariant;
    if (stored && !is_invariant)
        return stored;
    gate_id earlier = find_earlier(f, (struct read){stored ? stored : load, block,
                                                    is_invariant ? UINT32_MAX : date, location});
    return earlier ? earlier : stored;
}

/* No load has a value as its own index. */
static gate_id find_bits(struct forwarder *f, gate_id tagged, gate_id bits, block_id block,
                         uint32_t date)
{
    return find_earlier(f, (struct read){bits, block, date, {.base = tagged, .index = tagged}});
}

/* Takes the dates before the block, and gives those after it. */
static struct dates forward_block(struct forwarder *f, block_id block, struct dates last)
{
    struct graph *g = f->graph;
    const id_vec *effects = pass_effects(f->pass, block);
    for (uint32_t i = 0; i < effects->count; i++) {
        gate_id id = effects->items[i];
        gate_id value = 0;
        module_poll(g->module);
        if (alias_is_plain_access(g, id, GATE_OP_LOAD)) {
            value = find_loaded(f, id, block, last.memory);
        } else if (graph_op(g, id) == GATE_OP_TAGGED_BITS) {
            value = find_bits(f, graph_value(g, id, 0), id, block, last.bits);
        } else if (graph_op(g, id) == GATE_OP_TAGGED_FROM) {
            find_bits(f, id, graph_value(g, id, 0), block, last.bits);
        } else {
            last.memory = add_write(f, last.memory, alias_regions_written(g, id), id);
            last.bits = add_write(f, last.bits, regions_moved(g, id), 0);
        }
        if (value) {
            chain_remove(g, id, value);
            f->changed = true;
        }
    }
    return last;
}

bool forward_loads(struct pass *pass)
{
    if (!pass_frontiers(pass))
        return false;
    struct forwarder f = {pass, pass->graph, pass->arena, .cfg = pass_cfg(pass)};
    const uint64_t *written = find_writes_between(&f, alias_regions_written);
    const uint64_t *moved = f.graph->vm.glue ? find_writes_between(&f, regions_moved) : NULL;
    const block_id *order = pass_preorder(pass);
    struct dates *last = NEW_ARRAY(f.arena, struct dates, f.cfg->count);
    vec_resize(f.arena, &f.writes, 1);
    for (uint32_t rank = 0; rank < f.cfg->count; rank++) {
        block_id b = order[rank];
        struct dates before = last[f.cfg->blocks[b].dominator];
        before.memory = add_write(&f, before.memory, written[b], 0);
        before.bits = add_write(&f, before.bits, moved ? moved[b] : 0, 0);
        last[b] = forward_block(&f, b, before);
    }
    return f.changed;
}
