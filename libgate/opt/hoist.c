/* Loop-invariant code motion, for loads; the scheduler does it for pure gates.
 *
 *         jump loop(0)                               %n = load i64 %p regions(sizes)
 *     loop(i64 %i):                                  jump loop(0)
 *         %n = load i64 %p regions(sizes)    =>  loop(i64 %i):
 *         store i64 %q, %n regions(items)            store i64 %q, %n regions(items)
 *
 * Every round must make the load, and nothing in the loop may change what it reads. It must also be
 * safe before the loop: either the first round is sure to get to it, or it cannot fault. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/query.h"
#include "opt/invariants.h"

/* What the first round of a loop may have done by some point. */
struct progress {
    struct writes writes;
    bool may_have_left;
};

struct hoister {
    struct pass *pass;
    struct graph *g;
    const struct cfg *cfg;
    struct invariants invariants;
    struct progress *so_far;   /* by header */
    struct progress *at_start; /* by header: that of the loop around it, when it starts */
    bool changed;
};

static bool can_leave(struct hoister *h, gate_id load, block_id block, const struct progress *seen)
{
    const struct graph *g = h->g;
    if (!invariants_runs_each_round(&h->invariants, block))
        return false;
    block_id loop = h->cfg->blocks[block].loop;
    bool is_invariant = access_at(g->module, graph_gate(g, load)->payload).is_invariant;
    const struct writes *writes =
        is_invariant && !seen->may_have_left ? &seen->writes : &h->invariants.loops[loop].writes;
    return !writes_may_change(writes, g, load) &&
           invariants_has_operands(&h->invariants, loop, load) &&
           (!seen->may_have_left || alias_cannot_fault(g, load));
}

/* Returns the block that has it in the end. */
static block_id hoist(struct hoister *h, gate_id load, block_id block)
{
    block_id first = block;
    const struct progress *seen = &h->so_far[h->cfg->blocks[block].loop];
    while (can_leave(h, load, block, seen)) {
        block_id loop = h->cfg->blocks[block].loop;
        block = h->invariants.loops[loop].entrance;
        seen = &h->at_start[loop];
    }
    if (block != first) {
        chain_move(h->g, load, h->cfg->blocks[block].end);
        h->changed = true;
    }
    return block;
}

/* Any cycle may go round for ever. */
static void enter_block(struct hoister *h, block_id id)
{
    const struct block *block = &h->cfg->blocks[id];
    block_id around = block->loop == id ? block->outer_loop : block->loop;
    if (around == NO_BLOCK || block->predecessors[block->predecessor_count - 1] < id)
        return;
    h->at_start[id] = h->so_far[around];
    h->so_far[around].may_have_left = true;
}

static void visit_block(struct hoister *h, block_id id)
{
    const struct block *block = &h->cfg->blocks[id];
    const id_vec *effects = pass_effects(h->pass, id);
    struct progress *seen = block->loop == NO_BLOCK ? NULL : &h->so_far[block->loop];
    enter_block(h, id);
    for (uint32_t i = 0; i < effects->count; i++) {
        gate_id effect = effects->items[i];
        bool is_load = seen && alias_is_plain_access(h->g, effect, GATE_OP_LOAD);
        h->invariants.places[effect] = (is_load ? hoist(h, effect, id) : id) + 1;
        if (!seen || is_load || seen->may_have_left)
            continue;
        writes_add(&seen->writes, h->g, effect);
        seen->may_have_left =
            query_effects(h->g, effect) & (GATE_EFFECT_TRAPS | GATE_EFFECT_UNKNOWN);
    }
    for (uint32_t i = 0; seen && block->successor_count > 1 && i < block->successor_count; i++)
        seen->may_have_left |= h->cfg->blocks[block->successors[i]].loop != block->loop;
}

bool hoist_loads(struct pass *pass)
{
    const struct cfg *cfg = pass_cfg(pass);
    if (!cfg->has_cycles || pass_calls_setjmp(pass))
        return false;
    struct hoister h = {pass,
                        pass->graph,
                        cfg,
                        invariants_find(pass),
                        .so_far = NEW_ARRAY(pass->arena, struct progress, cfg->count),
                        .at_start = NEW_ARRAY(pass->arena, struct progress, cfg->count)};
    for (block_id id = 0; id < cfg->count; id++)
        visit_block(&h, id);
    return h.changed;
}
