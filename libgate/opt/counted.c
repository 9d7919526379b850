/* Finds counted loops, and lists their gates. */
#include "opt/counted.h"

#include "analysis/order.h"
#include "ir/control.h"
#include "ir/evaluate.h"
#include "ir/query.h"

struct outline {
    id_vec blocks;
    uint32_t exit_count;
    block_id exit;
    bool has_cycle_inside;
};

gate_id counted_start(const struct cfg *cfg, block_id header, gate_id selector)
{
    return selector_value(cfg, selector, cfg->blocks[header].predecessors[0]);
}

gate_id counted_entrance(const struct cfg *cfg, block_id header)
{
    return cfg->blocks[cfg->blocks[header].predecessors[0]].end;
}

bool counted_induction(const struct cfg *cfg, block_id header, gate_id selector,
                       struct induction *induction)
{
    const struct graph *g = cfg->graph;
    const struct block *block = &cfg->blocks[header];
    if (graph_op(g, selector) != GATE_OP_SELECTOR || graph_input(g, selector, 0) != block->head)
        return false;
    gate_id next = selector_value(cfg, selector, block->predecessors[1]);
    for (uint32_t i = 2; i < block->predecessor_count; i++)
        if (selector_value(cfg, selector, block->predecessors[i]) != next)
            return false;
    uint128 step;
    if ((graph_op(g, next) != GATE_OP_ADD && graph_op(g, next) != GATE_OP_OFFSET) ||
        graph_input(g, next, 0) != selector || !query_bits(g, graph_input(g, next, 1), &step))
        return false;
    uint32_t bits = type_at(g->module, graph_type(g, graph_input(g, next, 1)))->bits;
    *induction = (struct induction){selector, next, (int64_t)bits_signed(step, bits)};
    return bits <= 64;
}

static bool match_counter(const struct cfg *cfg, struct counted_loop *loop, gate_id tested)
{
    const struct graph *g = cfg->graph;
    if ((loop->is_extended = graph_op(g, tested) == GATE_OP_SEXT))
        tested = graph_input(g, tested, 0);
    loop->tests_next = graph_op(g, tested) == GATE_OP_ADD || graph_op(g, tested) == GATE_OP_OFFSET;
    gate_id selector = loop->tests_next ? graph_input(g, tested, 0) : tested;
    return counted_induction(cfg, loop->header, selector, &loop->counter) &&
           (!loop->tests_next || tested == loop->counter.next) &&
           (!loop->is_extended || graph_gate(g, loop->counter.next)->flags & GATE_FLAG_NSW);
}

static bool match_test(const struct cfg *cfg, struct counted_loop *loop, block_id exit)
{
    const struct graph *g = cfg->graph;
    const struct block *block = &cfg->blocks[loop->test_block];
    if (graph_op(g, block->end) != GATE_OP_BRANCH)
        return false;
    gate_id condition = graph_value(g, block->end, 0);
    gate_opcode op = graph_op(g, condition);
    if (opcode_table[op].group != GROUP_COMPARE || opcode_table[op].rule == RULE_FLOAT_COMPARE)
        return false;
    bool leaves_if_true = block->successors[0] == exit;
    loop->staying_arm = block->successors[leaves_if_true];
    loop->test = leaves_if_true ? opcode_negated(op) : op;
    loop->bound = graph_input(g, condition, 1);
    if (match_counter(cfg, loop, graph_input(g, condition, 0)))
        return true;
    loop->test = opcode_swapped(loop->test);
    loop->bound = graph_input(g, condition, 0);
    return match_counter(cfg, loop, graph_input(g, condition, 1));
}

static bool match_loop(const struct cfg *cfg, const struct outline *outline,
                       struct counted_loop *loop)
{
    if (outline->exit_count != 1 || outline->has_cycle_inside)
        return false;
    *loop = (struct counted_loop){outline->blocks.items[0], outline->blocks,
                                  .test_block = cfg->blocks[outline->exit].predecessors[0]};
    const struct block *header = &cfg->blocks[loop->header];
    for (uint32_t i = 1; i < header->predecessor_count; i++)
        if (cfg->blocks[header->predecessors[i]].loop != loop->header ||
            !cfg_dominates(cfg, loop->test_block, header->predecessors[i]))
            return false;
    return match_test(cfg, loop, outline->exit);
}

counted_vec counted_find(struct pass *pass)
{
    const struct cfg *cfg = pass_cfg(pass);
    counted_vec loops = {0};
    if (!cfg->has_cycles)
        return loops;
    struct outline *outlines = NEW_ARRAY(pass->arena, struct outline, cfg->count);
    for (block_id id = 0; id < cfg->count; id++) {
        const struct block *block = &cfg->blocks[id];
        if (block->loop == NO_BLOCK)
            continue;
        struct outline *outline = &outlines[block->loop];
        vec_push(pass->arena, &outline->blocks, id);
        block_id around = block->loop == id ? block->outer_loop : block->loop;
        if (around != NO_BLOCK && block->predecessors[block->predecessor_count - 1] >= id)
            outlines[around].has_cycle_inside = true;
        for (uint32_t i = 0; i < block->successor_count; i++) {
            if (cfg->blocks[block->successors[i]].loop != block->loop) {
                outline->exit = block->successors[i];
                outline->exit_count++;
            }
        }
    }
    struct counted_loop loop;
    for (block_id id = 0; id < cfg->count; id++)
        if (match_loop(cfg, &outlines[id], &loop))
            vec_push(pass->arena, &loops, loop);
    return loops;
}

void counted_place_effects(struct invariants *invariants)
{
    const struct graph *g = invariants->graph;
    for (block_id id = 0; id < invariants->cfg->count; id++)
        for (gate_id effect = graph_input(g, invariants->cfg->blocks[id].end, 1);
             graph_shape(g, effect) == SHAPE_EFFECT; effect = graph_input(g, effect, 0))
            invariants->places[effect] = id + 1;
}

struct invariants counted_invariants(struct pass *pass)
{
    struct invariants invariants = {pass->graph, pass_cfg(pass),
                                    .places =
                                        NEW_ARRAY(pass->arena, uint32_t, graph_bound(pass->graph))};
    counted_place_effects(&invariants);
    return invariants;
}

/* Listing */

struct lister {
    struct pass *pass;
    struct invariants *invariants;
    struct body *body;
    block_id header;
    int64_t room;
};

static void list_gate(struct lister *l, gate_id id)
{
    vec_push(l->pass->arena, &l->body->gates, id);
    l->body->numbers[id] = l->body->gates.count;
}

/* Recurses no deeper than there is room. */
static void list_value(struct lister *l, gate_id id)
{
    const struct graph *g = l->pass->graph;
    if (graph_shape(g, id) != SHAPE_PURE || l->body->numbers[id] ||
        invariants_has_value(l->invariants, l->header, id) || --l->room < 0)
        return;
    for (uint32_t i = 0; i < graph_input_count(g, id); i++)
        list_value(l, graph_input(g, id, i));
    list_gate(l, id);
}

static void list_with_values(struct lister *l, gate_id id)
{
    const struct graph *g = l->pass->graph;
    for (uint32_t i = 0; i < graph_value_count(g, id); i++)
        list_value(l, graph_value(g, id, i));
    list_gate(l, id);
    l->room--;
}

/* A jump comes after the values that it passes. */
static void list_block(struct lister *l, block_id id)
{
    const struct graph *g = l->pass->graph;
    const struct cfg *cfg = l->invariants->cfg;
    const struct block *block = &cfg->blocks[id];
    list_gate(l, block->head);
    list_gate(l, control_start(g, block->head));
    FOR_EACH_USE(g, block->head, use)
        if (graph_op(g, edge_user(g, use)) == GATE_OP_SELECTOR)
            list_gate(l, edge_user(g, use));
    const id_vec *effects = pass_effects(l->pass, id);
    for (uint32_t i = 0; i < effects->count && l->room >= 0; i++)
        list_with_values(l, effects->items[i]);
    FOR_EACH_USE(g, cfg->blocks[block->successors[0]].head, use)
        if (graph_op(g, edge_user(g, use)) == GATE_OP_SELECTOR && --l->room >= 0)
            list_value(l, selector_value(cfg, edge_user(g, use), id));
    list_with_values(l, block->end);
}

bool counted_list_body(struct pass *pass, struct invariants *invariants,
                       const struct counted_loop *loop, uint32_t most, struct body *body)
{
    if (!body->numbers) {
        body->bound = graph_bound(pass->graph);
        body->numbers = NEW_ARRAY(pass->arena, uint32_t, body->bound);
    }
    while (body->gates.count)
        body->numbers[vec_pop(&body->gates)] = 0;
    struct lister l = {pass, invariants, body, loop->header, most};
    for (uint32_t i = 0; i < loop->blocks.count && l.room >= 0; i++)
        list_block(&l, loop->blocks.items[i]);
    return l.room >= 0;
}
