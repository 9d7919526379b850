/* A sticky error: the first one recorded stays until it is cleared. A zeroed one is clear. */
#ifndef LIBGATE_BASE_ERROR_H
#define LIBGATE_BASE_ERROR_H

#include <gate/base.h>
#include <stdarg.h>

struct error {
    gate_error_code code;
    char *message; /* from malloc, so that recording never takes an arena's escape */
};

/* Why something cannot be, for a caller to put in its own message. Zeroed if it can. */
struct objection {
    gate_error_code code;
    const char *why;
};

/* These record an error unless one is there, and return false for the caller to pass on. */
bool error_set(struct error *error, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool error_vset(struct error *error, gate_error_code code, const char *format, va_list arguments)
    __attribute__((format(printf, 3, 0)));
bool error_copy(struct error *to, const struct error *from);
/* Replaces any earlier error, since nothing else can be trusted afterwards. */
bool error_out_of_memory(struct error *error);

/* NULL without an error. */
const char *error_message(const struct error *error);
void error_clear(struct error *error);

#endif
