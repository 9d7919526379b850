/* Entering and leaving a circuit. Its frame, if it needs one, is from high to low:
 *
 *     stack arguments, the preserved registers that it uses, slots and spill slots,
 *     the return address, (X29) the caller's X29, what alloca has taken
 *
 * Accesses reach far only upwards, so the frame pointer lies below the slots. How far above it the
 * stack arguments are is known only at the end, so they are fetched on entry, from ENTRY_STACK. */
#include "fast/aarch64/convention.h"
#include "fast/aarch64/steps.h"

#include "base/align.h"
#include "image/unwind.h"

enum {
    ENTRY_STACK = SECOND_SCRATCH, /* holds the caller's stack pointer, where that is needed */
    STACK_PAGE = 4096,
    PAIR_SIZE = 2 * STACK_WORD,
    LARGEST_PAIR_OFFSET = 504,
    DWARF_V0 = 64,
    SAVED_FLOAT_SIZE = 16,
};

/* What a variadic circuit saves, and the fields of a va_list. */
enum {
    SAVED_FLOATS_TOP = ARGUMENT_REGISTERS * SAVED_FLOAT_SIZE,
    SAVED_INTEGERS_TOP = SAVED_FLOATS_TOP + ARGUMENT_REGISTERS * STACK_WORD,

    LIST_STACK = 0,
    LIST_INTEGERS_TOP = 8,
    LIST_FLOATS_TOP = 16,
    LIST_OFFSETS = 24, /* two of 32 bits, which count up to the tops */
};

static void access_by(struct compiler *c, uint32_t form, register_id data, uint32_t size,
                      register_id base, int32_t offset)
{
    a64_access(c, access_form(form, data, size), data,
               (struct address){base, .displacement = offset});
}

static void save_variadic_registers(struct compiler *c)
{
    int32_t area = c->frame.variadic_area = frame_allocate(c, SAVED_INTEGERS_TOP, STACK_ALIGNMENT);
    for (int32_t i = 0; i < ARGUMENT_REGISTERS; i++) {
        access_by(c, STORE, V(i), SAVED_FLOAT_SIZE, FRAME_POINTER, area + i * SAVED_FLOAT_SIZE);
        access_by(c, STORE, X(i), STACK_WORD, FRAME_POINTER,
                  area + SAVED_FLOATS_TOP + i * STACK_WORD);
    }
}

/* The prologue will have kept the caller's stack pointer for this. */
static void load_entry_stack(struct compiler *c, register_id to)
{
    if (!c->frame.entry_stack)
        c->frame.entry_stack = frame_allocate(c, STACK_WORD, STACK_WORD);
    c->frame.needs_entry_stack = true;
    access_by(c, LOAD, to, STACK_WORD, FRAME_POINTER, c->frame.entry_stack);
}

static void receive_from_stack(struct compiler *c, gate_id id, int32_t offset)
{
    uint32_t size = type_at(c->module, graph_type(c->graph, id))->size;
    register_id through = registers_for(c, id) == FLOAT_REGISTERS ? VECTOR_SCRATCH : SCRATCH;
    c->frame.needs_entry_stack = true;
    if (is_byval_argument(c->graph, id))
        a64_add(c, through, ENTRY_STACK, offset, through);
    else
        access_by(c, LOAD, through, size, ENTRY_STACK, offset);
    if (through == SCRATCH)
        a64_wrap(c, through, bits_of(c, id));
    move_value(c, frame_spill_slot(c, id), through, id);
}

void a64_enter(struct compiler *c)
{
    if (graph_signature(c->graph)->flags & GATE_SIGNATURE_VARIADIC)
        save_variadic_registers(c);
    receive_arguments(c, receive_from_stack);
}

void a64_write_va_start(struct compiler *c)
{
    register_id list = step_read(c, step_value(c, 0));
    struct passed named = locate_parameters(c);
    int32_t area = c->frame.variadic_area;
    load_entry_stack(c, SCRATCH);
    a64_add(c, SCRATCH, SCRATCH, (int64_t)align_up(named.stack.size, STACK_WORD), SECOND_SCRATCH);
    access_by(c, STORE, SCRATCH, STACK_WORD, list, LIST_STACK);
    a64_add(c, SCRATCH, FRAME_POINTER, area + SAVED_INTEGERS_TOP, SCRATCH);
    access_by(c, STORE, SCRATCH, STACK_WORD, list, LIST_INTEGERS_TOP);
    a64_add(c, SCRATCH, FRAME_POINTER, area + SAVED_FLOATS_TOP, SCRATCH);
    access_by(c, STORE, SCRATCH, STACK_WORD, list, LIST_FLOATS_TOP);
    uint32_t integer_offset = (a64_integers_passed(&named) - ARGUMENT_REGISTERS) * STACK_WORD;
    uint32_t float_offset = (named.float_count - ARGUMENT_REGISTERS) * SAVED_FLOAT_SIZE;
    a64_constant(c, SCRATCH, (uint64_t)float_offset << 32 | integer_offset);
    access_by(c, STORE, SCRATCH, STACK_WORD, list, LIST_OFFSETS);
}

static void copy_pointer(struct compiler *c, register_id to, register_id from)
{
    a64_try_arithmetic(c, WIDE | ADD, to, from, 0);
}

/* Lowers the stack pointer to SCRATCH, a page at a time, so that it cannot step over a guard page.
 * The last step goes too far, touches nothing, and is put right. */
static void grow_by_pages(struct compiler *c)
{
    uint32_t loop = c->code.bytes.count;
    access_by(c, LOAD, ZERO, STACK_WORD, STACK_POINTER, 0);
    a64_try_arithmetic(c, WIDE | SUB, STACK_POINTER, STACK_POINTER, STACK_PAGE);
    a64_binary(c, extended_form(WIDE | SUB | SETS_FLAGS, UXTX, 0), ZERO, STACK_POINTER, SCRATCH);
    a64_repeat(c, B_COND | HI, loop);
    copy_pointer(c, STACK_POINTER, SCRATCH);
    access_by(c, LOAD, ZERO, STACK_WORD, STACK_POINTER, 0);
}

/* A frame and the arguments of one call may both go untouched, so each has less than half a page.
 */
static bool needs_probes(int32_t size)
{
    return size >= STACK_PAGE / 2;
}

void a64_move_stack(struct compiler *c, int32_t bytes)
{
    bool probes = needs_probes(-bytes);
    a64_add(c, probes ? SCRATCH : STACK_POINTER, STACK_POINTER, bytes, SCRATCH);
    if (probes)
        grow_by_pages(c);
}

void a64_align_stack(struct compiler *c, location_id slot, uint32_t alignment)
{
    copy_pointer(c, SCRATCH, STACK_POINTER);
    a64_move(c, slot, SCRATCH, STACK_WORD);
    a64_try_logical(c, WIDE | AND, SCRATCH, SCRATCH, -(uint64_t)alignment);
    grow_by_pages(c);
}

void a64_restore_stack(struct compiler *c, location_id slot)
{
    a64_move(c, SCRATCH, slot, STACK_WORD);
    copy_pointer(c, STACK_POINTER, SCRATCH);
}

/* A size beyond the stack's own address makes for address 0, and so for the guard page. */
void a64_write_alloca(struct compiler *c)
{
    uint64_t alignment = graph_gate(c->graph, c->step->gate)->extra;
    register_id size = step_read(c, step_value(c, 0));
    register_id result = step_define_last(c);
    c->frame.is_needed = c->frame.moves_stack = true;
    a64_binary(c, extended_form(WIDE | SUB | SETS_FLAGS, UXTX, 0), SCRATCH, STACK_POINTER, size);
    a64_binary(c, conditional_form(WIDE | CSEL, HS), SCRATCH, SCRATCH, ZERO);
    a64_try_logical(c, WIDE | AND, SCRATCH, SCRATCH,
                    -(alignment > STACK_ALIGNMENT ? alignment : STACK_ALIGNMENT));
    grow_by_pages(c);
    copy_pointer(c, result, STACK_POINTER);
}

void a64_write_machine_pointer(struct compiler *c)
{
    c->frame.is_needed = true;
    if (graph_gate(c->graph, c->step->gate)->flags & FLAG_STATEPOINT)
        load_entry_stack(c, step_define(c));
    else
        copy_pointer(c, step_define(c),
                     c->step->op == GATE_OP_FRAME_ADDRESS ? FRAME_POINTER : STACK_POINTER);
}

void a64_write_stack_restore(struct compiler *c)
{
    c->frame.is_needed = c->frame.moves_stack = true;
    copy_pointer(c, STACK_POINTER, step_read(c, step_value(c, 0)));
}

/* The preserved registers that a circuit uses, as they are pushed. A last one of its class is
 * paired with a scratch register, which it is harmless to restore. */
struct saved {
    register_id pairs[REGISTER_LIMIT / 2][2];
    uint32_t count;
};

static struct saved pair_up(register_set set)
{
    struct saved saved = {0};
    while (set) {
        register_id *pair = saved.pairs[saved.count++];
        pair[0] = register_pop(&set);
        bool is_float = is_vector_register(pair[0]);
        bool has_partner = set && is_vector_register(__builtin_ctzll(set)) == is_float;
        pair[1] = has_partner ? register_pop(&set) : is_float ? VECTOR_SCRATCH : SCRATCH;
    }
    return saved;
}

static uint32_t dwarf_number(register_id id)
{
    return number_of(id) + (is_vector_register(id) ? DWARF_V0 : 0);
}

static void note_frame_top(struct compiler *c, register_id base, uint32_t depth)
{
    assembler_note_frame_rule(&c->code, FRAME_CFA, dwarf_number(base), depth);
}

/* A pair lies so many bytes below the frame's top; or, for 0, is back in its registers. */
static void note_pair(struct compiler *c, const register_id pair[2], uint32_t depth)
{
    for (uint32_t i = 0; i < 2 && pair[i] != SCRATCH && pair[i] != VECTOR_SCRATCH; i++)
        assembler_note_frame_rule(&c->code, depth ? FRAME_SAVED : FRAME_RESTORED,
                                  dwarf_number(pair[i]), depth / STACK_WORD - i);
}

static const register_id frame_record[2] = {FRAME_POINTER, LINK};

static void write_prologue(struct compiler *c, const struct saved *saved, int32_t size)
{
    uint32_t depth = 0;
    for (uint32_t i = 0; i < saved->count; i++) {
        a64_pair(c, false, PRE_INDEXED, saved->pairs[i][0], saved->pairs[i][1], -PAIR_SIZE);
        note_frame_top(c, STACK_POINTER, depth += PAIR_SIZE);
        note_pair(c, saved->pairs[i], depth);
    }
    depth += size;
    if (size > LARGEST_PAIR_OFFSET) {
        if (needs_probes(size))
            note_frame_top(c, ENTRY_STACK, 0);
        a64_move_stack(c, -size);
        note_frame_top(c, STACK_POINTER, depth);
        a64_pair(c, false, NOT_INDEXED, FRAME_POINTER, LINK, 0);
    } else {
        a64_pair(c, false, PRE_INDEXED, FRAME_POINTER, LINK, -size);
        note_frame_top(c, STACK_POINTER, depth);
    }
    note_pair(c, frame_record, depth);
    copy_pointer(c, FRAME_POINTER, STACK_POINTER);
    note_frame_top(c, FRAME_POINTER, depth);
    if (c->frame.entry_stack)
        access_by(c, STORE, ENTRY_STACK, STACK_WORD, FRAME_POINTER, c->frame.entry_stack);
}

static void write_epilogue(struct compiler *c, const struct saved *saved, int32_t size)
{
    uint32_t depth = saved->count * PAIR_SIZE;
    bool is_large = size > LARGEST_PAIR_OFFSET;
    if (c->frame.moves_stack)
        copy_pointer(c, STACK_POINTER, FRAME_POINTER);
    a64_pair(c, true, is_large ? NOT_INDEXED : POST_INDEXED, FRAME_POINTER, LINK,
             is_large ? 0 : size);
    note_pair(c, frame_record, 0);
    if (is_large) {
        note_frame_top(c, STACK_POINTER, depth + size);
        a64_move_stack(c, size);
    }
    note_frame_top(c, STACK_POINTER, depth);
    for (uint32_t i = saved->count; i--;) {
        a64_pair(c, true, POST_INDEXED, saved->pairs[i][0], saved->pairs[i][1], PAIR_SIZE);
        note_pair(c, saved->pairs[i], 0);
        note_frame_top(c, STACK_POINTER, depth -= PAIR_SIZE);
    }
}

static void write_exit(struct compiler *c, const struct frame_exit *exit)
{
    if (!exit->is_tail_call) {
        a64_emit(c, RET);
    } else if (exit->callee.symbol) {
        assembler_note_relocation(&c->code, R_AARCH64_JUMP26, exit->callee.symbol, 0);
        a64_emit(c, B);
    } else {
        a64_unary(c, BR, X(0), CALLEE_REGISTER);
    }
}

/* Signs the return address, or checks its signature. */
static void toggle_signature(struct compiler *c, uint32_t instruction)
{
    a64_emit(c, instruction);
    assembler_note_frame_rule(&c->code, FRAME_TOGGLE_SIGNATURE, 0, 0);
}

uint32_t a64_finish(struct compiler *c)
{
    struct saved saved = pair_up(frame_saved_registers(c));
    int32_t size = (int32_t)align_up(c->frame.size, STACK_ALIGNMENT);
    bool has_frame = c->frame.is_needed || saved.count;
    bool signs = has_frame ? c->hardening.signs_return : c->hardening.signs_leaf_return;
    assembler_begin(&c->code, PROLOGUE_LABEL);
    if (signs)
        toggle_signature(c, PACIASP);
    else if (c->hardening.marks_branch_targets)
        a64_emit(c, BTI_C);
    if (c->frame.needs_entry_stack || needs_probes(size))
        copy_pointer(c, ENTRY_STACK, STACK_POINTER);
    if (has_frame)
        write_prologue(c, &saved, size);
    assembler_end(&c->code, block_label(0));
    for (uint32_t i = 0; i < c->frame.exits.count; i++) {
        assembler_begin(&c->code, c->frame.exits.items[i].label);
        assembler_note_frame_rule(&c->code, FRAME_REMEMBER, 0, 0);
        if (has_frame)
            write_epilogue(c, &saved, size);
        if (signs)
            toggle_signature(c, AUTIASP);
        write_exit(c, &c->frame.exits.items[i]);
        assembler_note_frame_rule(&c->code, FRAME_RECALL, 0, 0);
        assembler_end(&c->code, 0);
    }
    return size + saved.count * PAIR_SIZE;
}
