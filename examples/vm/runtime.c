/* The C functions that generated code calls through the glue, and the way back into it. */
#include "vm.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_ARRAY_LENGTH (1 << 26)

/* An operation's operands, which are roots while it runs. */
enum {
    A,
    B,
    C,
    OPERAND_COUNT
};

void vm_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("vm: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(1);
}

/* To throw is to leave the exception in the glue. The result is then ignored. */
static value throw(struct vm * vm, enum name name)
{
    vm->glue.exception = BOX(TAG_NAME, name);
    return NIL;
}

static value run(struct vm *vm, uint32_t stub, struct instruction *pc, value *registers)
{
    value (*entry)(struct glue *, struct instruction *, value *, uint32_t) =
        vm->glue.stubs[STUB_RUN];
    return entry(&vm->glue, pc, registers, stub);
}

value vm_function_value(const struct vm *vm, uint32_t function)
{
    const struct function *f = &vm->functions[function];
    return BOX(TAG_FUNCTION, (value)f->arity << 32 | (STUB_FUNCTIONS + function) << 16 | f->start);
}

value vm_call(struct vm *vm, value function, value *registers)
{
    return run(vm, (uint16_t)(function >> 16), &vm->code[(uint16_t)function], registers);
}

static value enter(struct vm *vm, struct instruction *pc, value *registers, value a)
{
    /* A function writes its own registers, and one more as the argument for `tabulate`. */
    if (registers - vm->stack >= STACK_LENGTH - MAX_REGISTERS)
        return throw(vm, NAME_STACK_OVERFLOW);
    if (registers + MAX_REGISTERS >= vm->stack_used) {
        vm->stack_used = registers + MAX_REGISTERS + 1;
        vm->glue.stack_limit = vm->stress ? NULL : registers;
    }
    if (!pc->data--) {
        pc->data = UINT64_MAX;
        if (vm->heat)
            vm->heat(vm, pc->k);
    }
    return a;
}

static double number_of(value v)
{
    double number = (int32_t)v;
    if (TAG_OF(v) != TAG_INTEGER)
        memcpy(&number, &v, sizeof number);
    return number;
}

/* Integers whose result is an integer never get here. */
static value calculate(struct vm *vm, enum opcode op, value b, value c)
{
    if (TAG_OF(b) > TAG_INTEGER || TAG_OF(c) > TAG_INTEGER)
        return throw(vm, NAME_TYPE_ERROR);
    double x = number_of(b);
    double y = number_of(c);
    if (op == OP_LESS)
        return BOX(TAG_NAME, x < y ? NAME_TRUE : NAME_NIL);
    double number = op == OP_ADD ? x + y : op == OP_SUBTRACT ? x - y : x * y;
    memcpy(&b, &number, sizeof b);
    return b;
}

/* Finds a field by its name, and fills the instruction's inline cache. */
static value access_field(struct vm *vm, struct instruction *pc, value a, value b)
{
    if (TAG_OF(b) != TAG_RECORD)
        return throw(vm, NAME_TYPE_ERROR);
    struct object *record = OBJECT_OF(b);
    for (uint32_t i = 0; i < record->length; i++) {
        if (vm->fields[record->shape + i] != pc->k)
            continue;
        pc->cache.shape = record->shape;
        pc->cache.offset = sizeof *record + i * sizeof(value);
        if (pc->op == OP_WRITE)
            record->items[i] = a;
        return record->items[i];
    }
    return throw(vm, NAME_RANGE_ERROR);
}

/* `array` and `tabulate`. The second calls generated code, which may move the array each time. */
static value make_array(struct vm *vm, struct instruction *pc, value *registers, value *operands)
{
    bool calls = pc->op == OP_TABULATE;
    if (TAG_OF(operands[B]) != TAG_INTEGER ||
        (calls && operands[C] >> 32 != BOX(TAG_FUNCTION, UINT64_C(1) << 32) >> 32))
        return throw(vm, NAME_TYPE_ERROR);
    uint32_t length = (uint32_t)operands[B];
    if (length > MAX_ARRAY_LENGTH)
        return throw(vm, NAME_RANGE_ERROR);
    operands[A] = vm_allocate(vm, TAG_ARRAY, length, 0);
    for (uint32_t i = 0; i < length && vm->glue.exception == EMPTY; i++) {
        registers[pc->live] = BOX(TAG_INTEGER, i);
        value item = calls ? vm_call(vm, operands[C], registers + pc->live) : operands[C];
        OBJECT_OF(operands[A])->items[i] = item;
    }
    return operands[A];
}

static value operate(struct vm *vm, struct instruction *pc, value *registers, value *operands)
{
    switch (pc->op) {
    case OP_ENTER:
        return enter(vm, pc, registers, operands[A]);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_LESS:
        return calculate(vm, pc->op, operands[B], operands[C]);
    case OP_AT:
    case OP_PUT:
        return throw(vm, TAG_OF(operands[B]) == TAG_ARRAY && TAG_OF(operands[C]) == TAG_INTEGER
                             ? NAME_RANGE_ERROR
                             : NAME_TYPE_ERROR);
    case OP_READ:
    case OP_WRITE:
        return access_field(vm, pc, operands[A], operands[B]);
    case OP_RECORD:
        return vm_allocate(vm, TAG_RECORD, (uint32_t)pc->data, pc->k);
    case OP_ARRAY:
    case OP_TABULATE:
        return make_array(vm, pc, registers, operands);
    default: /* a call of something else than a function of so many parameters */
        return throw(vm, NAME_TYPE_ERROR);
    }
}

/* Does what an operation's fast path could not. A callee roots its own arguments. */
value vm_operate(struct vm *vm, struct instruction *pc, value *registers, value a, value b, value c)
{
    uint64_t link[GATE_LINK_WORDS];
    value operands[OPERAND_COUNT] = {a, b, c};
    gate_walker_push_roots(vm->walker, &vm->glue, link, operands, OPERAND_COUNT);
    if (vm->stress)
        vm_collect(vm, 0);
    value result = operate(vm, pc, registers, operands);
    gate_walker_pop_roots(vm->walker, &vm->glue);
    return result;
}

/* A guard has failed at instruction `id`. The handlers finish the call from there, and run the
 * function until it is hot again. The state is the address of the registers, then their values. */
static value deoptimize(struct vm *vm, uint32_t id, const uint64_t *state, uint32_t count)
{
    vm->seen.deoptimizations++;
    if (vm->stress)
        vm_collect(vm, 0);
    value *registers = (value *)(uintptr_t)state[0];
    memcpy(registers, state + 1, (count - 1) * sizeof *state);

    struct instruction *pc = &vm->code[id];
    if (!pc->has_missed) {
        pc->has_missed = true;
        struct instruction *start = pc;
        while (start->op != OP_ENTER)
            start--;
        start->data = vm->hot;
        vm->glue.stubs[STUB_FUNCTIONS + start->k] = vm->glue.stubs[OP_ENTER];
    }
    return run(vm, pc->op, pc, registers);
}

static void print(struct vm *vm, value v)
{
    if (TAG_OF(v) <= TAG_INTEGER)
        printf("%.17g\n", number_of(v));
    else if (TAG_OF(v) == TAG_NAME)
        puts(vm->names[(uint32_t)v]);
    else if (TAG_OF(v) == TAG_FUNCTION)
        puts("<function>");
    else
        printf("<%s of %u>\n", TAG_OF(v) == TAG_ARRAY ? "array" : "record", OBJECT_OF(v)->length);
}

struct vm *vm_new(bool stress)
{
    struct vm *vm = calloc(1, sizeof *vm);
    gate_walker *walker =
        gate_walker_new(offsetof(struct glue, frame), offsetof(struct glue, exception), EMPTY);
    if (!vm || !walker)
        vm_fail("out of memory");
    vm->walker = walker;
    vm->stress = stress;
    vm->stack_used = vm->stack;
    vm->glue.exception = EMPTY;
    vm->glue.code = vm->code;
    vm->glue.runtime[RUNTIME_OPERATE] = vm_operate;
    vm->glue.runtime[RUNTIME_DEOPTIMIZE] = deoptimize;
    vm->glue.runtime[RUNTIME_PRINT] = print;
    return vm;
}

void vm_free(struct vm *vm)
{
    for (uint32_t i = 0; i < vm->name_count; i++)
        free(vm->names[i]);
    gate_walker_free(vm->walker);
    free(vm->heap);
    free(vm);
}

bool vm_run_program(struct vm *vm)
{
    for (uint32_t i = 0; i < vm->function_count; i++) {
        vm->code[vm->functions[i].start].data = vm->hot;
        if (!vm->glue.stubs[STUB_FUNCTIONS + i])
            vm->glue.stubs[STUB_FUNCTIONS + i] = vm->glue.stubs[OP_ENTER];
        if (!vm->functions[i].name)
            vm_call(vm, vm_function_value(vm, i), vm->stack);
        if (vm->glue.exception != EMPTY) {
            printf("uncaught: ");
            print(vm, vm->glue.exception);
            return false;
        }
    }
    return true;
}

void vm_report(const struct vm *vm)
{
    fprintf(stderr, "collections: %lu\ndeoptimizations: %lu\n", vm->seen.collections,
            vm->seen.deoptimizations);
    fprintf(stderr, "function frames: %lu\npromoted frames: %lu\n",
            vm->seen.frames[FRAME_OF_FUNCTION], vm->seen.frames[FRAME_OF_PROMOTED]);
    fprintf(stderr, "mapped frames: %lu\nnested entries: %lu\n", vm->seen.mapped_frames,
            vm->seen.nested_entries);
}
