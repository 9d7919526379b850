/* Integer arithmetic. It is done in 32 or 64 bits, and a narrower result is then wrapped. */
#include "fast/x86/steps.h"

struct pair {
    gate_id left;
    gate_id right;
};

/* If the operands can be exchanged, a constant or a load goes on the right and one that dies on the
 * left. */
static struct pair operands_of(const struct compiler *c, bool commutes)
{
    struct pair pair = {step_value(c, 0), step_value(c, 1)};
    register_id wanted = registers_onward_hint(c, c->step->gate);
    bool is_right_better =
        step_can_overwrite(c, pair.right) &&
        (!step_can_overwrite(c, pair.left) || c->values[pair.right].home == wanted);
    bool exchanges = commutes && graph_op(c->graph, pair.right) != GATE_OP_CONST &&
                     (graph_op(c->graph, pair.left) == GATE_OP_CONST || is_right_better);
    if (is_folded(c, 0) || is_folded(c, 1))
        exchanges = is_folded(c, 0);
    return exchanges ? (struct pair){pair.right, pair.left} : pair;
}

/* `lea` adds without destroying an operand. */
static bool try_sum(struct compiler *c, struct pair pair, uint32_t bits)
{
    struct operand sum = in_memory(c->values[pair.left].home, 0);
    if (!sum.base || step_can_overwrite(c, pair.left) || c->step->sets_flags)
        return false;
    if (c->values[pair.right].home)
        sum.index = c->values[pair.right].home;
    else if (!immediate_of(c, pair.right, word_bits(bits), &sum.displacement))
        return false;
    step_locate(c, pair.left);
    if (sum.index != NO_INDEX)
        step_locate(c, pair.right);
    encode(c, word_form(LEA, bits), step_define(c), sum);
    return true;
}

/* left + (right << scale). */
static void write_scaled(struct compiler *c, gate_id left, gate_id right, uint32_t scale)
{
    struct operand sum = in_memory(step_read(c, left), 0);
    sum.index = step_read(c, right);
    sum.scale = (uint8_t)scale;
    encode(c, word_form(LEA, c->step->bits), step_define_last(c), sum);
    move_wrap(c, c->result, c->step->bits);
}

/* A mask of whole bytes is a move, and one of the low word needs no wider instruction. */
static bool try_mask(struct compiler *c, struct pair pair)
{
    uint64_t mask;
    if (!constant_of(c, pair.right, &mask) || mask > UINT32_MAX)
        return false;
    if (mask == UINT8_MAX || mask == UINT16_MAX || mask == UINT32_MAX) {
        struct operand value = step_operand(c, pair.left);
        move_zero_extended(c, step_define_last(c), value, __builtin_popcountll(mask));
    } else {
        encode_arithmetic_immediate(c, AND, 32, in_register(step_define_copy(c, pair.left)),
                                    (int32_t)mask);
    }
    return true;
}

void write_arithmetic(struct compiler *c)
{
    static const uint8_t operations[] = {[GATE_OP_ADD] = ADD,
                                         [GATE_OP_SUB] = SUB,
                                         [GATE_OP_AND] = AND,
                                         [GATE_OP_OR] = OR,
                                         [GATE_OP_XOR] = XOR};
    uint32_t bits = c->step->bits;
    enum arithmetic operation = operations[c->step->op];
    if (c->step->pattern == PATTERN_SCALED) {
        write_scaled(c, step_value(c, 0), step_value(c, 1), c->step->scale);
        return;
    }
    struct pair pair = operands_of(c, operation != SUB);
    if (operation == AND && try_mask(c, pair))
        return;
    if (operation != ADD || !try_sum(c, pair, bits)) {
        int32_t number;
        if (immediate_of(c, pair.right, word_bits(bits), &number)) {
            encode_arithmetic_immediate(c, operation, word_bits(bits),
                                        in_register(step_define_copy(c, pair.left)), number);
        } else {
            struct operand right = step_operand(c, pair.right);
            encode(c, word_form(arithmetic_form(operation), bits), step_define_copy(c, pair.left),
                   right);
        }
    }
    if (operation == ADD || operation == SUB)
        move_wrap(c, c->result, bits);
}

void write_multiply(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    struct pair pair = operands_of(c, true);
    int32_t number;
    if (immediate_of(c, pair.left, word_bits(bits), &number))
        pair = (struct pair){pair.right, pair.left};
    if (immediate_of(c, pair.right, word_bits(bits), &number)) {
        if ((number == 3 || number == 5 || number == 9) && !c->step->sets_flags &&
            !c->values[pair.left].is_folded) {
            write_scaled(c, pair.left, pair.left, __builtin_ctz(number - 1));
            return;
        }
        struct operand left = step_operand(c, pair.left);
        encode(c, word_form(IMUL_IMMEDIATE, bits), step_define_last(c), left);
        encode_immediate(c, number, 4);
    } else {
        struct operand right = step_operand(c, pair.right);
        encode(c, word_form(IMUL, bits), step_define_copy(c, pair.left), right);
    }
    move_wrap(c, c->result, bits);
}

void write_unary(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    register_id result = step_define_copy(c, step_value(c, 0));
    encode(c, word_form(UNARY, bits), c->step->op == GATE_OP_NEG ? UNARY_NEG : UNARY_NOT,
           in_register(result));
    move_wrap(c, result, bits);
}

/* A variable count of a narrow shift is below the width, or the result is poison. */
void write_shift(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t bits = c->step->bits;
    enum shift shift = op == GATE_OP_SHL ? SHL : op == GATE_OP_LSHR ? SHR : SAR;
    bool needs_sign = shift == SAR && bits != word_bits(bits);
    uint64_t count;
    if (constant_of(c, step_value(c, 1), &count)) {
        register_id result = step_define_copy(c, step_value(c, 0));
        if (needs_sign)
            move_sign_extended(c, result, in_register(result), bits, bits);
        encode_shift(c, shift, word_bits(bits), result, count % bits);
    } else {
        register_id by = step_read(c, step_value(c, 1));
        struct operand value = step_operand(c, step_value(c, 0));
        if (needs_sign)
            move_sign_extended(c, RAX, value, bits, bits);
        uint32_t form = shift == SHL ? SHLX : shift == SHR ? SHRX : SARX;
        encode_vex(c, word_form(form, bits), step_define_last(c), by,
                   needs_sign ? in_register(RAX) : value);
    }
    if (shift != SHR)
        move_wrap(c, c->result, bits);
}

void write_rotate(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    enum shift shift = c->step->op == GATE_OP_ROTL ? ROL : ROR;
    uint64_t count;
    if (constant_of(c, step_value(c, 1), &count)) {
        struct operand value = step_operand(c, step_value(c, 0));
        encode_vex(c, word_form(RORX, bits), step_define_last(c), 0, value);
        encode_immediate(c, (shift == ROL ? -count : count) % bits, 1);
        return;
    }
    step_claim(c, RCX);
    step_copy(c, RCX, step_value(c, 1));
    encode(c, word_form(SHIFT_BY_CL, bits), shift,
           in_register(step_define_copy(c, step_value(c, 0))));
}

void write_count(struct compiler *c)
{
    gate_opcode op = c->step->op;
    uint32_t bits = c->step->bits;
    struct operand value = step_operand(c, step_value(c, 0));
    uint32_t spare = word_bits(bits) - bits;
    if (op == GATE_OP_CTZ && spare) {
        encode(c, WIDE | MOV, RAX, value);
        value = in_register(RAX);
        encode(c, WIDE | BIT_IMMEDIATE, BIT_SET, value);
        encode_immediate(c, bits, 1);
    }
    uint32_t form = op == GATE_OP_CLZ ? LZCNT : op == GATE_OP_CTZ ? TZCNT : POPCNT;
    encode(c, word_form(form, bits), step_define_last(c), value);
    if (op == GATE_OP_CLZ && spare)
        encode_arithmetic_immediate(c, SUB, 32, in_register(c->result), (int32_t)spare);
}

void write_byte_swap(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    register_id result = step_define_copy(c, step_value(c, 0));
    encode_short(c, word_form(BSWAP, bits), result);
    encode_shift(c, SHR, word_bits(bits), result, word_bits(bits) - bits);
}

/* Division and the high half of a product, which work on RDX above RAX. */
void write_wide(struct compiler *c)
{
    static const uint8_t digits[] = {
        [GATE_OP_SDIV] = UNARY_IDIV, [GATE_OP_UDIV] = UNARY_DIV,   [GATE_OP_SREM] = UNARY_IDIV,
        [GATE_OP_UREM] = UNARY_DIV,  [GATE_OP_SMULH] = UNARY_IMUL, [GATE_OP_UMULH] = UNARY_MUL};
    gate_opcode op = c->step->op;
    uint32_t bits = c->step->bits;
    step_claim(c, RDX);
    struct operand right = step_operand(c, step_value(c, 1));
    step_copy(c, RAX, step_value(c, 0));
    if (digits[op] == UNARY_IDIV && bits != word_bits(bits)) {
        register_id extended = step_temporary(c, INTEGER_REGISTERS);
        move_sign_extended(c, RAX, in_register(RAX), bits, bits);
        move_sign_extended(c, extended, right, bits, bits);
        right = in_register(extended);
    }
    if (digits[op] == UNARY_IDIV)
        encode_short(c, word_form(SIGN_INTO_RDX, bits), 0);
    else if (digits[op] == UNARY_DIV)
        encode(c, arithmetic_form(XOR), RDX, in_register(RDX));
    encode(c, word_form(UNARY, bits), digits[op], right);
    bool is_quotient = op == GATE_OP_SDIV || op == GATE_OP_UDIV;
    move_zero_extended(c, step_define_last(c), in_register(is_quotient ? RAX : RDX), bits);
}

void write_sign_extension(struct compiler *c)
{
    uint32_t bits = c->step->bits;
    if (graph_type(c->graph, step_value(c, 0)) == TYPE_I1 && operand_bits(c) == 1) {
        encode(c, word_form(UNARY, bits), UNARY_NEG,
               in_register(step_define_copy(c, step_value(c, 0))));
    } else {
        struct operand value = step_operand(c, step_value(c, 0));
        move_sign_extended(c, step_define_last(c), value, operand_bits(c), bits);
    }
    move_wrap(c, c->result, bits);
}

void write_truncation(struct compiler *c)
{
    struct operand value = step_operand(c, step_value(c, 0));
    move_zero_extended(c, step_define_last(c), value, c->step->bits);
}
