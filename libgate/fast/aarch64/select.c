/* The gates that AArch64 folds into their user's instruction:
 *
 *     %p = mul i64 %a, %b;   %r = add i64 %x, %p      =>     madd r, a, b, x
 *     %s = shl i64 %a, 3;    %r = xor i64 %x, %s      =>     eor r, x, a, lsl #3
 *     %n = not i64 %a;       %r = and i64 %x, %n      =>     bic r, x, a
 *     %s = lshr i64 %a, 8;   %r = and i64 %s, 255     =>     ubfx r, a, #8, #8
 *     %v = load i16 %p;      %r = sext i64 %v         =>     ldrsh r, [p] */
#include "fast/aarch64/steps.h"

#include "fast/select.h"

static bool is_logical(gate_opcode op)
{
    return op == GATE_OP_AND || op == GATE_OP_OR || op == GATE_OP_XOR;
}

/* Whether a gate shifts a whole register by a constant; if so, the step gets the count. */
static bool match_shift(const struct compiler *c, struct step *step, gate_id id)
{
    gate_opcode op = graph_op(c->graph, id);
    uint64_t count;
    if ((op != GATE_OP_SHL && op != GATE_OP_LSHR && op != GATE_OP_ASHR) ||
        step->bits != word_bits(step->bits) ||
        !constant_of(c, graph_input(c->graph, id, 1), &count))
        return false;
    step->scale = count % step->bits;
    return true;
}

static bool match_field(const struct compiler *c, struct step *step, gate_id shift, gate_id mask)
{
    uint64_t bits;
    return step->op == GATE_OP_AND && graph_op(c->graph, shift) == GATE_OP_LSHR &&
           constant_of(c, mask, &bits) && bits && is_power_of_two(bits + 1) &&
           match_shift(c, step, shift) && step->scale + __builtin_popcountll(bits) <= step->bits;
}

static enum pattern match_operand(const struct compiler *c, struct step *step, gate_id operand,
                                  gate_id other)
{
    gate_opcode op = graph_op(c->graph, operand);
    if (!select_can_absorb(c, operand))
        return PATTERN_PLAIN;
    if (match_field(c, step, operand, other))
        return PATTERN_FIELD;
    if (graph_op(c->graph, other) == GATE_OP_CONST)
        return PATTERN_PLAIN;
    if (op == GATE_OP_MUL && !is_logical(step->op))
        return PATTERN_PRODUCT;
    if (op == GATE_OP_NOT && (step->op == GATE_OP_AND || step->bits == word_bits(step->bits)))
        return is_logical(step->op) ? PATTERN_INVERTED : PATTERN_PLAIN;
    if (!match_shift(c, step, operand))
        return PATTERN_PLAIN;
    return PATTERN_SHIFTED + (op == GATE_OP_SHL ? LSL : op == GATE_OP_LSHR ? LSR : ASR);
}

static bool select_operand(struct compiler *c, struct step *step, uint32_t index)
{
    gate_id operand = graph_input(c->graph, step->gate, index);
    gate_id other = graph_input(c->graph, step->gate, !index);
    step->pattern = match_operand(c, step, operand, other);
    if (step->pattern == PATTERN_PLAIN)
        return false;
    if (step->pattern != PATTERN_FIELD)
        select_use(c, other);
    select_use(c, graph_input(c->graph, operand, 0));
    if (step->pattern == PATTERN_FIELD)
        select_use(c, other);
    else if (step->pattern == PATTERN_PRODUCT)
        select_use(c, graph_input(c->graph, operand, 1));
    return true;
}

bool a64_select(struct compiler *c, struct step *step)
{
    gate_opcode op = step->op;
    if (step->vector_size || (op != GATE_OP_ADD && op != GATE_OP_SUB && !is_logical(op)))
        return false;
    return select_operand(c, step, 1) || (op != GATE_OP_SUB && select_operand(c, step, 0));
}

uint32_t a64_signed_load_bits(const struct compiler *c, gate_id load)
{
    gate_id user = select_only_user(c, load);
    if (!user || graph_op(c->graph, load) != GATE_OP_LOAD ||
        graph_op(c->graph, user) != GATE_OP_SEXT ||
        is_vector_type(c->module, graph_type(c->graph, load)) || ordering_of(c, load))
        return 0;
    uint32_t from = bits_of(c, load);
    uint32_t to = bits_of(c, user);
    return (from == 8 || from == 16 || from == 32) && to == word_bits(to) ? to : 0;
}

/* An ordered access takes a bare base. */
struct address_modes a64_address_modes(const struct compiler *c, const struct step *step)
{
    enum {
        SCALES_OF_ADD = 0x1f
    };
    struct address_modes modes = {SCALES_OF_ADD, .has_displacement = true, .extends_index = true};
    if (step->op == GATE_OP_OFFSET)
        return modes;
    if (step->op == GATE_OP_PREFETCH)
        return (struct address_modes){.has_displacement = true};
    if (ordering_of(c, step->gate) > GATE_ORDERING_RELAXED || step->op == GATE_OP_ATOMIC_RMW ||
        step->op == GATE_OP_CMPXCHG)
        return (struct address_modes){0};
    modes.scales = 1 | accessed_size(c, step->gate);
    return modes;
}

bool a64_is_immediate(const struct compiler *c, const struct step *step, uint32_t index)
{
    gate_id value = c->uses.items[step->first_use + index].value;
    gate_opcode op = step->test && index < FIRST_CHOICE ? step->test : step->op;
    uint64_t bits;
    int32_t number;
    if (graph_op(c->graph, value) == GATE_OP_SLOT)
        return !index && (op == GATE_OP_LOAD || op == GATE_OP_STORE) &&
               !c->uses.items[step->first_use + 1].value;
    if (op >= GATE_OP_SHL && op <= GATE_OP_ROTR)
        return index;
    if (!constant_of(c, value, &bits) || registers_for(c, value) != INTEGER_REGISTERS)
        return false;
    uint32_t width = word_bits(bits_of(c, value));
    if (!bits || step->vector_size || step->pattern)
        return !bits || step->vector_size || step->pattern == PATTERN_FIELD;
    if (is_logical(op))
        return a64_is_logical_immediate(bits, width);
    if (op == GATE_OP_MUL)
        return is_power_of_two(bits - 1);
    return (op == GATE_OP_ADD || op == GATE_OP_SUB || opcode_table[op].group == GROUP_COMPARE) &&
           index && immediate_of(c, value, width, &number) && a64_is_arithmetic_immediate(number);
}
