/* Full unrolling of small loops with a constant count. The rounds that stay in the loop are copied
 * before it, and the loop itself is left as the round that leaves, so nothing after it changes.
 *
 *         jump loop(0)                             store i32 %p, 0
 *     loop(i64 %i):                                store i32 offset(%p, 4), 0
 *         branch ult(%i, 2), body, done    =>      jump loop(2)
 *     body:                                    loop(i64 %i):
 *         store i32 element(%p, %i), 0             branch 0, body, done
 *         jump loop(%i + 1)                        ...
 *
 * Rounds that only copy one slot's or global's elements to another's become a `memcpy`. Either way,
 * indices are constant afterwards, and a slot can be promoted. */
#include "analysis/alias.h"
#include "analysis/order.h"
#include "ir/chain.h"
#include "ir/control.h"
#include "ir/evaluate.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/counted.h"
#include "opt/linear.h"

enum {
    MOST_ROUNDS = 16,
    MOST_GATES = 320, /* in all the copies of one loop */
    FREE_GATES = 4,   /* of each round: the count and the test, which fold */
};

struct unroller {
    struct pass *pass;
    struct graph *g;
    const struct cfg *cfg;
    struct invariants invariants;
    const struct counted_loop *loop;
    struct body body;
    id_vec copies;    /* by number in the body, for the round at hand */
    id_vec selectors; /* of the header */
    id_vec values;    /* theirs, as the round at hand starts */
    struct open_block block;
    id_vec inputs;
};

/* How many times the test stays in the loop; above MOST_ROUNDS if that is not known. */
static uint32_t count_rounds(const struct cfg *cfg, const struct counted_loop *loop)
{
    const struct graph *g = cfg->graph;
    uint128 value;
    uint128 bound;
    if (loop->is_extended || graph_op(g, loop->counter.next) != GATE_OP_ADD ||
        !query_bits(g, loop->bound, &bound) ||
        !query_bits(g, counted_start(cfg, loop->header, loop->counter.selector), &value))
        return MOST_ROUNDS + 1;
    struct operation test = {loop->test, type_at(g->module, graph_type(g, loop->bound))->bits, 1};
    uint32_t rounds = 0;
    for (; rounds <= MOST_ROUNDS; rounds++) {
        uint128 next = (value + (uint128)loop->counter.step) & bits_mask(test.width);
        if (!evaluate(test, loop->tests_next ? next : value, bound, 0))
            break;
        value = next;
    }
    return rounds;
}

/* Copying rounds */

static gate_id copy_of(const struct unroller *u, gate_id id)
{
    uint32_t number = body_number(&u->body, id);
    return number ? u->copies.items[number] : id;
}

static void set_copy(struct unroller *u, gate_id id, gate_id copy)
{
    u->copies.items[body_number(&u->body, id)] = copy;
}

/* Has a block's copy go on where another's has got to. */
static void continue_block(struct unroller *u, block_id id, struct open_block from)
{
    set_copy(u, u->cfg->blocks[id].head, from.head);
    set_copy(u, control_start(u->g, u->cfg->blocks[id].head), from.depend);
}

static struct open_block before_end(const struct unroller *u, block_id id)
{
    gate_id end = u->cfg->blocks[id].end;
    return (struct open_block){copy_of(u, graph_input(u->g, end, 0)),
                               copy_of(u, graph_input(u->g, end, 1))};
}

static gate_id copy_gate(struct unroller *u, gate_id id)
{
    struct graph *g = u->g;
    struct spec spec = graph_spec(g, id, u->pass->arena, &u->inputs);
    for (uint32_t i = 0; i < spec.count; i++)
        u->inputs.items[i] = copy_of(u, spec.inputs[i]);
    pass_work_on(g, id);
    if (opcode_shape(spec.op) == SHAPE_PURE)
        return make_gate(g, &spec);
    gate_id copy = graph_add(g, &spec);
    if (graph_note(g, id).attributes)
        graph_edit_note(g, copy)->attributes = graph_note(g, id).attributes;
    return copy;
}

static bool jumps_back(const struct unroller *u, gate_id id)
{
    return opcode_is_jump(graph_op(u->g, id)) &&
           edge_user(u->g, control_jump_edge(u->g, id)) == u->cfg->blocks[u->loop->header].head;
}

/* What a selector of the header gets from the copies of the jumps back, which meet at `join`. */
static gate_id next_value(struct unroller *u, gate_id selector, gate_id join)
{
    const struct block *header = &u->cfg->blocks[u->loop->header];
    bool differ = false;
    u->inputs.count = 0;
    vec_push(u->pass->arena, &u->inputs, join);
    for (uint32_t i = 1; i < header->predecessor_count; i++) {
        gate_id value = copy_of(u, selector_value(u->cfg, selector, header->predecessors[i]));
        vec_push(u->pass->arena, &u->inputs, value);
        differ |= value != u->inputs.items[1];
    }
    return differ ? graph_add(u->g, &(struct spec){GATE_OP_SELECTOR, graph_type(u->g, selector),
                                                   .count = u->inputs.count, u->inputs.items})
                  : u->inputs.items[1];
}

static void end_round(struct unroller *u)
{
    const struct block *header = &u->cfg->blocks[u->loop->header];
    if (header->predecessor_count == 2) {
        u->block = before_end(u, header->predecessors[1]);
    } else {
        u->block = control_open_merge(u->g);
        for (uint32_t i = 1; i < header->predecessor_count; i++)
            control_jump(u->g, before_end(u, header->predecessors[i]), u->block.head);
    }
    for (uint32_t i = 0; i < u->selectors.count; i++)
        u->values.items[i] = next_value(u, u->selectors.items[i], u->block.head);
}

static void copy_round(struct unroller *u)
{
    u->copies.count = 0;
    vec_resize(u->pass->arena, &u->copies, u->body.gates.count + 1);
    continue_block(u, u->loop->header, u->block);
    for (uint32_t i = 0; i < u->selectors.count; i++)
        set_copy(u, u->selectors.items[i], u->values.items[i]);
    for (uint32_t i = 0; i < u->body.gates.count; i++) {
        gate_id id = u->body.gates.items[i];
        if (id == u->cfg->blocks[u->loop->test_block].end)
            continue_block(u, u->loop->staying_arm, before_end(u, u->loop->test_block));
        else if (!copy_of(u, id) && !jumps_back(u, id))
            set_copy(u, id, copy_gate(u, id));
    }
    end_round(u);
}

/* A block copy */

/* The address of the first round, if an access goes up through an object, element by element. */
static gate_id first_address(struct unroller *u, gate_id access, uint32_t size)
{
    const struct induction *counter = &u->loop->counter;
    struct linear form;
    uint128 start;
    if (!linear_of(&u->invariants, u->loop->header, graph_value(u->g, access, 0), &form) ||
        form.count != 1 || form.terms[0].value != counter->selector ||
        form.terms[0].factor != size || body_number(&u->body, form.base) || counter->step != 1 ||
        !query_bits(u->g, u->values.items[0], &start) || start > INT8_MAX - MOST_ROUNDS ||
        type_at(u->g->module, graph_type(u->g, counter->selector))->bits < 8)
        return 0;
    return make_offset(u->g, form.base, (int64_t)(form.constant + size * start));
}

static access_id as_bytes(struct graph *g, gate_id access)
{
    uint64_t regions = access_at(g->module, graph_gate(g, access)->payload).regions;
    return access_intern(g->module, (struct access){.regions = regions});
}

/* The store of a loop of two blocks that does nothing else but load its value; or 0. */
static gate_id match_transfer(const struct unroller *u)
{
    const struct graph *g = u->g;
    if (u->loop->blocks.count != 2 || u->selectors.count != 1 ||
        graph_shape(g, chain_previous(g, u->cfg->blocks[u->loop->header].end)) != SHAPE_START)
        return 0;
    gate_id store = chain_previous(g, u->cfg->blocks[u->loop->staying_arm].end);
    if (!alias_is_plain_access(g, store, GATE_OP_STORE))
        return 0;
    gate_id load = chain_previous(g, store);
    if (!alias_is_plain_access(g, load, GATE_OP_LOAD) || graph_value(g, store, 1) != load ||
        graph_shape(g, chain_previous(g, load)) != SHAPE_START || graph_type(g, load) < TYPE_I8 ||
        graph_type(g, load) >= TYPE_TAGGED)
        return 0;
    gate_id to = alias_locate_access(g, store).object;
    gate_id from = alias_locate_access(g, load).object;
    return to && from && to != from ? store : 0;
}

static bool try_block_copy(struct unroller *u, uint32_t rounds)
{
    struct graph *g = u->g;
    gate_id store = g->module->target->pointer_size == 8 ? match_transfer(u) : 0;
    if (!store)
        return false;
    gate_id load = graph_value(g, store, 1);
    uint32_t size = type_at(g->module, graph_type(g, load))->size;
    pass_work_on(g, store);
    gate_id to = first_address(u, store, size);
    gate_id from = first_address(u, load, size);
    if (!to || !from)
        return false;
    make_effect(g, &u->block.depend,
                &(struct spec){GATE_OP_MEMCPY, .payload = as_bytes(g, store), as_bytes(g, load),
                               INPUTS(to, from, make_int(g, TYPE_I64, (uint128)size * rounds))});
    gate_id *counter = &u->values.items[0];
    *counter = make_binary(g, GATE_OP_ADD, *counter, make_int(g, graph_type(g, *counter), rounds));
    return true;
}

/* The whole */

/* Beside a call, the loop costs little. */
static bool has_calls(const struct unroller *u)
{
    for (uint32_t i = 0; i < u->body.gates.count; i++)
        if (query_signature(u->g, u->body.gates.items[i]))
            return true;
    return false;
}

static void unroll(struct unroller *u, uint32_t rounds)
{
    struct graph *g = u->g;
    const struct counted_loop *loop = u->loop;
    const struct block *header = &u->cfg->blocks[loop->header];
    gate_id entrance = counted_entrance(u->cfg, loop->header);
    pass_list_selectors(g, header->head, u->pass->arena, &u->selectors);
    vec_resize(u->pass->arena, &u->values, u->selectors.count);
    for (uint32_t i = 0; i < u->selectors.count; i++)
        u->values.items[i] = counted_start(u->cfg, loop->header, u->selectors.items[i]);
    u->block = control_cut(g, entrance, entrance);
    if (!try_block_copy(u, rounds))
        for (uint32_t round = 0; round < rounds; round++)
            copy_round(u);
    control_mend(g, u->block, entrance, entrance);
    for (uint32_t i = 0; i < u->selectors.count; i++)
        graph_set_input(g, u->selectors.items[i],
                        1 + u->cfg->blocks[header->predecessors[0]].position, u->values.items[i]);
    const struct block *test = &u->cfg->blocks[loop->test_block];
    graph_set_input(g, test->end, graph_first_value(g, test->end),
                    make_int(g, TYPE_I1, test->successors[0] != loop->staying_arm));
}

bool unroll_loops(struct pass *pass)
{
    counted_vec loops = counted_find(pass);
    struct unroller u = {pass, pass->graph, .cfg = pass_cfg(pass)};
    bool changed = false;
    for (u.loop = loops.items; loops.count--; u.loop++) {
        uint32_t rounds = count_rounds(u.cfg, u.loop);
        if (rounds > MOST_ROUNDS || pass_calls_setjmp(pass))
            continue;
        if (!u.invariants.places)
            u.invariants = counted_invariants(pass);
        uint32_t most = MOST_GATES / (rounds ? rounds : 1) + FREE_GATES;
        if (counted_list_body(pass, &u.invariants, u.loop, most, &u.body) && !has_calls(&u)) {
            unroll(&u, rounds);
            changed = true;
        }
    }
    return changed;
}
