/* Simplification: folds values and control to a fixed point, from a work list.
 *
 *         %zero = sub i32 %x, %x    =>        return %x
 *         %c = eq i32 %zero, 0
 *         branch %c, yes, no
 *     yes:
 *         return %x
 *     no:
 *         return 7
 *
 * Control that dies is only cut off here, and swept at the end. A cycle that has lost its way in
 * is dangerous meanwhile, since folding its selectors would make a pure gate its own input. So a
 * join is left alone unless an edge from an earlier block still enters it: then whatever
 * replaces one of its selectors is defined earlier, and no cycle can form. */
#include "analysis/alias.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/fold.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/pass.h"

enum {
    SIMPLIFY_VALUES = 1,
    SIMPLIFY_CONTROL = 2
};

enum {
    MARK_QUEUED = 1,
    MARK_NEW_INPUT = 2, /* so its users, whose rules may look through it, deserve a visit too */
    MARK_GONE = 4,      /* its replacement's users have been queued */
    MARK_DEAD = 8,      /* on the end of a block that control no longer reaches */
};

struct join {
    uint32_t entries;    /* edges from earlier blocks */
    bool is_irreducible; /* an edge from a later block that it does not dominate */
};

struct simplifier {
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg; /* of the graph as it was at the start */
    uint32_t what;
    uint64_t shuffle;
    struct join *joins; /* by block */
    VEC(uint8_t) marks; /* by gate */
    id_vec queue;
    id_vec dying; /* heads */
    id_vec inputs;
    bool changed;
    bool control_changed;
    bool needs_new_order; /* an irreducible cycle is entered elsewhere now, or not at all */
};

static void enqueue(struct simplifier *s, gate_id id, uint8_t marks)
{
    if (id >= s->marks.count)
        vec_resize(s->arena, &s->marks, graph_bound(s->graph));
    if (!(s->marks.items[id] & MARK_QUEUED))
        vec_push(s->arena, &s->queue, id);
    s->marks.items[id] |= MARK_QUEUED | marks;
}

static void enqueue_users(struct simplifier *s, gate_id id, uint8_t marks)
{
    FOR_EACH_USE(s->graph, id, use)
        enqueue(s, edge_user(s->graph, use), marks);
}

static void replace(struct simplifier *s, gate_id id, gate_id value)
{
    if (!value || value == id)
        return;
    enqueue_users(s, id, MARK_NEW_INPUT);
    s->marks.items[id] |= MARK_GONE;
    if (graph_shape(s->graph, id) == SHAPE_EFFECT)
        chain_remove(s->graph, id, value);
    else
        graph_replace(s->graph, id, value);
    s->changed = true;
}

static struct join *join_of(const struct simplifier *s, gate_id head)
{
    return &s->joins[s->cfg->block_of[head]];
}

static void fold(struct simplifier *s, gate_id id)
{
    pass_work_on(s->graph, id);
    struct spec spec = graph_spec(s->graph, id, s->arena, &s->inputs);
    replace(s, id, fold_gate(s->graph, &spec));
}

static void fold_selector(struct simplifier *s, gate_id id)
{
    if (join_of(s, graph_input(s->graph, id, 0))->entries)
        replace(s, id, query_only_value(s->graph, id));
}

static void fold_effect(struct simplifier *s, gate_id id)
{
    struct graph *g = s->graph;
    gate_opcode op = graph_op(g, id);
    uint128 bits;
    if (opcode_table[op].rule == RULE_INT_BINARY) {
        fold(s, id);
    } else if (op == GATE_OP_LOAD) {
        constant_id constant = alias_constant_loaded(g, id);
        if (constant)
            replace(s, id, make_constant(g, constant));
    } else if (op == GATE_OP_GUARD && query_bits(g, graph_value(g, id, 0), &bits) && bits) {
        chain_remove(g, id, 0);
        s->changed = true;
    }
}

static void cut_jump(struct simplifier *s, gate_id jump)
{
    struct graph *g = s->graph;
    edge_id edge = control_jump_edge(g, jump);
    gate_id head = edge_user(g, edge);
    control_remove_input(g, head, edge_index(g, edge));
    enqueue(s, head, MARK_NEW_INPUT);

    struct join *join = join_of(s, head);
    if (s->cfg->block_of[jump] >= s->cfg->block_of[head] || --join->entries)
        return;
    if (join->is_irreducible)
        s->needs_new_order = true;
    else
        vec_push(s->arena, &s->dying, head);
}

/* Cuts off the dying blocks, and those that only they lead to. */
static void remove_dead_blocks(struct simplifier *s)
{
    struct graph *g = s->graph;
    while (s->dying.count) {
        gate_id end = control_end(g, vec_pop(&s->dying));
        s->marks.items[end] |= MARK_DEAD;
        if (opcode_is_jump(graph_op(g, end))) {
            cut_jump(s, end);
            continue;
        }
        FOR_EACH_USE(g, end, use)
            vec_push(s->arena, &s->dying, edge_user(g, use));
    }
}

/* Makes one block of two, where nothing but `head` follows `end`, and only that leads to it. */
static void merge_blocks(struct simplifier *s, gate_id end, gate_id head)
{
    struct graph *g = s->graph;
    graph_replace(g, control_start(g, head), chain_previous(g, end));
    graph_replace(g, head, graph_input(g, end, 0));
    graph_erase(g, end);
    s->marks.items[head] |= MARK_GONE;
    s->changed = s->control_changed = true;
}

static void take_arm(struct simplifier *s, gate_id end, gate_id arm)
{
    struct graph *g = s->graph;
    FOR_EACH_USE(g, end, use) {
        if (edge_user(g, use) != arm)
            vec_push(s->arena, &s->dying, edge_user(g, use));
    }
    /* A merge with no inputs is a head that nothing leads to. */
    for (uint32_t i = 0; i < s->dying.count; i++)
        graph_rewrite(g, s->dying.items[i], &(struct spec){GATE_OP_MERGE, .type = TYPE_VOID});
    merge_blocks(s, end, arm);
    remove_dead_blocks(s);
}

static void fold_branch(struct simplifier *s, gate_id end)
{
    struct graph *g = s->graph;
    gate_id condition = graph_value(g, end, 0);
    uint128 bits;
    if (query_bits(g, condition, &bits)) {
        take_arm(s, end, control_arm(g, end, bits ? GATE_OP_IF_TRUE : GATE_OP_IF_FALSE));
    } else if (graph_op(g, condition) == GATE_OP_NOT) {
        FOR_EACH_USE(g, end, use) {
            struct gate *arm = graph_gate(g, edge_user(g, use));
            arm->op = arm->op == GATE_OP_IF_TRUE ? GATE_OP_IF_FALSE : GATE_OP_IF_TRUE;
        }
        graph_set_input(g, end, graph_first_value(g, end), graph_input(g, condition, 0));
        enqueue(s, end, 0);
        s->changed = s->control_changed = true;
    }
}

static void fold_switch(struct simplifier *s, gate_id end)
{
    const struct graph *g = s->graph;
    constant_id value = query_constant(g, graph_value(g, end, 0));
    FOR_EACH_USE(g, end, use) {
        const struct gate *arm = graph_gate(g, edge_user(g, use));
        if (arm->op != GATE_OP_CASE)
            continue;
        if (arm->payload == value)
            take_arm(s, end, edge_user(g, use));
        if (!value || graph_op(g, end) == GATE_OP_INVALID)
            return;
    }
    take_arm(s, end, control_arm(g, end, GATE_OP_DEFAULT));
}

static void fold_join(struct simplifier *s, gate_id head)
{
    struct graph *g = s->graph;
    if (graph_input_count(g, head) != 1 || !join_of(s, head)->entries)
        return;
    pass_list_selectors(g, head, s->arena, &s->inputs);
    for (uint32_t i = 0; i < s->inputs.count; i++)
        replace(s, s->inputs.items[i], graph_value(g, s->inputs.items[i], 0));
    merge_blocks(s, graph_input(g, head, 0), head);
}

static void fold_control(struct simplifier *s, gate_id id)
{
    gate_opcode op = graph_op(s->graph, id);
    if (op == GATE_OP_BRANCH)
        fold_branch(s, id);
    else if (op == GATE_OP_SWITCH)
        fold_switch(s, id);
    else if (opcode_shape(op) == SHAPE_JOIN)
        fold_join(s, id);
}

static void visit(struct simplifier *s, gate_id id)
{
    const struct graph *g = s->graph;
    module_poll(g->module);
    uint8_t marks = s->marks.items[id];
    s->marks.items[id] &= ~(MARK_QUEUED | MARK_NEW_INPUT);
    if (graph_op(g, id) == GATE_OP_INVALID || (marks & MARK_DEAD) || !graph_input_count(g, id))
        return;
    enum shape shape = graph_shape(g, id);
    if (shape == SHAPE_JOIN || shape == SHAPE_END) {
        if (s->what & SIMPLIFY_CONTROL)
            fold_control(s, id);
    } else if (s->what & SIMPLIFY_VALUES) {
        if (shape == SHAPE_PURE && graph_gate(g, id)->first_use)
            fold(s, id);
        else if (shape == SHAPE_SELECTOR)
            fold_selector(s, id);
        else if (shape == SHAPE_EFFECT)
            fold_effect(s, id);
    }
    if ((marks & MARK_NEW_INPUT) && (shape == SHAPE_PURE || shape == SHAPE_JOIN))
        enqueue_users(s, id, 0);
}

/* Hash consing merges gates unasked, which gives their users new inputs. */
static void enqueue_merged(struct simplifier *s)
{
    const struct graph *g = s->graph;
    for (gate_id id = 1; id < s->marks.count; id++) {
        if (graph_op(g, id) != GATE_OP_INVALID || (s->marks.items[id] & MARK_GONE))
            continue;
        s->marks.items[id] |= MARK_GONE;
        gate_id survivor = graph_resolve(g, id);
        if (survivor && graph_shape(g, survivor) == SHAPE_PURE)
            enqueue(s, survivor, MARK_NEW_INPUT);
    }
}

static void shuffle(struct simplifier *s, id_vec *wave)
{
    for (uint32_t i = wave->count; i > 1; i--) {
        s->shuffle = hash_mix(s->shuffle, i) | 1;
        uint32_t other = (uint32_t)((s->shuffle >> 1) % i);
        gate_id id = wave->items[other];
        wave->items[other] = wave->items[i - 1];
        wave->items[i - 1] = id;
    }
}

static void count_entries(struct simplifier *s)
{
    const struct cfg *cfg = s->cfg;
    s->joins = NEW_ARRAY(s->arena, struct join, cfg->count);
    for (block_id b = 0; b < cfg->count; b++) {
        for (uint32_t i = 0; i < cfg->blocks[b].predecessor_count; i++) {
            block_id from = cfg->blocks[b].predecessors[i];
            if (from < b)
                s->joins[b].entries++;
            else if (!cfg_dominates(cfg, b, from))
                s->joins[b].is_irreducible = true;
        }
    }
}

static bool may_fold(const struct gate *gate)
{
    switch (opcode_shape(gate->op)) {
    case SHAPE_PURE:
    case SHAPE_SELECTOR:
        return gate->input_count;
    case SHAPE_JOIN:
        return gate->input_count == 1;
    case SHAPE_EFFECT:
        return gate->op != GATE_OP_STORE && gate->op != GATE_OP_CALL;
    default:
        return gate->op == GATE_OP_BRANCH || gate->op == GATE_OP_SWITCH;
    }
}

/* Works in waves, so that a gate with many inputs is visited once for many changes. */
static void run(struct simplifier *s)
{
    const struct graph *g = s->graph;
    count_entries(s);
    vec_resize(s->arena, &s->marks, graph_bound(g));
    vec_reserve(s->arena, &s->queue, graph_bound(g));
    for (gate_id id = 1; id < graph_bound(g); id++) {
        if (graph_op(g, id) == GATE_OP_INVALID) {
            s->marks.items[id] = MARK_GONE;
        } else if (may_fold(graph_gate(g, id))) {
            s->marks.items[id] = MARK_QUEUED;
            s->queue.items[s->queue.count++] = id;
        }
    }
    for (id_vec spare = {0}; s->queue.count;) {
        id_vec wave = s->queue;
        s->queue = spare;
        if (s->shuffle)
            shuffle(s, &wave);
        for (uint32_t i = 0; i < wave.count; i++)
            visit(s, wave.items[i]);
        spare = (id_vec){wave.items, 0, wave.capacity};
        if (!s->queue.count && s->changed)
            enqueue_merged(s);
    }
}

static bool simplify_graph(struct pass *pass, uint32_t what)
{
    for (bool changed = false;;) {
        struct simplifier s = {pass->graph, pass->arena, pass_cfg(pass), what,
                               .shuffle = pass->settings->shuffle};
        run(&s);
        pass_commit(pass, s.control_changed ? KEEPS_NOTHING : KEEPS_CFG);
        changed |= s.changed;
        if (!s.needs_new_order)
            return changed;
    }
}

bool simplify(struct pass *pass)
{
    return simplify_graph(pass, SIMPLIFY_VALUES | SIMPLIFY_CONTROL);
}

bool simplify_values(struct pass *pass)
{
    return simplify_graph(pass, SIMPLIFY_VALUES);
}

bool simplify_control(struct pass *pass)
{
    return simplify_graph(pass, SIMPLIFY_CONTROL);
}
