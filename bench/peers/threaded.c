/* The example VM's handlers as C would have them: one function with a computed goto after each
 * instruction. The fast paths are those of examples/vm/operations.c, and a miss calls the same
 * runtime. */
#include "threaded.h"

#define LIKELY(condition) __builtin_expect(condition, 1)
#define IS(tag, v) (TAG_OF(v) == (tag))
#define ARE_INTEGERS(x, y) (IS(TAG_INTEGER, x) && IS(TAG_INTEGER, y))
#define A registers[pc->a]
#define B registers[pc->b]
#define C registers[pc->c]
#define GO(steps) goto *handlers[(pc += (steps))->op] // NOLINT(bugprone-macro-parentheses)

#define ARITHMETIC(overflows)                                                                      \
    if (!LIKELY(ARE_INTEGERS(B, C) && !overflows((int32_t)B, (int32_t)C, &number)))                \
        goto miss;                                                                                 \
    A = BOX(TAG_INTEGER, (uint32_t)number);                                                        \
    GO(1)

static inline bool has_item(value array, value index)
{
    return IS(TAG_ARRAY, array) && IS(TAG_INTEGER, index) &&
           (uint32_t)index < OBJECT_OF(array)->length;
}

static inline bool hits_cache(const struct instruction *pc, value record)
{
    return IS(TAG_RECORD, record) && OBJECT_OF(record)->shape == pc->cache.shape;
}

static inline bool is_young(const struct vm *vm, value object)
{
    return (object & PAYLOAD_MASK) - (uintptr_t)vm->glue.nursery < NURSERY_WORDS * sizeof(value);
}

static inline value *item_at(value object, uint32_t offset)
{
    return (value *)((char *)OBJECT_OF(object) + offset);
}

static inline void write_item(struct vm *vm, value object, uint32_t offset, value item)
{
    if ((IS(TAG_ARRAY, item) || IS(TAG_RECORD, item)) && is_young(vm, item) &&
        !is_young(vm, object))
        vm_remember(vm, object, offset);
    *item_at(object, offset) = item;
}

value threaded_run(struct vm *vm, struct instruction *pc, value *registers)
{
    static void *const handlers[OP_COUNT] = {
#define X(NAME, name) &&do_##NAME,
        OPCODES(X)
#undef X
    };
    int32_t number;
    value result;
    GO(0);

do_CONSTANT:
    A = pc->data;
    GO(1);
do_GLOBAL:
    A = vm->glue.globals[pc->k];
    GO(1);
do_MOVE:
    A = B;
    GO(1);
do_JUMP:
    GO(pc->k);
do_UNLESS:
    if (A == NIL)
        GO(pc->k);
    GO(1);
do_CATCH:
    GO(1);
do_THROW:
    vm->glue.exception = A;
    goto thrown;
do_RETURN:
    return A;
do_ENTER:
    if (!LIKELY(registers <= vm->glue.stack_limit && pc->data))
        goto miss;
    pc->data--;
    GO(1);
do_COMPILED:
do_LOOP:
    if (!LIKELY(pc->data))
        goto miss;
    pc->data--;
    GO(pc->k);
do_CALL:
    if (!LIKELY(A >> 32 == (BOX(TAG_FUNCTION, 0) >> 32 | (uint16_t)pc->k)))
        goto miss;
    pc->data = A;
    result = threaded_run(vm, vm->glue.code + (uint16_t)A, &A + 1);
    if (!LIKELY(vm->glue.exception == EMPTY))
        goto thrown;
    A = result;
    GO(1);
do_ADD:
    ARITHMETIC(__builtin_add_overflow);
do_SUBTRACT:
    ARITHMETIC(__builtin_sub_overflow);
do_MULTIPLY:
    ARITHMETIC(__builtin_mul_overflow);
do_LESS:
    if (!LIKELY(ARE_INTEGERS(B, C)))
        goto miss;
    A = BOX(TAG_NAME, (int32_t)B < (int32_t)C);
    GO(1);
do_SAME:
    A = BOX(TAG_NAME, B == C);
    GO(1);
do_AT:
    if (!LIKELY(has_item(B, C)))
        goto miss;
    A = OBJECT_OF(B)->items[(uint32_t)C];
    GO(1);
do_PUT:
    if (!LIKELY(has_item(B, C)))
        goto miss;
    write_item(vm, B, sizeof(struct object) + (uint32_t)C * sizeof(value), A);
    GO(1);
do_READ:
    if (!LIKELY(hits_cache(pc, B)))
        goto miss;
    A = *item_at(B, pc->cache.offset);
    GO(1);
do_WRITE:
    if (!LIKELY(hits_cache(pc, B)))
        goto miss;
    write_item(vm, B, pc->cache.offset, A);
    GO(1);
do_DIVIDE:
do_SQRT:
do_ARRAY:
do_RECORD:
do_TABULATE:
do_DEFINE:
do_PRINT:
miss:
    result = vm_operate(vm, pc, registers, A, pc->op == OP_LOOP ? A : B, C);
    if (!LIKELY(vm->glue.exception == EMPTY))
        goto thrown;
    if (gives_result(pc->op))
        A = result;
    GO(pc->op == OP_LOOP ? pc->k : 1);
thrown:
    if (!pc->catcher)
        return 0;
    pc += pc->catcher;
    A = vm->glue.exception;
    vm->glue.exception = EMPTY;
    GO(1);
}
