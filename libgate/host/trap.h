/* Traps in this process: a jump back to the innermost generic call on the trapping code's stack.
 *
 * Lowered code reaches trap_raise as the import LOWER_TRAP_HELPER, which the driver binds. */
#ifndef LIBGATE_HOST_TRAP_H
#define LIBGATE_HOST_TRAP_H

#include <stdint.h>

typedef void trap_body(void *context);

/* Runs `body`, and returns 0 or the code that it trapped with. */
uint32_t trap_catch(trap_body *body, void *context);
/* The same as a generic call: in the default floating-point state, with the host's put aside. */
uint32_t trap_call_code(trap_body *body, void *context);
/* Runs a callback in the floating-point state that the innermost generic call has put aside. */
void trap_call_host(trap_body *body, void *context);
/* Leaves for the innermost trap_catch. Returns only if there is none. */
void trap_raise(uint32_t code);

/* A few words for a code. */
const char *trap_name(uint32_t code);

#endif
