/* The functions with which code asks the C library to call it later: at an exit, a fork, or the end
 * of a thread. A shared library passes them its own handle, so that its handlers run or are dropped
 * before it is unloaded, and the linker gives it copies of those that take no handle. A unit gets
 * its own of each, with itself as the handle. */
#include "jit/jit.h"

#include <stdlib.h>
#include <string.h>

typedef void handler(void *argument);

extern int __cxa_atexit(handler *function, void *argument, void *owner);
extern int __cxa_at_quick_exit(handler *function, void *owner);
extern int __cxa_thread_atexit_impl(handler *function, void *argument, void *owner);
extern int __register_atfork(handler *before, handler *parent, handler *child, void *owner);
extern void *__dso_handle;

static void *pointer_at(const uint64_t *arguments, size_t index)
{
    return (void *)(uintptr_t)arguments[index]; // NOLINT(performance-no-int-to-ptr)
}

static void at_exit(void *unit, const uint64_t *arguments, uint64_t *result)
{
    *result = __cxa_atexit(pointer_at(arguments, 0), NULL, unit);
}

static void at_exit_with(void *unit, const uint64_t *arguments, uint64_t *result)
{
    *result = __cxa_atexit(pointer_at(arguments, 0), pointer_at(arguments, 1), unit);
}

static void at_quick(void *unit, const uint64_t *arguments, uint64_t *result)
{
    *result = __cxa_at_quick_exit(pointer_at(arguments, 0), unit);
}

static void at_fork(void *unit, const uint64_t *arguments, uint64_t *result)
{
    *result = __register_atfork(pointer_at(arguments, 0), pointer_at(arguments, 1),
                                pointer_at(arguments, 2), unit);
}

/* This handler wants the status, so it cannot run early, and the unit stays for it. */
static void with_status(void *unit, const uint64_t *arguments, uint64_t *result)
{
    if (!(*result = on_exit(pointer_at(arguments, 0), pointer_at(arguments, 1))))
        ((struct unit *)unit)->holders++;
}

struct thread_handler {
    struct unit *unit;
    handler *function;
    void *argument;
};

static void end_thread(void *context)
{
    struct thread_handler pending = *(struct thread_handler *)context;
    free(context);
    pending.function(pending.argument);
    unit_release(pending.unit);
}

/* This one can run only on its thread, so it holds the unit until then. */
static void at_thread_exit(void *unit, const uint64_t *arguments, uint64_t *result)
{
    struct thread_handler *pending = malloc(sizeof *pending);
    *result = -1;
    if (!pending)
        return;
    *pending = (struct thread_handler){unit, pointer_at(arguments, 0), pointer_at(arguments, 1)};
    pending->unit->holders++;
    *result = __cxa_thread_atexit_impl(end_thread, pending, &__dso_handle);
}

static const struct registrar {
    const char *name;
    native_handler *run;
    uint32_t count; /* of the pointers that it reads */
} registrars[] = {
    {"atexit", at_exit, 1},
    {"__cxa_atexit", at_exit_with, 2},
    {"at_quick_exit", at_quick, 1},
    {"__cxa_at_quick_exit", at_quick, 1},
    {"pthread_atfork", at_fork, 3},
    {"__register_atfork", at_fork, 3},
    {"on_exit", with_status, 2},
    {"__cxa_thread_atexit", at_thread_exit, 2},
    {"__cxa_thread_atexit_impl", at_thread_exit, 2},
};

void *unit_bind_registrar(struct unit *unit, const char *name, struct error *error)
{
    static const type_id pointers[] = {TYPE_PTR, TYPE_PTR, TYPE_PTR};
    if (!strcmp(name, "__dso_handle"))
        return unit;
    for (const struct registrar *at = registrars; at < registrars + COUNT_OF(registrars); at++) {
        if (strcmp(name, at->name) != 0)
            continue;
        struct arena *scratch = arena_new(unit->arena);
        struct module *m = module_new(scratch, NULL);
        const struct native_signature *signature =
            native_describe(unit->arena, m, type_plain_function(m, TYPE_I32, pointers, at->count));
        arena_free(scratch);
        unit->has_handlers = true;
        return native_closure(unit->arena, signature, at->run, unit, error);
    }
    return NULL;
}
