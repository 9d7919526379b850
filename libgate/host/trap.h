/* Traps in this process: a jump back to the innermost generic call on the trapping code's stack.
 *
 * Lowered code reaches trap_raise as the import LOWER_TRAP_HELPER, which the driver binds. */
#ifndef LIBGATE_HOST_TRAP_H
#define LIBGATE_HOST_TRAP_H

#include <stdint.h>

typedef void trap_body(void *context);

struct catcher;
struct interpreted_frame;

/* Runs `body`, and returns 0 or the code that it trapped with. The interpreter, which passes traps
 * on, says where it keeps its innermost frame; any other caller gives NULL. */
uint32_t trap_catch(trap_body *body, void *context, const struct interpreted_frame *const *frames);
/* The same as a generic call: in the default floating-point state, with the host's put aside. */
uint32_t trap_call_code(trap_body *body, void *context);
/* Runs a callback in the floating-point state that the innermost generic call has put aside. */
void trap_call_host(trap_body *body, void *context);
/* Leaves for the innermost trap_catch, with a backtrace. Returns only if there is none. `position`
 * is one of the caller's table of sites, or 0. */
void trap_raise(uint32_t code, uint32_t position);
/* The same for a trap that has been caught, whose backtrace stays. */
void trap_pass_on(uint32_t code);
/* Only records the backtrace. */
void trap_record(uint32_t position);
/* The two halves of trap_raise. The first gives NULL if there is no catcher. */
struct catcher *trap_find_catcher(uint32_t position);
_Noreturn void trap_deliver(struct catcher *catcher, uint32_t code);

/* A few words for a code. */
const char *trap_name(uint32_t code);

#endif
