/* Folds the gates whose operands are all constants, lane by lane through `evaluate`. */
#include "host/float_state.h"
#include "ir/fold_rules.h"
#include "ir/make.h"

static constant_id operand(const struct fold *f, uint32_t index)
{
    return graph_gate(f->g, f->values[index])->payload;
}

/* An operand's lane; a scalar's bits whatever the lane; 0 if there is no such operand. */
static uint128 operand_lane(const struct fold *f, uint32_t index, uint32_t lane)
{
    return index < f->count ? constant_lane(f->m, operand(f, index), lane) : 0;
}

static type_id operand_type(const struct fold *f)
{
    return graph_type(f->g, f->values[0]);
}

static uint32_t lane_count(const struct fold *f, type_id type)
{
    return type_kind(f->m, type) == GATE_TYPE_VECTOR ? type_at(f->m, type)->count : 1;
}

typedef uint128 lane_function(const struct fold *f, uint32_t lane);

/* The scalar or vector of a type whose lanes a function gives. */
static constant_id from_lanes(const struct fold *f, type_id type, lane_function *lane_bits)
{
    if (type_kind(f->m, type) != GATE_TYPE_VECTOR)
        return constant_scalar(f->m, type, lane_bits(f, 0));
    const struct type *vector = type_at(f->m, type);
    constant_id lanes[LIMIT_LANES];
    for (uint32_t lane = 0; lane < vector->count; lane++)
        lanes[lane] = constant_scalar(f->m, vector->element, lane_bits(f, lane));
    return constant_list(f->m, type, lanes, vector->count);
}

/* The host program may have changed the rounding mode, turned on traps, or be flushing subnormals
 * because some part of it was linked with -ffast-math. None of that is true of the target. */
static uint128 evaluate_for_target(const struct fold *f, gate_opcode op, uint128 a, uint128 b,
                                   uint128 c)
{
    struct operation operation = evaluate_operation(f->m, op, operand_type(f), f->type);
    if (type_kind(f->m, type_lane(f->m, operand_type(f))) != GATE_TYPE_FLOAT &&
        type_kind(f->m, type_lane(f->m, f->type)) != GATE_TYPE_FLOAT)
        return evaluate(operation, a, b, c);
    struct float_state host = float_state_reset();
    uint128 result = evaluate(operation, a, b, c);
    float_state_set(host);
    return result;
}

static uint128 operation_lane(const struct fold *f, uint32_t lane)
{
    return evaluate_for_target(f, f->op, operand_lane(f, 0, lane), operand_lane(f, 1, lane),
                               operand_lane(f, 2, lane));
}

static bool would_trap(const struct fold *f)
{
    struct operation operation = evaluate_operation(f->m, f->op, f->type, f->type);
    for (uint32_t lane = 0; lane < lane_count(f, f->type); lane++)
        if (evaluate_trap(operation, operand_lane(f, 0, lane), operand_lane(f, 1, lane)))
            return true;
    return false;
}

static struct checked checked_lane(const struct fold *f, uint32_t lane)
{
    return evaluate_checked(f->op, fold_width(f, f->values[0]), operand_lane(f, 0, lane),
                            operand_lane(f, 1, lane));
}

static uint128 wrapped_lane(const struct fold *f, uint32_t lane)
{
    return checked_lane(f, lane).bits;
}

static uint128 overflow_lane(const struct fold *f, uint32_t lane)
{
    return checked_lane(f, lane).overflows;
}

static constant_id checked_constant(const struct fold *f)
{
    constant_id fields[2];
    fields[0] = from_lanes(f, type_member(f->m, f->type, 0), wrapped_lane);
    fields[1] = from_lanes(f, type_member(f->m, f->type, 1), overflow_lane);
    return constant_list(f->m, f->type, fields, COUNT_OF(fields));
}

static uint128 select_lane(const struct fold *f, uint32_t lane)
{
    return operand_lane(f, operand_lane(f, 0, lane) ? 1 : 2, lane);
}

/* Gathers a lane from those of the operand that it overlaps. */
static uint128 bitcast_lane(const struct fold *f, uint32_t lane)
{
    uint32_t from = fold_width(f, f->values[0]);
    uint32_t to = type_at(f->m, f->type)->bits;
    uint128 bits = 0;
    for (uint32_t done = 0; done < to;) {
        uint32_t at = lane * to + done;
        bits |= operand_lane(f, 0, at / from) >> at % from << done;
        done += from - at % from;
    }
    return bits;
}

static uint128 shuffle_lane(const struct fold *f, uint32_t lane)
{
    uint32_t count = lane_count(f, operand_type(f));
    uint32_t pick = (uint32_t)constant_lane(f->m, f->payload, lane) % (2 * count);
    return operand_lane(f, pick / count, pick % count);
}

static uint128 swizzle_lane(const struct fold *f, uint32_t lane)
{
    uint128 pick = operand_lane(f, 1, lane);
    return pick < lane_count(f, f->type) ? operand_lane(f, 0, (uint32_t)pick) : 0;
}

static uint128 compress_lane(const struct fold *f, uint32_t lane)
{
    for (uint32_t pick = 0; pick < lane_count(f, f->type); pick++)
        if (operand_lane(f, 1, pick) && !lane--)
            return operand_lane(f, 0, pick);
    return 0;
}

static uint128 reduced_bits(const struct fold *f)
{
    uint128 bits = operand_lane(f, 0, 0);
    for (uint32_t lane = 1; lane < lane_count(f, operand_type(f)); lane++)
        bits = evaluate_for_target(f, f->payload, bits, operand_lane(f, 0, lane), 0);
    return bits;
}

static uint32_t member_index(const struct fold *f, uint32_t index_operand)
{
    return (uint32_t)(operand_lane(f, index_operand, 0) % type_at(f->m, operand_type(f))->count);
}

/* Each insert interns a whole new list, so filling a long array that way is left unfolded. */
static constant_id inserted_constant(const struct fold *f)
{
    constant_id members[LIMIT_LANES];
    uint32_t count = type_at(f->m, f->type)->count;
    if (count > COUNT_OF(members))
        return 0;
    for (uint32_t i = 0; i < count; i++)
        members[i] = constant_member(f->m, operand(f, 0), i);
    members[member_index(f, 2)] = operand(f, 1);
    return constant_list(f->m, f->type, members, count);
}

static constant_id result_constant(const struct fold *f)
{
    if (evaluate_is_lanewise(f->op))
        return would_trap(f) ? 0 : from_lanes(f, f->type, operation_lane);
    switch (opcode_table[f->op].rule) {
    case RULE_OVERFLOW:
        return checked_constant(f);
    case RULE_SELECT:
        return lane_count(f, operand_type(f)) > 1 ? from_lanes(f, f->type, select_lane) : 0;
    case RULE_BITCAST:
        return from_lanes(f, f->type, bitcast_lane);
    case RULE_EXTRACT:
        return constant_member(f->m, operand(f, 0), member_index(f, 1));
    case RULE_INSERT:
        return inserted_constant(f);
    case RULE_SPLAT:
        return constant_splat(f->m, f->type, operand_lane(f, 0, 0));
    case RULE_SHUFFLE:
        return from_lanes(f, f->type, shuffle_lane);
    case RULE_SWIZZLE:
        return from_lanes(f, f->type, swizzle_lane);
    case RULE_COMPRESS:
        return from_lanes(f, f->type, compress_lane);
    case RULE_REDUCE:
        return constant_scalar(f->m, f->type, reduced_bits(f));
    default:
        return 0;
    }
}

gate_id fold_constants(struct fold *f)
{
    constant_id result = result_constant(f);
    return result ? make_constant(f->g, result) : 0;
}
