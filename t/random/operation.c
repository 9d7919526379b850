/* One gate of any opcode that computes, made by its type rule. Operands are shaped so that each
 * flag that is set is a kept promise, and that nothing is asked where engines may differ. */
#include "generator.h"

#include "ir/typing.h"

/* One of the module's types with lanes of this kind, or failing that one like them. */
static type_id type_of_kind(struct generator *gen, gate_type_kind kind)
{
    type_id type = 0;
    for (uint32_t tries = 0; tries < 4; tries++) {
        type = value_type(gen);
        if (type_kind(gen->m, type_lane(gen->m, type)) == kind)
            return type;
    }
    return type_with_lane(gen->m, type, kind == GATE_TYPE_INT ? TYPE_I32 : TYPE_F64);
}

static uint32_t width_of(const struct generator *gen, type_id type)
{
    return type_at(gen->m, type)->bits;
}

static gate_id masked(struct generator *gen, gate_id value, uint128 mask)
{
    return make_binary(gen->g, GATE_OP_AND, value,
                       make_int(gen->g, graph_type(gen->g, value), mask));
}

/* Neither 0 nor -1, unless it is an i1. */
static gate_id safe_divisor(struct generator *gen, gate_id value)
{
    type_id type = graph_type(gen->g, value);
    value = masked(gen, value, bits_mask(width_of(gen, type)) >> 1);
    return make_binary(gen->g, GATE_OP_OR, value, make_int(gen->g, type, 1));
}

static gate_id add_division(struct generator *gen, gate_opcode op, type_id type)
{
    if (width_of(gen, type) == 1 && op != GATE_OP_UDIV && op != GATE_OP_UREM)
        type = type_with_lane(gen->m, type, TYPE_I8);
    gate_id a = value_pick(gen, type);
    gate_id b = value_pick(gen, type);
    if (gen->may_trap && !gen->is_pure && one_in(gen, 2))
        return ADD(gen, op, INPUTS(a, b));
    uint32_t flags = one_in(gen, 3) ? GATE_FLAG_UNCHECKED : 0;
    if (one_in(gen, 3)) {
        uint128 bits = (1 + below(gen, 16)) & bits_mask(width_of(gen, type)) >> 1;
        return ADD(gen, op, .flags = flags, INPUTS(a, make_int(gen->g, type, bits ? bits : 1)));
    }
    return ADD(gen, op, .flags = flags, INPUTS(a, safe_divisor(gen, b)));
}

/* Narrows the operands so that the flags which this returns hold. */
static uint32_t keep_promises(struct generator *gen, gate_opcode op, gate_id *inputs)
{
    uint32_t width = width_of(gen, graph_type(gen->g, inputs[0]));
    if (width < 8)
        return 0;
    if (op == GATE_OP_SHL || op == GATE_OP_LSHR || op == GATE_OP_ASHR) {
        inputs[1] = masked(gen, inputs[1], 7);
        return GATE_FLAG_UNCHECKED;
    }
    if (op == GATE_OP_CLZ || op == GATE_OP_CTZ) {
        inputs[0] = safe_divisor(gen, inputs[0]);
        return GATE_FLAG_UNCHECKED;
    }
    for (uint32_t i = 0; i < typing_arity(op).least; i++)
        inputs[i] = masked(gen, inputs[i], bits_mask(width / 2 - 1));
    return opcode_table[op].flags &
           (op == GATE_OP_ADD || op == GATE_OP_MUL ? FLAGS_WRAP : FLAGS_NSW);
}

/* No negative zero and no signalling NaN. */
static gate_id quieted(struct generator *gen, gate_id value)
{
    gate_id zero = make_zero(gen->g, graph_type(gen->g, value));
    return make_binary(gen->g, GATE_OP_FADD, value_definite(gen, value), zero);
}

static gate_id operand_for(struct generator *gen, gate_opcode op, type_id type)
{
    if (op == GATE_OP_FMULADD) {
        gate_id small = value_pick(gen, type_with_lane(gen->m, type, TYPE_I8));
        return make_convert(gen->g, GATE_OP_STOF, small, type);
    }
    gate_id value = value_pick(gen, type);
    if (op == GATE_OP_FMINNUM || op == GATE_OP_FMAXNUM)
        return quieted(gen, value);
    return op == GATE_OP_COPYSIGN ? value_definite(gen, value) : value;
}

static gate_id add_uniform(struct generator *gen, gate_opcode op, type_id type)
{
    if (opcode_table[op].effects & GATE_EFFECT_TRAPS)
        return add_division(gen, op, type);
    gate_id inputs[3] = {0};
    struct spec spec = {op, .count = typing_arity(op).least, .inputs = inputs};
    for (uint32_t i = 0; i < spec.count; i++)
        inputs[i] = operand_for(gen, op, type);
    if (opcode_table[op].group == GROUP_INTEGER && opcode_table[op].flags && one_in(gen, 4))
        spec.flags = keep_promises(gen, op, inputs);
    return builder_add(gen->b, &spec);
}

static gate_id convert(struct generator *gen, gate_opcode op, type_id shape, type_id from,
                       type_id to)
{
    gate_id value = value_pick(gen, type_with_lane(gen->m, shape, type_lane(gen->m, from)));
    return make_convert(gen->g, op, value, type_with_lane(gen->m, shape, type_lane(gen->m, to)));
}

static gate_id add_resize(struct generator *gen, gate_opcode op)
{
    type_id a = type_of_kind(gen, GATE_TYPE_INT);
    type_id b = type_of_kind(gen, GATE_TYPE_INT);
    if (width_of(gen, a) == width_of(gen, b))
        b = width_of(gen, a) == 64 ? TYPE_I16 : TYPE_I64;
    bool is_forward = (width_of(gen, a) > width_of(gen, b)) == (op == GATE_OP_TRUNC);
    return convert(gen, op, a, is_forward ? a : b, is_forward ? b : a);
}

/* Another type with as many bits, or the same one. */
static type_id twin_of(struct generator *gen, type_id type)
{
    static const type_id lanes[] = {TYPE_I1, TYPE_I8, TYPE_I16, TYPE_I32, TYPE_F32, TYPE_F64};
    const struct type *record = type_at(gen->m, type);
    uint32_t bits = record->bits * (record->count ? record->count : 1);
    type_id lane = PICK(gen, lanes);
    uint32_t count = bits / width_of(gen, lane);
    if (bits == width_of(gen, lane))
        return lane;
    if (!gen->is_narrow && bits % width_of(gen, lane) == 0 && count <= 16)
        return type_vector(gen->m, lane, count);
    return bits <= 128 ? type_int(gen->m, bits) : type;
}

static gate_id add_bitcast(struct generator *gen)
{
    type_id types[2] = {value_type(gen)};
    types[1] = twin_of(gen, types[0]);
    uint32_t from = below(gen, 2);
    gate_id value = value_definite(gen, value_pick(gen, types[from]));
    return make_convert(gen->g, GATE_OP_BITCAST, value, types[!from]);
}

static gate_id add_select(struct generator *gen)
{
    type_id type = gen->has_vm && one_in(gen, 4) ? TYPE_TAGGED : value_any_type(gen);
    gate_id condition = one_in(gen, 2) ? value_condition(gen)
                                       : value_pick(gen, type_with_lane(gen->m, type, TYPE_I1));
    gate_id a = value_pick(gen, type);
    return make_select(gen->g, condition, a, value_pick(gen, type));
}

static gate_id add_aggregate(struct generator *gen, gate_opcode op)
{
    type_id fields[2] = {value_type(gen)};
    fields[1] = value_type(gen);
    type_id type =
        one_in(gen, 2) ? type_struct(gen->m, fields, 2, false) : type_array(gen->m, fields[0], 2);
    gate_id whole = value_pick(gen, type);
    uint32_t index = below(gen, 2);
    if (one_in(gen, 3)) {
        gate_id condition = value_condition(gen);
        whole = make_select(gen->g, condition, whole, value_pick(gen, type));
    }
    if (op == GATE_OP_EXTRACT)
        return make_extract(gen->g, whole, index);
    return make_insert(gen->g, whole, value_pick(gen, type_member(gen->m, type, index)), index);
}

static gate_id add_reduce(struct generator *gen, gate_id vector, bool is_float)
{
    static const gate_opcode integers[] = {GATE_OP_ADD,  GATE_OP_MUL,  GATE_OP_AND,
                                           GATE_OP_OR,   GATE_OP_XOR,  GATE_OP_SMIN,
                                           GATE_OP_SMAX, GATE_OP_UMIN, GATE_OP_UMAX};
    static const gate_opcode floats[] = {GATE_OP_FADD, GATE_OP_FMUL,    GATE_OP_FMIN,
                                         GATE_OP_FMAX, GATE_OP_FMINNUM, GATE_OP_FMAXNUM};
    gate_opcode op = is_float ? PICK(gen, floats) : PICK(gen, integers);
    if (op == GATE_OP_FMINNUM || op == GATE_OP_FMAXNUM)
        vector = quieted(gen, vector);
    return ADD(gen, GATE_OP_REDUCE, .payload = op, INPUTS(vector));
}

static gate_id add_permutation(struct generator *gen, gate_opcode op, gate_id vector)
{
    struct module *m = gen->m;
    type_id type = graph_type(gen->g, vector);
    const struct type *shape = type_at(m, type);
    if (!is_power_of_two(shape->bits) || shape->bits < 8 || shape->bits > 64)
        return 0;
    type_id lane = type_int(m, op == GATE_OP_COMPRESS ? 1 : shape->bits);
    return ADD(gen, op, INPUTS(vector, value_pick(gen, type_with_lane(m, type, lane))));
}

static gate_id add_on_lanes(struct generator *gen, gate_opcode op)
{
    struct module *m = gen->m;
    type_id type = value_type(gen);
    type_id lane = type_lane(m, type);
    if (type == lane)
        return op == GATE_OP_EXTRACT || op == GATE_OP_INSERT ? add_aggregate(gen, op) : 0;
    if (op == GATE_OP_SPLAT)
        return ADD(gen, op, type, INPUTS(value_pick(gen, lane)));
    gate_id vector = value_pick(gen, type);
    if (op == GATE_OP_REDUCE)
        return add_reduce(gen, vector, type_kind(m, lane) == GATE_TYPE_FLOAT);
    if (op == GATE_OP_SWIZZLE || op == GATE_OP_COMPRESS)
        return add_permutation(gen, op, vector);
    if (op == GATE_OP_SHUFFLE) {
        uint32_t count = one_in(gen, 4) ? 1 + below(gen, 6) : type_at(m, type)->count;
        constant_id mask = value_constant(gen, type_vector(m, TYPE_I32, count));
        return ADD(gen, op, .payload = mask, INPUTS(vector, value_pick(gen, type)));
    }
    gate_id index = value_pick(gen, one_in(gen, 2) ? TYPE_I32 : TYPE_I64);
    if (op == GATE_OP_EXTRACT)
        return ADD(gen, op, INPUTS(vector, index));
    return ADD(gen, op, INPUTS(vector, value_pick(gen, lane), index));
}

static gate_id add_checked(struct generator *gen, gate_opcode op, type_id type)
{
    gate_id pair = add_uniform(gen, op, type);
    value_keep(gen, make_extract(gen->g, pair, 0));
    return make_extract(gen->g, pair, 1);
}

gate_id operation_add(struct generator *gen, gate_opcode op)
{
    struct module *m = gen->m;
    type_id integer = type_of_kind(gen, GATE_TYPE_INT);
    type_id real = type_of_kind(gen, GATE_TYPE_FLOAT);
    if (opcode_table[op].group == GROUP_AGGREGATE)
        return add_on_lanes(gen, op);
    switch (opcode_table[op].rule) {
    case RULE_INT_UNARY:
    case RULE_INT_BINARY:
    case RULE_INT_TERNARY:
    case RULE_EQUALITY:
    case RULE_SIGNED_ORDER:
    case RULE_UNSIGNED_ORDER:
        return add_uniform(gen, op, integer);
    case RULE_BSWAP:
        return add_uniform(
            gen, op, type_with_lane(m, integer, type_int(m, (width_of(gen, integer) + 15) & ~15U)));
    case RULE_CRC:
        return ADD(gen, op,
                   INPUTS(value_pick(gen, TYPE_I8 + below(gen, 4)), value_pick(gen, TYPE_I32)));
    case RULE_OVERFLOW:
        return add_checked(gen, op, integer);
    case RULE_FLOAT_UNARY:
    case RULE_FLOAT_BINARY:
    case RULE_FLOAT_TERNARY:
    case RULE_FLOAT_COMPARE:
        return add_uniform(gen, op, real);
    case RULE_FREEZE:
        return add_uniform(gen, op, value_any_type(gen));
    case RULE_OPAQUE:
        return one_in(gen, 4) && !gen->is_pure
                   ? ADD(gen, .op = op)
                   : ADD(gen, op, INPUTS(value_pick(gen, type_lane(m, value_type(gen)))));
    case RULE_SELECT:
        return add_select(gen);
    case RULE_WIDEN:
    case RULE_NARROW:
        return add_resize(gen, op);
    case RULE_PROMOTE:
        return convert(gen, op, real, TYPE_F32, TYPE_F64);
    case RULE_DEMOTE:
        return convert(gen, op, real, TYPE_F64, TYPE_F32);
    case RULE_INT_TO_FLOAT:
        return convert(gen, op, integer, integer, real);
    case RULE_FLOAT_TO_INT:
        return convert(gen, op, real, real, integer);
    case RULE_BITCAST:
        return add_bitcast(gen);
    default:
        return 0;
    }
}
