/* Slot promotion (mem2reg): turns slots that are only loaded and stored, whole and as one type,
 * into values.
 *
 *         store i32 %v, 1                      branch %c, change, done(1)
 *         branch %c, change, done    =>    change:
 *     change:                                  jump done(2)
 *         store i32 %v, 2                  done(i32 %y):
 *         jump done
 *     done:
 *         %y = load i32 %v
 *
 * A slot may need a selector in the iterated dominance frontier of its stores (Cytron et al.,
 * 1991), but gets one only where a load asks for it. The definition that reaches a block is
 * found by a binary search over the dominator tree's preorder, so a slot costs nothing in the
 * blocks that it merely passes through. Memory that was never written reads as zero.
 *
 * A slot that holds tagged values keeps them alive for the whole call, and so stays. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "opt/pass.h"

#include <stdlib.h>

struct slot_access {
    gate_id gate;
    block_id block;
    uint32_t next; /* the slot's next access in block order, or 0 */
};

struct candidate {
    gate_id slot;
    uint32_t first;
    uint32_t last;
};

/* What a block does to a slot. The two flags are true while they name the slot at hand. */
struct definition {
    gate_id stores;
    gate_id selects;
    gate_id stored;   /* the last value */
    gate_id selector; /* 0 until it is asked for */
};

/* From this preorder number on, the nearest dominator with a definition is `block`. */
struct span {
    uint32_t first;
    block_id block;
};

struct promoter {
    struct pass *pass;
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    VEC(struct candidate) candidates;
    VEC(struct slot_access) accesses;
    struct definition *definitions; /* by block */

    /* The slot at hand. */
    gate_id slot;
    type_id type;
    id_vec defining; /* blocks */
    id_vec exposed;  /* accesses that load before any store in their block */
    id_vec stack;
    id_vec zeros;
    VEC(struct span) spans;
};

static bool is_promotable(const struct graph *g, gate_id slot)
{
    const struct module *m = g->module;
    type_id type = 0;
    FOR_EACH_USE(g, slot, use) {
        gate_id user = edge_user(g, use);
        const struct gate *gate = graph_gate(g, user);
        if ((gate->op != GATE_OP_LOAD && gate->op != GATE_OP_STORE) || edge_index(g, use) != 1 ||
            !access_is_plain(access_at(m, gate->payload)) ||
            (type && type != alias_accessed_type(g, user)))
            return false;
        type = alias_accessed_type(g, user);
    }
    return type && type != TYPE_TAGGED && !type_is_aggregate(m, type);
}

static void list_accesses(struct promoter *p)
{
    const struct graph *g = p->graph;
    uint32_t *number = NEW_ARRAY(p->arena, uint32_t, graph_bound(g));
    for (uint32_t i = 0; i < p->candidates.count; i++)
        number[p->candidates.items[i].slot] = i + 1;
    vec_resize(p->arena, &p->accesses, 1);
    for (block_id b = 0; b < p->cfg->count; b++) {
        const id_vec *effects = pass_effects(p->pass, b);
        for (uint32_t i = 0; i < effects->count; i++) {
            gate_id id = effects->items[i];
            if (graph_input_count(g, id) < 2 || !number[graph_input(g, id, 1)])
                continue;
            struct candidate *candidate = &p->candidates.items[number[graph_input(g, id, 1)] - 1];
            *(candidate->last ? &p->accesses.items[candidate->last].next : &candidate->first) =
                p->accesses.count;
            candidate->last = p->accesses.count;
            vec_push(p->arena, &p->accesses, (struct slot_access){id, b, 0});
        }
    }
}

/* Removes the stores, and the loads that follow one in their block. */
static void promote_locally(struct promoter *p, uint32_t first)
{
    struct graph *g = p->graph;
    p->defining.count = p->exposed.count = 0;
    for (uint32_t at = first; at; at = p->accesses.items[at].next) {
        struct slot_access access = p->accesses.items[at];
        struct definition *here = &p->definitions[access.block];
        if (graph_op(g, access.gate) == GATE_OP_STORE) {
            if (here->stores != p->slot)
                vec_push(p->arena, &p->defining, access.block);
            here->stores = p->slot;
            here->stored = graph_value(g, access.gate, 1);
            chain_remove(g, access.gate, 0);
        } else if (here->stores == p->slot) {
            chain_remove(g, access.gate, graph_resolve(g, here->stored));
        } else {
            vec_push(p->arena, &p->exposed, at);
        }
    }
}

/* A block whose store comes before every exposed load on every path, or else the entry. The slot is
 * dead outside what that block dominates. */
static block_id find_scope(const struct promoter *p)
{
    block_id scope = p->defining.count ? p->defining.items[0] : 0;
    for (uint32_t i = 0; scope && i < p->exposed.count; i++) {
        block_id block = p->accesses.items[p->exposed.items[i]].block;
        if (block == scope || !cfg_dominates(p->cfg, scope, block))
            scope = 0;
    }
    return scope;
}

static void mark_frontier(struct promoter *p)
{
    const struct frontiers *frontiers = pass_frontiers(p->pass);
    block_id scope = find_scope(p);
    for (uint32_t i = 0; i < p->defining.count; i++) {
        module_poll(p->graph->module);
        block_id b = p->defining.items[i];
        for (uint32_t at = frontiers->starts[b]; at < frontiers->starts[b + 1]; at++) {
            block_id join = frontiers->blocks[at];
            struct definition *there = &p->definitions[join];
            if (there->selects == p->slot || join == scope || !cfg_dominates(p->cfg, scope, join))
                continue;
            there->selects = p->slot;
            there->selector = 0;
            if (there->stores != p->slot)
                vec_push(p->arena, &p->defining, join);
        }
    }
}

static int compare_ids(const void *a, const void *b)
{
    uint32_t x = *(const uint32_t *)a;
    uint32_t y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

/* Ends the spans of the stacked blocks that do not dominate the one with this preorder number. */
static void close_spans(struct promoter *p, uint32_t rank)
{
    while (p->stack.count && p->cfg->blocks[vec_last(&p->stack)].last < rank) {
        uint32_t after = p->cfg->blocks[vec_pop(&p->stack)].last + 1;
        block_id outer = p->stack.count ? vec_last(&p->stack) : NO_BLOCK;
        vec_push(p->arena, &p->spans, (struct span){after, outer});
    }
}

static void build_spans(struct promoter *p)
{
    const block_id *order = pass_preorder(p->pass);
    uint32_t *ranks = p->defining.items;
    for (uint32_t i = 0; i < p->defining.count; i++)
        ranks[i] = p->cfg->blocks[ranks[i]].first;
    if (p->defining.count > 1)
        qsort(ranks, p->defining.count, sizeof *ranks, compare_ids);
    p->spans.count = 0;
    vec_push(p->arena, &p->spans, (struct span){0, NO_BLOCK});
    for (uint32_t i = 0; i < p->defining.count; i++) {
        close_spans(p, ranks[i]);
        vec_push(p->arena, &p->stack, order[ranks[i]]);
        vec_push(p->arena, &p->spans, (struct span){ranks[i], order[ranks[i]]});
    }
    close_spans(p, p->cfg->count);
}

/* A new selector goes on the stack, to be given its values. */
static gate_id selector_at(struct promoter *p, block_id block)
{
    struct graph *g = p->graph;
    struct definition *here = &p->definitions[block];
    if (here->selector)
        return here->selector;
    gate_id head = p->cfg->blocks[block].head;
    uint32_t count = 1 + graph_input_count(g, head);
    if (p->zeros.count < count)
        vec_resize(p->arena, &p->zeros, count);
    p->zeros.items[0] = head;
    pass_work_on(g, head);
    here->selector = graph_add(
        g, &(struct spec){GATE_OP_SELECTOR, p->type, .count = count, .inputs = p->zeros.items});
    name_id name = graph_note(g, p->slot).name;
    if (name)
        graph_edit_note(g, here->selector)->name = name;
    vec_push(p->arena, &p->stack, block);
    return here->selector;
}

static gate_id value_after(struct promoter *p, block_id block)
{
    uint32_t rank = p->cfg->blocks[block].first;
    uint32_t low = 0;
    for (uint32_t high = p->spans.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (p->spans.items[middle].first <= rank)
            low = middle;
        else
            high = middle;
    }
    block_id nearest = p->spans.items[low].block;
    if (nearest == NO_BLOCK)
        return make_zero(p->graph, p->type);
    if (p->definitions[nearest].stores == p->slot)
        return graph_resolve(p->graph, p->definitions[nearest].stored);
    return selector_at(p, nearest);
}

static gate_id value_before(struct promoter *p, block_id block)
{
    if (p->definitions[block].selects == p->slot)
        return selector_at(p, block);
    return block ? value_after(p, p->cfg->blocks[block].dominator) : make_zero(p->graph, p->type);
}

static void promote(struct promoter *p, struct candidate candidate)
{
    struct graph *g = p->graph;
    p->slot = candidate.slot;
    p->type = alias_accessed_type(g, p->accesses.items[candidate.first].gate);
    promote_locally(p, candidate.first);
    if (!p->exposed.count)
        return;
    mark_frontier(p);
    build_spans(p);
    for (uint32_t i = 0; i < p->exposed.count; i++) {
        struct slot_access load = p->accesses.items[p->exposed.items[i]];
        chain_remove(g, load.gate, value_before(p, load.block));
    }
    while (p->stack.count) {
        block_id b = vec_pop(&p->stack);
        const struct block *join = &p->cfg->blocks[b];
        for (uint32_t i = 0; i < join->predecessor_count; i++) {
            block_id from = join->predecessors[i];
            graph_set_input(g, p->definitions[b].selector, 1 + p->cfg->blocks[from].position,
                            value_after(p, from));
        }
    }
}

static bool is_plain_slot(const struct graph *g, gate_id id)
{
    return graph_op(g, id) == GATE_OP_SLOT &&
           !type_at(g->module, graph_gate(g, id)->payload)->holds_tagged;
}

bool promote_these(struct pass *pass, id_vec slots)
{
    struct promoter p = {.pass = pass, .graph = pass->graph, .arena = pass->arena};
    for (uint32_t i = 0; i < slots.count; i++)
        if (graph_op(p.graph, slots.items[i]) == GATE_OP_SLOT)
            vec_push(p.arena, &p.candidates, (struct candidate){.slot = slots.items[i]});
    if (!p.candidates.count || !pass_frontiers(pass))
        return false;
    p.cfg = pass_cfg(pass);
    p.definitions = NEW_ARRAY(p.arena, struct definition, p.cfg->count);
    list_accesses(&p);
    for (uint32_t i = 0; i < p.candidates.count; i++)
        promote(&p, p.candidates.items[i]);
    return true;
}

bool promote_slots(struct pass *pass)
{
    struct graph *g = pass->graph;
    if (pass_calls_setjmp(pass))
        return false;
    /* LLVM splits slots too, and keeps pointers apart from integers as it does. */
    bool splits = !pass->settings->llvm_follows;
    bool has_split = false;
    id_vec slots = {0};
    FOR_EACH_GATE(g, id) {
        if (!is_plain_slot(g, id))
            continue;
        if (is_promotable(g, id))
            vec_push(pass->arena, &slots, id);
        else if (splits)
            has_split |= split_slot(pass, id);
    }
    return promote_these(pass, slots) || has_split;
}
