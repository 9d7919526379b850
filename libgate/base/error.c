/* Recording errors. An error whose message cannot be stored becomes one of memory. */
#include "base/error.h"

#include <stdio.h>
#include <stdlib.h>

bool error_vset(struct error *error, gate_error_code code, const char *format, va_list arguments)
{
    if (error->code != GATE_OK)
        return false;
    error->code = code;
    if (vasprintf(&error->message, format, arguments) < 0)
        *error = (struct error){GATE_ERROR_MEMORY, NULL};
    return false;
}

bool error_set(struct error *error, gate_error_code code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, code, format, arguments);
    va_end(arguments);
    return false;
}

bool error_copy(struct error *to, const struct error *from)
{
    return from->code != GATE_OK && error_set(to, from->code, "%s", error_message(from));
}

bool error_out_of_memory(struct error *error)
{
    error_clear(error);
    error->code = GATE_ERROR_MEMORY;
    return false;
}

const char *error_message(const struct error *error)
{
    return error->code == GATE_ERROR_MEMORY ? "out of memory" : error->message;
}

void error_clear(struct error *error)
{
    free(error->message);
    *error = (struct error){GATE_OK, NULL};
}
