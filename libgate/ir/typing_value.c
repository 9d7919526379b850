/* The type rules of conversions, selects, vectors and aggregates. */
#include "ir/checker.h"
#include "ir/query.h"

static uint32_t total_bits(const struct type *type)
{
    return type->bits * (type->count ? type->count : 1);
}

type_id check_conversion(const struct checker *c, enum rule rule)
{
    static const struct {
        uint32_t from;
        uint32_t to;
        int growth; /* the sign of the change in width, where that is required */
    } conversions[] = {
        [RULE_WIDEN] = {ANY_INT | OR_LANES, ANY_INT | OR_LANES, 1},
        [RULE_NARROW] = {ANY_INT | OR_LANES, ANY_INT | OR_LANES, -1},
        [RULE_PROMOTE] = {ANY_FLOAT | OR_LANES, ANY_FLOAT | OR_LANES, 1},
        [RULE_DEMOTE] = {ANY_FLOAT | OR_LANES, ANY_FLOAT | OR_LANES, -1},
        [RULE_INT_TO_FLOAT] = {ANY_INT | OR_LANES, ANY_FLOAT | OR_LANES, 0},
        [RULE_FLOAT_TO_INT] = {ANY_FLOAT | OR_LANES, ANY_INT | OR_LANES, 0},
        [RULE_BITCAST] = {ANY_INT | ANY_FLOAT | OR_LANES, ANY_INT | ANY_FLOAT | OR_LANES, 0},
        [RULE_PTR_TO_INT] = {ANY_PTR, ANY_INT, 0},
        [RULE_INT_TO_PTR] = {ANY_INT, ANY_PTR, 0},
    };
    if (!expect_kind(c, 0, conversions[rule].from) || !stated_type(c, conversions[rule].to))
        return 0;
    const struct type *from = type_at(c->module, operand(c, 0));
    const struct type *to = type_at(c->module, c->spec->type);
    int growth = conversions[rule].growth;
    const char *fault = NULL;
    if (rule == RULE_BITCAST)
        fault = total_bits(from) == total_bits(to) ? NULL : "has another number of bits than";
    else if (from->count != to->count)
        fault = "has another number of lanes than";
    else if (growth > 0 && to->bits <= from->bits)
        fault = "is no wider than";
    else if (growth < 0 && to->bits >= from->bits)
        fault = "is no narrower than";
    if (fault)
        return complain(c, GATE_ERROR_TYPE, "%s %s %s", type_name(c->module, c->spec->type), fault,
                        type_name(c->module, operand(c, 0)));
    return c->spec->type;
}

type_id check_select(const struct checker *c)
{
    type_id type = operand(c, 1);
    if (!expect_kind(c, 1, ANY_VALUE) || !expect_type(c, 2, type))
        return 0;
    if (operand(c, 0) != TYPE_I1 && !expect_type(c, 0, type_with_lane(c->module, type, TYPE_I1)))
        return 0;
    return type;
}

static type_id constant_member_type(const struct checker *c, type_id whole, uint32_t index)
{
    uint128 position;
    if (!query_bits(c->graph, c->values[index], &position))
        return complain(c, GATE_ERROR_ARGUMENT, "operand %u must be a constant, to index %s",
                        index + 1, type_name(c->module, whole));
    if (position >= type_at(c->module, whole)->count)
        return complain(c, GATE_ERROR_ARGUMENT, "%s has no member %llu",
                        type_name(c->module, whole), (unsigned long long)position);
    return type_member(c->module, whole, (uint32_t)position);
}

/* The type of the member of operand 1 that the operand at `index` picks. */
type_id check_extract(const struct checker *c, uint32_t index)
{
    if (!expect_kind(c, 0, ANY_VECTOR | ANY_AGGREGATE) || !expect_index(c, index))
        return 0;
    if (type_kind(c->module, operand(c, 0)) == GATE_TYPE_VECTOR)
        return type_lane(c->module, operand(c, 0));
    return constant_member_type(c, operand(c, 0), index);
}

type_id check_element(const struct checker *c)
{
    type_id type = c->spec->payload;
    if (!expect_type(c, 0, TYPE_PTR))
        return 0;
    for (uint32_t i = 1; type && i < c->count; i++) {
        if (!expect_index(c, i))
            return 0;
        if (i == 1)
            continue;
        if (!type_is_aggregate(c->module, type))
            return complain(c, GATE_ERROR_TYPE, "operand %u indexes %s, which has no members",
                            i + 1, type_name(c->module, type));
        type_id element = type_at(c->module, type)->element;
        type = element ? element : constant_member_type(c, type, i);
    }
    return type ? TYPE_PTR : 0;
}

type_id check_shuffle(const struct checker *c)
{
    type_id mask = constant_at(c->module, c->spec->payload)->type;
    if (!expect_kind(c, 0, ANY_VECTOR) || !expect_type(c, 1, operand(c, 0)))
        return 0;
    if (mask == TYPE_I32 || type_lane(c->module, mask) != TYPE_I32)
        return complain(c, GATE_ERROR_TYPE, "the mask is %s, expected a vector of i32",
                        type_name(c->module, mask));
    return type_with_lane(c->module, mask, type_lane(c->module, operand(c, 0)));
}

bool expect_regular_vector(const struct checker *c, type_id type)
{
    const struct type *vector = type_at(c->module, type);
    return (vector->kind == GATE_TYPE_VECTOR && has_regular_lanes(vector)) ||
           complain(c, GATE_ERROR_TYPE, "needs a vector of lanes of 8, 16, 32 or 64 bits, not %s",
                    type_name(c->module, type));
}

/* A swizzle or compress. */
type_id check_permutation(const struct checker *c, enum rule rule)
{
    type_id type = operand(c, 0);
    if (!expect_regular_vector(c, type))
        return 0;
    uint32_t bits = rule == RULE_COMPRESS ? 1 : type_at(c->module, type)->bits;
    return expect_type(c, 1, type_with_lane(c->module, type, type_int(c->module, bits))) ? type : 0;
}

type_id check_reduce(const struct checker *c)
{
    static const uint8_t lanes[OPCODE_LIMIT] = {
        [GATE_OP_ADD] = ANY_INT,    [GATE_OP_MUL] = ANY_INT,       [GATE_OP_AND] = ANY_INT,
        [GATE_OP_OR] = ANY_INT,     [GATE_OP_XOR] = ANY_INT,       [GATE_OP_SMIN] = ANY_INT,
        [GATE_OP_SMAX] = ANY_INT,   [GATE_OP_UMIN] = ANY_INT,      [GATE_OP_UMAX] = ANY_INT,
        [GATE_OP_FADD] = ANY_FLOAT, [GATE_OP_FMUL] = ANY_FLOAT,    [GATE_OP_FMIN] = ANY_FLOAT,
        [GATE_OP_FMAX] = ANY_FLOAT, [GATE_OP_FMINNUM] = ANY_FLOAT, [GATE_OP_FMAXNUM] = ANY_FLOAT,
    };
    uint32_t kinds = lanes[c->spec->payload];
    if (!kinds)
        return complain(c, GATE_ERROR_ARGUMENT, "cannot combine lanes with %s",
                        opcode_table[c->spec->payload].name);
    if (kinds == ANY_INT && c->spec->flags)
        return complain(c, GATE_ERROR_ARGUMENT, "only a float reduction takes flags");
    if (!expect_kind(c, 0, ANY_VECTOR) || !expect_kind(c, 0, kinds | OR_LANES))
        return 0;
    return type_lane(c->module, operand(c, 0));
}
