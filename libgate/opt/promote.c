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
 * A slot gets a selector only where a load asks for one. Memory that was never written reads as
 * zero.
 *
 * A slot that holds tagged values keeps them alive for the whole call, and so stays. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "opt/pass.h"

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

/* What a block has of the slot at hand. */
struct definition {
    gate_id stored; /* the last value, if it sets the slot */
    gate_id selector;
    gate_id selected; /* the slot that the selector is for */
};

struct promoter {
    struct pass *pass;
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    VEC(struct candidate) candidates;
    VEC(struct slot_access) accesses;
    struct definition *definitions; /* by block */
    struct reaching reaching;

    /* The slot at hand. */
    gate_id slot;
    type_id type;
    id_vec exposed; /* accesses that load before any store in their block */
    id_vec stack;
    id_vec zeros;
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
    p->exposed.count = 0;
    reaching_begin(&p->reaching);
    for (uint32_t at = first; at; at = p->accesses.items[at].next) {
        struct slot_access access = p->accesses.items[at];
        struct definition *here = &p->definitions[access.block];
        if (graph_op(g, access.gate) == GATE_OP_STORE) {
            reaching_note_setting(&p->reaching, access.block);
            here->stored = graph_value(g, access.gate, 1);
            chain_remove(g, access.gate, 0);
        } else if (reaching_sets(&p->reaching, access.block)) {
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
    block_id scope = p->reaching.defining.count ? p->reaching.defining.items[0] : 0;
    for (uint32_t i = 0; scope && i < p->exposed.count; i++) {
        block_id block = p->accesses.items[p->exposed.items[i]].block;
        if (block == scope || !cfg_dominates(p->cfg, scope, block))
            scope = 0;
    }
    return scope;
}

/* A new selector goes on the stack, to be given its values. */
static gate_id selector_at(struct promoter *p, block_id block)
{
    struct graph *g = p->graph;
    struct definition *here = &p->definitions[block];
    if (here->selected == p->slot)
        return here->selector;
    here->selected = p->slot;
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
    block_id nearest = reaching_nearest(&p->reaching, block);
    if (nearest == NO_BLOCK)
        return make_zero(p->graph, p->type);
    if (reaching_sets(&p->reaching, nearest))
        return graph_resolve(p->graph, p->definitions[nearest].stored);
    return selector_at(p, nearest);
}

static gate_id value_before(struct promoter *p, block_id block)
{
    if (reaching_joins(&p->reaching, block))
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
    reaching_solve(&p->reaching, find_scope(p));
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
    p.reaching = reaching_new(p.arena, p.cfg, pass_frontiers(pass), pass_preorder(pass));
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
