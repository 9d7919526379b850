/* One call between a script and libgate. */
#include "call.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct kept {
    struct kept *next;
    void (*release)(void *memory);
    alignas(max_align_t) char memory[];
};

static _Thread_local struct call *innermost;

bool call_fail_with_code(struct call *call, enum fault fault, uint32_t code, const char *message)
{
    if (call->fault == FAULT_NONE) {
        call->fault = fault;
        call->code = code;
        call->message = strdup(message);
    }
    return false;
}

bool call_fail(struct call *call, enum fault fault, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char message[512];
    if (call->argument)
        snprintf(message, sizeof message, "%.200s: argument %d: %s", call->name, call->argument,
                 cause);
    else
        snprintf(message, sizeof message, "%.200s: %s", call->name, cause);
    return call_fail_with_code(call, fault, 0, message);
}

bool call_expected(struct call *call, const char *expected, script_value got)
{
    return call_fail(call, FAULT_TYPE, "expected %s, got %s", expected,
                     script_type_name(call, got));
}

const char *call_message(const struct call *call)
{
    return call->message ? call->message : "out of memory";
}

void call_pass_fault(struct call *from, struct call *to)
{
    if (from->fault == FAULT_NONE || to->fault != FAULT_NONE)
        return;
    call_fail_with_code(to, from->fault, from->code, call_message(from));
    to->exception = from->exception;
    from->exception = NULL;
}

static struct kept *allocate(struct call *call, size_t size)
{
    if (size > SIZE_MAX / 2)
        return NULL;
    size = sizeof(struct kept) + ((size + alignof(max_align_t) - 1) & -alignof(max_align_t));
    if (size > sizeof call->room - call->used)
        return calloc(1, size);
    call->used += size;
    return memset(call->room + call->used - size, 0, size);
}

void *call_keep(struct call *call, size_t size, void (*release)(void *memory))
{
    struct kept *kept = allocate(call, size);
    if (!kept) {
        call_fail(call, FAULT_MEMORY, "out of memory");
        return NULL;
    }
    kept->next = call->kept;
    kept->release = release;
    call->kept = kept;
    return kept->memory;
}

void call_enter(struct call *call)
{
    call->argument = 0;
    call->outer = innermost;
    innermost = call;
}

void call_leave(struct call *call)
{
    innermost = call->outer;
}

struct call *call_innermost(void)
{
    return innermost;
}

void call_end(struct call *call)
{
    call->pins = NULL;
    call->loans = NULL;
    while (call->kept) {
        struct kept *kept = call->kept;
        call->kept = kept->next;
        if (kept->release)
            kept->release(kept->memory);
        if ((uintptr_t)kept - (uintptr_t)call->room >= sizeof call->room)
            free(kept);
    }
    free(call->message);
    call->message = NULL;
}
