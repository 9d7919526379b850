/* The Test Anything Protocol for tests in C. Each check prints one result, named in printf's
 * manner, and returns whether it passed; main ends with `return tap_done();`. */
#ifndef GATE_T_TAP_H
#define GATE_T_TAP_H

#include <stdbool.h>
#include <stdint.h>

#define TAP_PRINTF(position) __attribute__((format(printf, position, (position) + 1)))

bool tap_ok(bool passed, const char *name, ...) TAP_PRINTF(2);
bool tap_is(int64_t got, int64_t expected, const char *name, ...) TAP_PRINTF(3);

/* Compares bit patterns, so that -0 differs from +0 and a NaN can equal itself. */
bool tap_is_double(double got, double expected, const char *name, ...) TAP_PRINTF(3);

/* NULL equals only NULL, and contains nothing. */
bool tap_is_string(const char *got, const char *expected, const char *name, ...) TAP_PRINTF(3);
bool tap_contains(const char *text, const char *part, const char *name, ...) TAP_PRINTF(3);

void tap_skip(const char *reason, const char *name, ...) TAP_PRINTF(2);
void tap_note(const char *format, ...) TAP_PRINTF(1);

/* Ends a test that cannot run at all. */
_Noreturn void tap_skip_all(const char *reason);

/* The path of `name` in a temporary directory. Both last until tap_done. */
const char *tap_path(const char *name);

/* Prints the plan, removes the temporary directory and gives the exit status. */
int tap_done(void);

#endif
