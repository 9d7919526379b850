/* The context of a call of typed code, and the runtime functions that the code calls with it.
 *
 * A runtime function may be called with or without the GIL. One that fails leaves its exception in
 * the context and gives false or 0, and the code then traps. gate/runtime.py builds the other side.
 */
#ifndef GATE_BINDINGS_CONTEXT_H
#define GATE_BINDINGS_CONTEXT_H

#include "arrays.h"

#include <gate/gate.h>

enum {
    FIRST_TANK = 255, /* a call that needs no more is over sooner than the GIL changes hands */
    SECOND = 1000 * 1000 * 1000,
    SIGNAL_NANOSECONDS = SECOND / 20 /* between two looks at Python's signals */
};

/* A capi.Code: one function, compiled for one set of types. */
struct code {
    PyObject base;
    const char *name;     /* which `fields` holds, as it does the next three */
    PyObject *parameters; /* a tuple of forms */
    PyObject *result;     /* a form */
    PyObject *sites;      /* where the code calls Python */
    PyObject *fields;
    Py_ssize_t words; /* for the arguments, which the result then replaces */
    int threads;      /* that may share a parallel loop */

    PyObject *tiers;                 /* a list of each capi.Compiled that was installed */
    gate_function *_Atomic function; /* the last of them: void (struct context *, words) */
    _Atomic int64_t cold;            /* the fuel left to burn until it is hot; then 0 or less */
};

/* Why code has stopped. Without an exception, it was a plain trap. */
struct failure {
    uint32_t trap;
    PyObject *type;
    PyObject *value;
    PyObject *traceback;
};

struct context {
    /* The code uses these. */
    int64_t fuel;        /* it burns one for each round and call, and polls when none is left */
    uintptr_t stack_end; /* recursion stops once the stack pointer is within the margin of this */
    uintptr_t stack_margin;
    uint64_t allocated; /* the number of the next block */
    void *newest;       /* it stores each allocation here, so that compilers see it escape */
    void *task;         /* if set, the entry calls this part of a parallel loop instead */

    int64_t tank; /* the fuel that it had after the last poll */
    bool has_gil; /* which it gives up at the first poll, */
    void *thread; /* and this is then Python's state */
    struct code *code;
    gate_function *function;
    struct block *blocks; /* the newest first */
    struct failure failure;
    int64_t polled;        /* when, in nanoseconds */
    int64_t signals_seen;  /* when Python last had a look at them */
    struct member *member; /* in a parallel loop */
};

void context_begin(struct context *context, struct code *code, bool has_gil);
/* False if the code has failed. */
bool context_run(struct context *context, uint64_t *words);
/* Frees the blocks that no NumPy array has taken over. */
void context_end(struct context *context);

/* Lets Python handle signals, if it has not done so for a while; in a part, asks the team. */
bool context_may_go_on(struct context *context);
int64_t context_now(void);

/* With the GIL: makes a failure Python's error. */
void failure_raise(struct failure *failure, const char *name);
/* With or without it. */
void failure_drop(struct failure *failure);

/* Calls a site with the objects in `words`, which its result replaces. */
bool runtime_ask(struct context *context, uint64_t site, uint64_t *words);
/* Refuels, and gives the host its turn. */
bool runtime_poll(struct context *context);
/* The items of a new block. Running out of memory gives NULL and leaves no exception. */
void *runtime_allocate(struct context *context, uint64_t size, bool is_zeroed);
/* Frees the blocks from number `first` on, except those of these owners. */
void runtime_release(struct context *context, uint64_t first, const uint64_t *owners,
                     uint64_t count);
/* Runs code for a caller in C. A failure becomes the thread's error, or else is only reported. */
bool runtime_enter(struct code *code, uint64_t *words, bool raises);

#endif
