/* Entering and leaving a circuit. Its frame, if it needs one, is from high to low:
 *
 *     stack arguments, return address, the caller's RBP,
 *     (RBP) the preserved registers that it uses, slots and spill slots, what alloca has taken */
#include "base/align.h"
#include "fast/x86/convention.h"
#include "fast/x86/steps.h"

enum {
    STACK_ARGUMENTS = 16, /* from RBP */
    STACK_PAGE = 4096,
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
static void receive_from_stack(struct compiler *c, gate_id id, int32_t offset)
{
    struct operand on_stack = in_memory(RBP, STACK_ARGUMENTS + offset);
    if (is_byval_argument(c->graph, id)) {
        c->values[id].frame_offset = on_stack.displacement;
        c->frame.is_needed = true;
        return;
    }
    if (registers_for(c, id) == INTEGER_REGISTERS && bits_of(c, id) < 64) {
        move_zero_extended(c, RAX, on_stack, bits_of(c, id));
        move_to_memory(c, on_stack, RAX);
    }
    frame_adopt_slot(c, id, on_stack.displacement);
}

void x86_enter(struct compiler *c)
{
    if (graph_signature(c->graph)->flags & GATE_SIGNATURE_VARIADIC)
        save_variadic_registers(c);
    receive_arguments(c, receive_from_stack);
}

void write_va_start(struct compiler *c)
{
    register_id list = step_read(c, step_value(c, 0));
    struct passed named = locate_parameters(c);
    encode(c, MOV_IMMEDIATE, 0, in_memory(list, LIST_INTEGER_OFFSET));
    encode_immediate(c, (uint64_t)STACK_WORD * __builtin_popcountll(named.integers), 4);
    encode(c, MOV_IMMEDIATE, 0, in_memory(list, LIST_FLOAT_OFFSET));
    encode_immediate(c, SAVED_INTEGERS_SIZE + SAVED_FLOAT_SIZE * named.float_count, 4);
    encode(c, WIDE | LEA, RAX, in_memory(RBP, STACK_ARGUMENTS + (int32_t)named.stack.size));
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
void x86_move_stack(struct compiler *c, int32_t bytes)
{
    if (-bytes < STACK_PAGE / 2) {
        encode_arithmetic_immediate(c, ADD, 64, in_register(RSP), bytes);
        return;
    }
    encode_constant(c, RAX, -bytes);
    grow_by_pages(c);
}

void x86_align_stack(struct compiler *c, location_id slot, uint32_t alignment)
{
    move_word(c, slot, RSP);
    encode(c, MOV, RAX, in_register(RSP));
    encode_arithmetic_immediate(c, AND, 32, in_register(RAX), (int32_t)alignment - 1);
    grow_by_pages(c);
}

void write_alloca(struct compiler *c)
{
    int32_t alignment = (int32_t)graph_gate(c->graph, c->step->gate)->extra;
    struct operand size = step_operand(c, step_value(c, 0));
    c->frame.is_needed = true;
    move_word(c, RAX, RSP);
    encode(c, WIDE | arithmetic_form(SUB), RAX, size);
    encode_arithmetic_immediate(c, AND, 64, in_register(RAX),
                                alignment > STACK_ALIGNMENT ? -alignment : -STACK_ALIGNMENT);
    encode(c, WIDE | UNARY, UNARY_NEG, in_register(RAX));
    encode(c, WIDE | arithmetic_form(ADD), RAX, in_register(RSP));
    grow_by_pages(c);
    move_word(c, step_define_last(c), RSP);
}

void write_machine_pointer(struct compiler *c)
{
    enum {
        CANARY_OFFSET = 0x28 /* in the thread control block */
    };
    c->frame.is_needed = true;
    if (graph_gate(c->graph, c->step->gate)->flags & FLAG_CANARY)
        encode_thread_load(c, step_define(c), CANARY_OFFSET);
    else
        move_word(c, step_define(c), c->step->op == GATE_OP_FRAME_ADDRESS ? RBP : RSP);
}

void write_stack_restore(struct compiler *c)
{
    step_copy(c, RSP, step_value(c, 0));
}

/* RBX and R12 to R15 have the same numbers in DWARF as in instructions. */
static void write_prologue(struct compiler *c, register_set saved, int32_t size)
{
    encode_short(c, PUSH, RBP);
    assembler_note_frame_rule(&c->code, FRAME_CFA, DWARF_RSP, STACK_ARGUMENTS);
    assembler_note_frame_rule(&c->code, FRAME_SAVED, DWARF_RBP, 2);
    move_word(c, RBP, RSP);
    assembler_note_frame_rule(&c->code, FRAME_CFA, DWARF_RBP, STACK_ARGUMENTS);
    for (uint8_t depth = 3; saved; size -= STACK_WORD, depth++) {
        register_id id = register_pop(&saved);
        encode_short(c, PUSH, id);
        assembler_note_frame_rule(&c->code, FRAME_SAVED, id, depth);
    }
    x86_move_stack(c, -size);
}

/* The saved registers stay where the rules say, in the red zone, until the circuit has been left.
 */
static void write_epilogue(struct compiler *c, register_set saved)
{
    for (int32_t offset = -STACK_WORD; saved; offset -= STACK_WORD)
        encode(c, WIDE | MOV, register_pop(&saved), in_memory(RBP, offset));
    encode_short(c, LEAVE, 0);
    assembler_note_frame_rule(&c->code, FRAME_REMEMBER, 0, 0);
    assembler_note_frame_rule(&c->code, FRAME_CFA, DWARF_RSP, STACK_WORD);
}

uint32_t x86_finish(struct compiler *c)
{
    register_set saved = frame_saved_registers(c);
    int32_t size = (int32_t)align_up(c->frame.size, STACK_ALIGNMENT);
    bool has_frame = c->frame.is_needed || saved;
    assembler_begin(&c->code, PROLOGUE_LABEL);
    if (c->hardening.marks_branch_targets)
        encode(c, HINT, 7, in_register(RDX));
    if (graph_signature(c->graph)->convention == GATE_CONVENTION_HANDLER &&
        locate_parameters(c).integers & register_bit(STANDS_FOR_RAX))
        move_word(c, STANDS_FOR_RAX, RAX);
    if (has_frame)
        write_prologue(c, saved, size);
    assembler_end(&c->code, block_label(0));
    for (uint32_t i = 0; i < c->frame.exits.count; i++) {
        const struct frame_exit *exit = &c->frame.exits.items[i];
        assembler_begin(&c->code, exit->label);
        encode_clear_upper_halves(c);
        if (has_frame)
            write_epilogue(c, saved);
        if (exit->is_tail_call)
            transfer(c, exit->callee, false);
        else
            encode_short(c, RET, 0);
        if (has_frame)
            assembler_note_frame_rule(&c->code, FRAME_RECALL, 0, 0);
        assembler_end(&c->code, 0);
    }
    return size + STACK_WORD;
}
