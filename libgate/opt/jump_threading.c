/* Jump threading. A jump that brings constants to a join may settle the branches and switches
 * that follow, through any blocks without effects: it then goes straight to the last arm that it
 * settles. Inlined tests of a result look like that, and so do the exits from scopes that front
 * ends emit.
 *
 *         call @work()            =>        call @work()
 *         jump test(1)                      jump yes
 *     test(i1 %did):
 *         branch %did, yes, no
 *
 * All paths are found before anything changes. The selectors along them wait in slots meanwhile.
 * A join that closes a cycle is on no path, which keeps loops reducible. */
#include "ir/control.h"
#include "ir/edge.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/demote.h"

enum {
    MAX_PATH = 16,  /* blocks */
    MAX_GATES = 16, /* that are evaluated for one test */
    MAX_OPERANDS = 3,
};

enum verdict {
    UNJUDGED,
    CHEAP,
    EXPENSIVE,
    DEMOTED
};

struct stop {
    block_id walker;   /* the last block whose path has entered this join, plus one */
    uint32_t position; /* by which input */
    uint8_t verdict;
    uint32_t route;  /* of this block's own jump, counting from 1; or 0 */
    gate_id landing; /* of an arm: the join that routes go to */
};

struct route {
    block_id from;
    block_id to;    /* an arm */
    uint32_t first; /* of the jumps on the way, the block's own included */
    uint32_t count;
};

struct threader {
    struct graph *graph;
    struct arena *arena;
    const struct cfg *cfg;
    struct stop *stops; /* by block */
    VEC(struct route) routes;
    id_vec jumps;
    block_id walker;
    uint32_t fuel;
    struct demoter demoter;
};

/* The `const` gate that a value is on the path so far, or 0. */
static gate_id evaluate_on_path(struct threader *t, gate_id id)
{
    struct graph *g = t->graph;
    struct gate gate = *graph_gate(g, id);
    if (gate.op == GATE_OP_CONST)
        return id;
    if (!t->fuel)
        return 0;
    t->fuel--;
    if (gate.op == GATE_OP_SELECTOR) {
        const struct stop *join = &t->stops[t->cfg->block_of[graph_input(g, id, 0)]];
        return join->walker == t->walker ? evaluate_on_path(t, graph_value(g, id, join->position))
                                         : 0;
    }
    if (opcode_shape(gate.op) != SHAPE_PURE || !gate.input_count || gate.input_count > MAX_OPERANDS)
        return 0;
    gate_id inputs[MAX_OPERANDS];
    for (uint32_t i = 0; i < gate.input_count; i++)
        if (!(inputs[i] = evaluate_on_path(t, graph_input(g, id, i))))
            return 0;
    gate_id value = make_gate(g, &(struct spec){gate.op, gate.type, gate.flags, gate.payload,
                                                gate.extra, gate.input_count, inputs});
    return query_constant(g, value) ? value : 0;
}

static block_id find_case(const struct threader *t, const struct block *block, uint128 value)
{
    const struct graph *g = t->graph;
    for (uint32_t low = 0, high = block->successor_count - 1; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        block_id arm = block->successors[middle];
        uint128 label =
            constant_lane(g->module, graph_gate(g, t->cfg->blocks[arm].head)->payload, 0);
        if (label == value)
            return arm;
        if (label < value)
            low = middle + 1;
        else
            high = middle;
    }
    return block->successors[block->successor_count - 1];
}

/* The arm that the path takes at the end of a block, or NO_BLOCK. */
static block_id settled_arm(struct threader *t, const struct block *block)
{
    const struct graph *g = t->graph;
    gate_opcode op = graph_op(g, block->end);
    if (op != GATE_OP_BRANCH && op != GATE_OP_SWITCH)
        return NO_BLOCK;
    t->fuel = MAX_GATES;
    gate_id value = evaluate_on_path(t, graph_value(g, block->end, 0));
    uint128 bits;
    if (!value || !query_bits(g, value, &bits))
        return NO_BLOCK;
    return op == GATE_OP_BRANCH ? block->successors[!bits] : find_case(t, block, bits);
}

static struct stop *target_of(const struct threader *t, gate_id jump)
{
    return &t->stops[t->cfg->blocks[t->cfg->block_of[jump]].successors[0]];
}

/* Whether the joins that the jumps from this one on enter can do without their selectors. */
static bool can_demote(struct threader *t, uint32_t first)
{
    for (uint32_t i = first; i < t->jumps.count; i++) {
        struct stop *join = target_of(t, t->jumps.items[i]);
        if (!join->verdict)
            join->verdict = demote_is_cheap(&t->demoter, t->cfg->blocks[join - t->stops].head)
                                ? CHEAP
                                : EXPENSIVE;
        if (join->verdict == EXPENSIVE)
            return false;
    }
    return true;
}

static void find_route(struct threader *t, block_id from)
{
    struct route route = {from, NO_BLOCK, .first = t->jumps.count};
    module_poll(t->graph->module);
    t->walker = from + 1;
    for (block_id b = from, steps = 0; steps < MAX_PATH; steps++) {
        const struct block *block = &t->cfg->blocks[b];
        if (opcode_is_jump(graph_op(t->graph, block->end))) {
            b = block->successors[0];
            vec_push(t->arena, &t->jumps, block->end);
            t->stops[b].walker = t->walker;
            t->stops[b].position = block->position;
        } else {
            b = settled_arm(t, block);
            if (b == NO_BLOCK || !can_demote(t, route.first + route.count))
                break;
            route.to = b;
            route.count = t->jumps.count - route.first;
        }
        if (!pass_can_skip(t->cfg, b))
            break;
    }
    t->jumps.count = route.first + route.count;
    if (route.count) {
        vec_push(t->arena, &t->routes, route);
        t->stops[from].route = t->routes.count;
    }
}

static void demote_routes(struct threader *t)
{
    const struct cfg *cfg = t->cfg;
    for (uint32_t i = 0; i < t->jumps.count; i++) {
        struct stop *join = target_of(t, t->jumps.items[i]);
        if (join->verdict != DEMOTED)
            demote_join(&t->demoter, cfg->blocks[join - t->stops].head);
        join->verdict = DEMOTED;
    }
    demote_uses(&t->demoter);
    for (block_id b = 0; b < cfg->count; b++) {
        gate_id end = cfg->blocks[b].end;
        if (t->stops[b].route) {
            const struct route *route = &t->routes.items[t->stops[b].route - 1];
            for (uint32_t i = 0; i < route->count; i++)
                demote_edge(&t->demoter, t->jumps.items[route->first + i], end);
        } else if (opcode_is_jump(graph_op(t->graph, end)) &&
                   target_of(t, end)->verdict == DEMOTED) {
            demote_edge(&t->demoter, end, end);
        }
    }
}

static void take_route(struct threader *t, struct route route)
{
    struct graph *g = t->graph;
    gate_id *landing = &t->stops[route.to].landing;
    if (!*landing) {
        gate_id onward = edge_split(g, t->cfg->blocks[route.to].head, 0);
        *landing = edge_user(g, control_jump_edge(g, onward));
    }
    gate_id jump = t->cfg->blocks[route.from].end;
    edge_id edge = control_jump_edge(g, jump);
    control_remove_input(g, edge_user(g, edge), edge_index(g, edge));
    graph_gate(g, jump)->op = GATE_OP_BLOCK;
    graph_append_input(g, *landing, jump);
}

bool thread_jumps(struct pass *pass)
{
    struct graph *g = pass->graph;
    const struct cfg *cfg = pass_cfg(pass);
    if (pass_calls_setjmp(pass))
        return false;
    struct threader t = {g, pass->arena, cfg, NEW_ARRAY(pass->arena, struct stop, cfg->count),
                         .demoter = demoter_new(pass)};
    for (block_id b = 0; b < cfg->count; b++)
        if (opcode_is_jump(graph_op(g, cfg->blocks[b].end)))
            find_route(&t, b);
    if (!t.routes.count)
        return false;
    demote_routes(&t);
    for (uint32_t i = 0; i < t.routes.count; i++)
        take_route(&t, t.routes.items[i]);
    pass_commit(pass, KEEPS_NOTHING);
    promote_these(pass, t.demoter.slots);
    return true;
}
