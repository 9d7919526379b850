/* The interpreter's loop, and its calls and returns. A call between routines is a new frame and a
 * jump: only a call through machine code enters the loop again. */
#include "interp/execute.h"

#include "host/backtrace.h"
#include "host/fault.h"
#include "host/trap.h"
#include "interp/atomic.h"
#include "interp/compound.h"
#include "interp/registry.h"
#include "interp/stack.h"

#include <string.h>

/* Where a routine's result goes, and what happens next. A tail call hands it on. */
struct continuation {
    struct frame *caller; /* NULL if that is machine code */
    const struct instruction *resume;
    uint64_t *result;
    uint32_t result_words;
    uintptr_t mark; /* of the stack before the call */
};

struct frame {
    struct interpreted_frame shown; /* to backtraces */
    struct continuation continuation;
    const struct routine *routine;
    const struct variadic_list *extras;
    uint64_t words[];
};

struct machine {
    union {
        struct frame *frame;
        const struct interpreted_frame *shown;
    };
    struct stack stack;
};

_Noreturn void execute_trap(const struct routine *routine, gate_trap_code code)
{
    if (routine->program->trap_handler)
        routine->program->trap_handler(code);
    else
        trap_raise(code, 0);
    __builtin_trap();
}

static void *allocate(struct machine *machine, const struct routine *routine, uint64_t size,
                      uint32_t alignment)
{
    void *bytes = stack_allocate(&machine->stack, size, alignment);
    if (!bytes)
        execute_trap(routine, GATE_TRAP_STACK_OVERFLOW);
    return bytes;
}

/* C programs call functions through the wrong type, so the two counts may differ. The words may
 * overlap, since a tail call's arguments lie in the frame that it replaces. */
static void pass_words(uint64_t *to, uint32_t wanted, const uint64_t *from, uint32_t given)
{
    uint32_t count = given < wanted ? given : wanted;
    if (count)
        memmove(to, from, count * sizeof *to);
    if (count < wanted)
        memset(to + count, 0, (wanted - count) * sizeof *to);
}

/* Makes the routine's frame the current one, and gives its first instruction. */
static const struct instruction *enter(struct machine *machine, const struct routine *routine,
                                       struct continuation continuation, const uint64_t *arguments,
                                       uint32_t argument_words)
{
    size_t size = sizeof(struct frame) + routine->word_count * sizeof(uint64_t);
    struct frame *frame = allocate(machine, routine, size, STACK_ALIGNMENT);
    uint32_t first_constant = routine->signature->word_count;
    pass_words(frame->words, first_constant, arguments, argument_words);
    memcpy(frame->words + first_constant, routine->constants,
           routine->constant_count * sizeof(uint64_t));
    frame->shown =
        (struct interpreted_frame){continuation.caller ? &continuation.caller->shown : NULL,
                                   routine->program->positions, routine->name, 0};
    frame->continuation = continuation;
    frame->routine = routine;
    machine->frame = frame;
    return routine->instructions;
}

/* The arguments that follow the callee's named ones, as a `va_list` on the stack. */
static const struct variadic_list *gather_extras(struct machine *machine,
                                                 const struct routine *callee,
                                                 const struct call *call, const uint64_t *arguments)
{
    uint32_t named = callee->signature->count;
    struct extent extent = variadic_measure(call, named);
    struct variadic_list *list = allocate(machine, callee, sizeof *list, STACK_ALIGNMENT);
    variadic_gather(list, allocate(machine, callee, extent.size, extent.alignment), call, named,
                    arguments);
    return list;
}

/* These two give the instruction that runs next, in the frame that is current then. */
static const struct instruction *call(struct machine *machine, const struct instruction *at)
{
    struct frame *frame = machine->frame;
    const struct native_signature *signature = at->call->signature;
    const uint64_t *arguments = frame->words + at->b;
    void *address = word_pointer(frame->words[at->a]);
    const struct routine *callee = at->call->callee;
    if (!callee && !at->call->is_native)
        callee = registry_find(frame->routine->program, address);
    if (!callee) {
        if (signature->fault)
            execute_trap(frame->routine, GATE_TRAP_BAD_CALL);
        native_call(signature, address, arguments, frame->words + at->result);
        return at + 1;
    }

    struct continuation continuation = {frame, at + 1, frame->words + at->result,
                                        signature->result.word_count, machine->stack.top};
    const struct variadic_list *extras = NULL;
    if (callee->signature->is_variadic) {
        extras = gather_extras(machine, callee, at->call, arguments);
    } else if (at->step == STEP_TAIL_CALL) {
        continuation = frame->continuation;
        stack_release(&machine->stack, continuation.mark);
    }
    const struct instruction *first =
        enter(machine, callee, continuation, arguments, signature->word_count);
    machine->frame->extras = extras;
    return first;
}

static const struct instruction *leave(struct machine *machine, const struct instruction *at)
{
    const struct frame *frame = machine->frame;
    const struct continuation *continuation = &frame->continuation;
    pass_words(continuation->result, continuation->result_words, frame->words + at->a, at->count);
    stack_release(&machine->stack, continuation->mark);
    machine->frame = continuation->caller;
    return continuation->resume;
}

static uint32_t switch_target(const struct instruction *at, const uint64_t *words)
{
    uint128 value = compound_bits(words + at->a, at->operation.width);
    uint32_t low = 0;
    uint32_t high = at->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (at->cases[middle].value == value)
            return at->cases[middle].target;
        if (at->cases[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return at->cases[at->count].target;
}

/* With a constant size these are one access, as a volatile one must be. */
static inline uint64_t load(uint64_t address, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, word_pointer(address), size);
    return value;
}

static inline void store(uint64_t address, uint64_t value, size_t size)
{
    memcpy(word_pointer(address), &value, size);
}

/* Runs the current frame from an instruction up to its next call or return, and gives that. */
static const struct instruction *run_frame(struct machine *machine, const struct instruction *next)
{
    struct frame *frame = machine->frame;
    const struct routine *routine = frame->routine;
    uint64_t *words = frame->words;
    gate_trap_code code;
    for (;;) {
        const struct instruction *at = next++;
        uint64_t *result = words + at->result;
        uint64_t a = words[at->a];
        switch ((enum step)at->step) {
        case STEP_MOVE:
            *result = a;
            break;
        case STEP_MOVE_WORDS:
            memcpy(result, words + at->a, at->count * sizeof *words);
            break;
        case STEP_SELECT:
            memcpy(result, words + (a ? at->b : at->c), at->count * sizeof *words);
            break;
        case STEP_DIVIDE:
            if ((code = evaluate_trap(at->operation, a, words[at->b])))
                execute_trap(routine, code);
            /* fall through */
        case STEP_SCALAR:
            *result = (uint64_t)evaluate(at->operation, a, words[at->b], words[at->c]);
            break;
        case STEP_COMPOUND:
            if ((code = compound_execute(at, words)))
                execute_trap(routine, code);
            break;
        case STEP_OFFSET:
            *result = a + (uint64_t)bits_signed(words[at->b], at->operation.width) * at->count;
            break;
        case STEP_DISPLACE:
            *result = a + at->displacement;
            break;
        case STEP_LOAD_8:
            *result = load(a, 1);
            break;
        case STEP_LOAD_16:
            *result = load(a, 2);
            break;
        case STEP_LOAD_32:
            *result = load(a, 4);
            break;
        case STEP_LOAD_64:
            *result = load(a, 8);
            break;
        case STEP_LOAD:
            compound_load(result, word_pointer(a), at->type);
            break;
        case STEP_STORE_8:
            store(a, words[at->b], 1);
            break;
        case STEP_STORE_16:
            store(a, words[at->b], 2);
            break;
        case STEP_STORE_32:
            store(a, words[at->b], 4);
            break;
        case STEP_STORE_64:
            store(a, words[at->b], 8);
            break;
        case STEP_STORE:
            memcpy(word_pointer(a), words + at->b, at->type->store_size);
            break;
        case STEP_ATOMIC:
            atomic_execute(at, words);
            break;
        case STEP_COPY:
            if (words[at->c])
                memmove(word_pointer(a), word_pointer(words[at->b]), words[at->c]);
            break;
        case STEP_FILL:
            if (words[at->c])
                memset(word_pointer(a), (int)words[at->b], words[at->c]);
            break;
        case STEP_ALLOCATE:
            *result = (uintptr_t)allocate(machine, routine, a, at->count);
            break;
        case STEP_STACK_POINTER:
            *result = machine->stack.top;
            break;
        case STEP_STACK_RESTORE:
            stack_release(&machine->stack, a);
            break;
        case STEP_FRAME_ADDRESS:
            *result = (uintptr_t)frame;
            break;
        case STEP_VA_START:
            variadic_start(word_pointer(a), frame->extras);
            break;
        case STEP_POSITION:
            frame->shown.position = at->count;
            break;
        case STEP_FAULT_CODE:
            fault_expect((struct fault_plan){at->count, routine->program->trap_handler});
            break;
        case STEP_JUMP:
            next = routine->instructions + at->b;
            break;
        case STEP_BRANCH:
            next = routine->instructions + (a ? at->b : at->c);
            break;
        case STEP_SWITCH:
            next = routine->instructions + switch_target(at, words);
            break;
        case STEP_CALL:
        case STEP_TAIL_CALL:
        case STEP_RETURN:
            return at;
        case STEP_UNREACHABLE:
            execute_trap(routine, GATE_TRAP_UNREACHABLE);
        case STEP_TRAP:
            __builtin_trap();
        }
    }
}

/* One entry from machine code. */
struct entry {
    struct machine machine;
    const struct routine *routine;
    const uint64_t *arguments;
    const struct variadic_list *extras;
    uint64_t *result;
};

static void run_entry(void *context)
{
    struct entry *entry = context;
    struct machine *machine = &entry->machine;
    const struct native_signature *signature = entry->routine->signature;
    struct continuation exit = {.result = entry->result,
                                .result_words = signature->result.word_count,
                                .mark = machine->stack.top};
    const struct instruction *at =
        enter(machine, entry->routine, exit, entry->arguments, signature->word_count);
    machine->frame->extras = entry->extras;
    while (machine->frame) {
        at = run_frame(machine, at);
        at = at->step == STEP_RETURN ? leave(machine, at) : call(machine, at);
    }
}

static void close_entry(struct entry *entry)
{
    stack_close(&entry->machine.stack);
}

/* The stack is closed also if a trap, an exception or a thread's cancellation passes through. */
static uint32_t run_to_end(const struct routine *routine, const uint64_t *arguments,
                           const struct variadic_list *extras, uint64_t *result)
{
    __attribute__((cleanup(close_entry))) struct entry entry;
    entry.routine = routine;
    entry.arguments = arguments;
    entry.extras = extras;
    entry.result = result;
    stack_open(&entry.machine.stack);
    entry.machine.frame = NULL;
    return trap_catch(run_entry, &entry, &entry.machine.shown);
}

void execute_routine(const struct routine *routine, const uint64_t *arguments,
                     const struct variadic_list *extras, uint64_t *result)
{
    uint32_t code = run_to_end(routine, arguments, extras, result);
    if (!code)
        return;
    trap_pass_on(code);
    __builtin_trap();
}
