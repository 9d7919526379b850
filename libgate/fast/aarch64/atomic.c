/* Ordered accesses, as "C/C++ Atomics ABI for the Arm 64-bit Architecture" maps them. An update is
 * one instruction of the Large System Extensions (LSE), or else a loop around an exclusive pair. */
#include "fast/aarch64/steps.h"

/* What the step under way accesses. */
struct atomic {
    register_id base;
    uint32_t size;
    bool acquires;
    bool releases;
};

static struct atomic step_atomic(struct compiler *c)
{
    gate_ordering ordering = ordering_of(c, c->step->gate);
    return (struct atomic){step_read(c, step_value(c, 0)), accessed_size(c, c->step->gate),
                           ordering > GATE_ORDERING_RELAXED && ordering != GATE_ORDERING_RELEASE,
                           ordering >= GATE_ORDERING_RELEASE};
}

void a64_write_atomic_load(struct compiler *c)
{
    struct atomic at = step_atomic(c);
    register_id result = step_define_last(c);
    a64_unary(c, sized_form(LDAR, at.size), is_vector_register(result) ? SCRATCH : result, at.base);
    if (is_vector_register(result))
        a64_move(c, result, SCRATCH, at.size);
}

void a64_write_atomic_store(struct compiler *c)
{
    struct atomic at = step_atomic(c);
    register_id value = a64_read(c, step_value(c, FIRST_STORED));
    if (is_vector_register(value))
        a64_move(c, SCRATCH, value, at.size);
    a64_unary(c, sized_form(STLR, at.size), is_vector_register(value) ? SCRATCH : value, at.base);
}

/* Returns the position for store_exclusive to try again from. */
static uint32_t load_exclusive(struct compiler *c, struct atomic at, register_id to)
{
    uint32_t retry = c->code.bytes.count;
    a64_unary(c, sized_form(LDXR | (at.acquires ? EXCLUSIVE_ORDERED : 0), at.size), to, at.base);
    return retry;
}

static void store_exclusive(struct compiler *c, struct atomic at, register_id from, uint32_t retry)
{
    a64_binary(c, sized_form(STXR | (at.releases ? EXCLUSIVE_ORDERED : 0), at.size), from, at.base,
               SECOND_SCRATCH);
    a64_repeat(c, CBZ | IF_NONZERO | number_of(SECOND_SCRATCH), retry);
}

/* Puts the new value in SCRATCH. */
static void combine(struct compiler *c, gate_rmw rmw, register_id old, register_id operand)
{
    static const uint32_t forms[] = {
        [GATE_RMW_XCHG] = ORR, [GATE_RMW_ADD] = ADD, [GATE_RMW_SUB] = SUB, [GATE_RMW_AND] = AND,
        [GATE_RMW_NAND] = AND, [GATE_RMW_OR] = ORR,  [GATE_RMW_XOR] = EOR};
    static const uint8_t stays_if[] = {
        [GATE_RMW_SMIN] = LT, [GATE_RMW_SMAX] = GT, [GATE_RMW_UMIN] = LO, [GATE_RMW_UMAX] = HI};
    if (rmw >= GATE_RMW_SMIN) {
        a64_compare(c, old, operand, c->step->bits, rmw <= GATE_RMW_SMAX);
        a64_binary(c, conditional_form(WIDE | CSEL, stays_if[rmw]), SCRATCH, old, operand);
        return;
    }
    a64_binary(c, WIDE | forms[rmw], SCRATCH, rmw == GATE_RMW_XCHG ? ZERO : old, operand);
    if (rmw == GATE_RMW_NAND)
        a64_binary(c, WIDE | ORR | INVERTED, SCRATCH, ZERO, SCRATCH);
}

static void update_by_lse(struct compiler *c, struct atomic at, gate_rmw rmw, register_id operand)
{
    static const uint8_t operations[] = {
        [GATE_RMW_XCHG] = LSE_SWAP, [GATE_RMW_ADD] = LSE_ADD,   [GATE_RMW_SUB] = LSE_ADD,
        [GATE_RMW_AND] = LSE_CLEAR, [GATE_RMW_OR] = LSE_SET,    [GATE_RMW_XOR] = LSE_EOR,
        [GATE_RMW_SMIN] = LSE_SMIN, [GATE_RMW_SMAX] = LSE_SMAX, [GATE_RMW_UMIN] = LSE_UMIN,
        [GATE_RMW_UMAX] = LSE_UMAX};
    if (rmw == GATE_RMW_SUB || rmw == GATE_RMW_AND) {
        a64_binary(c, WIDE | (rmw == GATE_RMW_SUB ? SUB : ORR | INVERTED), SCRATCH, ZERO, operand);
        operand = SCRATCH;
    }
    uint32_t form = LSE_ATOMIC | (uint32_t)operations[rmw] << 12 |
                    (at.acquires ? LSE_ACQUIRES : 0) | (at.releases ? LSE_RELEASES : 0);
    a64_binary(c, sized_form(form, at.size), c->result, at.base, operand);
}

void a64_write_atomic(struct compiler *c)
{
    gate_rmw rmw = graph_gate(c->graph, c->step->gate)->extra;
    struct atomic at = step_atomic(c);
    register_id operand = step_read(c, step_value(c, FIRST_STORED));
    register_id old = step_define(c);
    if (c->shared->features & FEATURE_LSE && rmw != GATE_RMW_NAND) {
        update_by_lse(c, at, rmw, operand);
        return;
    }
    uint32_t retry = load_exclusive(c, at, old);
    combine(c, rmw, old, operand);
    store_exclusive(c, at, SCRATCH, retry);
}

void a64_write_compare_exchange(struct compiler *c)
{
    struct atomic at = step_atomic(c);
    register_id expected = step_read(c, step_value(c, FIRST_STORED));
    register_id fresh = step_read(c, step_value(c, FIRST_STORED + 1));
    register_id old = step_define(c);
    if (c->shared->features & FEATURE_LSE) {
        uint32_t form = CAS | (at.acquires ? CAS_ACQUIRES : 0) | (at.releases ? CAS_RELEASES : 0);
        a64_move(c, old, expected, at.size);
        a64_binary(c, sized_form(form, at.size), fresh, at.base, old);
        return;
    }
    uint32_t retry = load_exclusive(c, at, old);
    a64_compare(c, old, expected, c->step->bits, false);
    a64_jump(c, B_COND | NE, 3 * INSTRUCTION_SIZE);
    store_exclusive(c, at, fresh, retry);
}

/* Its second operand points at the expected value and the new one. A pair is read in one step only
 * if a store then succeeds, so one that differs is stored again. */
void a64_write_pair_exchange(struct compiler *c)
{
    struct atomic at = step_atomic(c);
    register_id words = step_read(c, step_value(c, FIRST_STORED));
    register_id found[2];
    register_id held[4];
    for (int32_t i = 0; i < 4; i++) {
        held[i] = step_temporary(c, INTEGER_REGISTERS);
        a64_access(c, sized_form(LOAD, STACK_WORD), held[i],
                   (struct address){words, .displacement = i * STACK_WORD});
    }
    for (uint32_t i = 0; i < 2; i++)
        found[i] = step_temporary(c, INTEGER_REGISTERS);
    register_id high = step_temporary(c, INTEGER_REGISTERS);
    uint32_t retry = c->code.bytes.count;
    a64_unary(c, adding_form(LDXP | (at.acquires ? EXCLUSIVE_ORDERED : 0), found[1]), found[0],
              at.base);
    a64_compare(c, found[0], held[0], 64, false);
    a64_binary(c, conditional_form(WIDE | CCMP, EQ), X(0), found[1], held[1]); /* else, no flag */
    a64_binary(c, conditional_form(WIDE | CSEL, EQ), SCRATCH, held[2], found[0]);
    a64_binary(c, conditional_form(WIDE | CSEL, EQ), high, held[3], found[1]);
    a64_binary(c, adding_form(STXP | (at.releases ? EXCLUSIVE_ORDERED : 0), high), SCRATCH, at.base,
               SECOND_SCRATCH);
    a64_repeat(c, CBZ | IF_NONZERO | number_of(SECOND_SCRATCH), retry);
    for (int32_t i = 0; i < 2; i++)
        a64_access(c, sized_form(STORE, STACK_WORD), found[i],
                   (struct address){words, .displacement = i * STACK_WORD});
}

void a64_write_fence(struct compiler *c)
{
    bool only_acquires = graph_gate(c->graph, c->step->gate)->payload == GATE_ORDERING_ACQUIRE;
    a64_emit(c, only_acquires ? DMB_ISHLD : DMB_ISH);
}
