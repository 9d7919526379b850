/* Sinking, with duplication: undoes sharing where it would cost run time.
 *
 *         %field = lshr i32 %x, 8              switch i32 %op, ...
 *         switch i32 %op, ...              first:
 *     first:                         =>        %field = lshr i32 %x, 8
 *         return %field                        return %field
 *     second:                              second:
 *         %y = not i32 %field                  %copy = lshr i32 %x, 8
 *                                              %y = not i32 %copy
 *
 * A pure gate that several blocks share is scheduled where their paths part, and so runs on
 * paths that never need it: all that the cases of an interpreter's switch decode would be
 * decoded before each dispatch. Here each block that uses such a gate, and that no other such
 * block dominates, gets its own copy. A gate that a machine folds into its user is copied into
 * every block.
 *
 * Users are visited before their inputs, so whole expressions move. */
#include "analysis/schedule.h"
#include "base/sort.h"
#include "ir/query.h"
#include "opt/pass.h"

struct use {
    uint32_t rank; /* of its block, in the dominator tree's preorder */
    block_id block;
    gate_id user;
    uint32_t index;
    bool is_hoisted; /* the user lies in a loop that follows the block */
};

struct sinker {
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    id_vec block_of; /* by gate, copies included */
    VEC(struct use) uses;
    id_vec inputs;
    uint32_t room; /* for copies: the graph at most doubles */
};

/* The others give aggregates or are dear, and so are better made once. */
static bool can_copy(const struct graph *g, gate_id id)
{
    enum group group = opcode_table[graph_op(g, id)].group;
    return graph_input_count(g, id) && pass_can_repeat(g, id) && group != GROUP_CHECKED &&
           group != GROUP_AGGREGATE && group != GROUP_RUNTIME;
}

/* An address that is a displacement, and no bound; or a comparison that only sets flags. */
static bool folds_into_users(const struct graph *g, gate_id id)
{
    if (opcode_table[graph_op(g, id)].group == GROUP_COMPARE)
        return graph_type(g, id) == TYPE_I1;
    if (graph_op(g, id) != GATE_OP_OFFSET && graph_op(g, id) != GATE_OP_ELEMENT)
        return false;
    FOR_EACH_USE(g, id, use)
        if (opcode_table[graph_op(g, edge_user(g, use))].group == GROUP_COMPARE)
            return false;
    for (uint32_t i = 1; i < graph_input_count(g, id); i++)
        if (graph_op(g, graph_input(g, id, i)) != GATE_OP_CONST)
            return false;
    return true;
}

/* The block before the loops that hold a use, but not the block `home` of the gate that it uses. */
static block_id before_loops(const struct cfg *cfg, block_id block, block_id home)
{
    const struct block *blocks = cfg->blocks;
    while (blocks[block].loop_depth > blocks[home].loop_depth)
        block = blocks[blocks[block].loop].dominator;
    return block < home ? home : block;
}

static void list_uses(struct sinker *s, gate_id id, bool is_free)
{
    const struct graph *g = s->graph;
    s->uses.count = 0;
    FOR_EACH_USE(g, id, edge) {
        gate_id user = edge_user(g, edge);
        uint32_t index = edge_index(g, edge);
        block_id at = s->block_of.items[query_use_position(g, edge)];
        block_id block = is_free ? at : before_loops(s->cfg, at, s->block_of.items[id]);
        vec_push(s->arena, &s->uses,
                 (struct use){s->cfg->blocks[block].first, block, user, index, block != at});
    }
    if (s->uses.count < 2)
        return;
    /* The latest use is listed first, so this is most often all the sorting that they need. */
    vec_reverse(&s->uses);
    SORT_BY(s->arena, s->uses.items, s->uses.count, rank);
}

static gate_id copy_gate(struct sinker *s, gate_id id)
{
    struct graph *g = s->graph;
    struct spec spec = graph_spec(g, id, s->arena, &s->inputs);
    vec_push(s->arena, &s->block_of, NO_BLOCK);
    s->room--;
    return graph_add_unshared(g, &spec);
}

static void sink(struct sinker *s, gate_id id)
{
    struct graph *g = s->graph;
    module_poll(g->module);
    bool is_free = folds_into_users(g, id);
    list_uses(s, id, is_free);
    if (s->uses.count > s->room)
        return;
    gate_id copy = 0;
    block_id home = NO_BLOCK;
    for (uint32_t i = 0; i < s->uses.count; i++) {
        struct use use = s->uses.items[i];
        if (!copy || (is_free ? home != use.block : !cfg_dominates(s->cfg, home, use.block))) {
            pass_work_on(g, use.user);
            copy = copy ? copy_gate(s, id) : id;
            graph_gate(g, copy)->stays_late = !use.is_hoisted;
            s->block_of.items[copy] = home = use.block;
        }
        if (copy != id)
            graph_set_input(g, use.user, use.index, copy);
    }
}

static bool has_work(const struct graph *g)
{
    bool forks = false;
    bool shares = false;
    for (gate_id id = 1; id < graph_bound(g) && !(forks && shares); id++) {
        edge_id use = graph_gate(g, id)->first_use;
        if (!use || !g->edges.items[use].next_use)
            continue;
        forks |= graph_shape(g, id) == SHAPE_END;
        shares |= can_copy(g, id);
    }
    return forks && shares;
}

bool sink_values(struct pass *pass)
{
    struct graph *g = pass->graph;
    struct arena *arena = pass->arena;
    if (!has_work(g))
        return false;
    pass_cfg(pass); /* the engine will want it too */
    struct cfg *cfg = cfg_build(arena, g);
    struct order order = order_gates(arena, cfg);
    schedule_place(arena, cfg, &order);
    struct sinker s = {g, arena, cfg, .room = graph_bound(g)};
    id_vec scheduled = {cfg->block_of, graph_bound(g), graph_bound(g)};
    vec_copy(arena, &s.block_of, &scheduled);
    for (uint32_t i = order.gates.count; i--;)
        if (can_copy(g, order.gates.items[i]))
            sink(&s, order.gates.items[i]);
    return true;
}
