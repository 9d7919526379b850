/* A small dynamic language: its values, its bytecode, and the state of one running program.
 * Nothing here needs libgate, only libgate-rt. README.md is the tour. */
#ifndef VM_H
#define VM_H

#include <gate/runtime.h>
#include <stdatomic.h>

/* A double, or a NaN that arithmetic never gives: a tag in the top 16 bits, and a payload. */
typedef uint64_t value;

enum tag {
    TAG_INTEGER = 0xfff9, /* an int32_t */
    TAG_NAME,             /* an index into `names` */
    TAG_FUNCTION,         /* 16 bits each, from the top: arity, stub index, first instruction */
    TAG_ARRAY,            /* the address of an object */
    TAG_RECORD,
};

#define TAG_SHIFT 48
#define PAYLOAD_MASK ((UINT64_C(1) << TAG_SHIFT) - 1)
#define BOX(tag, payload) ((value)(tag) << TAG_SHIFT | (payload))
#define TAG_OF(v) ((v) >> TAG_SHIFT)
#define OBJECT_OF(v) ((struct object *)(uintptr_t)((v) & PAYLOAD_MASK))

/* The names that every program has. Only nil is false. */
enum name {
    NAME_NIL,
    NAME_TRUE,
    NAME_TYPE_ERROR,
    NAME_RANGE_ERROR,
    NAME_STACK_OVERFLOW,
};

#define NIL BOX(TAG_NAME, NAME_NIL)
#define EMPTY BOX(TAG_NAME, UINT32_MAX) /* no exception is pending */

struct object {
    uint32_t length;
    uint32_t shape; /* of a record: where its fields' names start in `fields` */
    value items[];
};

/* a, b and c are registers. From `enter` on, each is an operation: `a` gets its result. */
#define OPCODES(X)                                                                                 \
    X(CONSTANT, "constant") /* a = data */                                                         \
    X(MOVE, "move")         /* a = b */                                                            \
    X(JUMP, "jump")         /* go k instructions on */                                             \
    X(UNLESS, "unless")     /* the same, if a is nil */                                            \
    X(TRY, "try")       /* a = what follows returns, and go k on; or what it throws, and k + 1 */  \
    X(THROW, "throw")   /* a */                                                                    \
    X(RETURN, "return") /* a */                                                                    \
    X(ENTER, "enter")   /* starts function k; data counts calls down */                            \
    X(CALL, "call")     /* a, with the k registers after it */                                     \
    X(ADD, "add")       /* b + c */                                                                \
    X(SUBTRACT, "subtract")                                                                        \
    X(MULTIPLY, "multiply")                                                                        \
    X(LESS, "less")                                                                                \
    X(SAME, "same")                                                                                \
    X(AT, "at")             /* b[c] */                                                             \
    X(PUT, "put")           /* b[c] = a */                                                         \
    X(READ, "read")         /* the field of b with name k, which `cache` may know */               \
    X(WRITE, "write")       /* that field = a */                                                   \
    X(ARRAY, "array")       /* b times c */                                                        \
    X(RECORD, "record")     /* of shape k, with `data` fields */                                   \
    X(TABULATE, "tabulate") /* the array c(0), c(1), ... of length b */                            \
    X(PRINT, "print")       /* b */

enum opcode {
#define X(NAME, name) OP_##NAME,
    OPCODES(X)
#undef X
    OP_COUNT
};

struct instruction {
    uint8_t op, a, b, c;
    int16_t k;
    uint8_t live;    /* how many registers are in use */
    bool has_missed; /* compiled code should not count on the fast path */
    union {
        uint64_t data;
        struct {
            uint32_t shape, offset;
        } cache;
    };
};

enum {
    MAX_REGISTERS = 64,
    MAX_FUNCTIONS = 256,
    MAX_NAMES = 1024,
    MAX_CODE = 8192,
    STACK_LENGTH = 4096,
};

/* The glue's two tables. The stub table starts with a handler for each opcode. */
enum {
    RUNTIME_OPERATE,
    RUNTIME_DEOPTIMIZE,
    RUNTIME_PRINT,
    RUNTIME_COUNT,

    STUB_OPERATIONS = OP_COUNT, /* by opcode */
    STUB_RUN = STUB_OPERATIONS + OP_COUNT,
    STUB_FUNCTIONS, /* by function: its compiled code, or else the handler of `enter` */
    STUB_COUNT = STUB_FUNCTIONS + MAX_FUNCTIONS,
};

/* What generated code sees of the VM. describe.c mirrors it for each target. */
struct glue {
    value exception;
    void *frame;
    value *stack_limit; /* a function whose registers start past it calls the runtime first */
    struct instruction *code;
    void *runtime[RUNTIME_COUNT];
    _Atomic(void *) stubs[STUB_COUNT];
};

/* What each circuit tells a walk about itself. */
enum frame_kind {
    FRAME_OF_STUB = 1,
    FRAME_OF_FUNCTION,
    FRAME_OF_PROMOTED,
    FRAME_KIND_COUNT
};

struct function {
    const char *name; /* NULL for an expression at the top level */
    uint32_t start, length, arity;
    bool has_try;
};

struct vm {
    struct glue glue;
    gate_walker *walker;
    bool stress; /* collect whenever the runtime is called, and call it from every function */

    /* Called when a function's count of calls, which starts at `hot`, runs out; or NULL. */
    void (*heat)(struct vm *vm, uint32_t function);
    uint32_t hot;
    struct tiers *tiers;

    value *heap, *heap_free, *heap_end;
    value *stack_used; /* no register past this has ever been written */
    value stack[STACK_LENGTH];

    struct instruction code[MAX_CODE];
    struct function functions[MAX_FUNCTIONS];
    char *names[MAX_NAMES];
    uint16_t fields[MAX_NAMES];
    uint32_t code_count, function_count, name_count, field_count;

    struct {
        unsigned long collections, deoptimizations, nested_entries, mapped_frames;
        unsigned long frames[FRAME_KIND_COUNT];
    } seen;
};

/* main.c and precompiled.c fill the stub table; these do the rest. */

/* parse.c */
char *vm_read_file(const char *path);
void vm_parse(struct vm *vm, const char *source);

/* heap.c */
void vm_collect(struct vm *vm, size_t wanted_words);
value vm_allocate(struct vm *vm, enum tag tag, uint32_t length, uint32_t shape);

/* runtime.c */
struct vm *vm_new(bool stress);
void vm_free(struct vm *vm);
_Noreturn void vm_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
value vm_operate(struct vm *vm, struct instruction *pc, value *registers, value a, value b,
                 value c);
value vm_function_value(const struct vm *vm, uint32_t function);
/* Calls a function whose arguments are the first of `registers`. */
value vm_call(struct vm *vm, value function, value *registers);
/* Runs the expressions at the top level. False if one of them throws. */
bool vm_run_program(struct vm *vm);
void vm_report(const struct vm *vm);

#endif
