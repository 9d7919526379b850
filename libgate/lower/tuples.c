/* Takes apart the structs that hold tagged values, so that each member is a root of its own. Such a
 * struct then lives only from a call to its members, or from those to a `return`:
 *
 *     %pair = call @two(%glue)               %pair = call @two(%glue)
 *     call_stub collect(%glue)       =>      %x = extract %pair, 0       ; and pin it here
 *     %x = extract %pair, 0                  call_stub collect(%glue) */
#include "analysis/schedule.h"
#include "ir/chain.h"
#include "ir/make.h"
#include "ir/query.h"
#include "lower/runtime.h"

struct splitter {
    struct arena *arena;
    struct graph *g;
    gate_id **members; /* by tuple */
};

static bool is_tuple(const struct graph *g, gate_id id)
{
    return graph_type(g, id) > TYPE_TAGGED && type_is_tuple(g->module, graph_type(g, id));
}

static uint32_t member_count(const struct graph *g, gate_id tuple)
{
    return type_at(g->module, graph_type(g, tuple))->count;
}

static uint32_t index_of(const struct graph *g, gate_id id, uint32_t operand)
{
    uint128 index = 0;
    query_bits(g, graph_value(g, id, operand), &index);
    return (uint32_t)index;
}

static gate_id pin(struct graph *g, gate_id before, gate_id member)
{
    return graph_type(g, member) == TYPE_TAGGED ? runtime_pin_tagged(g, before, member) : member;
}

static gate_id make_member(const struct splitter *s, gate_id id, uint32_t index)
{
    struct graph *g = s->g;
    type_id type = type_member(g->module, graph_type(g, id), index);
    switch (graph_op(g, id)) {
    case GATE_OP_CONST:
        return make_constant(g, constant_member(g->module, graph_gate(g, id)->payload, index));
    case GATE_OP_INSERT:
        return index_of(g, id, 2) == index ? graph_value(g, id, 1)
                                           : s->members[graph_value(g, id, 0)][index];
    case GATE_OP_SELECT:
        return make_select(g, graph_value(g, id, 0), s->members[graph_value(g, id, 1)][index],
                           s->members[graph_value(g, id, 2)][index]);
    case GATE_OP_SELECTOR:
        return graph_add(g, &(struct spec){GATE_OP_SELECTOR, type, INPUTS(graph_input(g, id, 0))});
    default:
        /* Apart from the user's own `extract`, which it is to replace. */
        return pin(g, chain_next(g, id),
                   graph_add_unshared(g, &(struct spec){GATE_OP_EXTRACT, type,
                                                        INPUTS(id, make_int(g, TYPE_I32, index))}));
    }
}

static void fill_selectors(const struct splitter *s, gate_id id)
{
    for (uint32_t i = 0; i < graph_value_count(s->g, id); i++)
        for (uint32_t index = 0; index < member_count(s->g, id); index++)
            graph_append_input(s->g, s->members[id][index],
                               s->members[graph_value(s->g, id, i)][index]);
}

static void rebuild_result(const struct splitter *s, gate_id end)
{
    struct graph *g = s->g;
    gate_id tuple = graph_value(g, end, 0);
    gate_id whole = make_zero(g, graph_type(g, tuple));
    for (uint32_t i = 0; i < member_count(g, tuple); i++)
        whole = make_insert(g, whole, pin(g, end, s->members[tuple][i]), i);
    graph_set_input(g, end, graph_first_value(g, end), whole);
}

static bool has_tuple(const struct graph *g)
{
    FOR_EACH_GATE(g, id) {
        if (is_tuple(g, id))
            return true;
    }
    return false;
}

/* Pairs of an `extract` and its member. */
static id_vec split_all(struct splitter *s, const gate_id *gates, uint32_t count)
{
    struct graph *g = s->g;
    id_vec extracts = {0};
    for (uint32_t i = 0; i < count; i++) {
        gate_id id = gates[i];
        pass_work_on(g, id);
        if (is_tuple(g, id)) {
            s->members[id] = NEW_ARRAY(s->arena, gate_id, member_count(g, id));
            for (uint32_t index = 0; index < member_count(g, id); index++)
                s->members[id][index] = make_member(s, id, index);
        } else if (graph_value_count(g, id) && is_tuple(g, graph_value(g, id, 0))) {
            if (graph_op(g, id) == GATE_OP_RETURN) {
                rebuild_result(s, id);
                continue;
            }
            vec_push(s->arena, &extracts, id);
            vec_push(s->arena, &extracts, s->members[graph_value(g, id, 0)][index_of(g, id, 1)]);
        }
    }
    return extracts;
}

bool lower_tuples(struct pass *pass)
{
    struct graph *g = pass->graph;
    if (!has_tuple(g))
        return false;
    const struct schedule *schedule = schedule_build(pass->arena, g);
    uint32_t count = schedule->starts[schedule->cfg->count];
    struct splitter s = {pass->arena, g, NEW_ARRAY(pass->arena, gate_id *, graph_bound(g))};
    id_vec extracts = split_all(&s, schedule->gates, count);
    for (uint32_t i = 0; i < count; i++)
        if (graph_op(g, schedule->gates[i]) == GATE_OP_SELECTOR && s.members[schedule->gates[i]])
            fill_selectors(&s, schedule->gates[i]);
    for (uint32_t i = 0; i < extracts.count; i += 2) {
        gate_id extract = graph_resolve(g, extracts.items[i]);
        gate_id member = graph_resolve(g, extracts.items[i + 1]);
        if (extract != member)
            graph_replace(g, extract, member);
    }
    return true;
}
