/* Finds what an import means: a name of the JIT, or failing that a symbol of the process. */
#include "driver/jit.h"

#include "engine/thread.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <string.h>

extern int __cxa_atexit(void (*function)(void *), void *argument, void *owner);

/* What code generators call without being asked to, in the C library and libgcc. */
static bool is_back_end_helper(const char *name)
{
    static const char *const patterns[] = {
        "mem@(cpy|move|set|cmp)",
        "bcmp",
        "@(fmod|fma|fmin|fmax|floor|ceil|trunc|nearbyint|rint|round|roundeven|sqrt)?(f)",
        "__*ti[234]",
        "__float?(un)ti[sd]f",
        "__fix?(uns)[sd]fti",
    };
    for (size_t i = 0; i < COUNT_OF(patterns); i++)
        if (fnmatch(patterns[i], name, FNM_EXTMATCH) == 0)
            return true;
    return false;
}

static void register_at_exit(void *unit, const uint64_t *arguments, uint64_t *result)
{
    void (*function)(void *);
    memcpy(&function, arguments, sizeof function);
    *result = __cxa_atexit(function, NULL, unit);
}

/* The C library links a copy of atexit into each of its users, so that their handlers run before
 * they are unloaded. A unit gets one as well. */
static void *bind_atexit(struct unit *unit)
{
    struct arena *scratch = arena_new(unit->arena);
    struct module *m = module_new(scratch, NULL);
    const struct native_signature *signature = native_describe(
        unit->arena, m, type_plain_function(m, TYPE_I32, (const type_id[]){TYPE_PTR}, 1));
    arena_free(scratch);
    unit->uses_atexit = true;
    return native_closure(unit->jit->code, unit->arena, signature, register_at_exit, unit);
}

static void *bind_to_process(struct unit *unit, const struct import *import)
{
    if (!unit->jit->process_symbols && !is_back_end_helper(import->name))
        return NULL;
    if (strcmp(import->name, "atexit") == 0)
        return bind_atexit(unit);
    void *address = dlsym(RTLD_DEFAULT, import->name);
    if (!address || !import->is_thread_local)
        return address;
    struct thread_variable *variable = NEW(unit->arena, struct thread_variable);
    variable->process_name = arena_string(unit->arena, import->name);
    return variable;
}

static void *bind_to_definition(struct unit *unit, const struct import *import,
                                const struct definition *definition, struct error *error)
{
    const char *fault = NULL;
    if (import->is_thread_local != definition->is_thread_local) {
        fault = import->is_thread_local ? "it is imported as thread-local, but defined otherwise"
                                        : "it is thread-local, but not imported as such";
    } else if (!definition->callback) {
        return definition->address;
    } else if (!import->signature) {
        fault = "it is a callback, which only a module can import, and as a function";
    } else {
        const struct native_signature *signature =
            native_describe(unit->arena, import->module, import->signature);
        if (!(fault = signature->fault))
            return function_wrap_callback(unit->arena, definition, signature);
    }
    error_set(error, GATE_ERROR_TYPE, "cannot bind '%s': %s", import->name, fault);
    return NULL;
}

void *unit_bind(struct unit *unit, const struct import *import, struct error *error)
{
    /* Room comes first, so that running out of memory cannot lose the hold. */
    vec_reserve(unit->arena, &unit->sources, unit->sources.count + 1);
    const struct definition *definition = jit_hold_name(unit->jit, import->name);
    if (definition) {
        vec_push(unit->arena, &unit->sources, definition->unit);
        return bind_to_definition(unit, import, definition, error);
    }
    void *address = import->need == NEED_REPLACEMENT ? NULL : bind_to_process(unit, import);
    if (!address && import->need == NEED_REQUIRED)
        error_set(error, GATE_ERROR_SYMBOL, "nothing defines the import '%s'%s", import->name,
                  !unit->jit->process_symbols && dlsym(RTLD_DEFAULT, import->name)
                      ? "; the process has it, but its symbols are not visible without "
                        "gate_jit_set_process_symbols"
                      : "");
    return address;
}
