/* Modules and their errors.
 *
 * A misused call changes nothing, returns NULL, false or 0, and records the module's first error.
 * NULL flows through later calls, so it is enough to check once, after building. One thread uses a
 * module at a time; different modules need no lock. */
#ifndef GATE_MODULE_H
#define GATE_MODULE_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A new module for a target triple, or for this machine if `target` is NULL. An unknown target
 * gives a module that holds the error. NULL only without memory. */
GATE_API gate_module *gate_module_new(const char *name, const char *target);
/* Frees a module and its circuits. Objects and JIT code made from it live on. Accepts NULL. */
GATE_API void gate_module_free(gate_module *m);

/* The message of the first error, or NULL. It lasts until the error is cleared. */
GATE_API const char *gate_module_error(gate_module *m);
/* The code of the first error, or GATE_OK. */
GATE_API gate_error_code gate_module_error_code(gate_module *m);
/* Since 0.2: a line for each request that the last compile could not meet, such as always_inline
 * on a weak circuit, with the reason; or NULL. It lasts until the next compile. */
GATE_API const char *gate_module_warnings(gate_module *m);
/* Forgets the error, so that the module can be compiled. An unknown target and running out of
 * memory stay. */
GATE_API void gate_module_clear_error(gate_module *m);

/* The module's name. The module owns the string. */
GATE_API const char *gate_module_name(gate_module *m);
/* The module's target triple, in its canonical spelling. */
GATE_API const char *gate_module_target(gate_module *m);
/* Turns folding at construction on or off. It starts on. */
GATE_API bool gate_module_set_folding(gate_module *m, bool enabled);
/* Has traps call a C function that takes the i32 trap code. If it returns, the target's trap
 * instruction runs. */
GATE_API bool gate_module_set_trap_handler(gate_module *m, gate_symbol handler);
/* Checks every circuit, as compiling does. False if there is a fault or an error is pending. */
GATE_API bool gate_module_verify(gate_module *m);

#ifdef __cplusplus
}
#endif

#endif
