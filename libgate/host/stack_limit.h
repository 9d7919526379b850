/* The stack limit that generic calls supply.
 *
 * JIT code reaches a thread-local only by a call, and a static one would take room that a library
 * which is loaded late may not get. So code first compares with one word for the process: the
 * highest limit of any thread that has made a generic call. Above that, no thread is in danger.
 * Below it, the code asks for its own thread's limit. */
#ifndef LIBGATE_HOST_STACK_LIMIT_H
#define LIBGATE_HOST_STACK_LIMIT_H

#include <stdatomic.h>
#include <stdint.h>

enum {
    /* A frame that is checked after it has been made, and a call of the host, fit below a limit. */
    MOST_CHECKED_FRAME = 128 << 10,
    STACK_RESERVE = MOST_CHECKED_FRAME + (32 << 10),
};

extern atomic_uintptr_t highest_stack_limit;

/* Until this is called, for the first unit that needs it, generic calls do not look for limits. */
void stack_limit_start(void);
void stack_limit_enter(void);
/* The calling thread's; 0 on a stack whose bounds are not known, such as a coroutine's. */
uintptr_t stack_limit_of_thread(void);

#endif
