/* A small dynamic language: its values, its bytecode, and the state of one running program.
 * Nothing here needs libgate, only libgate-rt. README.md is the tour. */
#ifndef VM_H
#define VM_H

#include <gate/runtime.h>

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
    uint32_t shape; /* of a record: where its fields' names start in `fields`, after their count */
    value items[];
};

/* a, b and c are registers. From `enter` on, the runtime can do each: `a` gets its result. */
#define OPCODES(X)                                                                                 \
    X(CONSTANT, "constant") /* a = data */                                                         \
    X(GLOBAL, "global")     /* a = the function that has the name k now */                         \
    X(MOVE, "move")         /* a = b */                                                            \
    X(JUMP, "jump")         /* go k instructions on */                                             \
    X(UNLESS, "unless")     /* the same, if a is nil */                                            \
    X(CATCH, "catch")       /* nothing; an exception that comes here is put in a first */          \
    X(THROW, "throw")       /* a */                                                                \
    X(RETURN, "return")     /* a */                                                                \
    X(COMPILED, "compiled") /* a `loop` that has compiled code, which finishes the call */         \
    X(ENTER, "enter")       /* starts function k; data counts calls down */                        \
    X(LOOP, "loop")         /* ends a round of loop b by going k on; data counts rounds down */    \
    X(CALL, "call")         /* a, with the k registers after it; data is the last callee */        \
    X(ADD, "add")           /* b + c */                                                            \
    X(SUBTRACT, "subtract")                                                                        \
    X(MULTIPLY, "multiply")                                                                        \
    X(DIVIDE, "divide")                                                                            \
    X(LESS, "less")                                                                                \
    X(SQRT, "sqrt") /* of b, which is c too */                                                     \
    X(SAME, "same")                                                                                \
    X(AT, "at")             /* b[c] */                                                             \
    X(PUT, "put")           /* b[c] = a */                                                         \
    X(READ, "read")         /* the field of b with name k, which `cache` may know */               \
    X(WRITE, "write")       /* that field = a */                                                   \
    X(ARRAY, "array")       /* b times c */                                                        \
    X(RECORD, "record")     /* of shape `data`, with the k registers after a as its fields */      \
    X(TABULATE, "tabulate") /* the array c(0), c(1), ... of length b; register k is free */        \
    X(DEFINE, "define")     /* gives the function b the name k */                                  \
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
    int16_t catcher; /* how far on its exceptions go, or 0 for the caller */
    union {
        uint64_t data;
        struct {
            uint32_t shape, offset;
        } cache;
    };
};

/* What the slow paths have seen of an instruction. */
struct feedback {
    uint8_t b, c;   /* the SEEN_ bits of its operands */
    uint8_t misses; /* of its guards and its cache */
};

enum {
    SEEN_INTEGER = 1,
    SEEN_DOUBLE = 2,
    SEEN_OTHER = 4,
    MOST_MISSES = 3 /* after which compiled code counts on nothing there */
};

enum {
    MAX_REGISTERS = 64,
    MAX_FUNCTIONS = 256,
    MAX_LOOPS = 256,
    MAX_NAMES = 1024,
    MAX_CODE = 8192,
    STACK_LENGTH = 4096,
    NURSERY_WORDS = 1 << 19,
    MOST_REMEMBERED = 1 << 14,
    ROUNDS_PER_CALL = 10, /* a loop is hot after so many times more rounds than a function */
};

/* The glue's two tables. The stub table starts with a handler for each opcode. */
enum {
    RUNTIME_OPERATE,
    RUNTIME_DEOPTIMIZE,
    RUNTIME_ALLOCATE,
    RUNTIME_REMEMBER,
    RUNTIME_POLL,
    RUNTIME_PRINT,
    RUNTIME_COUNT,

    STUB_RUN = OP_COUNT,
    STUB_FUNCTIONS, /* by function: its compiled code, or else the handler of `enter` */
    STUB_LOOPS = STUB_FUNCTIONS + MAX_FUNCTIONS,
    STUB_COUNT = STUB_LOOPS + MAX_LOOPS,
};

/* What generated code sees of the VM. describe.c mirrors it for each target. */
struct glue {
    value exception;
    void *frame;
    value *stack_limit; /* a function whose registers start past it calls the runtime first */
    struct instruction *code;
    value *nursery, *nursery_free, *nursery_limit;
    void *runtime[RUNTIME_COUNT];
    value globals[MAX_FUNCTIONS];
    void *stubs[STUB_COUNT];
};

/* A frame state has an instruction as its id, these values, and then the live registers. */
enum {
    STATE_UNIT,
    STATE_LIVE,     /* a bit for each such register */
    STATE_INTEGERS, /* and for each that is not boxed */
    STATE_REGISTERS,
    STATE_VALUES,

    STATE_IN_CALL = MAX_CODE,      /* added to the id: the instruction is under way */
    STATE_OF_RECORD = 2 * MAX_CODE /* the id of every virtual object */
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
    uint32_t global;  /* the first function of that name */
    uint32_t start, length, arity;
};

struct vm;

/* What the runtime tells whoever compiles. A unit is the number that its code was given. */
struct compiler {
    void (*heat)(struct vm *vm, struct instruction *enter_or_loop);
    void (*poll)(struct vm *vm, uint32_t unit);
    void (*discard)(struct vm *vm, uint32_t unit);
    void (*redefine)(struct vm *vm, uint32_t global);
};

struct vm {
    struct glue glue;
    gate_walker *walker;
    bool stress; /* collect whenever the runtime is called, and call it from every function */

    const struct compiler *compiler; /* or NULL */
    struct tiers *tiers;
    uint32_t hot; /* the calls after which a function is compiled */

    value *old, *old_free, *old_end;
    value *remembered[MOST_REMEMBERED]; /* old fields that may hold young objects */
    uint32_t remembered_count;
    value *stack_used; /* no register past this has ever been written */
    value stack[STACK_LENGTH];

    struct instruction code[MAX_CODE];
    struct feedback feedback[MAX_CODE];
    struct function functions[MAX_FUNCTIONS];
    char *names[MAX_NAMES];
    uint16_t fields[MAX_NAMES];
    uint32_t code_count, function_count, loop_count, name_count, field_count;

    struct {
        unsigned long minor_collections, major_collections, remembered_fields;
        unsigned long failed_guards, invalidated_calls, inlined_frames, rebuilt_records;
        unsigned long nested_entries, mapped_frames, frames[FRAME_KIND_COUNT];
    } seen;
};

static inline bool gives_result(enum opcode op)
{
    return op <= OP_MOVE || (op >= OP_CALL && op != OP_PUT && op != OP_WRITE);
}

/* main.c and precompiled.c fill the stub table; these do the rest. */

/* parse.c */
char *vm_read_file(const char *path);
void vm_parse(struct vm *vm, const char *source);

/* heap.c */
void vm_collect(struct vm *vm, size_t old_words);
/* The items are nil. */
value vm_allocate(struct vm *vm, enum tag tag, uint32_t length, uint32_t shape);
/* The write barrier's slow path, for an old object that is about to get a young one. */
void vm_remember(struct vm *vm, value object, uint32_t offset);
void vm_write(struct vm *vm, value object, uint32_t index, value item);

/* runtime.c */
struct vm *vm_new(bool stress);
void vm_free(struct vm *vm);
_Noreturn void vm_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Makes a function's registers roots. False if there is no room for those of its callees. */
bool vm_reserve_registers(struct vm *vm, value *registers);
value vm_operate(struct vm *vm, struct instruction *pc, value *registers, value a, value b,
                 value c);
value vm_function_value(const struct vm *vm, uint32_t function);
const struct function *vm_function_at(const struct vm *vm, const struct instruction *pc);
/* Runs code, through an entry of the stub table, until its function returns or throws. */
value vm_run(struct vm *vm, uint32_t stub, struct instruction *pc, value *registers);
/* Calls a function whose arguments are the first of `registers`. */
value vm_call(struct vm *vm, value function, value *registers);
/* Runs the expressions at the top level. False if one of them throws. */
bool vm_run_program(struct vm *vm);
void vm_report(const struct vm *vm);

/* deoptimize.c */
value vm_deoptimize(struct vm *vm, uint32_t id, const uint64_t *state, uint32_t count);

#endif
