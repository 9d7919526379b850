/* Tests, and what is done with one: making a bit, selecting, branching and switching. */
#include "fast/aarch64/steps.h"

enum {
    FLAG_ZERO = 4
};

/* A float comparison that finds a NaN sets carry and overflow alone. */
static const uint8_t conditions[OPCODE_LIMIT] = {
    [GATE_OP_AND] = NE,
    [GATE_OP_SADD_OVERFLOW] = VS,
    [GATE_OP_UADD_OVERFLOW] = HS,
    [GATE_OP_SSUB_OVERFLOW] = VS,
    [GATE_OP_USUB_OVERFLOW] = LO,
    [GATE_OP_EQ] = EQ,
    [GATE_OP_NE] = NE,
    [GATE_OP_SLT] = LT,
    [GATE_OP_SLE] = LE,
    [GATE_OP_SGT] = GT,
    [GATE_OP_SGE] = GE,
    [GATE_OP_ULT] = LO,
    [GATE_OP_ULE] = LS,
    [GATE_OP_UGT] = HI,
    [GATE_OP_UGE] = HS,
    [GATE_OP_FEQ] = EQ,
    [GATE_OP_FNE] = NE,
    [GATE_OP_FLT] = MI,
    [GATE_OP_FLE] = LS,
    [GATE_OP_FGT] = GT,
    [GATE_OP_FGE] = GE,
    [GATE_OP_FORD] = VC,
    [GATE_OP_FUNO] = VS,
    [GATE_OP_FONE] = NE, /* for these two, a second comparison makes a NaN look equal */
    [GATE_OP_FUEQ] = EQ,
    [GATE_OP_FULT] = LT,
    [GATE_OP_FULE] = LE,
    [GATE_OP_FUGT] = HI,
    [GATE_OP_FUGE] = PL,
};

static void compare_floats(struct compiler *c, gate_opcode test, uint32_t bits)
{
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    a64_binary(c, float_form(FCMP, bits), X(0), left, right);
    if (test == GATE_OP_FONE || test == GATE_OP_FUEQ)
        a64_binary(c, conditional_form(float_form(FCCMP, bits), VC), X(FLAG_ZERO), left, right);
}

static void test_bits(struct compiler *c, uint32_t bits)
{
    uint64_t mask;
    register_id left = step_read(c, step_value(c, 0));
    if (!constant_of(c, step_value(c, 1), &mask) ||
        !a64_try_logical(c, word_form(ANDS, bits), ZERO, left, mask))
        a64_binary(c, word_form(ANDS, bits), ZERO, left, step_read(c, step_value(c, 1)));
}

void a64_compare(struct compiler *c, register_id left, register_id right, uint32_t bits,
                 bool is_signed)
{
    if (is_signed && bits != word_bits(bits)) {
        a64_extend(c, SCRATCH, left, bits, true);
        a64_extend(c, SECOND_SCRATCH, right, bits, true);
        left = SCRATCH;
        right = SECOND_SCRATCH;
    }
    a64_binary(c, word_form(SUB | SETS_FLAGS, bits), ZERO, left, right);
}

/* Sets the flags of a sum or a difference. Only a comparison can be of a narrow type. */
static void operate(struct compiler *c, uint32_t form, uint32_t bits, bool is_signed)
{
    int32_t number;
    register_id left = step_read(c, step_value(c, 0));
    if (immediate_of(c, step_value(c, 1), is_signed ? bits : word_bits(bits), &number) &&
        a64_is_arithmetic_immediate(number)) {
        bool extends = is_signed && bits != word_bits(bits);
        if (extends)
            a64_extend(c, SCRATCH, left, bits, true);
        a64_try_arithmetic(c, word_form(form | SETS_FLAGS, bits), ZERO, extends ? SCRATCH : left,
                           number);
    } else if (form == SUB) {
        a64_compare(c, left, step_read(c, step_value(c, 1)), bits, is_signed);
    } else {
        a64_binary(c, word_form(form | SETS_FLAGS, bits), ZERO, left,
                   step_read(c, step_value(c, 1)));
    }
}

/* Sets the flags, and returns the condition under which the step's test holds. */
static enum condition write_test(struct compiler *c)
{
    gate_opcode test = c->step->test;
    uint32_t bits = c->step->test_bits;
    if (c->step->has_flags)
        return conditions[test] ^ c->step->is_negated;
    if (opcode_table[test].rule == RULE_FLOAT_COMPARE)
        compare_floats(c, test, bits);
    else if (test == GATE_OP_AND)
        test_bits(c, bits);
    else if (test == GATE_OP_SADD_OVERFLOW || test == GATE_OP_UADD_OVERFLOW)
        operate(c, ADD, bits, false);
    else
        operate(c, SUB, bits, opcode_table[test].rule == RULE_SIGNED_ORDER);
    return conditions[test] ^ c->step->is_negated;
}

void a64_write_comparison(struct compiler *c)
{
    uint32_t form = conditional_form(CSINC, write_test(c) ^ 1);
    a64_binary(c, form, step_define_last(c), ZERO, ZERO);
}

void a64_write_select(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    enum condition condition = write_test(c);
    register_id chosen = a64_read(c, step_value(c, FIRST_CHOICE));
    register_id other = a64_read(c, step_value(c, FIRST_CHOICE + 1));
    uint32_t size = size_of(c, c->step->gate);
    if (size > STACK_WORD) {
        a64_move(c, step_define(c), chosen, size);
        a64_jump(c, B_COND | condition, 2 * INSTRUCTION_SIZE);
        a64_move(c, c->result, other, size);
        return;
    }
    register_id result = step_define_last(c);
    uint32_t form =
        is_vector_register(result) ? float_form(FCSEL, 8 * size) : word_form(CSEL, bits);
    a64_binary(c, conditional_form(form, condition), result, chosen, other);
}

static uint32_t if_bit_set(uint32_t bit)
{
    return TBZ | IF_NONZERO | bit / 32 << 31 | bit % 32 << 19;
}

/* The form that tests the first operand by itself, against zero or for one bit; or 0. */
static uint32_t match_jump(const struct compiler *c)
{
    gate_opcode test = c->step->test;
    uint32_t bits = c->step->test_bits;
    uint64_t right;
    if (test == GATE_OP_AND && step_value(c, 0) == step_value(c, 1))
        return word_form(CBZ | IF_NONZERO, bits);
    if (!constant_of(c, step_value(c, 1), &right))
        return 0;
    if (test == GATE_OP_AND && right && is_power_of_two(right))
        return if_bit_set(__builtin_ctzll(right));
    if ((test == GATE_OP_EQ || test == GATE_OP_NE) && !right)
        return word_form(test == GATE_OP_EQ ? CBZ : CBZ | IF_NONZERO, bits);
    if (test == GATE_OP_SLT && !right)
        return if_bit_set(bits - 1);
    if ((test == GATE_OP_SGE && !right) || (test == GATE_OP_SGT && right == bits_mask(bits)))
        return if_bit_set(bits - 1) ^ IF_NONZERO;
    return 0;
}

void a64_write_branch(struct compiler *c)
{
    uint32_t form = c->step->has_flags ? 0 : match_jump(c);
    if (form && c->step->is_negated)
        form ^= IF_NONZERO;
    step_branch(c,
                form ? form | number_of(step_read(c, step_value(c, 0))) : B_COND | write_test(c));
}

static void subtract_as(struct compiler *c, uint32_t form, register_id to, register_id from,
                        uint64_t number)
{
    if (a64_try_arithmetic(c, form, to, from, (int64_t)number))
        return;
    a64_constant(c, SCRATCH, number);
    a64_binary(c, form, to, from, SCRATCH);
}

static uint32_t compare_with(struct compiler *c, gate_opcode test, register_id id, uint64_t number)
{
    subtract_as(c, WIDE | SUB | SETS_FLAGS, ZERO, id, number);
    return B_COND | conditions[test];
}

static void subtract(struct compiler *c, register_id to, register_id from, uint64_t number)
{
    subtract_as(c, WIDE | SUB, to, from, number);
}

static void jump_by_table(struct compiler *c, struct image_offset table, register_id index)
{
    a64_near_address(c, SCRATCH, table.symbol, (int32_t)table.offset);
    a64_access(c, sized_form(LOAD, 8), SCRATCH,
               (struct address){SCRATCH, .index = index, .is_scaled = true});
    a64_unary(c, BR, X(0), SCRATCH);
}

static void land(struct compiler *c)
{
    a64_emit(c, BTI_J);
}

const struct switches aarch64_switches = {compare_with, subtract, jump_by_table, land};
