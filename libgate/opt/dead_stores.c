/* Dead store elimination, within a block: a store goes if another overwrites it before anything
 * can read it. If `tick` is a stub that reads no such region:
 *
 *     store i64 %p, 1 regions(counts)            call_stub tick()
 *     call_stub tick()                   =>      store i64 %p, 2 regions(counts)
 *     store i64 %p, 2 regions(counts) */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "opt/pass.h"

enum {
    MOST_STORES = 16 /* that are remembered, which keeps the pass linear */
};

/* The stores that come later in the block, and the regions that are read on the way to each. */
struct later_stores {
    struct later_store {
        struct location location;
        type_id type;
        uint64_t read;
    } items[MOST_STORES];
    uint32_t count;
};

static bool is_overwritten(const struct later_stores *later, struct later_store store,
                           uint64_t regions)
{
    for (uint32_t i = 0; i < later->count && i < MOST_STORES; i++) {
        const struct later_store *other = &later->items[i];
        if (alias_is_same(other->location, store.location) && other->type == store.type &&
            !(other->read & regions))
            return true;
    }
    return false;
}

static bool sweep_block(struct graph *g, const id_vec *effects)
{
    struct later_stores later = {.count = 0};
    bool changed = false;
    for (uint32_t at = effects->count; at--;) {
        gate_id id = effects->items[at];
        if (!alias_is_plain_access(g, id, GATE_OP_STORE)) {
            uint64_t read = later.count ? alias_regions_read(g, id) : 0;
            for (uint32_t i = 0; read && i < later.count && i < MOST_STORES; i++)
                later.items[i].read |= read;
            continue;
        }
        struct later_store store = {alias_locate_access(g, id), .type = alias_accessed_type(g, id)};
        if (is_overwritten(&later, store, alias_regions_written(g, id))) {
            chain_remove(g, id, 0);
            changed = true;
        } else {
            later.items[later.count++ % MOST_STORES] = store;
        }
    }
    return changed;
}

bool eliminate_dead_stores(struct pass *pass)
{
    const struct cfg *cfg = pass_cfg(pass);
    bool changed = false;
    for (block_id id = 0; id < cfg->count; id++)
        changed |= sweep_block(pass->graph, pass_effects(pass, id));
    return changed;
}
