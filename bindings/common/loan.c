/* Copies of read-only buffers. */
#include "loan.h"

#include <string.h>

enum {
    WIDEST_ALIGNMENT = 64 /* that an access may count on, and a copy therefore keeps */
};

struct loan {
    struct loan *next;
    int argument;
    const char *original;
    char *copy;
    size_t size;
    char room[];
};

void *loan_make(struct call *call, const struct script_buffer *buffer)
{
    struct loan *loan = call_keep(call, sizeof *loan + WIDEST_ALIGNMENT + buffer->size, NULL);
    if (!loan)
        return NULL;
    char *copy = loan->room + ((uintptr_t)buffer->bytes - (uintptr_t)loan->room) % WIDEST_ALIGNMENT;
    *loan = (struct loan){call->loans, call->argument, buffer->bytes, copy, buffer->size};
    call->loans = loan;
    return memcpy(copy, buffer->bytes, buffer->size);
}

bool loans_check(struct call *call)
{
    for (const struct loan *loan = call->loans; loan; loan = loan->next) {
        if (memcmp(loan->copy, loan->original, loan->size) != 0) {
            call->argument = loan->argument;
            return call_fail(call, FAULT_TYPE, "it is read-only, but the code writes to it");
        }
    }
    return true;
}

uintptr_t loans_original(const struct call *call, uintptr_t address)
{
    for (const struct loan *loan = call->loans; loan; loan = loan->next)
        if (address - (uintptr_t)loan->copy <= loan->size)
            return address - (uintptr_t)loan->copy + (uintptr_t)loan->original;
    return address;
}
