/* Decides whether a loop can be vectorised. It must be one straight line, in which each selector is
 * an induction variable or an integer reduction, each access goes through memory element by
 * element, and each value that is stored or summed comes from operations that machines have for
 * lanes. */
#include "opt/vector_plan.h"

#include "analysis/alias.h"
#include "analysis/order.h"
#include "ir/query.h"
#include "target/legality.h"

enum {
    MOST_GATES = 100
};

/* By opcode: the sizes in bytes of the lanes for which it is quick, as a sum. A mask counts as 1.
 */
static const uint8_t lane_sizes[OPCODE_LIMIT] = {
    [GATE_OP_SELECT] = 15, [GATE_OP_FREEZE] = 15, [GATE_OP_ADD] = 15,      [GATE_OP_SUB] = 15,
    [GATE_OP_NEG] = 15,    [GATE_OP_NOT] = 15,    [GATE_OP_AND] = 15,      [GATE_OP_OR] = 15,
    [GATE_OP_XOR] = 15,    [GATE_OP_MUL] = 6,     [GATE_OP_SHL] = 12,      [GATE_OP_LSHR] = 12,
    [GATE_OP_ASHR] = 4,    [GATE_OP_ABS] = 7,     [GATE_OP_SMIN] = 7,      [GATE_OP_SMAX] = 7,
    [GATE_OP_UMIN] = 7,    [GATE_OP_UMAX] = 7,    [GATE_OP_FADD] = 12,     [GATE_OP_FSUB] = 12,
    [GATE_OP_FMUL] = 12,   [GATE_OP_FDIV] = 12,   [GATE_OP_FNEG] = 12,     [GATE_OP_FABS] = 12,
    [GATE_OP_SQRT] = 12,   [GATE_OP_FMA] = 12,    [GATE_OP_FMULADD] = 12,  [GATE_OP_ZEXT] = 15,
    [GATE_OP_SEXT] = 15,   [GATE_OP_TRUNC] = 15,  [GATE_OP_FPROMOTE] = 12, [GATE_OP_FDEMOTE] = 12,
    [GATE_OP_STOF] = 4,    [GATE_OP_FTOS] = 4,    [GATE_OP_BITCAST] = 12,
};

/* 0 for a type that has no place in a lane. */
static uint32_t lane_size(const struct graph *g, gate_id id)
{
    static const uint8_t sizes[TYPE_TAGGED] = {
        [TYPE_I1] = 1,  [TYPE_I8] = 1,  [TYPE_I16] = 2, [TYPE_I32] = 4,
        [TYPE_I64] = 8, [TYPE_F32] = 4, [TYPE_F64] = 8};
    return graph_type(g, id) < TYPE_TAGGED ? sizes[graph_type(g, id)] : 0;
}

static gate_id next_of(const struct vector_plan *p, gate_id selector)
{
    return selector_value(p->cfg, selector, p->cfg->blocks[p->loop->header].predecessors[1]);
}

/* Selectors */

static void count_uses(struct vector_plan *p)
{
    for (uint32_t i = 0; i < p->body.gates.count; i++) {
        gate_id id = p->body.gates.items[i];
        if (graph_op(p->g, id) == GATE_OP_SELECTOR) {
            vector_role(p, next_of(p, id))->use_count++;
            continue;
        }
        for (uint32_t at = 0; at < graph_value_count(p->g, id); at++)
            vector_role(p, graph_value(p->g, id, at))->use_count++;
    }
}

static const bool reduces[OPCODE_LIMIT] = {
    [GATE_OP_ADD] = true,  [GATE_OP_AND] = true,  [GATE_OP_OR] = true,   [GATE_OP_XOR] = true,
    [GATE_OP_SMIN] = true, [GATE_OP_SMAX] = true, [GATE_OP_UMIN] = true, [GATE_OP_UMAX] = true};

bool vector_plan_is_possible(const struct cfg *cfg, const struct counted_loop *loop)
{
    const struct graph *g = cfg->graph;
    const struct block *header = &cfg->blocks[loop->header];
    if (loop->blocks.count != 2)
        return false;
    FOR_EACH_USE(g, header->head, use) {
        gate_id id = edge_user(g, use);
        if (graph_op(g, id) != GATE_OP_SELECTOR)
            continue;
        gate_opcode op = graph_op(g, selector_value(cfg, id, header->predecessors[1]));
        if (!reduces[op] && op != GATE_OP_SUB && op != GATE_OP_OFFSET)
            return false;
    }
    return true;
}

/* The operation by which each round folds values into a selector, of which nothing else in the loop
 * sees the partial results; or 0. The body lists a chain of them in order. */
static gate_opcode match_reduction(const struct vector_plan *p, gate_id selector)
{
    const struct graph *g = p->g;
    gate_opcode reduction = 0;
    gate_id partial = selector;
    for (uint32_t i = 0; i < p->body.gates.count && vector_role(p, partial)->use_count == 1; i++) {
        gate_id id = p->body.gates.items[i];
        bool subtracts = graph_op(g, id) == GATE_OP_SUB && graph_input(g, id, 0) == partial;
        gate_opcode op = subtracts ? GATE_OP_ADD : graph_op(g, id);
        if (!reduces[op] || (graph_input(g, id, 0) != partial && graph_input(g, id, 1) != partial))
            continue;
        if (reduction && op != reduction)
            return 0;
        reduction = op;
        partial = id;
    }
    bool is_closed = partial == next_of(p, selector) && vector_role(p, partial)->use_count == 1;
    return is_closed && graph_type(g, selector) != TYPE_I1 ? reduction : 0;
}

static bool plan_selectors(struct vector_plan *p)
{
    pass_list_selectors(p->g, p->cfg->blocks[p->loop->header].head, p->pass->arena, &p->selectors);
    for (uint32_t i = 0; i < p->selectors.count; i++) {
        gate_id id = p->selectors.items[i];
        struct induction induction;
        if (counted_induction(p->cfg, p->loop->header, id, &induction))
            vector_role(p, id)->induction = induction;
        else if ((vector_role(p, id)->reduction = match_reduction(p, id)))
            vector_role(p, next_of(p, id))->needs_lanes = true;
        else
            return false;
    }
    return true;
}

/* Accesses */

/* Whether a term of an address grows steadily over the rounds that stay in the loop. If so, it is
 * given its first value, and its growth is added to the stride. */
static bool start_term(const struct vector_plan *p, struct term *term, uint64_t *stride)
{
    const struct graph *g = p->g;
    const struct counted_loop *loop = p->loop;
    struct induction induction = vector_role(p, term->value)->induction;
    if (!induction.selector)
        return false;
    bool stays_below = induction.selector == loop->counter.selector && loop->test == GATE_OP_SLT &&
                       !loop->tests_next && induction.step == 1;
    term->value = counted_start(p->cfg, loop->header, induction.selector);
    *stride += term->factor * (uint64_t)induction.step;
    return stays_below || graph_type(g, induction.selector) == TYPE_I64 ||
           graph_gate(g, induction.next)->flags & GATE_FLAG_NSW;
}

static bool plan_stream(struct vector_plan *p, gate_id access)
{
    const struct graph *g = p->g;
    bool stores = graph_op(g, access) == GATE_OP_STORE;
    gate_id value = stores ? graph_value(g, access, 1) : access;
    if (p->stream_count == MOST_STREAMS || !lane_size(g, value) || graph_type(g, value) == TYPE_I1)
        return false;
    struct stream *stream = &p->streams[p->stream_count++];
    struct linear *form = &stream->first;
    uint64_t stride = 0;
    if (!linear_of(&p->invariants, p->loop->header, graph_value(g, access, 0), form))
        return false;
    if (body_number(&p->body, form->base)) {
        struct induction induction = vector_role(p, form->base)->induction;
        if (!induction.selector)
            return false;
        stride = (uint64_t)induction.step;
        form->base = counted_start(p->cfg, p->loop->header, form->base);
    }
    for (uint32_t i = 0; i < form->count; i++)
        if (!form->terms[i].is_invariant && !start_term(p, &form->terms[i], &stride))
            return false;
    stream->access = access;
    stream->size = lane_size(g, value);
    stream->is_fixed = !stride;
    vector_role(p, value)->needs_lanes = true;
    return stride == stream->size || (!stride && !stores);
}

static bool may_conflict(const struct graph *g, gate_id a, gate_id b)
{
    if (graph_op(g, a) != GATE_OP_STORE && graph_op(g, b) != GATE_OP_STORE)
        return false;
    gate_id first = alias_locate_access(g, a).object;
    gate_id second = alias_locate_access(g, b).object;
    return (!first || !second || first == second) &&
           access_may_alias(access_at(g->module, graph_gate(g, a)->payload),
                            access_at(g->module, graph_gate(g, b)->payload));
}

/* Streams that keep in step may not be ahead of an earlier one by less than a vector. */
static bool plan_pair(struct vector_plan *p, const struct stream *first,
                      const struct stream *second)
{
    if (!may_conflict(p->g, first->access, second->access))
        return true;
    if (first->size == second->size && !first->is_fixed && !second->is_fixed &&
        linear_are_parallel(&first->first, &second->first)) {
        uint64_t lead = second->first.constant - first->first.constant;
        return !lead || lead >= (uint64_t)p->lanes * first->size;
    }
    if (p->check_count == MOST_OVERLAP_CHECKS)
        return false;
    p->checks[p->check_count++] = (struct overlap_check){first, second};
    return true;
}

/* Values */

static bool has_lane_form(const struct graph *g, gate_id id)
{
    gate_opcode op = graph_op(g, id);
    bool takes_masks = op == GATE_OP_SELECT || op == GATE_OP_ZEXT || op == GATE_OP_SEXT ||
                       op == GATE_OP_NOT || (op >= GATE_OP_AND && op <= GATE_OP_XOR);
    gate_id operand = graph_input(g, id, 0);
    if (graph_type(g, operand) == TYPE_I1)
        return takes_masks;
    if (opcode_table[op].group == GROUP_COMPARE)
        return lane_size(g, operand);
    return graph_type(g, id) != TYPE_I1 && lane_sizes[op] & lane_size(g, id) &&
           lane_sizes[op] & lane_size(g, operand);
}

/* Finds all that needs lanes, from users to inputs. Returns the size of the widest, or 0. */
static uint32_t plan_values(struct vector_plan *p)
{
    const struct graph *g = p->g;
    uint32_t widest = 0;
    for (uint32_t i = 0; i < p->stream_count; i++)
        widest = p->streams[i].size > widest ? p->streams[i].size : widest;
    for (uint32_t i = p->body.gates.count; i--;) {
        gate_id id = p->body.gates.items[i];
        if (!vector_role(p, id)->needs_lanes)
            continue;
        if (!lane_size(g, id))
            return 0;
        widest = lane_size(g, id) > widest ? lane_size(g, id) : widest;
        if (graph_shape(g, id) != SHAPE_PURE)
            continue;
        if (!has_lane_form(g, id))
            return 0;
        for (uint32_t at = 0; at < graph_input_count(g, id); at++)
            vector_role(p, graph_input(g, id, at))->needs_lanes = true;
    }
    return widest;
}

/* The whole */

static bool has_known_count(struct vector_plan *p)
{
    const struct counted_loop *loop = p->loop;
    gate_opcode test = loop->test;
    bool is_below =
        test == GATE_OP_SLT || test == GATE_OP_SLE || test == GATE_OP_ULT || test == GATE_OP_ULE;
    uint64_t step = (uint64_t)loop->counter.step;
    return test != GATE_OP_EQ && (test == GATE_OP_NE || is_below == (loop->counter.step > 0)) &&
           step && is_power_of_two(loop->counter.step > 0 ? step : -step) &&
           type_at(p->g->module, graph_type(p->g, loop->bound))->bits <= 64 &&
           invariants_has_value(&p->invariants, loop->header, loop->bound);
}

static bool plan_effects(struct vector_plan *p)
{
    for (uint32_t i = 0; i < p->body.gates.count; i++) {
        gate_id id = p->body.gates.items[i];
        if (graph_shape(p->g, id) != SHAPE_EFFECT)
            continue;
        bool is_access = alias_is_plain_access(p->g, id, GATE_OP_LOAD) ||
                         alias_is_plain_access(p->g, id, GATE_OP_STORE);
        if (!is_access || !plan_stream(p, id))
            return false;
    }
    bool moves = false;
    for (uint32_t i = 0; i < p->stream_count; i++)
        moves |= !p->streams[i].is_fixed;
    return moves;
}

bool vector_plan_make(struct vector_plan *p)
{
    if (!has_known_count(p) ||
        !counted_list_body(p->pass, &p->invariants, p->loop, MOST_GATES, &p->body))
        return false;
    p->roles.count = p->stream_count = p->check_count = 0;
    vec_resize(p->pass->arena, &p->roles, p->body.gates.count + 1);
    count_uses(p);
    uint32_t widest = plan_selectors(p) && plan_effects(p) ? plan_values(p) : 0;
    if (!widest)
        return false;
    p->lanes = p->g->module->target->legality->fast_registers.vector_bytes / widest;
    for (uint32_t second = 0; second < p->stream_count; second++)
        for (uint32_t first = 0; first < second; first++)
            if (!plan_pair(p, &p->streams[first], &p->streams[second]))
                return false;
    return true;
}
