/* Finds where each value is live by walking back from its uses to its definition.
 *
 * That is exact, and costs as much as the answer is long. So that a huge circuit with very many
 * long-lived values cannot make it quadratic, the walks have a budget, and the values that come
 * after it is spent count as live everywhere. */
#include "fast/compiler.h"

enum {
    FREE_VISITS = 1 << 16,
    VISITS_PER_USE = 32
};

struct walk {
    struct compiler *c;
    gate_id *live_in;  /* by block: the last value that was found live at its start, */
    gate_id *live_out; /* and at its end */
    block_id *pending;
    int64_t budget;
};

static void extend(struct value *value, block_id block)
{
    if (block > value->last_block)
        value->last_block = block;
}

static void mark_live_out(struct walk *w, gate_id id, block_id block)
{
    struct compiler *c = w->c;
    struct block_plan *plan = &c->blocks[block];
    w->live_out[block] = id;
    vec_push(c->arena, &c->live_links, (struct live_link){id, plan->live_out});
    plan->live_out = c->live_links.count - 1;
    extend(&c->values[id], block);
    if (plan->last_use < c->values[id].last_use)
        c->values[id].last_use = plan->last_use;
}

static void walk_back(struct walk *w, gate_id id, block_id user)
{
    const struct cfg *cfg = w->c->cfg;
    uint32_t count = 0;
    w->live_in[user] = id;
    for (w->pending[count++] = user; count;) {
        const struct block *block = &cfg->blocks[w->pending[--count]];
        w->budget -= block->predecessor_count;
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            block_id from = block->predecessors[i];
            if (w->live_out[from] != id)
                mark_live_out(w, id, from);
            if (w->live_in[from] != id) {
                w->live_in[from] = id;
                w->pending[count++] = from;
            }
        }
    }
}

static void find_value(struct walk *w, gate_id id)
{
    struct compiler *c = w->c;
    struct value *value = &c->values[id];
    block_id own = c->cfg->block_of[id];
    w->live_in[own] = id; /* walks stop there */
    for (use_id use = value->next_use; use; use = c->uses.items[use].next) {
        block_id user = c->uses.items[use].block;
        extend(value, user);
        if (w->live_in[user] == id)
            continue;
        if (w->budget < 0) {
            value->is_everywhere = true;
            value->last_block = c->cfg->count - 1;
            return;
        }
        walk_back(w, id, user);
    }
}

/* The moves on an edge are written once both its ends are reached. The spill slots that they read
 * and write have to last until then. */
static void extend_to_joins(struct compiler *c)
{
    for (block_id id = 0; id < c->cfg->count; id++) {
        const struct block *block = &c->cfg->blocks[id];
        if (!opcode_is_jump(graph_op(c->graph, block->end)))
            continue;
        const struct step *jump = &c->steps.items[c->blocks[id].first_step];
        const gate_id *selectors = schedule_block(c->schedule, block->successors[0]).items;
        for (uint32_t i = 0; i < jump->use_count; i++) {
            extend(&c->values[c->uses.items[jump->first_use + i].value], block->successors[0]);
            extend(&c->values[selectors[i]], id);
        }
    }
}

void liveness_find(struct compiler *c)
{
    uint32_t count = c->cfg->count;
    uint32_t *arrays = NEW_ARRAY(c->arena, uint32_t, 3 * (size_t)count);
    struct walk w = {c, arrays, arrays + count, arrays + 2 * (size_t)count,
                     FREE_VISITS + (int64_t)VISITS_PER_USE * c->uses.count};
    vec_reserve(c->arena, &c->live_links, 4 * (size_t)count);
    vec_push(c->arena, &c->live_links, (struct live_link){0});
    for (gate_id id = 1; id < graph_bound(c->graph); id++)
        if (c->values[id].last_use && !c->values[id].is_rematerialized)
            find_value(&w, id);
    extend_to_joins(c);
}

void liveness_enter(struct compiler *c, block_id block)
{
    c->block = block;
    for (uint32_t link = c->blocks[block].live_out; link; link = c->live_links.items[link].next)
        c->values[c->live_links.items[link].value].live_out = block_label(block);
}
