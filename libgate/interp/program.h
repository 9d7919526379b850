/* Circuits in the form that the interpreter runs: instructions over the words of a frame.
 *
 * Every value has words of its own, which hold its image in memory, zero above the width of a
 * scalar or vector. That is also how engine/native.h passes values. A frame starts with the
 * arguments, then the constants. Nothing here changes once a unit is loaded, so any number of
 * threads may run it. */
#ifndef LIBGATE_INTERP_PROGRAM_H
#define LIBGATE_INTERP_PROGRAM_H

#include "engine/native.h"
#include "ir/evaluate.h"

/* What an instruction does. `result`, `a`, `b` and `c` name words, unless it says otherwise. */
enum step {
    STEP_MOVE,       /* one word */
    STEP_MOVE_WORDS, /* `count` words */
    STEP_SELECT,     /* `count` words of b or c, by a */
    STEP_SCALAR,     /* `operation` on values of one word */
    STEP_DIVIDE,     /* the same, where it may trap */
    STEP_COMPOUND,   /* the opcode in `operation`, on anything else: see compound.h */
    STEP_OFFSET,     /* a plus `count` times the signed b */
    STEP_DISPLACE,   /* a plus `displacement` */

    STEP_LOAD_8,
    STEP_LOAD_16,
    STEP_LOAD_32,
    STEP_LOAD_64,
    STEP_LOAD, /* any `type` */
    STEP_STORE_8,
    STEP_STORE_16,
    STEP_STORE_32,
    STEP_STORE_64,
    STEP_STORE,  /* any `type` */
    STEP_ATOMIC, /* the opcode in `operation`: see atomic.h */
    STEP_COPY,
    STEP_FILL,
    STEP_ALLOCATE, /* a bytes of stack, aligned to `count` */
    STEP_STACK_POINTER,
    STEP_STACK_RESTORE,
    STEP_FRAME_ADDRESS,
    STEP_VA_START,
    STEP_POSITION,   /* what follows is at the position `count` */
    STEP_FAULT_CODE, /* a fault in what follows traps with the code `count`, unless that is 0 */

    STEP_JUMP,      /* to the instruction numbered b */
    STEP_BRANCH,    /* by a, to the instruction numbered b or c */
    STEP_SWITCH,    /* by a, through `count` cases that are followed by the default */
    STEP_CALL,      /* the address a, with the arguments that start at b */
    STEP_TAIL_CALL, /* the same; a return follows, for callees that cannot take over the frame */
    STEP_RETURN,    /* `count` words */
    STEP_UNREACHABLE,
    STEP_TRAP,
};

struct switch_case {
    uint128 value;
    uint32_t target;
};

struct call {
    const struct routine *callee; /* if it is known to be interpreted */
    bool is_native;               /* it is known not to be */
    const struct native_signature *signature;
    const struct variadic_argument *arguments; /* where each would go as a variadic one */
};

struct instruction {
    uint8_t step;
    struct operation operation;
    uint32_t result;
    uint32_t a;
    uint32_t b;
    uint32_t c;
    uint32_t count;
    union {
        const struct type *type;
        const struct compound *compound;
        const struct switch_case *cases; /* in unsigned order */
        const struct call *call;
        uint64_t displacement;
    };
};

/* One circuit. */
struct routine {
    void *address; /* what the rest of the process knows it by */
    const char *name;
    const struct program *program;
    const struct native_signature *signature;
    const struct instruction *instructions;
    const uint64_t *constants;
    uint32_t constant_count;
    uint32_t word_count;
};

/* One unit. */
struct program {
    struct map routines;                 /* by address */
    void (*trap_handler)(uint32_t code); /* the module's own, or NULL */
    const struct trap_table *positions;  /* NULL without backtraces */
};

static inline uint32_t words_of(const struct type *type)
{
    return (uint32_t)(((uint64_t)type->size + 7) / 8);
}

static inline void *word_pointer(uint64_t word)
{
    return (void *)(uintptr_t)word;
}

#endif
