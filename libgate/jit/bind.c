/* Finds what an import means: a name of the JIT, or failing that a symbol of the process. */
#include "jit/jit.h"

#include "host/atomic.h"
#include "host/process.h"
#include "jit/thread_local.h"

#include <fnmatch.h>
#include <string.h>

/* They are in the C library and libgcc. */
bool unit_is_helper(const char *name)
{
    static const char *const patterns[] = {
        "mem@(cpy|move|set|cmp)",
        "bcmp",
        HOST_EXCHANGE_PAIR_NAME,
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

static void *bind_to_process(struct unit *unit, const struct import *import, struct error *error)
{
    if (!strcmp(import->name, HOST_EXCHANGE_PAIR_NAME))
        return (void *)host_exchange_pair;
    if (!unit->jit->process_symbols && !unit_is_helper(import->name))
        return NULL;
    void *address = unit_bind_registrar(unit, import->name, error);
    if (address || error->code != GATE_OK)
        return address;
    address = host_find_symbol(import->name);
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
    } else if (definition->size && definition->size < import->size) {
        fault = "it is defined in the JIT already, with fewer bytes than this unit gives it";
    } else if (!definition->callback) {
        return definition->address;
    } else if (!import->signature) {
        fault = "it is a callback, which only a module can import, and as a function";
    } else {
        const struct native_signature *signature =
            native_describe(unit->arena, import->module, import->signature);
        if (!(fault = signature->fault))
            return function_wrap_callback(unit->arena, definition, signature, error);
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
    void *address = import->need == NEED_REPLACEMENT ? NULL : bind_to_process(unit, import, error);
    if (!address && import->need == NEED_REQUIRED)
        error_set(error, GATE_ERROR_SYMBOL, "nothing defines the import '%s'%s", import->name,
                  !unit->jit->process_symbols && host_find_symbol(import->name)
                      ? "; the process has it, but its symbols are not visible without "
                        "gate_jit_set_process_symbols"
                      : "");
    return address;
}
