/* Identities of the Aggregate group: members that are read back where they were put. */
#include "ir/fold_rules.h"
#include "ir/make.h"

/* How many inserts at other indices one round of an `extract` looks through. */
enum {
    MOST_INSERTS = 32
};

#define UNKNOWN_MEMBER UINT32_MAX

/* The member of `whole` that an index names. */
static uint32_t member_at(const struct fold *f, gate_id whole, gate_id index)
{
    uint128 bits;
    if (!fold_bits(f, index, &bits))
        return UNKNOWN_MEMBER;
    return (uint32_t)(bits % type_at(f->m, graph_type(f->g, whole))->count);
}

static bool same_member(const struct fold *f, gate_id whole, gate_id index, gate_id other)
{
    uint32_t member = member_at(f, whole, index);
    return index == other || (member != UNKNOWN_MEMBER && member == member_at(f, whole, other));
}

/* Which of a shuffle's operand lanes, laid end to end, its mask picks for a lane. */
static uint32_t pick(const struct fold *f, constant_id mask, uint32_t lane, uint32_t count)
{
    return (uint32_t)constant_lane(f->m, mask, lane) % (2 * count);
}

static gate_id extract_from_shuffle(struct fold *f, gate_id shuffle, uint32_t lane)
{
    uint32_t count = type_at(f->m, graph_type(f->g, fold_operand(f, shuffle, 0)))->count;
    uint32_t source = pick(f, graph_gate(f->g, shuffle)->payload, lane, count);
    return fold_into(f, GATE_OP_EXTRACT, 0, fold_operand(f, shuffle, source / count),
                     make_int(f->g, TYPE_I32, source % count), 0);
}

static gate_id fold_extract(struct fold *f)
{
    gate_id whole = f->values[0];
    gate_id index = f->values[1];
    uint32_t member = member_at(f, whole, index);
    for (int step = 0; step < MOST_INSERTS && fold_is(f, whole, GATE_OP_INSERT); step++) {
        gate_id written = fold_operand(f, whole, 2);
        if (same_member(f, whole, index, written))
            return fold_operand(f, whole, 1);
        if (member == UNKNOWN_MEMBER || !fold_is(f, written, GATE_OP_CONST))
            break;
        whole = fold_operand(f, whole, 0);
    }
    if (fold_is(f, whole, GATE_OP_SPLAT))
        return fold_operand(f, whole, 0);
    if (fold_is(f, whole, GATE_OP_SHUFFLE) && member != UNKNOWN_MEMBER)
        return extract_from_shuffle(f, whole, member);
    return whole == f->values[0] ? 0 : fold_into(f, f->op, 0, whole, index, 0);
}

static gate_id fold_insert(struct fold *f)
{
    gate_id whole = f->values[0];
    gate_id member = f->values[1];
    gate_id index = f->values[2];
    if (fold_is(f, member, GATE_OP_EXTRACT) && fold_operand(f, member, 0) == whole &&
        same_member(f, whole, index, fold_operand(f, member, 1)))
        return whole;
    if (fold_is(f, whole, GATE_OP_INSERT) &&
        same_member(f, whole, index, fold_operand(f, whole, 2)))
        return fold_into(f, f->op, 0, fold_operand(f, whole, 0), member, index);
    return 0;
}

/* A mask that picks one whole operand in order. */
static gate_id fold_shuffle(struct fold *f)
{
    if (graph_type(f->g, f->values[0]) != f->type)
        return 0;
    uint32_t count = type_at(f->m, f->type)->count;
    uint32_t side = pick(f, f->payload, 0, count) / count;
    for (uint32_t lane = 0; lane < count; lane++)
        if (pick(f, f->payload, lane, count) != side * count + lane)
            return 0;
    return f->values[side];
}

gate_id fold_aggregate(struct fold *f)
{
    switch (f->op) {
    case GATE_OP_EXTRACT:
        return fold_extract(f);
    case GATE_OP_INSERT:
        return fold_insert(f);
    case GATE_OP_SHUFFLE:
        return fold_shuffle(f);
    default:
        return 0;
    }
}
