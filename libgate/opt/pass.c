/* The cache of analyses, and what else several passes use. */
#include "opt/pass.h"

#include "ir/chain.h"
#include "ir/query.h"
#include "opt/cleanup.h"

/* A graph that the user has is not burdened with one. */
static bool keeps_cfgs(const struct pass *pass)
{
    return pass->settings && pass->settings->options;
}

const struct cfg *pass_cfg(struct pass *pass)
{
    if (!pass->control.cfg)
        pass->control.cfg = keeps_cfgs(pass) ? cfg_keep(pass->graph, pass->arena)
                                             : cfg_build(pass->arena, pass->graph);
    return pass->control.cfg;
}

const block_id *pass_preorder(struct pass *pass)
{
    if (!pass->control.preorder)
        pass->control.preorder = preorder_build(pass->arena, pass_cfg(pass));
    return pass->control.preorder;
}

const struct frontiers *pass_frontiers(struct pass *pass)
{
    if (!pass->control.frontiers)
        pass->control.frontiers = frontiers_build(pass->arena, pass_cfg(pass));
    return pass->control.frontiers;
}

const id_vec *pass_effects(struct pass *pass, block_id block)
{
    const struct graph *g = pass->graph;
    id_vec *effects = &pass->effects;
    module_poll(pass->module);
    effects->count = 0;
    gate_id id = chain_previous(g, pass->control.cfg->blocks[block].end);
    for (; graph_shape(g, id) == SHAPE_EFFECT; id = graph_input(g, id, 0))
        vec_push(pass->arena, effects, id);
    vec_reverse(effects);
    return effects;
}

bool pass_can_skip(const struct cfg *cfg, block_id id)
{
    const struct block *block = &cfg->blocks[id];
    return block->predecessor_count && block->predecessors[block->predecessor_count - 1] < id &&
           graph_shape(cfg->graph, chain_previous(cfg->graph, block->end)) == SHAPE_START;
}

void pass_list_selectors(const struct graph *g, gate_id join, struct arena *arena, id_vec *found)
{
    found->count = 0;
    FOR_EACH_USE(g, join, use)
        if (graph_op(g, edge_user(g, use)) == GATE_OP_SELECTOR)
            vec_push(arena, found, edge_user(g, use));
}

/* Two copies of a `freeze` or of float arithmetic might differ, if only in a NaN's payload. */
bool pass_can_repeat(const struct graph *g, gate_id id)
{
    const struct gate *gate = graph_gate(g, id);
    if (opcode_shape(gate->op) != SHAPE_PURE || (gate->flags & GATE_FLAG_FAST_MATH))
        return false;
    return opcode_table[gate->op].group != GROUP_FLOAT && gate->op != GATE_OP_FREEZE &&
           gate->op != GATE_OP_REDUCE;
}

bool pass_calls_setjmp(struct pass *pass)
{
    if (!pass->knows_setjmp)
        pass->calls_setjmp = query_calls_returns_twice(pass->graph);
    pass->knows_setjmp = true;
    return pass->calls_setjmp;
}

void pass_prepare_cleanup(struct pass *pass)
{
    if (keeps_cfgs(pass) && pass->graph->clean_revision != pass->graph->revision)
        pass_cfg(pass);
}

void pass_commit(struct pass *pass, uint32_t keeps)
{
    if (!(keeps & KEEPS_CFG))
        cfg_forget(pass->graph);
    if (!(keeps & KEEPS_CFG) || (keeps_cfgs(pass) && !pass->graph->kept.cfg))
        pass->control = (struct control_analyses){0};
    else if (pass->control.cfg)
        cfg_confirm(pass->graph, pass->control.cfg);
    if (keeps & KEEPS_CLEAN) {
        pass->graph->clean_revision = pass->graph->revision;
    } else if (!(keeps & DEFERS_CLEANUP)) {
        pass_prepare_cleanup(pass);
        cleanup_graph(pass->graph);
    }
}
