/* Loop-invariant code motion behind a loop's test. `hoist` leaves a load that follows the test at
 * the top, since the first round may not get to it. This makes that test before the loop too, as
 * rotation would, but leaves the loop and its exits as they are.
 *
 *         jump loop(0)                             branch ult(0, %n), fetch, met(0)
 *     loop(i64 %i):                            fetch:
 *         branch ult(%i, %n), body, done   =>      jump met(load %p)
 *     body:                                    met(ptr %items):
 *         %items = load ptr %p                     jump loop(0)
 *
 * Circuits with a glue have their loops peeled instead. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/counted.h"

enum {
    MOST_LOADS = 6,
    MOST_DEPTH = 4, /* of the pure gates that are computed anew */
    MOST_INPUTS = 4,
};

struct plan {
    const struct cfg *cfg;
    block_id header;
    bool stays_if;
    uint32_t count;
    gate_id loads[MOST_LOADS];
    gate_id copies[MOST_LOADS];
};

static uint32_t index_of(const struct plan *p, gate_id load)
{
    uint32_t i = 0;
    while (i < p->count && p->loads[i] != load)
        i++;
    return i;
}

static bool is_header_selector(const struct plan *p, gate_id id)
{
    const struct graph *g = p->cfg->graph;
    return graph_op(g, id) == GATE_OP_SELECTOR &&
           graph_input(g, id, 0) == p->cfg->blocks[p->header].head;
}

/* Whether a value can be had before the loop: as it is in every round, or else in the first. */
static bool is_ready(const struct plan *p, struct invariants *invariants, gate_id id,
                     bool in_every_round, uint32_t depth)
{
    const struct graph *g = p->cfg->graph;
    if (index_of(p, id) < p->count || invariants_has_value(invariants, p->header, id))
        return true;
    if (is_header_selector(p, id))
        return !in_every_round;
    bool is =
        depth < MOST_DEPTH && pass_can_repeat(g, id) && graph_input_count(g, id) <= MOST_INPUTS;
    for (uint32_t i = 0; is && i < graph_input_count(g, id); i++)
        is = is_ready(p, invariants, graph_input(g, id, i), in_every_round, depth + 1);
    return is;
}

static gate_id first_value(const struct plan *p, struct graph *g, gate_id id, uint32_t depth)
{
    if (index_of(p, id) < p->count)
        return p->copies[index_of(p, id)];
    if (is_header_selector(p, id))
        return counted_start(p->cfg, p->header, id);
    struct gate gate = *graph_gate(g, id);
    if (depth == MOST_DEPTH || !pass_can_repeat(g, id) || gate.input_count > MOST_INPUTS)
        return id;
    gate_id inputs[MOST_INPUTS];
    bool differs = false;
    for (uint32_t i = 0; i < gate.input_count; i++) {
        inputs[i] = first_value(p, g, graph_input(g, id, i), depth + 1);
        differs |= inputs[i] != graph_input(g, id, i);
    }
    return differs ? make_gate(g, &(struct spec){gate.op, gate.type, gate.flags, gate.payload,
                                                 gate.extra, gate.input_count, inputs})
                   : id;
}

/* The arm that stays in the loop, if the header does nothing but test whether to leave; or 0. */
static block_id staying_arm(const struct cfg *cfg, block_id id)
{
    const struct block *header = &cfg->blocks[id];
    if (header->loop != id || graph_op(cfg->graph, header->end) != GATE_OP_BRANCH ||
        graph_shape(cfg->graph, chain_previous(cfg->graph, header->end)) != SHAPE_START)
        return 0;
    bool first_stays = cfg->blocks[header->successors[0]].loop == id;
    bool second_stays = cfg->blocks[header->successors[1]].loop == id;
    return first_stays == second_stays ? 0 : header->successors[second_stays];
}

static void find_loads(struct pass *pass, struct invariants *invariants, struct plan *p,
                       block_id arm)
{
    const struct graph *g = pass->graph;
    const struct loop_facts *loop = &invariants->loops[p->header];
    if (loop->entrance == NO_BLOCK ||
        !is_ready(p, invariants, graph_value(g, p->cfg->blocks[p->header].end, 0), false, 0))
        return;
    const id_vec *effects = pass_effects(pass, arm);
    for (uint32_t i = 0; i < effects->count && p->count < MOST_LOADS; i++) {
        gate_id id = effects->items[i];
        if (query_effects(g, id) & (GATE_EFFECT_TRAPS | GATE_EFFECT_UNKNOWN))
            return;
        if (graph_op(g, id) == GATE_OP_LOAD && graph_type(g, id) < TYPE_TAGGED &&
            graph_value_count(g, id) == 1 && !writes_may_change(&loop->writes, g, id) &&
            is_ready(p, invariants, graph_value(g, id, 0), true, 0))
            p->loads[p->count++] = id;
    }
}

static void move_loads(struct plan *p, struct graph *g)
{
    static const gate_opcode arms[] = {GATE_OP_IF_FALSE, GATE_OP_IF_TRUE};
    gate_id entrance = counted_entrance(p->cfg, p->header);
    gate_id test = p->cfg->blocks[p->header].end;
    struct open_block before = control_cut(g, entrance, entrance);
    pass_work_on(g, test);
    gate_id branch = make_end(
        g, before.head, before.depend,
        &(struct spec){GATE_OP_BRANCH, INPUTS(first_value(p, g, graph_value(g, test, 0), 0))});
    struct open_block fetch = control_open(g, &(struct spec){arms[p->stays_if], INPUTS(branch)});
    struct open_block met = control_open_merge(g);
    for (uint32_t i = 0; i < p->count; i++) {
        struct gate load = *graph_gate(g, p->loads[i]);
        pass_work_on(g, p->loads[i]);
        gate_id address = first_value(p, g, graph_value(g, p->loads[i], 0), 0);
        p->copies[i] = make_effect(g, &fetch.depend,
                                   &(struct spec){GATE_OP_LOAD, load.type, load.flags, load.payload,
                                                  load.extra, INPUTS(address)});
    }
    control_jump(g, fetch, met.head);
    control_jump(g, control_open(g, &(struct spec){arms[!p->stays_if], INPUTS(branch)}), met.head);
    control_mend(g, met, entrance, entrance);
    for (uint32_t i = 0; i < p->count; i++) {
        type_id type = graph_type(g, p->loads[i]);
        chain_remove(
            g, p->loads[i],
            graph_add(g, &(struct spec){GATE_OP_SELECTOR, type,
                                        INPUTS(met.head, p->copies[i], make_zero(g, type))}));
    }
}

bool hoist_guarded_loads(struct pass *pass)
{
    const struct cfg *cfg = pass_cfg(pass);
    if (!cfg->has_cycles || pass->graph->vm.glue || pass_calls_setjmp(pass))
        return false;
    struct invariants invariants = invariants_find(pass);
    counted_place_effects(&invariants);
    VEC(struct plan) plans = {0};
    for (block_id id = 0; id < cfg->count; id++) {
        block_id arm = staying_arm(cfg, id);
        if (!arm)
            continue;
        struct plan plan = {cfg, id, .stays_if = arm == cfg->blocks[id].successors[0]};
        find_loads(pass, &invariants, &plan, arm);
        if (plan.count)
            vec_push(pass->arena, &plans, plan);
    }
    for (uint32_t i = 0; i < plans.count; i++)
        move_loads(&plans.items[i], pass->graph);
    return plans.count;
}
