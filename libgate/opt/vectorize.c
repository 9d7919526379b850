/* Loop vectorisation, for maps and integer reductions. A new loop does as many rounds as fill whole
 * vectors, and the old one starts where that has stopped. With eight lanes:
 *
 *         jump loop(0, %s)                       %most = and %n, -8
 *     loop(i64 %i, i32 %sum):                    branch ne(%most, 0), wide(0, zero), loop(0, %s)
 *         branch ult(%i, %n), body, done     wide(i64 %k, <8 x i32> %sums):
 *     body:                              =>      %all = %sums + load(element(%p, %k))
 *         %x = load i32 element(%p, %i)          branch ne(%k + 8, %most), wide(%k + 8, %all), rest
 *         jump loop(%i + 1, %sum + %x)       rest:
 *                                                jump loop(%most, %s + reduce(%all))
 *
 * The new loop only takes rounds that are sure to pass the test, so the old one makes the last
 * values, and nothing after it changes. Where a store might reach what another round accesses, a
 * check before the loop leaves all rounds to the old one. Floats are never reassociated. */
#include "analysis/order.h"
#include "ir/control.h"
#include "ir/make.h"
#include "ir/query.h"
#include "opt/vector_plan.h"

struct vectorizer {
    struct vector_plan plan;
    struct graph *g;
    id_vec vectors; /* by number in the body */
    gate_id firsts[MOST_STREAMS];
    gate_id rounds; /* that the new loop does, as an i64 */
    uint32_t unit;  /* the least size of the streams that move */
    gate_id offset; /* the first round at hand times that, which such a stream needs no shift for */
    struct open_block block;
};

static gate_id number(struct graph *g, uint64_t bits)
{
    return make_int(g, TYPE_I64, bits);
}

static gate_id times(struct graph *g, gate_id count, uint64_t factor)
{
    return make_binary(g, GATE_OP_MUL, count, number(g, factor));
}

static gate_id start_of(const struct vectorizer *v, gate_id selector)
{
    return counted_start(v->plan.cfg, v->plan.loop->header, selector);
}

/* An induction variable after so many rounds. */
static gate_id advance(struct vectorizer *v, struct induction induction, gate_id rounds)
{
    struct graph *g = v->g;
    gate_id start = start_of(v, induction.selector);
    gate_id growth = times(g, rounds, (uint64_t)induction.step);
    return graph_type(g, start) == TYPE_PTR
               ? make_binary(g, GATE_OP_OFFSET, start, growth)
               : make_binary(g, GATE_OP_ADD, start,
                             make_resize(g, growth, graph_type(g, start), false));
}

/* Before the loop */

static gate_id distance(struct graph *g, gate_id from, gate_id to)
{
    if (graph_type(g, from) == TYPE_PTR) {
        from = make_convert(g, GATE_OP_PTRTOINT, from, TYPE_I64);
        to = make_convert(g, GATE_OP_PTRTOINT, to, TYPE_I64);
    }
    return make_resize(g, make_binary(g, GATE_OP_SUB, to, from), TYPE_I64, false);
}

/* Sets `rounds`, to no more than pass the test. Returns whether there are any. */
static gate_id count_rounds(struct vectorizer *v)
{
    struct graph *g = v->g;
    const struct counted_loop *loop = v->plan.loop;
    gate_id first = advance(v, loop->counter, number(g, loop->tests_next));
    if (loop->is_extended)
        first = make_convert(g, GATE_OP_SEXT, first, graph_type(g, loop->bound));
    bool rises = loop->counter.step > 0;
    gate_id way = rises ? distance(g, first, loop->bound) : distance(g, loop->bound, first);
    gate_id steps =
        make_binary(g, GATE_OP_LSHR, way, number(g, __builtin_ctzll((uint64_t)loop->counter.step)));
    v->rounds = make_binary(g, GATE_OP_AND, steps, number(g, -(uint64_t)v->plan.lanes));
    return make_binary(g, GATE_OP_AND, make_binary(g, loop->test, first, loop->bound),
                       make_binary(g, GATE_OP_NE, v->rounds, number(g, 0)));
}

static gate_id extent_of(struct vectorizer *v, const struct stream *stream)
{
    return stream->is_fixed ? number(v->g, stream->size) : times(v->g, v->rounds, stream->size);
}

/* Streams that keep in step are judged as plan_pair does. Any others must not meet at all. */
static gate_id are_apart(struct vectorizer *v, struct overlap_check check)
{
    struct graph *g = v->g;
    gate_id first = v->firsts[check.first - v->plan.streams];
    gate_id second = v->firsts[check.second - v->plan.streams];
    gate_id lead = distance(g, first, second);
    if (check.first->size == check.second->size && !check.first->is_fixed &&
        !check.second->is_fixed)
        return make_binary(g, GATE_OP_UGE, make_binary(g, GATE_OP_SUB, lead, number(g, 1)),
                           number(g, (uint64_t)v->plan.lanes * check.first->size - 1));
    return make_binary(
        g, GATE_OP_AND, make_binary(g, GATE_OP_UGE, lead, extent_of(v, check.first)),
        make_binary(g, GATE_OP_UGE, make_unary(g, GATE_OP_NEG, lead), extent_of(v, check.second)));
}

static gate_id are_all_apart(struct vectorizer *v)
{
    gate_id all = make_int(v->g, TYPE_I1, 1);
    for (uint32_t i = 0; i < v->plan.stream_count; i++)
        v->firsts[i] = linear_make(v->g, &v->plan.streams[i].first);
    for (uint32_t i = 0; i < v->plan.check_count; i++)
        all = make_binary(v->g, GATE_OP_AND, all, are_apart(v, v->plan.checks[i]));
    return all;
}

/* Ends the open block with a branch, and goes on in its `if_true`. Returns the other arm. */
static struct open_block branch(struct vectorizer *v, gate_id condition)
{
    gate_id end = make_end(v->g, v->block.head, v->block.depend,
                           &(struct spec){GATE_OP_BRANCH, INPUTS(condition)});
    v->block = control_open(v->g, &(struct spec){GATE_OP_IF_TRUE, INPUTS(end)});
    return control_open(v->g, &(struct spec){GATE_OP_IF_FALSE, INPUTS(end)});
}

static void require(struct vectorizer *v, gate_id condition, gate_id otherwise)
{
    if (condition != make_int(v->g, TYPE_I1, 1))
        control_jump(v->g, branch(v, condition), otherwise);
}

/* The new loop */

static type_id lanes_of(const struct vectorizer *v, gate_id scalar)
{
    return type_vector(v->g->module, graph_type(v->g, scalar), v->plan.lanes);
}

static gate_id splat(struct vectorizer *v, gate_id scalar)
{
    return make_convert(v->g, GATE_OP_SPLAT, scalar, lanes_of(v, scalar));
}

static gate_id vector_of(struct vectorizer *v, gate_id id)
{
    uint32_t at = body_number(&v->plan.body, id);
    return at ? v->vectors.items[at] : splat(v, id);
}

static gate_id widen_induction(struct vectorizer *v, struct induction induction)
{
    struct module *m = v->g->module;
    type_id type = graph_type(v->g, induction.selector);
    constant_id steps[LIMIT_LANES];
    for (uint32_t lane = 0; lane < v->plan.lanes; lane++)
        steps[lane] = constant_scalar(
            m, type, (uint128)induction.step * lane & bits_mask(type_at(m, type)->bits));
    constant_id ramp = constant_list(m, lanes_of(v, induction.selector), steps, v->plan.lanes);
    return make_binary(v->g, GATE_OP_ADD,
                       splat(v, advance(v, induction,
                                        make_binary(v->g, GATE_OP_LSHR, v->offset,
                                                    number(v->g, __builtin_ctz(v->unit))))),
                       make_constant(v->g, ramp));
}

/* Each lane starts with the first value, unless that would then count more than once. */
static gate_id widen_selector(struct vectorizer *v, gate_id id)
{
    const struct role *role = vector_role(&v->plan, id);
    if (!role->reduction)
        return widen_induction(v, role->induction);
    bool counts = role->reduction == GATE_OP_ADD || role->reduction == GATE_OP_XOR;
    gate_id start = counts ? make_zero(v->g, lanes_of(v, id)) : splat(v, start_of(v, id));
    return graph_add(
        v->g, &(struct spec){GATE_OP_SELECTOR, lanes_of(v, id), INPUTS(v->block.head, start)});
}

static gate_id widen_access(struct vectorizer *v, const struct stream *stream)
{
    struct graph *g = v->g;
    struct gate gate = *graph_gate(g, stream->access);
    gate_id address = v->firsts[stream - v->plan.streams];
    if (stream->is_fixed)
        return splat(v, make_effect(g, &v->block.depend,
                                    &(struct spec){GATE_OP_LOAD, gate.type, .payload = gate.payload,
                                                   INPUTS(address)}));
    gate_id value = gate.op == GATE_OP_STORE ? graph_value(g, stream->access, 1) : stream->access;
    access_id access =
        access_intern(g->module, access_complete(g->module, gate.payload, graph_type(g, value)));
    address = make_binary(g, GATE_OP_OFFSET, address, times(g, v->offset, stream->size / v->unit));
    return make_effect(
        g, &v->block.depend,
        gate.op == GATE_OP_STORE
            ? &(struct spec){GATE_OP_STORE, .payload = access, INPUTS(address, vector_of(v, value))}
            : &(struct spec){GATE_OP_LOAD, lanes_of(v, value), .payload = access, INPUTS(address)});
}

/* A partial sum may wrap where the whole does not. */
static gate_id widen_operation(struct vectorizer *v, gate_id id)
{
    struct gate gate = *graph_gate(v->g, id);
    gate_id inputs[3];
    for (uint32_t i = 0; i < gate.input_count; i++)
        inputs[i] = vector_of(v, graph_input(v->g, id, i));
    return make_gate(v->g, &(struct spec){gate.op, lanes_of(v, id), gate.flags & ~FLAGS_WRAP,
                                          .count = gate.input_count, inputs});
}

static void widen_body(struct vectorizer *v)
{
    const struct vector_plan *plan = &v->plan;
    const struct stream *stream = plan->streams;
    vec_resize(plan->pass->arena, &v->vectors, plan->body.gates.count + 1);
    for (uint32_t i = 0; i < plan->body.gates.count; i++) {
        gate_id id = plan->body.gates.items[i];
        pass_work_on(v->g, id);
        if (graph_shape(v->g, id) == SHAPE_EFFECT)
            v->vectors.items[i + 1] = widen_access(v, stream++);
        else if (vector_role(plan, id)->needs_lanes)
            v->vectors.items[i + 1] = graph_op(v->g, id) == GATE_OP_SELECTOR
                                          ? widen_selector(v, id)
                                          : widen_operation(v, id);
    }
}

/* Leaves the block after it open. */
static void make_loop(struct vectorizer *v)
{
    struct graph *g = v->g;
    struct open_block header = control_open(g, &(struct spec){.op = GATE_OP_LOOP});
    control_jump(g, v->block, header.head);
    v->block = header;
    v->unit = sizeof(uint64_t);
    for (uint32_t i = 0; i < v->plan.stream_count; i++)
        if (!v->plan.streams[i].is_fixed && v->plan.streams[i].size < v->unit)
            v->unit = v->plan.streams[i].size;
    v->offset =
        graph_add(g, &(struct spec){GATE_OP_SELECTOR, TYPE_I64, INPUTS(header.head, number(g, 0))});
    widen_body(v);
    gate_id next =
        make_binary(g, GATE_OP_ADD, v->offset, number(g, (uint64_t)v->plan.lanes * v->unit));
    struct open_block after =
        branch(v, make_binary(g, GATE_OP_NE, next, times(g, v->rounds, v->unit)));
    graph_append_input(g, header.head,
                       graph_add(g, &(struct spec){GATE_OP_LOOP_BACK, TYPE_VOID,
                                                   INPUTS(v->block.head, v->block.depend)}));
    graph_append_input(g, v->offset, next);
    v->block = after;
}

/* After it */

/* What a selector of the old loop has come to. This also closes a reduction's own selector. */
static gate_id finish_selector(struct vectorizer *v, gate_id id)
{
    struct graph *g = v->g;
    const struct role *role = vector_role(&v->plan, id);
    if (!role->reduction)
        return advance(v, role->induction, v->rounds);
    block_id latch = v->plan.cfg->blocks[v->plan.loop->header].predecessors[1];
    gate_id lanes = vector_of(v, selector_value(v->plan.cfg, id, latch));
    graph_append_input(g, vector_of(v, id), lanes);
    gate_id whole =
        make_gate(g, &(struct spec){GATE_OP_REDUCE, .payload = role->reduction, INPUTS(lanes)});
    return make_binary(g, role->reduction, start_of(v, id), whole);
}

static void resume_old_loop(struct vectorizer *v, struct open_block rest, gate_id entrance)
{
    struct graph *g = v->g;
    uint32_t position = edge_index(g, control_jump_edge(g, entrance));
    uint32_t bypasses = graph_input_count(g, rest.head);
    control_jump(g, v->block, rest.head);
    for (uint32_t i = 0; i < v->plan.selectors.count; i++) {
        gate_id id = v->plan.selectors.items[i];
        gate_id met =
            graph_add(g, &(struct spec){GATE_OP_SELECTOR, graph_type(g, id), INPUTS(rest.head)});
        for (uint32_t way = 0; way < bypasses; way++)
            graph_append_input(g, met, start_of(v, id));
        graph_append_input(g, met, finish_selector(v, id));
        graph_set_input(g, id, 1 + position, met);
    }
    control_mend(g, rest, entrance, entrance);
}

static void vectorize(struct vectorizer *v)
{
    struct graph *g = v->g;
    gate_id entrance = counted_entrance(v->plan.cfg, v->plan.loop->header);
    pass_work_on(g, v->plan.cfg->blocks[v->plan.loop->test_block].end);
    gate_id has_rounds = count_rounds(v);
    if (has_rounds == make_int(g, TYPE_I1, 0))
        return;
    struct open_block rest = control_open_merge(g);
    v->block = control_cut(g, entrance, entrance);
    require(v, has_rounds, rest.head);
    require(v, are_all_apart(v), rest.head);
    make_loop(v);
    resume_old_loop(v, rest, entrance);
}

bool vectorize_loops(struct pass *pass)
{
    counted_vec loops = counted_find(pass);
    uint32_t count = 0;
    for (uint32_t i = 0; i < loops.count; i++)
        if (vector_plan_is_possible(pass_cfg(pass), &loops.items[i]))
            loops.items[count++] = loops.items[i];
    if (!count)
        return false;
    struct vectorizer *v = NEW(pass->arena, struct vectorizer);
    v->g = v->plan.g = pass->graph;
    v->plan.pass = pass;
    v->plan.cfg = pass_cfg(pass);
    v->plan.invariants = counted_invariants(pass);
    bool changed = false;
    for (v->plan.loop = loops.items; count--; v->plan.loop++) {
        if (vector_plan_make(&v->plan)) {
            vectorize(v);
            changed = true;
        }
    }
    return changed;
}
