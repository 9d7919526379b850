/* The folder on random expressions: what it gives has the value of the gate that was asked for, is
 * poison only where that is, and keeps every trap. An argument is the number of circuits. */
#include "../tap.h"

#include "ir/evaluate.h"
#include "ir/fold.h"
#include "ir/make.h"
#include "ir/typing.h"

#include <stdlib.h>

enum {
    SAMPLES = 24, /* sets of arguments */
    GATES = 24,   /* in one circuit */
    TYPES = 5,
    ARGUMENTS = 2 * TYPES
};

struct value {
    uint128 bits;
    bool is_poison;
    bool traps;
};

struct samples {
    struct value values[SAMPLES];
};

/* Vectors hold the same value in both lanes, so one stands for them. */
struct trial {
    struct module *m;
    struct graph *g;
    type_id types[TYPES];        /* i1, two wider integers, f32 and f64 */
    VEC(struct samples) samples; /* by gate id */
    id_vec pool;
};

static uint32_t folds[OPCODE_LIMIT];
static uint32_t faults;

static uint32_t below(uint32_t limit)
{
    return (uint32_t)random() % limit;
}

static uint128 random_bits(const struct trial *t, type_id type)
{
    static const double numbers[] = {0.0, -0.0, 1, -1, 2, 0.25, 3, 0x1p127, 0x1p1023, 0x1p-149};
    uint32_t width = type_at(t->m, type)->bits;
    type_id lane = type_lane(t->m, type);
    if (type_kind(t->m, lane) == GATE_TYPE_FLOAT && below(4))
        return constant_lane(t->m, constant_float(t->m, lane, numbers[below(10)]), 0);
    uint128 power = (uint128)1 << below(width);
    uint128 noise = (uint128)random() * 0x9E3779B97F4A7C15 * 0xC2B2AE3D27D4EB4F;
    uint128 sign = bits_sign(width);
    uint128 choices[] = {0,     1,      -(uint128)1, sign,      sign - 1, power,       power - 1,
                         noise, -power, width,       width - 1, below(8), below(width)};
    return choices[below(sizeof choices / sizeof *choices)] & bits_mask(width);
}

static bool wraps(gate_opcode op, bool is_signed, uint32_t width, uint128 a, uint128 b)
{
    switch (op) {
    case GATE_OP_SHL:
        return evaluate_binary(is_signed ? GATE_OP_ASHR : GATE_OP_LSHR, width,
                               evaluate_binary(op, width, a, b), b) != a;
    case GATE_OP_ABS:
        return a == bits_sign(width);
    case GATE_OP_NEG:
        return wraps(GATE_OP_SUB, is_signed, width, 0, a);
    default:
        return evaluate_checked(GATE_OP_SADD_OVERFLOW + 2 * (op - GATE_OP_ADD) + !is_signed, width,
                                a, b)
            .overflows;
    }
}

static bool breaks_promise(struct operation operation, uint32_t flags, uint128 a, uint128 b)
{
    gate_opcode op = operation.op;
    uint32_t width = operation.width;
    bool is_shift = op == GATE_OP_SHL || op == GATE_OP_LSHR || op == GATE_OP_ASHR;
    if ((flags & GATE_FLAG_NSW && wraps(op, true, width, a, b)) ||
        (flags & GATE_FLAG_NUW && wraps(op, false, width, a, b)))
        return true;
    if (flags & GATE_FLAG_UNCHECKED &&
        (is_shift ? b >= width : (op == GATE_OP_CLZ || op == GATE_OP_CTZ) && !a))
        return true;
    if (!(flags & GATE_FLAG_EXACT))
        return false;
    uint128 result = evaluate(operation, a, b, 0);
    return evaluate_binary(is_shift ? GATE_OP_SHL : GATE_OP_MUL, width, result, b) != a;
}

static struct value compute(const struct trial *t, const struct spec *spec, uint32_t sample)
{
    if (spec->op == GATE_OP_CONST)
        return (struct value){.bits = constant_lane(t->m, spec->payload, 0)};
    uint32_t first = opcode_first_value(spec->op, spec->count);
    struct value in[3] = {{0}};
    for (uint32_t i = first; i < spec->count; i++)
        in[i - first] = t->samples.items[spec->inputs[i]].values[sample];
    if (spec->op == GATE_OP_SELECT) {
        struct value chosen = in[in[0].bits ? 1 : 2];
        chosen.is_poison |= in[0].is_poison;
        return chosen;
    }
    struct operation operation =
        evaluate_operation(t->m, spec->op, graph_type(t->g, spec->inputs[first]), spec->type);
    return (struct value){evaluate(operation, in[0].bits, in[1].bits, in[2].bits),
                          in[0].is_poison || in[1].is_poison || in[2].is_poison ||
                              breaks_promise(operation, spec->flags, in[0].bits, in[1].bits),
                          evaluate_trap(operation, in[0].bits, in[1].bits) != GATE_TRAP_NONE};
}

/* Samples the gates that are new. */
static void catch_up(struct trial *t)
{
    id_vec inputs = {0};
    for (gate_id id = t->samples.count; id < graph_bound(t->g); id++) {
        struct samples samples = {0};
        struct spec spec = graph_spec(t->g, id, t->g->arena, &inputs);
        for (uint32_t i = 0; id > ENTRY_START && i < SAMPLES; i++)
            samples.values[i] = spec.op == GATE_OP_ARG
                                    ? (struct value){.bits = random_bits(t, spec.type)}
                                    : compute(t, &spec, i);
        vec_push(t->g->arena, &t->samples, samples);
    }
}

/* Recent gates are likelier, so that chains and shared operands come about. */
static gate_id random_operand(struct trial *t, type_id type)
{
    for (uint32_t i = t->pool.count; i-- > 0;)
        if (graph_type(t->g, t->pool.items[i]) == type && below(5) < 2)
            return below(3) ? t->pool.items[i] : make_int(t->g, type, random_bits(t, type));
    return make_int(t->g, type, random_bits(t, type));
}

static gate_opcode random_opcode(void)
{
    gate_opcode op;
    do
        op = below(OPCODE_LIMIT);
    while (op != GATE_OP_SELECT && !(opcode_is_valid(op) && evaluate_is_lanewise(op)));
    return op;
}

/* A well-typed gate of this opcode, or 0 if the types that were drawn do not fit it. */
static gate_id random_gate(struct trial *t, gate_opcode op, struct spec *spec, gate_id inputs[4])
{
    bool is_integer = opcode_table[op].group == GROUP_INTEGER;
    type_id type = t->types[below(is_integer ? 3 : TYPES)];
    uint32_t first = opcode_floats(op) ? 0 : 1;
    uint32_t promises = GATE_FLAG_NSW | GATE_FLAG_NUW | GATE_FLAG_EXACT | GATE_FLAG_UNCHECKED;
    *spec = (struct spec){.op = op,
                          .type = typing_needs_type(op) ? t->types[below(TYPES)] : 0,
                          .flags = (uint32_t)random() & promises & opcode_table[op].flags,
                          .count = first + typing_arity(op).least,
                          .inputs = inputs};
    inputs[0] = ENTRY_START;
    for (uint32_t i = first; i < spec->count; i++)
        inputs[i] = random_operand(t, op == GATE_OP_SELECT && i == 0 ? t->types[0] : type);
    gate_id id = make_gate(t->g, spec);
    error_clear(&t->m->error);
    spec->type = graph_type(t->g, id);
    return id;
}

static bool refines(const struct trial *t, gate_id folded, gate_id asked)
{
    for (uint32_t i = 0; i < SAMPLES; i++) {
        struct value got = t->samples.items[folded].values[i];
        struct value wanted = t->samples.items[asked].values[i];
        if (wanted.traps || got.bits != wanted.bits || got.is_poison > wanted.is_poison)
            return false;
    }
    return graph_type(t->g, folded) == graph_type(t->g, asked);
}

static void try_gate(struct trial *t, gate_opcode op, unsigned seed)
{
    struct spec spec;
    gate_id inputs[4];
    gate_id asked = random_gate(t, op, &spec, inputs);
    gate_id folded = asked ? fold_gate(t->g, &spec) : 0;
    catch_up(t);
    folds[op] += folded != 0;
    if (folded && !refines(t, folded, asked) && faults++ < 20)
        tap_note("circuit %u: %s %s with flags %#x of %s became %s with flags %#x", seed,
                 opcode_table[op].name, type_name(t->m, spec.type), spec.flags,
                 opcode_table[graph_op(t->g, graph_value(t->g, asked, 0))].name,
                 opcode_table[graph_op(t->g, folded)].name, graph_gate(t->g, folded)->flags);
    if (asked && opcode_floats(op))
        vec_push(t->g->arena, &t->pool, folded && below(4) ? folded : asked);
}

static void try_circuit(unsigned seed)
{
    static const uint32_t widths[] = {2, 3, 8, 8, 16, 24, 32, 64, 65, 128};
    srandom(seed);
    struct arena *arena = arena_new_root();
    struct module *m = module_new(arena, "random");
    struct trial t = {.m = m,
                      .types = {TYPE_I1, type_int(m, widths[below(4)]),
                                type_int(m, widths[below(10)]), TYPE_F32, TYPE_F64}};
    type_id params[ARGUMENTS];
    for (uint32_t i = 0; i < TYPES; i++) {
        if (seed % 8 == 0)
            t.types[i] = type_vector(m, t.types[i], 2);
        params[i] = params[TYPES + i] = t.types[i];
    }
    symbol_id symbol = symbol_add(m, GATE_SYMBOL_CIRCUIT, "f",
                                  type_plain_function(m, TYPE_VOID, params, ARGUMENTS));
    t.g = symbol_at(m, symbol)->graph;
    t.g->folds = false;
    for (uint32_t i = 0; i < ARGUMENTS; i++)
        vec_push(arena, &t.pool, make_arg(t.g, i));
    /* A few opcodes recur, so that the rules for pairs of gates apply. */
    gate_opcode favourites[] = {random_opcode(), random_opcode(), GATE_OP_ADD + below(3),
                                GATE_OP_ZEXT + below(3)};
    for (uint32_t i = 0; i < GATES; i++)
        try_gate(&t, below(4) ? favourites[below(4)] : random_opcode(), seed);
    arena_free(arena);
}

int main(int argc, char **argv)
{
    unsigned circuits = argc > 1 ? (unsigned)atoi(argv[1]) : 20000;
    for (unsigned seed = 1; seed <= circuits; seed++)
        try_circuit(seed);
    tap_is(faults, 0, "no fold in %u circuits changes a value, adds poison or drops a trap",
           circuits);
    for (gate_opcode op = GATE_OP_ADD; op < GATE_OP_PTRTOINT; op++)
        if (opcode_is_valid(op) && evaluate_is_lanewise(op))
            tap_ok(folds[op] > 0, "%s was folded", opcode_table[op].name);
    return tap_done();
}
