/* Integer arithmetic. It is done in 32 or 64 bits, and a narrower result is then wrapped. */
#include "fast/aarch64/steps.h"

static void write_binary(struct compiler *c, uint32_t form, gate_id left, gate_id right)
{
    register_id first = a64_read(c, left);
    register_id second = a64_read(c, right);
    a64_binary(c, word_form(form, c->step->bits), step_define_last(c), first, second);
}

/* With the second operand as select.c has found it. */
static void write_pattern(struct compiler *c, uint32_t form)
{
    const struct step *step = c->step;
    if (step->pattern == PATTERN_INVERTED)
        form |= INVERTED;
    else if (step->pattern >= PATTERN_SHIFTED)
        form = shifted_form(form, step->pattern - PATTERN_SHIFTED, step->scale);
    write_binary(c, form, step_value(c, 0), step_value(c, 1));
}

void a64_write_arithmetic(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    uint32_t form = c->step->op == GATE_OP_ADD ? ADD : SUB;
    int32_t number;
    if (c->step->sets_flags)
        form |= SETS_FLAGS;
    if (c->step->pattern == PATTERN_PRODUCT) {
        register_id addend = a64_read(c, step_value(c, 0));
        write_binary(c, adding_form(form == ADD ? MADD : MSUB, addend), step_value(c, 1),
                     step_value(c, 2));
    } else if (!c->step->pattern && immediate_of(c, step_value(c, 1), bits, &number) &&
               a64_is_arithmetic_immediate(number)) {
        register_id left = step_read(c, step_value(c, 0));
        a64_try_arithmetic(c, word_form(form, bits), step_define_last(c), left, number);
    } else {
        write_pattern(c, form);
    }
    a64_wrap(c, c->result, bits);
}

void a64_write_logical(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t bits = c->step->bits;
    uint32_t form = op == GATE_OP_AND ? AND : op == GATE_OP_OR ? ORR : EOR;
    uint64_t mask;
    bool is_constant = constant_of(c, step_value(c, 1), &mask);
    if (c->step->pattern == PATTERN_FIELD) {
        register_id value = step_read(c, step_value(c, 0));
        a64_extract(c, word_form(UBFM, bits), step_define_last(c), value, c->step->scale,
                    __builtin_popcountll(mask));
    } else if (!c->step->pattern && is_constant &&
               a64_is_logical_immediate(mask, word_bits(bits))) {
        register_id left = step_read(c, step_value(c, 0));
        a64_try_logical(c, word_form(form, bits), step_define_last(c), left, mask);
    } else {
        write_pattern(c, form);
    }
}

/* A factor that is a power of two plus one takes a shifted addition. */
void a64_write_multiply(struct compiler *c)
{
    gate_opcode op = c->step->op;
    gate_id left = step_value(c, 0);
    uint64_t factor;
    if (op != GATE_OP_MUL)
        write_binary(c, op == GATE_OP_SMULH ? SMULH : UMULH, left, step_value(c, 1));
    else if (constant_of(c, step_value(c, 1), &factor) && factor > 1 && is_power_of_two(factor - 1))
        write_binary(c, shifted_form(ADD, LSL, __builtin_ctzll(factor - 1)), left, left);
    else
        write_binary(c, adding_form(MADD, ZERO), left, step_value(c, 1));
    a64_wrap(c, c->result, c->step->bits);
}

/* The low bits of a remainder do not depend on how its operands were extended. */
void a64_write_divide(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t bits = c->step->bits;
    bool is_signed = op == GATE_OP_SDIV || op == GATE_OP_SREM;
    bool is_quotient = op == GATE_OP_SDIV || op == GATE_OP_UDIV;
    register_id left = step_read(c, step_value(c, 0));
    register_id right = step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    bool extends = is_signed && bits != word_bits(bits);
    if (extends) {
        a64_extend(c, SCRATCH, left, bits, true);
        a64_extend(c, SECOND_SCRATCH, right, bits, true);
    }
    a64_binary(c, word_form(is_signed ? SDIV : UDIV, bits), is_quotient ? result : SCRATCH,
               extends ? SCRATCH : left, extends ? SECOND_SCRATCH : right);
    if (!is_quotient)
        a64_binary(c, word_form(adding_form(MSUB, left), bits), result, SCRATCH, right);
    if (extends)
        a64_wrap(c, result, bits);
}

void a64_write_unary(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    bool negates = c->step->op == GATE_OP_NEG;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    if (!negates && a64_try_logical(c, word_form(EOR, bits), result, value, bits_mask(bits)))
        return;
    a64_binary(c, word_form(negates ? SUB : ORR | INVERTED, bits), result, ZERO, value);
    a64_wrap(c, result, bits);
}

/* A variable count of a narrow shift is below the width, or the result is poison. */
void a64_write_shift(struct compiler *c)
{
    static const uint8_t shifts[] = {[GATE_OP_SHL] = LSL,
                                     [GATE_OP_LSHR] = LSR,
                                     [GATE_OP_ASHR] = ASR,
                                     [GATE_OP_ROTL] = ROR,
                                     [GATE_OP_ROTR] = ROR};
    uint32_t bits = c->step->bits;
    enum shift shift = shifts[c->step->op];
    bool is_reversed = c->step->op == GATE_OP_ROTL;
    uint64_t count;
    register_id value = step_read(c, step_value(c, 0));
    register_id by = constant_of(c, step_value(c, 1), &count) ? 0 : step_read(c, step_value(c, 1));
    register_id result = step_define_last(c);
    if (shift == ASR && bits != word_bits(bits)) {
        a64_extend(c, SCRATCH, value, bits, true);
        value = SCRATCH;
    }
    if (by && is_reversed) {
        a64_binary(c, SUB, SECOND_SCRATCH, ZERO, by);
        by = SECOND_SCRATCH;
    }
    if (by)
        a64_binary(c, word_form(SHIFT_BY_REGISTER | shift << 10, bits), result, value, by);
    else
        a64_shift(c, shift, word_bits(bits), result, value, (is_reversed ? -count : count) % bits);
    if (shift != LSR)
        a64_wrap(c, result, bits);
}

/* Trailing zeros are the leading ones of the reversal; a bit above a narrow value ends the count.
 */
void a64_write_count(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    uint32_t spare = word_bits(bits) - bits;
    register_id value = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    if (c->step->op == GATE_OP_CLZ) {
        a64_unary(c, word_form(CLZ, bits), result, value);
        if (spare)
            a64_try_arithmetic(c, SUB, result, result, spare);
        return;
    }
    if (spare)
        a64_try_logical(c, word_form(ORR, bits), result, value, UINT64_C(1) << bits);
    a64_unary(c, word_form(RBIT, bits), result, spare ? result : value);
    a64_unary(c, word_form(CLZ, bits), result, result);
}

void a64_write_population(struct compiler *c)
{
    step_copy(c, VECTOR_SCRATCH, step_value(c, 0));
    a64_unary(c, VECTOR_CNT, VECTOR_SCRATCH, VECTOR_SCRATCH);
    a64_unary(c, VECTOR_ADDV, VECTOR_SCRATCH, VECTOR_SCRATCH);
    a64_unary(c, FMOV_TO_GENERAL, step_define_last(c), VECTOR_SCRATCH);
}

void a64_write_reversal(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    uint32_t word = word_bits(bits);
    uint32_t form = c->step->op == GATE_OP_BITREV ? word_form(RBIT, bits)
                    : word == 64                  ? REV_64
                                                  : REV_32;
    register_id value = step_read(c, step_value(c, 0));
    a64_unary(c, form, step_define_last(c), value);
    if (bits != word)
        a64_shift(c, LSR, word, c->result, c->result, word - bits);
}

void a64_write_sign_extension(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    if (a64_signed_load_bits(c, graph_input(c->graph, c->step->gate, 0))) {
        write_identity(c);
        return;
    }
    register_id value = step_read(c, step_value(c, 0));
    a64_extract(c, word_form(SBFM, bits), step_define_last(c), value, 0, operand_bits(c));
    a64_wrap(c, c->result, bits);
}

void a64_write_truncation(struct compiler *c)
{
    register_id value = step_read(c, step_value(c, 0));
    a64_extend(c, step_define_last(c), value, c->step->bits, false);
}
