/* The C functions that generated code calls through the glue, and the way back into it. */
#include "vm.h"

#include <math.h>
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

value vm_run(struct vm *vm, uint32_t stub, struct instruction *pc, value *registers)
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

const struct function *vm_function_at(const struct vm *vm, const struct instruction *pc)
{
    while (pc->op != OP_ENTER)
        pc--;
    return &vm->functions[pc->k];
}

value vm_call(struct vm *vm, value function, value *registers)
{
    return vm_run(vm, (uint16_t)(function >> 16), &vm->code[(uint16_t)function], registers);
}

/* Compiled code does not check for a function that calls none, so there is always room for one. */
bool vm_reserve_registers(struct vm *vm, value *registers)
{
    bool has_room = registers - vm->stack < STACK_LENGTH - 3 * MAX_REGISTERS;
    /* A function writes its own registers, and one more as the argument for `tabulate`. */
    if (registers + MAX_REGISTERS >= vm->stack_used)
        vm->stack_used = registers + MAX_REGISTERS + 1;
    if (has_room && !vm->stress && (uintptr_t)registers > (uintptr_t)vm->glue.stack_limit)
        vm->glue.stack_limit = registers;
    return has_room;
}

/* For `enter` and `loop`. */
static value count_down(struct vm *vm, struct instruction *pc, value a)
{
    if (pc->data--)
        return a;
    pc->data = UINT64_MAX;
    if (vm->compiler)
        vm->compiler->heat(vm, pc);
    return a;
}

static double number_of(value v)
{
    double number = (int32_t)v;
    if (TAG_OF(v) != TAG_INTEGER)
        memcpy(&number, &v, sizeof number);
    return number;
}

static uint8_t seen_as(value v)
{
    return TAG_OF(v) < TAG_INTEGER    ? SEEN_DOUBLE
           : TAG_OF(v) == TAG_INTEGER ? SEEN_INTEGER
                                      : SEEN_OTHER;
}

/* Integers whose result is an integer never get here. */
static value calculate(struct vm *vm, const struct instruction *pc, value b, value c)
{
    vm->feedback[pc - vm->code].b |= seen_as(b);
    vm->feedback[pc - vm->code].c |= seen_as(c);
    if (TAG_OF(b) > TAG_INTEGER || TAG_OF(c) > TAG_INTEGER)
        return throw(vm, NAME_TYPE_ERROR);
    double x = number_of(b);
    double y = number_of(c);
    if (pc->op == OP_LESS)
        return BOX(TAG_NAME, x < y ? NAME_TRUE : NAME_NIL);
    double number = pc->op == OP_ADD        ? x + y
                    : pc->op == OP_SUBTRACT ? x - y
                    : pc->op == OP_MULTIPLY ? x * y
                    : pc->op == OP_DIVIDE   ? x / y
                                            : sqrt(x);
    memcpy(&b, &number, sizeof b);
    return b;
}

/* Finds a field by its name, and fills the instruction's inline cache. */
static value access_field(struct vm *vm, struct instruction *pc, value a, value b)
{
    if (TAG_OF(b) != TAG_RECORD)
        return throw(vm, NAME_TYPE_ERROR);
    struct object *record = OBJECT_OF(b);
    struct feedback *feedback = &vm->feedback[pc - vm->code];
    for (uint32_t i = 0; i < record->length; i++) {
        if (vm->fields[record->shape + i] != pc->k)
            continue;
        feedback->misses += pc->cache.shape && feedback->misses < MOST_MISSES;
        pc->cache.shape = record->shape;
        pc->cache.offset = sizeof *record + i * sizeof(value);
        if (pc->op == OP_WRITE)
            vm_write(vm, b, i, a);
        return record->items[i];
    }
    return throw(vm, NAME_RANGE_ERROR);
}

static value make_record(struct vm *vm, const struct instruction *pc, const value *registers)
{
    value record = vm_allocate(vm, TAG_RECORD, (uint32_t)pc->k, (uint32_t)pc->data);
    memcpy(OBJECT_OF(record)->items, &registers[pc->a + 1], pc->k * sizeof(value));
    return record;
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
    for (uint32_t i = 0; i < length; i++) {
        if (calls)
            registers[pc->k] = BOX(TAG_INTEGER, i);
        value item = calls ? vm_call(vm, operands[C], registers + pc->k) : operands[C];
        if (vm->glue.exception != EMPTY)
            break;
        vm_write(vm, operands[A], i, item);
    }
    return operands[A];
}

static value define(struct vm *vm, uint32_t global, value function)
{
    if (TAG_OF(function) != TAG_FUNCTION)
        return throw(vm, NAME_TYPE_ERROR);
    if (vm->compiler && vm->glue.globals[global] != function)
        vm->compiler->redefine(vm, global);
    return vm->glue.globals[global] = function;
}

static value operate(struct vm *vm, struct instruction *pc, value *registers, value *operands)
{
    switch (pc->op) {
    case OP_ENTER:
        return vm_reserve_registers(vm, registers) ? count_down(vm, pc, operands[A])
                                                   : throw(vm, NAME_STACK_OVERFLOW);
    case OP_LOOP:
        return count_down(vm, pc, operands[A]);
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_LESS:
    case OP_SQRT:
        return calculate(vm, pc, operands[B], operands[C]);
    case OP_DEFINE:
        return define(vm, (uint32_t)pc->k, operands[B]);
    case OP_AT:
    case OP_PUT:
        return throw(vm, TAG_OF(operands[B]) == TAG_ARRAY && TAG_OF(operands[C]) == TAG_INTEGER
                             ? NAME_RANGE_ERROR
                             : NAME_TYPE_ERROR);
    case OP_READ:
    case OP_WRITE:
        return access_field(vm, pc, operands[A], operands[B]);
    case OP_RECORD:
        return make_record(vm, pc, registers);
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

static value allocate_record(struct vm *vm, uint32_t length, uint32_t shape)
{
    return vm_allocate(vm, TAG_RECORD, length, shape);
}

/* Only code that a compiler has made polls. */
static void poll(struct vm *vm, uint32_t unit)
{
    if (vm->stress)
        vm_collect(vm, 0);
    vm->compiler->poll(vm, unit);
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
    value *nursery = malloc(NURSERY_WORDS * sizeof *nursery);
    if (!vm || !walker || !nursery)
        vm_fail("out of memory");
    vm->walker = walker;
    vm->stress = stress;
    vm->stack_used = vm->stack;
    vm->glue.exception = EMPTY;
    vm->glue.code = vm->code;
    vm->glue.nursery = vm->glue.nursery_free = nursery;
    vm->glue.nursery_limit = nursery + (stress ? 0 : NURSERY_WORDS);
    vm->glue.runtime[RUNTIME_OPERATE] = vm_operate;
    vm->glue.runtime[RUNTIME_DEOPTIMIZE] = vm_deoptimize;
    vm->glue.runtime[RUNTIME_ALLOCATE] = allocate_record;
    vm->glue.runtime[RUNTIME_REMEMBER] = vm_remember;
    vm->glue.runtime[RUNTIME_POLL] = poll;
    vm->glue.runtime[RUNTIME_PRINT] = print;
    return vm;
}

void vm_free(struct vm *vm)
{
    for (uint32_t i = 0; i < vm->name_count; i++)
        free(vm->names[i]);
    gate_walker_free(vm->walker);
    free(vm->glue.nursery);
    free(vm->old);
    free(vm);
}

bool vm_run_program(struct vm *vm)
{
    for (struct instruction *pc = vm->code; pc < vm->code + vm->code_count; pc++)
        if (pc->op == OP_ENTER || pc->op == OP_LOOP)
            pc->data = (uint64_t)vm->hot * (pc->op == OP_LOOP ? ROUNDS_PER_CALL : 1);
    for (uint32_t i = 0; i < vm->function_count; i++) {
        if (!vm->glue.stubs[STUB_FUNCTIONS + i])
            vm->glue.stubs[STUB_FUNCTIONS + i] = vm->glue.stubs[OP_ENTER];
        if (vm->functions[i].name)
            define(vm, vm->functions[i].global, vm_function_value(vm, i));
        else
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
    const struct {
        const char *name;
        unsigned long count;
    } rows[] = {
        {"minor collections", vm->seen.minor_collections},
        {"major collections", vm->seen.major_collections},
        {"remembered fields", vm->seen.remembered_fields},
        {"failed guards", vm->seen.failed_guards},
        {"invalidated calls", vm->seen.invalidated_calls},
        {"inlined frames", vm->seen.inlined_frames},
        {"rebuilt records", vm->seen.rebuilt_records},
        {"function frames", vm->seen.frames[FRAME_OF_FUNCTION]},
        {"promoted frames", vm->seen.frames[FRAME_OF_PROMOTED]},
        {"mapped frames", vm->seen.mapped_frames},
        {"nested entries", vm->seen.nested_entries},
    };
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++)
        fprintf(stderr, "%s: %lu\n", rows[i].name, rows[i].count);
}
