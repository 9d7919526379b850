/* The example VM's handlers as C would have them: one function with a computed goto after each
 * instruction. The fast paths are those of examples/vm/operations.c, and a miss calls the same
 * stub.
 */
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

typedef value operation(struct vm *, struct instruction *, value *, value, value, value);

static inline bool has_item(value array, value index)
{
    return IS(TAG_ARRAY, array) && IS(TAG_INTEGER, index) &&
           (uint32_t)index < OBJECT_OF(array)->length;
}

static inline bool hits_cache(const struct instruction *pc, value record)
{
    return IS(TAG_RECORD, record) && OBJECT_OF(record)->shape == pc->cache.shape;
}

static inline value *cached_field(const struct instruction *pc, value record)
{
    return (value *)((char *)OBJECT_OF(record) + pc->cache.offset);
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
    operation *slow;
    GO(0);

do_CONSTANT:
    A = pc->data;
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
do_TRY:
    result = threaded_run(vm, pc + 1, registers);
    number = vm->glue.exception != EMPTY;
    A = number ? vm->glue.exception : result;
    vm->glue.exception = EMPTY;
    GO(pc->k + number);
do_THROW:
    vm->glue.exception = A;
    return 0;
do_RETURN:
    return A;
do_ENTER:
    if (!LIKELY(registers <= vm->glue.stack_limit && pc->data))
        goto miss;
    pc->data--;
    GO(1);
do_CALL:
    if (!LIKELY(A >> 32 == (BOX(TAG_FUNCTION, 0) >> 32 | (uint16_t)pc->k)))
        goto miss;
    result = threaded_run(vm, vm->glue.code + (uint16_t)A, &A + 1);
    if (!LIKELY(vm->glue.exception == EMPTY))
        return 0;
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
    OBJECT_OF(B)->items[(uint32_t)C] = A;
    GO(1);
do_READ:
    if (!LIKELY(hits_cache(pc, B)))
        goto miss;
    A = *cached_field(pc, B);
    GO(1);
do_WRITE:
    if (!LIKELY(hits_cache(pc, B)))
        goto miss;
    *cached_field(pc, B) = A;
    GO(1);
do_ARRAY:
do_RECORD:
do_TABULATE:
do_PRINT:
miss:
    slow = vm->glue.stubs[STUB_OPERATIONS + pc->op];
    result = (slow ? slow : vm_operate)(vm, pc, registers, A, B, C);
    if (!LIKELY(vm->glue.exception == EMPTY))
        return 0;
    A = result;
    GO(1);
}
