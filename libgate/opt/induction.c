/* Widening of induction variables: a counter that each round extends is made that wide.
 *
 *         jump loop(0)                             jump loop(0)
 *     loop(i32 %i):                            loop(i64 %w):
 *         %w = sext i32 %i to i64        =>        %i = trunc i64 %w to i32
 *         %next = add nsw i32 %i, 1                %next = add i64 %w, 1
 *         jump loop(%next)                         jump loop(%next)
 *
 * The truncation is the old counter whatever happens, and the wide one is its extension unless an
 * `nsw` has been broken. */
#include "ir/make.h"
#include "opt/counted.h"

static gate_id extension_of(const struct graph *g, gate_id id)
{
    FOR_EACH_USE(g, id, use) {
        gate_id user = edge_user(g, use);
        if (graph_op(g, user) == GATE_OP_SEXT && graph_type(g, user) == TYPE_I64)
            return user;
    }
    return 0;
}

static void replace_narrow(struct graph *g, gate_id narrow, gate_id wide)
{
    gate_id extension = extension_of(g, narrow);
    if (extension)
        graph_replace(g, extension, wide);
    graph_replace(g, narrow, make_convert(g, GATE_OP_TRUNC, wide, graph_type(g, narrow)));
}

static void widen(struct graph *g, const struct cfg *cfg, block_id header, struct induction narrow)
{
    const struct block *block = &cfg->blocks[header];
    pass_work_on(g, narrow.next);
    gate_id start =
        make_convert(g, GATE_OP_SEXT, counted_start(cfg, header, narrow.selector), TYPE_I64);
    gate_id wide = graph_add(g, &(struct spec){GATE_OP_SELECTOR, TYPE_I64, INPUTS(block->head)});
    gate_id next = make_binary(g, GATE_OP_ADD, wide, make_int(g, TYPE_I64, (uint64_t)narrow.step));
    for (uint32_t i = 0; i < graph_input_count(g, block->head); i++)
        graph_append_input(g, wide,
                           i == cfg->blocks[block->predecessors[0]].position ? start : next);
    replace_narrow(g, narrow.next, next);
    replace_narrow(g, narrow.selector, wide);
}

bool widen_inductions(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    id_vec selectors = {0};
    bool changed = false;
    for (block_id id = 0; cfg->has_cycles && id < cfg->count; id++) {
        if (cfg->blocks[id].loop != id || cfg->blocks[id].predecessors[1] < id)
            continue;
        pass_list_selectors(g, cfg->blocks[id].head, pass->arena, &selectors);
        for (uint32_t i = 0; i < selectors.count; i++) {
            struct induction narrow;
            if (graph_type(g, selectors.items[i]) != TYPE_I32 ||
                !counted_induction(cfg, id, selectors.items[i], &narrow) ||
                !(graph_gate(g, narrow.next)->flags & GATE_FLAG_NSW) ||
                !extension_of(g, narrow.selector))
                continue;
            widen(g, cfg, id, narrow);
            changed = true;
        }
    }
    return changed;
}
