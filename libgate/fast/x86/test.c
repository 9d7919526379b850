/* Tests, and what is done with one: making a bit, selecting, branching and switching. */
#include "fast/x86/steps.h"

enum {
    COMPARE_EQUAL = 0,
    ENTRY_SCALE = 3, /* of a jump table */
};

/* A float comparison that finds a NaN sets the flags for BELOW, EQUAL and PARITY at once. */
static const struct {
    uint8_t condition;
    bool exchanges;
} tests[OPCODE_LIMIT] = {
    [GATE_OP_AND] = {NOT_EQUAL, false},
    [GATE_OP_SADD_OVERFLOW] = {OVERFLOW, false},
    [GATE_OP_UADD_OVERFLOW] = {BELOW, false},
    [GATE_OP_SSUB_OVERFLOW] = {OVERFLOW, false},
    [GATE_OP_USUB_OVERFLOW] = {BELOW, false},
    [GATE_OP_SMUL_OVERFLOW] = {OVERFLOW, false},
    [GATE_OP_EQ] = {EQUAL, false},
    [GATE_OP_NE] = {NOT_EQUAL, false},
    [GATE_OP_SLT] = {LESS, false},
    [GATE_OP_SLE] = {LESS_OR_EQUAL, false},
    [GATE_OP_SGT] = {GREATER, false},
    [GATE_OP_SGE] = {GREATER_OR_EQUAL, false},
    [GATE_OP_ULT] = {BELOW, false},
    [GATE_OP_ULE] = {BELOW_OR_EQUAL, false},
    [GATE_OP_UGT] = {ABOVE, false},
    [GATE_OP_UGE] = {ABOVE_OR_EQUAL, false},
    [GATE_OP_FEQ] = {NOT_EQUAL,
                     false}, /* these two test a mask, which is zero unless they are equal */
    [GATE_OP_FNE] = {EQUAL, false},
    [GATE_OP_FLT] = {ABOVE, true},
    [GATE_OP_FLE] = {ABOVE_OR_EQUAL, true},
    [GATE_OP_FGT] = {ABOVE, false},
    [GATE_OP_FGE] = {ABOVE_OR_EQUAL, false},
    [GATE_OP_FORD] = {NO_PARITY, false},
    [GATE_OP_FUNO] = {PARITY, false},
    [GATE_OP_FONE] = {NOT_EQUAL, false},
    [GATE_OP_FUEQ] = {EQUAL, false},
    [GATE_OP_FULT] = {BELOW, false},
    [GATE_OP_FULE] = {BELOW_OR_EQUAL, false},
    [GATE_OP_FUGT] = {BELOW, true},
    [GATE_OP_FUGE] = {BELOW_OR_EQUAL, true},
};

static void compare_floats(struct compiler *c, gate_opcode test, uint32_t bits)
{
    register_id left = step_read(c, step_value(c, tests[test].exchanges));
    struct operand right = step_operand(c, step_value(c, !tests[test].exchanges));
    if (test != GATE_OP_FEQ && test != GATE_OP_FNE) {
        encode_vex(c, bits == 64 ? PREFIX_66 | VUCOMISS : VUCOMISS, left, 0, right);
        return;
    }
    encode_vex(c, float_form(VCMP, bits), XMM15, left, right);
    encode_immediate(c, COMPARE_EQUAL, 1);
    encode_vex(c, VMOVD_TO, XMM15, 0, in_register(RAX));
    encode(c, TEST, RAX, in_register(RAX));
}

/* Only the load's own bytes are read. A register is zero above its width. */
static void test_bits(struct compiler *c, uint32_t bits)
{
    bool exchanges = is_folded(c, 1);
    gate_id other = step_value(c, !exchanges);
    int32_t mask;
    if (!is_folded(c, exchanges))
        bits = word_bits(bits);
    struct operand operand = step_operand(c, step_value(c, exchanges));
    if (immediate_of(c, other, bits, &mask)) {
        encode(c, sized_form(UNARY, bits), UNARY_TEST, operand);
        encode_immediate(c, mask, bits == 64 ? 4 : bits / 8);
    } else {
        encode(c, sized_form(TEST, bits), step_read(c, other), operand);
    }
}

static void compare_memory(struct compiler *c, uint32_t bits)
{
    int32_t number;
    struct operand left = step_operand(c, step_value(c, 0));
    if (immediate_of(c, step_value(c, 1), bits, &number))
        encode_arithmetic_immediate(c, CMP, bits, left, number);
    else
        encode(c, sized_form(ARITHMETIC_TO + 8 * CMP, bits), step_read(c, step_value(c, 1)), left);
}

static void operate(struct compiler *c, enum arithmetic operation, uint32_t bits, register_id left)
{
    int32_t number;
    if (!immediate_of(c, step_value(c, 1), bits, &number))
        encode(c, sized_form(arithmetic_form(operation), bits), left,
               step_operand(c, step_value(c, 1)));
    else if (number || operation != CMP)
        encode_arithmetic_immediate(c, operation, bits, in_register(left), number);
    else
        encode(c, sized_form(TEST, bits), left, in_register(left));
}

/* Sets the flags, and returns the condition under which the step's test holds. */
static enum condition write_test(struct compiler *c)
{
    gate_opcode test = c->step->test;
    uint32_t bits = c->step->test_bits;
    if (c->step->has_flags)
        return tests[test].condition ^ c->step->is_negated;
    if (opcode_table[test].rule == RULE_FLOAT_COMPARE) {
        compare_floats(c, test, bits);
    } else if (test == GATE_OP_AND) {
        test_bits(c, bits);
    } else if (test == GATE_OP_SADD_OVERFLOW || test == GATE_OP_UADD_OVERFLOW) {
        step_copy(c, RAX, step_value(c, 0));
        operate(c, ADD, bits, RAX);
    } else if (test == GATE_OP_SMUL_OVERFLOW) {
        step_copy(c, RAX, step_value(c, 0));
        encode(c, word_form(IMUL, bits), RAX, step_operand(c, step_value(c, 1)));
    } else if (is_folded(c, 0)) {
        compare_memory(c, bits);
    } else {
        bool is_exact = opcode_table[test].rule == RULE_SIGNED_ORDER || is_folded(c, 1);
        operate(c, CMP, is_exact ? bits : word_bits(bits), step_read(c, step_value(c, 0)));
    }
    return tests[test].condition ^ c->step->is_negated;
}

void write_comparison(struct compiler *c)
{
    encode(c, SET + write_test(c), 0, in_register(RAX));
    encode(c, MOVZX_8, step_define_last(c), in_register(RAX));
}

/* A mask chooses between floats of the width that was compared, with no jump to mispredict. */
static void blend_floats(struct compiler *c)
{
    bool is_negated = c->step->is_negated;
    register_id left = step_read(c, step_value(c, 0));
    struct operand right = step_operand(c, step_value(c, 1));
    register_id chosen = step_read(c, step_value(c, FIRST_CHOICE + is_negated));
    register_id other = step_read(c, step_value(c, FIRST_CHOICE + !is_negated));
    register_id result = step_define_last(c);
    encode_vex(c, float_form(VCMP, c->step->bits), XMM15, left, right);
    encode_immediate(c, float_predicate(c->step->test), 1);
    encode_vex(c, VBLENDVPS + (c->step->bits == 64), result, other, in_register(chosen));
    encode_immediate(c, (XMM15 - XMM0) << 4, 1);
}

void write_select(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    if (opcode_table[c->step->test].rule == RULE_FLOAT_COMPARE && bits == c->step->test_bits &&
        is_float_type(graph_type(c->graph, c->step->gate))) {
        blend_floats(c);
        return;
    }
    enum condition condition = write_test(c);
    gate_id second = step_value(c, FIRST_CHOICE + 1);
    bool inverts = step_can_overwrite(c, step_value(c, FIRST_CHOICE)) &&
                   !(step_can_overwrite(c, second) &&
                     c->values[second].home == registers_onward_hint(c, c->step->gate));
    gate_id other = step_value(c, FIRST_CHOICE + inverts);
    struct operand chosen = step_operand(c, other);
    register_id result = step_define_copy(c, step_value(c, FIRST_CHOICE + !inverts));
    if (result < XMM0) {
        encode(c, word_form(CMOV + (condition ^ inverts), bits), result, chosen);
        return;
    }
    uint32_t skip = encode_skip(c, condition ^ !inverts);
    x86_move(c, result, chosen.is_memory ? location_of(c, other) : chosen.base, size_of(c, other));
    encode_land(c, skip);
}

/* Floats are equal if neither of two jumps is taken, which is sooner known than a mask. */
static void branch_on_equal_floats(struct compiler *c)
{
    bool if_equal = (c->step->test == GATE_OP_FEQ) != c->step->is_negated;
    compare_floats(c, GATE_OP_FUEQ, c->step->test_bits);
    label_id ordered = assembler_label_after(&c->code, c->code.current);
    assembler_branch(&c->code, PARITY, block_label(c->cfg->blocks[c->block].successors[if_equal]),
                     ordered);
    assembler_begin(&c->code, ordered);
    step_branch(c, if_equal ? EQUAL : NOT_EQUAL);
}

void write_branch(struct compiler *c)
{
    if (c->step->test == GATE_OP_FEQ || c->step->test == GATE_OP_FNE)
        branch_on_equal_floats(c);
    else
        step_branch(c, write_test(c));
}

static void operate_with(struct compiler *c, enum arithmetic operation, register_id id,
                         uint64_t number)
{
    if ((int64_t)number == (int32_t)number) {
        encode_arithmetic_immediate(c, operation, 64, in_register(id), (int32_t)number);
    } else {
        encode_constant(c, RAX, number);
        encode(c, WIDE | arithmetic_form(operation), id, in_register(RAX));
    }
}

static uint32_t compare_with(struct compiler *c, gate_opcode test, register_id id, uint64_t number)
{
    operate_with(c, CMP, id, number);
    return tests[test].condition;
}

static void subtract(struct compiler *c, register_id to, register_id from, uint64_t number)
{
    if (number <= INT32_MAX) {
        encode(c, WIDE | LEA, to, in_memory(from, -(int32_t)number));
        return;
    }
    move_word(c, to, from);
    operate_with(c, SUB, to, number);
}

static void jump_by_table(struct compiler *c, struct image_offset table, register_id index)
{
    encode(c, WIDE | LEA, RAX, in_memory(NEXT_INSTRUCTION, 0));
    encode_distance(c, R_X86_64_PC32, table.symbol, (int32_t)table.offset);
    if (c->hardening.marks_branch_targets)
        encode_short(c, NOTRACK, 0);
    encode(c, INDIRECT, INDIRECT_JUMP, (struct operand){RAX, index, ENTRY_SCALE, true, 0});
}

const struct switches x86_switches = {compare_with, subtract, jump_by_table, NULL};
