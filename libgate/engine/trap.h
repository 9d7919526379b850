/* Traps in this process: a jump back to the thread's innermost generic call.
 *
 * Lowered code reaches trap_raise as the import LOWER_TRAP_HELPER, which the driver binds. */
#ifndef LIBGATE_ENGINE_TRAP_H
#define LIBGATE_ENGINE_TRAP_H

#include <stdint.h>

/* Runs `body` as the thread's innermost generic call, in the default floating-point state. Returns
 * 0, or the code that it trapped with. Either way the host has its own state again. */
uint32_t trap_catch(void (*body)(void *context), void *context);
/* Runs a callback in the floating-point state that the innermost generic call has put aside. */
void trap_call_host(void (*body)(void *context), void *context);
/* Leaves for the innermost generic call. Returns only if the thread has none. */
void trap_raise(uint32_t code);

/* Something to undo if a trap jumps over the C frame that holds this struct. */
struct trap_cleanup {
    void (*run)(void *context);
    void *context;
    struct trap_cleanup *outer;
};

/* Pushes and pops pair up within one function. Popping does not run the cleanup. */
void trap_push_cleanup(struct trap_cleanup *cleanup);
void trap_pop_cleanup(struct trap_cleanup *cleanup);

#endif
