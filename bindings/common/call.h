/* One call between a script and libgate: what it holds until it ends, and its first fault. */
#ifndef GATE_BINDINGS_CALL_H
#define GATE_BINDINGS_CALL_H

#include "script.h"

#include <stdalign.h>
#include <string.h>

enum fault {
    FAULT_NONE,
    FAULT_TYPE,    /* a value of the wrong type, or the wrong number of them */
    FAULT_RANGE,   /* an integer that does not fit */
    FAULT_MEMORY,  /* the binding's own memory ran out */
    FAULT_LIBRARY, /* libgate's error; `code` is a gate_error_code */
    FAULT_TRAP,    /* `code` is a gate_trap_code */
    FAULT_SCRIPT   /* the script's own exception, from a callback */
};

/* A call starts with a name, an interpreter, and zeros. */
struct call {
    const char *name;
    void *interpreter; /* Lua's state; the other languages find their own */
    int argument;      /* the one being converted, from 1; 0 for none */
    struct kept *kept;
    size_t used; /* of `room` */
    struct pin *pins;
    struct loan *loans;
    struct call *outer; /* between call_enter and call_leave */

    enum fault fault;
    uint32_t code;
    char *message;
    void *exception; /* with FAULT_SCRIPT, for the language's own use */

    alignas(max_align_t) char room[96]; /* saves most calls from allocating what they keep */
};

/* Starts a call without an interpreter, sooner than an initialiser would. */
static inline void call_begin(struct call *call, const char *name)
{
    memset(call, 0, offsetof(struct call, room));
    call->name = name;
}

/* These record the call's first fault, and give false. call_fail says where it happened. */
bool call_fail(struct call *call, enum fault fault, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool call_fail_with_code(struct call *call, enum fault fault, uint32_t code, const char *message);
bool call_expected(struct call *call, const char *expected, script_value got);

/* The fault's message. */
const char *call_message(const struct call *call);

/* Moves the fault of a callback to the call beneath which it ran. */
void call_pass_fault(struct call *from, struct call *to);

/* Zeroed memory that lasts until the call ends. `release`, if any, gets it first. */
void *call_keep(struct call *call, size_t size, void (*release)(void *memory));

/* Between these two, libgate runs and may call back; call_innermost gives the call meanwhile. */
void call_enter(struct call *call);
void call_leave(struct call *call);
struct call *call_innermost(void);

void call_end(struct call *call);

#endif
