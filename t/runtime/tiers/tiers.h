/* A tiny virtual machine with two tiers, for random programs. The lower one interprets bytecode in
 * C. The upper one is circuits, which speculate, and hand over to the lower when they are wrong. So
 * a program must come to the same whatever fails, and whatever is inlined, hoisted or optimised
 * away. The collector moves every object whenever it is called. */
#ifndef GATE_T_RUNTIME_TIERS_H
#define GATE_T_RUNTIME_TIERS_H

#include <gate/gate.h>
#include <gate/runtime.h>

#define ADDRESS_MASK UINT64_C(0xffffffffffff)
#define OBJECT_TAG UINT64_C(0x7ff1000000000000)
#define EMPTY UINT64_C(0xffff000000000002)

/* A function's registers: two numbers for its loops, and then objects. */
enum {
    HASH,
    COUNTERS,
    FIRST_OBJECT = COUNTERS + 2,
    MOST_REGISTERS = FIRST_OBJECT + 40,
    MOST_FUNCTIONS = 3,
    MOST_INSTRUCTIONS = 1024,
    MULTIPLIER = 31, /* to mix a number is to multiply the hash by this, and add it */
};

/* a and b are registers. An instruction that is conditional acts if the hash has no bit of `mask`.
 */
enum op {
    OP_NEW,        /* a = an object with the id k, the hash as its number, and b or 0 as its link */
    OP_MOVE,       /* a = b */
    OP_READ,       /* mixes a's number */
    OP_READ_ID,    /* mixes a's id, which never changes */
    OP_WRITE,      /* a's number = the hash */
    OP_LINK,       /* a's link = b */
    OP_FOLLOW,     /* a = b's link, if that is an object; circuits count on it */
    OP_COPY,       /* a's number and link = b's */
    OP_SAME,       /* mixes whether a is b */
    OP_CONSTANT,   /* mixes the machine's constant, which circuits have folded */
    OP_SAY,        /* mixes the hash into the machine's log */
    OP_GUARD,      /* nothing, but circuits can be made to fail here, if the condition holds */
    OP_POLL,       /* nothing */
    OP_COLLECT,    /* nothing */
    OP_INVALIDATE, /* conditionally changes the constant */
    OP_TRACE,      /* logs the place and the hash of every frame */
    OP_CALL,       /* calls function k with the hash, a and b; a gets an object that comes back */
    OP_THROW,      /* conditionally throws a */
    OP_SKIP,       /* conditionally goes to k */
    OP_COUNT,      /* counter a = k */
    OP_LOOP,       /* goes to k if counter a is 0, and else decrements it */
    OP_JUMP,       /* to k */
    OP_RETURN,     /* a, or the low half of the hash */
};

struct instruction {
    enum op op;
    uint32_t a, b, k, mask;
    uint32_t form; /* random bits that choose among ways to do it */
};

struct function {
    uint32_t start, end, register_count;
    bool gives_object;
};

struct program {
    struct instruction code[MOST_INSTRUCTIONS];
    struct function functions[MOST_FUNCTIONS];
    uint32_t length, function_count;
    uint32_t entered; /* an OP_LOOP that gets a circuit to enter it, or 0 */
};

struct object {
    uint64_t id, number, link, moved_to;
};

/* The ids of states. */
enum {
    STATE_IN_CALL = 1 << 16, /* plus an instruction; without it, a guard's */
    STATE_OF_OBJECT = 1 << 17
};

enum stub {
    STUB_NEW,
    STUB_OPERATE,
    STUB_POLL,
    STUB_SAY,
    STUB_DEOPTIMIZE,
    STUB_COUNT
};

/* What the runs have met. */
struct tally {
    unsigned long failed_guards, inlined_frames, invalidated_calls, rebuilt_objects, loop_entries;
    unsigned long traced_states, mapped_frames;
};

struct machine {
    uint64_t exception;
    void *frame;
    void *stubs[STUB_COUNT];
    struct object *next, *limit;
    uint32_t forced; /* the instruction whose guard fails, or whose call invalidates */
    uint8_t wants_poll;

    const struct program *program;
    gate_walker *walker;
    void *code[MOST_FUNCTIONS]; /* NULL to interpret */
    void *loop_code;
    uint8_t *is_invalid;
    uint64_t constant, log;
    struct object *first;
    struct activation *interpreted;
    struct tally *tally;
};

static inline bool catches(const struct instruction *call)
{
    return call->form & 1;
}

static inline bool links_object(const struct instruction *new)
{
    return new->form % 8;
}

void program_generate(struct program *program, uint64_t seed);
const struct function *program_function_at(const struct program *program, uint32_t pc);

/* The circuits are f0, f1 and so on, and `loop`. The flag is `invalid`. */
gate_module *program_build(const struct program *program);

/* Runs function 0 from a fresh heap, and gives a hash of all that it did. */
uint64_t machine_run(struct machine *m, bool starts_interpreted);

#endif
