/* Entering and leaving a circuit. Its frame, if it needs one, is from high to low:
 *
 *     stack arguments, return address, the caller's RBP,
 *     (RBP) the preserved registers that it uses, slots and spill slots, what alloca has taken */
#include "fast/x86/convention.h"
#include "fast/x86/steps.h"

#include "image/unwind.h"

enum {
    STACK_ARGUMENTS = 16, /* from RBP */
    STACK_PAGE = 4096,
    DWARF_RBP = 6,
    DWARF_RSP = 7,
    SAVED_FLOAT_SIZE = 16,
    SAVED_INTEGERS_SIZE = INTEGER_ARGUMENTS * STACK_WORD,
    SAVED_SIZE = SAVED_INTEGERS_SIZE + FLOAT_ARGUMENTS * SAVED_FLOAT_SIZE,
};

/* The fields of a va_list. */
enum {
    LIST_INTEGER_OFFSET = 0,
    LIST_FLOAT_OFFSET = 4,
    LIST_STACK = 8,
    LIST_SAVED = 16
};

static void save_variadic_registers(struct compiler *c)
{
    int32_t area = c->frame.variadic_area = frame_allocate(c, SAVED_SIZE, STACK_ALIGNMENT);
    for (int32_t i = 0; i < INTEGER_ARGUMENTS; i++)
        move_to_memory(c, in_memory(RBP, area + i * STACK_WORD), c_integer_arguments[i]);
    for (int32_t i = 0; i < FLOAT_ARGUMENTS; i++)
        encode_vex(c, VMOV_TO, XMM0 + i, 0,
                   in_memory(RBP, area + SAVED_INTEGERS_SIZE + i * SAVED_FLOAT_SIZE));
}

/* A caller promises nothing of the bits above an integer's width. */
static void receive_argument(struct compiler *c, gate_id id, struct argument location)
{
    bool is_narrow = !is_float_type(graph_type(c->graph, id)) && bits_of(c, id) < 64;
    struct operand on_stack = in_memory(RBP, STACK_ARGUMENTS + location.offset);
    if (c->values[id].is_rematerialized) {
        c->values[id].frame_offset = on_stack.displacement;
        c->frame.is_needed = true;
    } else if (location.id) {
        if (is_narrow)
            move_zero_extended(c, location.id, in_register(location.id), bits_of(c, id));
        registers_bind(c, location.id, id, false);
    } else {
        if (is_narrow) {
            move_zero_extended(c, RAX, on_stack, bits_of(c, id));
            move_to_memory(c, on_stack, RAX);
        }
        frame_adopt_slot(c, id, on_stack.displacement);
    }
}

static struct passed locate_parameters(struct compiler *c)
{
    const struct type *signature = graph_signature(c->graph);
    struct passed passed = {.convention = signature->convention};
    vec_reserve(c->arena, &c->arguments, signature->count);
    for (uint32_t i = 0; i < signature->count; i++)
        c->arguments.items[i] = convention_pass(c->module, &passed, &signature->members[i]);
    return passed;
}

void x86_enter(struct compiler *c)
{
    if (graph_signature(c->graph)->flags & GATE_SIGNATURE_VARIADIC)
        save_variadic_registers(c);
    locate_parameters(c);
    struct block_gates gates = schedule_block(c->schedule, 0);
    for (const gate_id *id = gates.items; !graph_input_count(c->graph, *id); id++)
        if (graph_op(c->graph, *id) == GATE_OP_ARG && c->values[*id].last_use)
            receive_argument(c, *id, c->arguments.items[graph_gate(c->graph, *id)->payload]);
}

void write_va_start(struct compiler *c)
{
    register_id list = step_read(c, step_value(c, 0));
    struct passed named = locate_parameters(c);
    encode(c, MOV_IMMEDIATE, 0, in_memory(list, LIST_INTEGER_OFFSET));
    encode_immediate(c, (uint64_t)STACK_WORD * __builtin_popcountll(named.integers), 4);
    encode(c, MOV_IMMEDIATE, 0, in_memory(list, LIST_FLOAT_OFFSET));
    encode_immediate(c, SAVED_INTEGERS_SIZE + SAVED_FLOAT_SIZE * named.float_count, 4);
    encode(c, WIDE | LEA, RAX, in_memory(RBP, STACK_ARGUMENTS + (int32_t)named.stack_size));
    move_to_memory(c, in_memory(list, LIST_STACK), RAX);
    encode(c, WIDE | LEA, RAX, in_memory(RBP, c->frame.variadic_area));
    move_to_memory(c, in_memory(list, LIST_SAVED), RAX);
}

/* Lowers the stack pointer by RAX, a page at a time, so that it cannot step over a guard page. The
 * last step goes too far, touches nothing, and is put right. */
static void grow_by_pages(struct compiler *c)
{
    uint32_t loop = c->code.bytes.count;
    encode(c, WIDE | TEST, RAX, in_memory(RSP, 0));
    encode_arithmetic_immediate(c, SUB, 64, in_register(RSP), STACK_PAGE);
    encode_arithmetic_immediate(c, SUB, 64, in_register(RAX), STACK_PAGE);
    encode_repeat(c, ABOVE_OR_EQUAL, loop);
    encode(c, WIDE | arithmetic_form(SUB), RSP, in_register(RAX));
    encode(c, WIDE | TEST, RAX, in_memory(RSP, 0));
}

/* A frame and the arguments of one call may both go untouched, so each has less than half a page.
 */
void frame_grow(struct compiler *c, int32_t size)
{
    if (size < STACK_PAGE / 2) {
        encode_arithmetic_immediate(c, SUB, 64, in_register(RSP), size);
        return;
    }
    encode_constant(c, RAX, size);
    grow_by_pages(c);
}

void write_alloca(struct compiler *c)
{
    int32_t alignment = (int32_t)graph_gate(c->graph, c->step->gate)->extra;
    struct operand size = step_operand(c, step_value(c, 0));
    c->frame.is_needed = true;
    x86_move(c, RAX, RSP);
    encode(c, WIDE | arithmetic_form(SUB), RAX, size);
    encode_arithmetic_immediate(c, AND, 64, in_register(RAX),
                                alignment > STACK_ALIGNMENT ? -alignment : -STACK_ALIGNMENT);
    encode(c, WIDE | UNARY, UNARY_NEG, in_register(RAX));
    encode(c, WIDE | arithmetic_form(ADD), RAX, in_register(RSP));
    grow_by_pages(c);
    x86_move(c, step_define_last(c), RSP);
}

void write_machine_pointer(struct compiler *c)
{
    c->frame.is_needed = true;
    x86_move(c, step_define(c), c->step->op == GATE_OP_FRAME_ADDRESS ? RBP : RSP);
}

void write_stack_restore(struct compiler *c)
{
    step_copy(c, RSP, step_value(c, 0));
}

#define NOTE_RULES(c, ...)                                                                         \
    assembler_note_frame_rules(&(c)->code, (const uint8_t[]){__VA_ARGS__},                         \
                               sizeof((const uint8_t[]){__VA_ARGS__}))

/* RBX and R12 to R15 have the same numbers in DWARF as in instructions. */
static void write_prologue(struct compiler *c, register_set saved)
{
    encode_short(c, PUSH, RBP);
    NOTE_RULES(c, FRAME_CFA_OFFSET, 2 * STACK_WORD, FRAME_SAVED | DWARF_RBP, 2);
    x86_move(c, RBP, RSP);
    NOTE_RULES(c, FRAME_CFA_REGISTER, DWARF_RBP);
    int32_t size = (int32_t)(c->frame.size + STACK_ALIGNMENT - 1) & -STACK_ALIGNMENT;
    for (uint8_t depth = 3; saved; size -= STACK_WORD, depth++) {
        register_id id = register_pop(&saved);
        encode_short(c, PUSH, id);
        NOTE_RULES(c, FRAME_SAVED | id, depth);
    }
    frame_grow(c, size);
}

/* The saved registers stay where the rules say, in the red zone, until the circuit has been left.
 */
static void write_epilogue(struct compiler *c, register_set saved)
{
    for (int32_t offset = -STACK_WORD; saved; offset -= STACK_WORD)
        encode(c, WIDE | MOV, register_pop(&saved), in_memory(RBP, offset));
    encode_short(c, LEAVE, 0);
    NOTE_RULES(c, FRAME_REMEMBER, FRAME_CFA, DWARF_RSP, STACK_WORD);
}

static void write_exit(struct compiler *c, const struct frame_exit *exit)
{
    if (!exit->is_tail_call) {
        encode_short(c, RET, 0);
    } else if (exit->callee) {
        encode_short(c, JUMP_RELATIVE, 0);
        move_name_symbol(c, R_X86_64_PLT32, exit->callee);
    } else {
        encode(c, INDIRECT, INDIRECT_JUMP, in_register(CALLEE_REGISTER));
    }
}

void x86_finish(struct compiler *c)
{
    register_set saved = c->frame.used & convention_preserved(graph_signature(c->graph));
    bool has_frame = c->frame.is_needed || saved;
    assembler_begin(&c->code, PROLOGUE_LABEL);
    if (has_frame)
        write_prologue(c, saved);
    assembler_end(&c->code, block_label(0));
    for (uint32_t i = 0; i < c->frame.exits.count; i++) {
        assembler_begin(&c->code, c->frame.exits.items[i].label);
        if (has_frame)
            write_epilogue(c, saved);
        write_exit(c, &c->frame.exits.items[i]);
        if (has_frame)
            NOTE_RULES(c, FRAME_RECALL);
        assembler_end(&c->code, 0);
    }
}
