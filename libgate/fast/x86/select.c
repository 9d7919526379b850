/* The gates that x86-64 folds into their user's instruction:
 *
 *     %s = shl i64 %a, 3;    %r = add i64 %x, %s      =>     lea r, [x + 8 * a]
 *     %v = load i32 %p;      %r = xor i32 %x, %v      =>     xor r, [p]
 *     %v = load i8 %p;       %c = eq i8 %v, 10        =>     cmp byte [p], 10 */
#include "fast/select.h"
#include "fast/x86/vectors.h"

/* A saturation takes two halves that a shuffle would only lay end to end. */
static bool select_halves(struct compiler *c, const struct step *step)
{
    const struct graph *g = c->graph;
    gate_id joined = graph_input(g, step->gate, 0);
    if (graph_op(g, joined) != GATE_OP_SHUFFLE || size_of(c, joined) <= HALF_SIZE ||
        size_of(c, graph_input(g, joined, 0)) != HALF_SIZE ||
        size_of(c, graph_input(g, joined, 1)) != HALF_SIZE)
        return false;
    for (uint32_t lane = 0; lane < type_at(c->module, graph_type(g, joined))->count; lane++)
        if (constant_lane(c->module, graph_gate(g, joined)->payload, lane) != lane)
            return false;
    select_use(c, graph_input(g, joined, 0));
    select_use(c, graph_input(g, joined, 1));
    return true;
}

/* `lea` adds an operand that it has shifted a little. */
static bool select_scaled(struct compiler *c, struct step *step, uint32_t index)
{
    gate_id shift = graph_input(c->graph, step->gate, index);
    gate_id other = graph_input(c->graph, step->gate, !index);
    uint64_t count;
    if (graph_op(c->graph, shift) != GATE_OP_SHL || graph_op(c->graph, other) == GATE_OP_CONST ||
        !constant_of(c, graph_input(c->graph, shift, 1), &count) || count > MOST_SCALE ||
        step->bits < 8 || !select_can_absorb(c, shift))
        return false;
    step->pattern = PATTERN_SCALED;
    step->scale = (uint8_t)count;
    select_use(c, other);
    select_use(c, graph_input(c->graph, shift, 0));
    return true;
}

bool x86_select(struct compiler *c, struct step *step)
{
    if (step->op == GATE_OP_ADD && !step->vector_size)
        return select_scaled(c, step, 1) || select_scaled(c, step, 0);
    if (step->is_idiom)
        return step->op == GATE_OP_TRUNC && select_halves(c, step);
    bool shifts = step->op == GATE_OP_SHL || step->op == GATE_OP_LSHR || step->op == GATE_OP_ASHR;
    gate_id counts = step->vector_size && shifts ? graph_input(c->graph, step->gate, 1) : 0;
    if (!counts || graph_op(c->graph, counts) != GATE_OP_SPLAT)
        return false;
    step->pattern = PATTERN_ONE_COUNT;
    select_use(c, graph_input(c->graph, step->gate, 0));
    select_use(c, graph_input(c->graph, counts, 0));
    return true;
}

struct address_modes x86_address_modes(const struct compiler *c, const struct step *step)
{
    (void)c, (void)step;
    return (struct address_modes){1 | 2 | 4 | 8, .has_displacement = true, .has_both = true};
}

static bool is_exact_size(uint32_t bits)
{
    return bits == 8 || bits == 16 || bits == 32 || bits == 64;
}

/* An instruction must read just the bytes that the load would. */
static bool vector_reads_memory(const struct compiler *c, const struct step *step, uint32_t index)
{
    uint32_t size = size_of(c, step->gate);
    if (size != HALF_SIZE && size != MOST_VECTOR_BYTES)
        return false;
    switch (step->op) {
    case GATE_OP_ZEXT:
    case GATE_OP_SEXT:
    case GATE_OP_ADD:
    case GATE_OP_AND:
    case GATE_OP_OR:
    case GATE_OP_XOR:
    case GATE_OP_FADD:
    case GATE_OP_FMUL:
        return true;
    case GATE_OP_SUB:
    case GATE_OP_FSUB:
    case GATE_OP_FDIV:
        return index;
    default:
        return false;
    }
}

bool x86_reads_memory(const struct compiler *c, const struct step *step, uint32_t index)
{
    if (step->is_idiom)
        return false;
    if (step->vector_size)
        return vector_reads_memory(c, step, index);
    if (step->test)
        return is_exact_size(step->test_bits) && opcode_table[step->test].group != GROUP_CHECKED &&
               opcode_table[step->test].rule != RULE_FLOAT_COMPARE;
    bool is_word = step->bits == word_bits(step->bits);
    switch (step->op) {
    case GATE_OP_SEXT:
        return is_exact_size(bits_of(c, graph_input(c->graph, step->gate, 0)));
    case GATE_OP_ADD:
    case GATE_OP_AND:
    case GATE_OP_OR:
    case GATE_OP_XOR:
        return is_word &&
               graph_op(c->graph, graph_input(c->graph, step->gate, !index)) != GATE_OP_CONST;
    case GATE_OP_MUL:
    case GATE_OP_FADD:
    case GATE_OP_FMUL:
        return is_word;
    case GATE_OP_SUB:
    case GATE_OP_FSUB:
    case GATE_OP_FDIV:
        return is_word && index;
    default:
        return false;
    }
}

bool x86_is_immediate(const struct compiler *c, const struct step *step, uint32_t index)
{
    gate_id value = c->uses.items[step->first_use + index].value;
    gate_opcode op = graph_op(c->graph, value);
    bool is_shift = step->op == GATE_OP_SHL || step->op == GATE_OP_LSHR || step->op == GATE_OP_ASHR;
    uint64_t bits;
    int32_t number;
    if (op != GATE_OP_CONST)
        return op != GATE_OP_ADDRESS;
    if (is_shift)
        return index;
    if (registers_for(c, value) == FLOAT_REGISTERS ||
        (step->op == GATE_OP_SELECT && index >= FIRST_CHOICE))
        return false;
    return immediate_of(c, value, word_bits(bits_of(c, value)), &number) ||
           (step->op == GATE_OP_AND && constant_of(c, value, &bits) && bits <= UINT32_MAX);
}
