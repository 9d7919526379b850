/* Generic calls into a JIT, and callbacks out of it. */
#include "jit/jit.h"

#include "host/trap.h"

#include <string.h>

struct callback {
    gate_function import;
    const struct definition *definition;
};

struct host_call {
    struct callback *callback;
    const uint64_t *arguments;
    uint64_t *result;
    bool has_succeeded;
};

static void call_host(void *context)
{
    struct host_call *call = context;
    const struct definition *definition = call->callback->definition;
    call->has_succeeded = definition->callback(definition->user, &call->callback->import,
                                               call->arguments, call->result);
}

static void run_callback(void *context, const uint64_t *arguments, uint64_t *result)
{
    struct host_call call = {context, arguments, result, false};
    trap_call_host(call_host, &call);
    if (call.has_succeeded)
        return;
    trap_raise(GATE_TRAP_HOST, 0);
    __builtin_trap();
}

void *function_wrap_callback(struct arena *owner, const struct definition *definition,
                             const struct native_signature *signature, struct error *error)
{
    struct callback *callback = NEW(owner, struct callback);
    callback->definition = definition;
    callback->import =
        (gate_function){.unit = definition->unit,
                        .name = definition->name,
                        .address = native_closure(owner, signature, run_callback, callback, error),
                        .shape.signature = signature};
    return callback->import.address;
}

struct lookup {
    struct arena *arena;
    const struct definition *definition;
    const struct module *module;
    type_id signature;
    gate_function *function;
};

static void make_function(void *context)
{
    struct lookup *lookup = context;
    const struct definition *definition = lookup->definition;
    struct call_shape shape = definition->shape;
    if (lookup->signature) {
        shape.signature = native_describe(lookup->arena, lookup->module, lookup->signature);
        shape.has_glue &= shape.glue_word < shape.signature->word_count;
    }
    const char *fault = definition->is_thread_local ? "it is thread-local data"
                        : shape.signature           ? shape.signature->fault
                                                    : "it is not a circuit, and has no signature";
    if (fault) {
        jit_fail(definition->unit->jit, GATE_ERROR_UNSUPPORTED, "cannot call '%s': %s",
                 definition->name, fault);
        return;
    }
    struct error error = {0};
    void *address = definition->callback
                        ? function_wrap_callback(lookup->arena, definition, shape.signature, &error)
                        : definition->address;
    if (error.code != GATE_OK) {
        jit_fail(definition->unit->jit, error.code, "%s", error_message(&error));
        error_clear(&error);
        return;
    }
    lookup->function = NEW(lookup->arena, gate_function);
    *lookup->function =
        (gate_function){lookup->arena, definition->unit, definition->name, address, shape};
}

gate_function *function_new(const struct definition *definition, const struct module *m,
                            type_id signature)
{
    struct lookup lookup = {arena_new_root(), definition, m, signature, NULL};
    if (!lookup.arena || !arena_protect(lookup.arena, make_function, &lookup))
        jit_fail(definition->unit->jit, GATE_ERROR_MEMORY, "out of memory");
    if (!lookup.function) {
        arena_free(lookup.arena);
        unit_release(definition->unit);
    }
    return lookup.function;
}

void function_free(gate_function *function)
{
    if (!function->arena)
        return;
    struct unit *unit = function->unit;
    arena_free(function->arena);
    unit_release(unit);
}

struct call {
    const gate_function *function;
    const uint64_t *arguments;
    uint64_t *result;
};

static void make_call(void *context)
{
    const struct call *call = context;
    native_call(call->function->shape.signature, call->function->address, call->arguments,
                call->result);
}

uint32_t function_call(const gate_function *function, const uint64_t *arguments, uint64_t *result)
{
    struct call call = {function, arguments, result};
    char *glue = NULL;
    if (function->shape.has_glue)
        memcpy(&glue, &arguments[function->shape.glue_word], sizeof glue);
    if (!glue)
        return trap_call_code(make_call, &call);

    /* A trap skips the code that unlinks the frames which it leaves. */
    void **current_frame = (void **)(glue + function->shape.frame_offset);
    void *frame = *current_frame;
    uint32_t code = trap_call_code(make_call, &call);
    if (code)
        *current_frame = frame;
    return code;
}
