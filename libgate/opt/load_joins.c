/* Partial redundancy elimination, for loads: one that comes first in a join becomes a selector, if
 * the ways in have its value at hand. A few ways may lack it, and get the load instead.
 *
 *         jump loop                                %first = load i32 %p
 *     loop:                                        jump loop(%first)
 *         %x = load i32 %p               =>    loop(i32 %x):
 *         store i32 %p, %x + 1                     store i32 %p, %x + 1
 *         jump loop                                jump loop(%x + 1)
 *
 * No path gets a load that it did not have, and every store stays. The search on each way goes back
 * as far as the nearest join, so the joins are taken from the last to the first: a load that has
 * moved up to one of them then has its turn there. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/pass.h"

enum {
    MOST_WAYS = 16,
    MOST_COPIES = 3, /* of one load */
    MOST_LOADS = 4,  /* at the start of a join */
    MOST_STEPS = 24, /* back from each way in */
};

struct search {
    struct graph *g;
    const struct cfg *cfg;
    block_id join;
    gate_id load;
    struct location location;
    uint64_t regions;
};

static bool is_same_place(const struct search *s, gate_id access)
{
    return alias_accessed_type(s->g, access) == graph_type(s->g, s->load) &&
           alias_is_same(alias_locate_access(s->g, access), s->location);
}

static bool may_change(const struct search *s, gate_id effect)
{
    const struct graph *g = s->g;
    if (!(alias_regions_written(g, effect) & s->regions))
        return false;
    return !alias_is_plain_access(g, effect, GATE_OP_STORE) ||
           alias_may_overlap(g, s->location, type_at(g->module, graph_type(g, s->load))->store_size,
                             alias_locate_access(g, effect),
                             type_at(g->module, alias_accessed_type(g, effect))->store_size);
}

/* What the load would give just before an end, or 0. Around a loop, that may be the load itself. */
static gate_id find_value(const struct search *s, gate_id end)
{
    const struct graph *g = s->g;
    gate_id id = chain_previous(g, end);
    for (uint32_t steps = 0; steps < MOST_STEPS; steps++) {
        if (graph_shape(g, id) == SHAPE_START) {
            gate_id head = graph_input(g, id, 0);
            if (graph_shape(g, head) != SHAPE_ARM)
                return 0;
            id = chain_previous(g, graph_input(g, head, 0));
            continue;
        }
        if (alias_is_plain_access(g, id, GATE_OP_LOAD) && is_same_place(s, id))
            return id;
        if (alias_is_plain_access(g, id, GATE_OP_STORE) && is_same_place(s, id))
            return graph_value(g, id, 1);
        if (may_change(s, id))
            return 0;
        id = chain_previous(g, id);
    }
    return 0;
}

/* Whether the base of the address is made before the join, and so is the same on each way in. An
 * effect is, since only loads come before this one, unless it is one of those. */
static bool has_earlier_base(const struct search *s)
{
    const struct graph *g = s->g;
    gate_id base = s->location.base;
    if (graph_op(g, base) == GATE_OP_SELECTOR)
        return graph_input(g, base, 0) != s->cfg->blocks[s->join].head;
    if (graph_shape(g, base) != SHAPE_EFFECT)
        return !graph_input_count(g, base);
    for (gate_id id = s->load; graph_shape(g, id) == SHAPE_EFFECT; id = chain_previous(g, id))
        if (id == base)
            return false;
    return true;
}

static gate_id copy_load(const struct search *s, gate_id before)
{
    struct graph *g = s->g;
    struct gate gate = *graph_gate(g, s->load);
    gate_id address = make_offset(g, s->location.base, (int64_t)s->location.offset);
    return chain_insert(g, before,
                        &(struct spec){GATE_OP_LOAD, gate.type, gate.flags, gate.payload,
                                       gate.extra, INPUTS(address)});
}

/* Some way must have the value, and for a loop one that comes round it. */
static bool try_load(struct search *s)
{
    struct graph *g = s->g;
    const struct block *join = &s->cfg->blocks[s->join];
    gate_id inputs[1 + MOST_WAYS] = {join->head};
    s->location = alias_locate_access(g, s->load);
    s->regions = alias_regions_read(g, s->load);
    if (!has_earlier_base(s))
        return false;
    bool is_loop = join->predecessors[join->predecessor_count - 1] >= s->join;
    bool gains = false;
    uint32_t lacking = 0;
    for (uint32_t i = 0; i < join->predecessor_count && lacking <= MOST_COPIES; i++) {
        const struct block *from = &s->cfg->blocks[join->predecessors[i]];
        gate_id value = inputs[1 + from->position] = find_value(s, from->end);
        lacking += !value;
        gains |= value && (!is_loop || join->predecessors[i] >= s->join);
    }
    if (!gains || lacking > MOST_COPIES)
        return false;
    pass_work_on(g, s->load);
    for (uint32_t i = 0; i < join->predecessor_count; i++)
        if (!inputs[1 + i])
            inputs[1 + i] = copy_load(s, graph_input(g, join->head, i));
    chain_remove(g, s->load,
                 graph_add(g, &(struct spec){GATE_OP_SELECTOR, graph_type(g, s->load),
                                             .count = 1 + join->predecessor_count, inputs}));
    return true;
}

/* A collection may move what a tagged value refers to, without a write. */
static bool is_untagged_scalar(const struct graph *g, gate_id load)
{
    return graph_type(g, load) < TYPE_TAGGED && graph_type(g, graph_value(g, load, 0)) == TYPE_PTR;
}

bool join_loads(struct pass *pass)
{
    struct search s = {pass->graph, .cfg = pass_cfg(pass)};
    bool changed = false;
    for (s.join = s.cfg->count; s.join--;) {
        const struct block *join = &s.cfg->blocks[s.join];
        if (join->predecessor_count < 2 || join->predecessor_count > MOST_WAYS)
            continue;
        module_poll(pass->module);
        gate_id next = chain_next(s.g, control_start(s.g, join->head));
        for (uint32_t i = 0; i < MOST_LOADS && alias_is_plain_access(s.g, next, GATE_OP_LOAD);
             i++) {
            s.load = next;
            next = chain_next(s.g, next);
            if (is_untagged_scalar(s.g, s.load) && !pass_calls_setjmp(pass))
                changed |= try_load(&s);
        }
    }
    return changed;
}
