/* Runs routines. */
#ifndef LIBGATE_INTERP_EXECUTE_H
#define LIBGATE_INTERP_EXECUTE_H

#include "interp/variadic.h"

/* Runs a routine, and whatever interpreted code it calls, on a stack of its own. `extras` is what
 * `va_start` gives, or NULL if the routine is not variadic. A trap may jump out of it. */
void execute_routine(const struct routine *routine, const uint64_t *arguments,
                     const struct variadic_list *extras, uint64_t *result);

/* Takes a trap that lowering could not know of, in the way of those that it has made calls of. */
_Noreturn void execute_trap(const struct routine *routine, gate_trap_code code);

#endif
