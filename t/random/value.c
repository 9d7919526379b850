/* Types, constants, and the values that a statement can use. */
#include "generator.h"

enum {
    RECENT = 6, /* how many of the newest values of a type a statement chooses among */
    MOST_MEMBERS = 3,
};

static type_id new_scalar(struct generator *gen)
{
    static const type_id usual[] = {TYPE_I1,  TYPE_I8,  TYPE_I16, TYPE_I32, TYPE_I32,
                                    TYPE_I64, TYPE_I64, TYPE_F32, TYPE_F64};
    if (!one_in(gen, 4))
        return PICK(gen, usual);
    if (!gen->is_narrow && one_in(gen, 4))
        return TYPE_I128;
    return type_int(gen->m, 1 + below(gen, gen->is_narrow || one_in(gen, 2) ? 64 : 128));
}

type_id value_new_type(struct generator *gen)
{
    static const uint32_t lanes[] = {1, 1, 2, 2, 2, 3, 3, 4, 4, 4, 5, 6, 7, 8, 8, 16};
    type_id scalar = new_scalar(gen);
    return !gen->is_narrow && one_in(gen, 2) ? type_vector(gen->m, scalar, PICK(gen, lanes))
                                             : scalar;
}

type_id value_type(struct generator *gen)
{
    return gen->types[below(gen, gen->type_count)];
}

type_id value_new_aggregate(struct generator *gen, uint32_t depth)
{
    type_id members[MOST_MEMBERS];
    uint32_t count = below(gen, MOST_MEMBERS + 1);
    for (uint32_t i = 0; i < MOST_MEMBERS; i++)
        members[i] =
            depth && one_in(gen, 3) ? value_new_aggregate(gen, depth - 1) : value_type(gen);
    if (one_in(gen, 3))
        return type_array(gen->m, members[0], count);
    return type_struct(gen->m, members, count, one_in(gen, 6));
}

type_id value_any_type(struct generator *gen)
{
    return one_in(gen, 4) ? gen->aggregate : value_type(gen);
}

static uint128 integer_bits(struct generator *gen, uint32_t width)
{
    uint128 bits = random_next(&gen->state);
    uint32_t choice = below(gen, 8);
    if (choice < 4)
        return bits % 5 - 1;
    if (choice < 6)
        return ((uint128)1 << (choice == 4 ? width - 1 : bits % width)) - below(gen, 2);
    return choice == 6 ? bits % (2 * width + 1) : bits << 64 | random_next(&gen->state);
}

constant_id value_constant(struct generator *gen, type_id type)
{
    static const double floats[] = {0.0,
                                    -0.0,
                                    1.0,
                                    -1.0,
                                    2.0,
                                    0.5,
                                    -2.5,
                                    3.75,
                                    0.1,
                                    0x1p31,
                                    -0x1p63,
                                    1e-40,
                                    1e38,
                                    __builtin_inf(),
                                    __builtin_nan("")};
    const struct type *record = type_at(gen->m, type);
    if (record->kind == GATE_TYPE_FLOAT)
        return constant_float(gen->m, type, PICK(gen, floats));
    if (type_is_scalar(gen->m, type))
        return constant_scalar(gen->m, type, integer_bits(gen, record->bits));
    constant_id *items = NEW_ARRAY(gen->arena, constant_id, record->count);
    bool is_uniform = record->kind == GATE_TYPE_VECTOR && one_in(gen, 2);
    for (uint32_t i = 0; i < record->count; i++)
        items[i] = i && is_uniform ? items[0] : value_constant(gen, type_member(gen->m, type, i));
    return constant_list(gen->m, type, items, record->count);
}

static gate_id find_recent(struct generator *gen, type_id type)
{
    gate_id found[RECENT];
    uint32_t count = 0;
    for (uint32_t i = gen->values.count; i-- && count < RECENT;) {
        struct known_value value = gen->values.items[i];
        if ((gen->dominators >> value.block & 1) && graph_type(gen->g, value.gate) == type)
            found[count++] = value.gate;
    }
    return count ? found[below(gen, count)] : 0;
}

/* A value that no pass can know, made from the i64 values that every circuit has. */
static gate_id derive(struct generator *gen, type_id type)
{
    struct graph *g = gen->g;
    const struct type *record = type_at(gen->m, type);
    if (record->kind == GATE_TYPE_INT)
        return make_resize(g, find_recent(gen, TYPE_I64), type, true);
    if (record->kind == GATE_TYPE_FLOAT)
        return make_convert(g, GATE_OP_STOF, find_recent(gen, TYPE_I64), type);
    if (record->kind == GATE_TYPE_TAGGED)
        return ADD(gen, GATE_OP_TAGGED_FROM, INPUTS(find_recent(gen, TYPE_I64)));
    gate_id whole = make_constant(g, value_constant(gen, type));
    for (uint32_t n = 0; record->count && n < 2; n++) {
        uint32_t index = below(gen, record->count);
        whole = make_insert(g, whole, value_pick(gen, type_member(gen->m, type, index)), index);
    }
    return whole;
}

static void remember(struct generator *gen, gate_id value)
{
    vec_push(gen->arena, &gen->values, (struct known_value){value, gen->block});
}

gate_id value_pick(struct generator *gen, type_id type)
{
    if (one_in(gen, 5))
        return make_constant(gen->g, value_constant(gen, type));
    uint32_t variable = below(gen, MOST_VARIABLES);
    if (variable < gen->variable_count && gen->variable_types[variable] == type)
        return builder_get(gen->b, gen->variables[variable]);
    gate_id value = find_recent(gen, type);
    if (!value || one_in(gen, 16))
        remember(gen, value = derive(gen, type));
    return value;
}

static gate_id comparison(struct generator *gen)
{
    type_id type = type_lane(gen->m, value_type(gen));
    gate_opcode op = type_kind(gen->m, type) == GATE_TYPE_FLOAT
                         ? GATE_OP_FEQ + below(gen, GATE_OP_FUGE - GATE_OP_FEQ + 1)
                         : GATE_OP_EQ + below(gen, GATE_OP_UGE - GATE_OP_EQ + 1);
    gate_id a = value_pick(gen, type);
    gate_id b =
        one_in(gen, 2) ? make_constant(gen->g, value_constant(gen, type)) : value_pick(gen, type);
    return make_binary(gen->g, op, a, b);
}

gate_id value_condition(struct generator *gen)
{
    gate_id condition;
    if (one_in(gen, 3))
        return value_pick(gen, TYPE_I1);
    if (gen->has_vm && one_in(gen, 3)) {
        uint32_t kinds = 1 + below(gen, (1 << KIND_COUNT) - 1);
        condition =
            ADD(gen, GATE_OP_IS_KIND, .payload = kinds, INPUTS(value_pick(gen, TYPE_TAGGED)));
    } else {
        condition = comparison(gen);
    }
    remember(gen, condition);
    if (one_in(gen, 6)) {
        gate_opcode op = one_in(gen, 2) ? GATE_OP_AND : GATE_OP_OR;
        condition = make_binary(gen->g, op, condition, value_pick(gen, TYPE_I1));
    }
    return one_in(gen, 6) ? make_unary(gen->g, GATE_OP_NOT, condition) : condition;
}

gate_id value_definite(struct generator *gen, gate_id value)
{
    struct graph *g = gen->g;
    type_id type = graph_type(g, value);
    type_id lane = type_lane(gen->m, type);
    if (type_is_aggregate(gen->m, type)) {
        for (uint32_t i = 0; i < type_at(gen->m, type)->count; i++)
            value = make_insert(g, value, value_definite(gen, make_extract(g, value, i)), i);
        return value;
    }
    if (type_kind(gen->m, lane) != GATE_TYPE_FLOAT)
        return value;
    gate_id nan = make_int(g, type, lane == TYPE_F32 ? 0x7fc00000 : UINT64_C(0x7ff8) << 48);
    return make_select(g, make_binary(g, GATE_OP_FUNO, value, value), nan, value);
}

static gate_id mix(struct generator *gen, gate_id sum, gate_id word)
{
    gate_id scaled = make_binary(gen->g, GATE_OP_MUL, sum, make_int(gen->g, TYPE_I64, 1000003));
    return make_binary(gen->g, GATE_OP_ADD, scaled, word);
}

gate_id value_digest(struct generator *gen, gate_id value)
{
    struct graph *g = gen->g;
    type_id type = graph_type(g, value);
    const struct type *record = type_at(gen->m, type);
    if (type == TYPE_TAGGED)
        return ADD(gen, GATE_OP_TAGGED_BITS, INPUTS(value));
    if (!type_is_scalar(gen->m, type)) {
        gate_id sum = make_zero(g, TYPE_I64);
        for (uint32_t i = 0; i < record->count; i++)
            sum = mix(gen, sum, value_digest(gen, make_extract(g, value, i)));
        return sum;
    }
    if (record->kind == GATE_TYPE_FLOAT)
        value = make_convert(g, GATE_OP_BITCAST, value_definite(gen, value),
                             type_int(gen->m, record->bits));
    gate_id low = make_resize(g, value, TYPE_I64, one_in(gen, 2));
    if (record->bits <= 64)
        return low;
    gate_id high = make_binary(g, GATE_OP_LSHR, value, make_int(g, type, 64));
    return mix(gen, make_resize(g, high, TYPE_I64, false), low);
}

gate_id value_sum(struct generator *gen)
{
    return gen->sum ? builder_get(gen->b, gen->sum)
                    : ADD(gen, GATE_OP_LOAD, TYPE_I64, INPUTS(gen->sum_slot));
}

void value_observe(struct generator *gen, gate_id value)
{
    gate_id word = value_digest(gen, value);
    gate_id sum = mix(gen, value_sum(gen), word);
    if (gen->sum)
        builder_set(gen->b, gen->sum, sum);
    else
        ADD(gen, GATE_OP_STORE, INPUTS(gen->sum_slot, sum));
}

void value_keep(struct generator *gen, gate_id value)
{
    if (!value || graph_type(gen->g, value) == TYPE_VOID)
        return;
    remember(gen, value);
    if (one_in(gen, 2))
        value_observe(gen, value);
}
