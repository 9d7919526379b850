/* Loop peeling: copies the first round of a loop that has invariant guards, or loads that only its
 * guards make safe. The copy dominates the loop, so check elimination and load forwarding then take
 * those out of it. A guard still fails just where it would have, with the same state.
 *
 *         jump loop(0)                               guard %c, state(0)
 *     loop(i64 %i):                                  branch %more, loop(1), done
 *         guard %c, state(%i)                =>  loop(i64 %i):
 *         branch %more, loop(%i + 1), done           guard %c, state(%i)
 *                                                    branch %more, loop(%i + 1), done
 *
 * Only innermost loops are peeled, so the code at most doubles. */
#include "analysis/alias.h"
#include "analysis/schedule.h"
#include "ir/control.h"
#include "ir/edge.h"
#include "ir/query.h"
#include "opt/invariants.h"

enum {
    MOST_GATES = 1000,
    MOST_EXITS = 16
};

struct loop {
    id_vec blocks;
    id_vec exits; /* the arms that leave it */
    bool is_worthwhile;
    bool has_cycle_inside;
};

/* A use, after an exit, of a value of the loop. */
struct outside_use {
    gate_id user;
    uint32_t index;
    uint32_t exit;
};

struct peeler {
    struct arena *arena;
    struct graph *g;
    const struct schedule *schedule;
    const struct cfg *cfg;
    gate_id *copies; /* by gate, for the loop at hand and those before it */
    block_id header;
    VEC(struct outside_use) outside;
    id_vec inputs;
};

/* Choosing */

/* A selector that has a known kind in every round but the first. */
static bool tests_stable_kind(const struct cfg *cfg, block_id loop, gate_id condition)
{
    const struct graph *g = cfg->graph;
    gate_id value = graph_op(g, condition) == GATE_OP_IS_KIND ? graph_value(g, condition, 0) : 0;
    const struct block *header = &cfg->blocks[loop];
    if (graph_op(g, value) != GATE_OP_SELECTOR || graph_input(g, value, 0) != header->head)
        return false;
    const struct gate *next = graph_gate(g, selector_value(cfg, value, header->predecessors[1]));
    return opcode_table[next->op].extra == IMMEDIATE_KINDS && next->extra &&
           !(next->extra & ~graph_gate(g, condition)->payload);
}

/* Whether each round after the first would only repeat an effect. */
static bool is_repeated(struct invariants *invariants, block_id loop, gate_id id)
{
    const struct graph *g = invariants->graph;
    const struct writes *writes = &invariants->loops[loop].writes;
    if (graph_op(g, id) == GATE_OP_GUARD)
        return invariants_has_value(invariants, loop, graph_value(g, id, 0)) ||
               tests_stable_kind(invariants->cfg, loop, graph_value(g, id, 0));
    bool is_unchanged = graph_op(g, id) == GATE_OP_TAGGED_BITS && !writes->collects;
    if (alias_is_plain_access(g, id, GATE_OP_LOAD))
        is_unchanged = access_at(g->module, graph_gate(g, id)->payload).is_invariant ||
                       !writes_may_change(writes, g, id);
    return is_unchanged && invariants_has_operands(invariants, loop, id);
}

static void study_block(struct pass *pass, struct invariants *invariants, struct loop *loops,
                        block_id id)
{
    const struct block *block = &invariants->cfg->blocks[id];
    const id_vec *effects = pass_effects(pass, id);
    bool runs_each_round = invariants_runs_each_round(invariants, id);
    for (uint32_t i = 0; i < effects->count; i++) {
        gate_id effect = effects->items[i];
        bool repeats = runs_each_round && is_repeated(invariants, block->loop, effect);
        invariants->places[effect] = repeats ? block->loop : id + 1;
        if (repeats && graph_op(pass->graph, effect) != GATE_OP_TAGGED_BITS)
            loops[block->loop].is_worthwhile = true;
    }
    if (block->loop == NO_BLOCK)
        return;
    vec_push(pass->arena, &loops[block->loop].blocks, id);
    block_id around = block->loop == id ? block->outer_loop : block->loop;
    if (around != NO_BLOCK && block->predecessors[block->predecessor_count - 1] >= id)
        loops[around].has_cycle_inside = true;
    for (uint32_t i = 0; i < block->successor_count; i++)
        if (invariants->cfg->blocks[block->successors[i]].loop != block->loop)
            vec_push(pass->arena, &loops[block->loop].exits, block->successors[i]);
}

static bool is_inside(const struct peeler *p, gate_id id)
{
    return schedule_is_live(p->schedule, id) &&
           p->cfg->blocks[p->cfg->block_of[id]].loop == p->header;
}

/* False if a use needs more than a selector at one exit. */
static bool find_outside_uses(struct peeler *p, const struct loop *loop, gate_id value)
{
    const struct graph *g = p->g;
    FOR_EACH_USE(g, value, use) {
        if (!edge_is_value(g, use) || is_inside(p, query_use_position(g, use)))
            continue;
        gate_id position = query_use_position(g, use);
        if (graph_type(g, value) == TYPE_VOID || !schedule_is_live(p->schedule, position))
            return false;
        uint32_t exit = 0;
        while (exit < loop->exits.count &&
               !cfg_dominates(p->cfg, loop->exits.items[exit], p->cfg->block_of[position]))
            exit++;
        if (exit == loop->exits.count)
            return false;
        vec_push(p->arena, &p->outside,
                 (struct outside_use){edge_user(g, use), edge_index(g, use), exit});
    }
    return true;
}

static bool can_peel(struct peeler *p, const struct loop *loop)
{
    uint32_t size = 0;
    p->outside.count = 0;
    for (uint32_t i = 0; i < loop->blocks.count; i++) {
        struct block_gates gates = schedule_block(p->schedule, loop->blocks.items[i]);
        if ((size += gates.count) > MOST_GATES)
            return false;
        for (uint32_t at = 0; at < gates.count; at++)
            if (!find_outside_uses(p, loop, gates.items[at]))
                return false;
    }
    return true;
}

/* Copying */

static gate_id copy_of(const struct peeler *p, gate_id id)
{
    return is_inside(p, id) ? p->copies[id] : id;
}

static gate_id copy_gate(struct peeler *p, gate_id id)
{
    struct graph *g = p->g;
    struct spec spec = graph_spec(g, id, p->arena, &p->inputs);
    for (uint32_t i = 0; i < spec.count; i++)
        p->inputs.items[i] = copy_of(p, spec.inputs[i]);
    spec.op = spec.op == GATE_OP_LOOP_BACK ? GATE_OP_BLOCK : spec.op;
    struct gate_note note = graph_note(g, id);
    gate_id first_new = graph_bound(g);
    gate_id copy = graph_add(g, &spec);
    if (copy >= first_new && (note.source || note.attributes))
        *graph_edit_note(g, copy) = (struct gate_note){0, note.source, note.attributes};
    return copy;
}

static void copy_block(struct peeler *p, block_id id)
{
    struct graph *g = p->g;
    const struct block *block = &p->cfg->blocks[id];
    gate_id start = control_start(g, block->head);
    if (id == p->header) /* its way in may once have closed a cycle */
        graph_gate(g, p->cfg->blocks[block->predecessors[0]].end)->op = GATE_OP_BLOCK;
    p->copies[block->head] =
        id == p->header
            ? graph_add(g, &(struct spec){GATE_OP_MERGE, TYPE_VOID,
                                          INPUTS(p->cfg->blocks[block->predecessors[0]].end)})
            : copy_gate(p, block->head);
    p->copies[start] = copy_gate(p, start);
    struct block_gates gates = schedule_block(p->schedule, id);
    for (uint32_t i = 0; i < gates.count; i++) {
        gate_id gate = gates.items[i];
        bool is_first_value = id == p->header && graph_op(g, gate) == GATE_OP_SELECTOR;
        p->copies[gate] = is_first_value ? selector_value(p->cfg, gate, block->predecessors[0])
                                         : copy_gate(p, gate);
    }
}

/* Has the copies of the jumps back enter the loop, in place of the old way in. */
static void enter_from_copy(struct peeler *p)
{
    struct graph *g = p->g;
    const struct block *header = &p->cfg->blocks[p->header];
    struct block_gates selectors = schedule_selectors(p->schedule, p->header);
    struct open_block meeting = control_open_merge(g);
    uint32_t position = p->cfg->blocks[header->predecessors[0]].position;
    for (uint32_t i = 1; i < header->predecessor_count; i++)
        graph_append_input(g, meeting.head, p->copies[p->cfg->blocks[header->predecessors[i]].end]);
    for (uint32_t at = 0; at < selectors.count; at++) {
        gate_id old = selectors.items[at];
        gate_id met = graph_add(
            g, &(struct spec){GATE_OP_SELECTOR, graph_type(g, old), INPUTS(meeting.head)});
        for (uint32_t i = 1; i < header->predecessor_count; i++)
            graph_append_input(g, met,
                               copy_of(p, selector_value(p->cfg, old, header->predecessors[i])));
        graph_set_input(g, old, 1 + position, met);
    }
    graph_set_input(g, header->head, position,
                    graph_add(g, &(struct spec){GATE_OP_BLOCK, TYPE_VOID,
                                                INPUTS(meeting.head, meeting.depend)}));
}

static void join_exits(struct peeler *p, const struct loop *loop)
{
    struct graph *g = p->g;
    gate_id merges[MOST_EXITS];
    for (uint32_t i = 0; i < loop->exits.count; i++) {
        gate_id arm = p->cfg->blocks[loop->exits.items[i]].head;
        merges[i] = edge_user(g, control_jump_edge(g, edge_split(g, arm, 0)));
        gate_id head = copy_gate(p, arm);
        gate_id start = graph_add(g, &(struct spec){GATE_OP_DEPEND_RELAY, TYPE_VOID, INPUTS(head)});
        control_jump(g, (struct open_block){head, start}, merges[i]);
    }
    struct map selectors = {0};
    for (uint32_t i = 0; i < p->outside.count; i++) {
        struct outside_use use = p->outside.items[i];
        gate_id value = graph_input(g, use.user, use.index);
        uint64_t key = map_pair(use.exit, value);
        if (!map_get(&selectors, key))
            map_put(
                p->arena, &selectors, key,
                graph_add(g, &(struct spec){GATE_OP_SELECTOR, graph_type(g, value),
                                            INPUTS(merges[use.exit], value, p->copies[value])}));
        graph_set_input(g, use.user, use.index, (gate_id)map_get(&selectors, key));
    }
}

static bool try_loop(struct peeler *p, const struct loop *loop)
{
    p->header = loop->blocks.items[0];
    module_poll(p->g->module);
    if (!can_peel(p, loop))
        return false;
    for (uint32_t i = 0; i < loop->blocks.count; i++)
        copy_block(p, loop->blocks.items[i]);
    enter_from_copy(p);
    join_exits(p, loop);
    return true;
}

bool peel_loops(struct pass *pass)
{
    const struct cfg *cfg = pass_cfg(pass);
    if (!cfg->has_cycles || pass_calls_setjmp(pass))
        return false;
    struct invariants invariants = invariants_find(pass);
    struct loop *loops = NEW_ARRAY(pass->arena, struct loop, cfg->count);
    for (block_id id = 0; id < cfg->count; id++)
        study_block(pass, &invariants, loops, id);
    struct peeler p = {.arena = pass->arena, .g = pass->graph};
    bool changed = false;
    for (block_id id = 0; id < cfg->count; id++) {
        if (!loops[id].is_worthwhile || loops[id].has_cycle_inside ||
            loops[id].exits.count > MOST_EXITS)
            continue;
        if (!p.schedule) {
            p.schedule = schedule_build(p.arena, p.g);
            p.cfg = p.schedule->cfg;
            p.copies = NEW_ARRAY(p.arena, gate_id, graph_bound(p.g));
        }
        changed |= try_loop(&p, &loops[id]);
    }
    return changed;
}
