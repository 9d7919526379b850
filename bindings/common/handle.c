/* libgate's handles as scripts hold them, and the lifetime of their owners. */
#include "handle.h"

#include <gate/gate.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum owner_kind {
    OWNER_MODULE,
    OWNER_OPTIONS,
    OWNER_JIT,
    OWNER_OBJECT,
    OWNER_FUNCTION,
    OWNER_NONE
};

static const char *const owner_types[OWNER_NONE] = {
    [OWNER_MODULE] = "gate_module *",     [OWNER_OPTIONS] = "gate_options *",
    [OWNER_JIT] = "gate_jit *",           [OWNER_OBJECT] = "gate_object *",
    [OWNER_FUNCTION] = "gate_function *",
};

struct owner {
    enum owner_kind kind;
    void *pointer;
    size_t references; /* from handles and from calls */
    size_t calls;
    pthread_t thread; /* of the latest call */
    bool is_changing; /* one of those calls needs it for itself */
    bool closed;
    struct prototype *prototype;
};

struct pin {
    struct pin *next;
    struct owner *owner;
};

static enum owner_kind owner_kind_of(const char *type)
{
    enum owner_kind kind = 0;
    while (kind < OWNER_NONE && strcmp(type, owner_types[kind]) != 0)
        kind++;
    return kind;
}

static bool is_circuit(const char *type)
{
    return strcmp(type, "gate_circuit *") == 0;
}

/* The length of a type's name without its star. */
static int name_length(const char *type)
{
    return (int)strcspn(type, " ");
}

static void free_owned(enum owner_kind kind, void *pointer)
{
    switch (kind) {
    case OWNER_MODULE:
        gate_module_free(pointer);
        break;
    case OWNER_OPTIONS:
        gate_options_free(pointer);
        break;
    case OWNER_JIT:
        gate_jit_free(pointer);
        break;
    case OWNER_OBJECT:
        gate_object_free(pointer);
        break;
    case OWNER_FUNCTION:
        gate_function_free(pointer);
        break;
    case OWNER_NONE:
        break;
    }
}

/* Gives up a reference, which is a call's or else a handle's. */
static void owner_release(struct owner *owner, bool is_call)
{
    script_guard_owners();
    owner->calls -= is_call;
    owner->is_changing &= owner->calls != 0;
    if (owner->pointer && owner->calls == 0 && (owner->closed || owner->references == 1)) {
        /* Freeing may release a callback, and with it other handles of this owner. The reference
         * that is being given up keeps the record alive meanwhile. */
        void *pointer = owner->pointer;
        owner->pointer = NULL;
        script_unguard_owners();
        free_owned(owner->kind, pointer);
        script_guard_owners();
    }
    bool is_last = --owner->references == 0;
    script_unguard_owners();
    if (is_last) {
        free(owner->prototype);
        free(owner);
    }
}

static void unpin(void *memory)
{
    const struct pin *pin = memory;
    if (pin->owner)
        owner_release(pin->owner, true);
}

/* Whether a call may change the owner. Options change only through their own setters, of which
 * one is for other threads to call. */
static bool needs_sole_use(const struct call *call, const struct owner *owner)
{
    return owner->kind == OWNER_MODULE || owner->kind == OWNER_JIT ||
           (owner->kind == OWNER_OPTIONS && call->argument == 1 &&
            strcmp(call->name, "options_set_cancelled") != 0);
}

static bool refuse_owner(struct call *call, const struct owner *owner, gate_error_code code,
                         const char *reason)
{
    const char *type = owner_types[owner->kind];
    call_fail(call, FAULT_LIBRARY, "the %.*s %s", name_length(type), type, reason);
    call->code = code;
    return false;
}

static bool may_use(struct call *call, const struct owner *owner)
{
    if (owner->closed)
        return refuse_owner(call, owner, GATE_ERROR_HANDLE, "has been freed");
    if (owner->calls && (owner->is_changing || needs_sole_use(call, owner)) &&
        !pthread_equal(owner->thread, pthread_self()))
        return refuse_owner(call, owner, GATE_ERROR_STATE, "is in use by another thread");
    return true;
}

/* Keeps the owner for the call, if the call may use it. */
static bool pin(struct call *call, struct owner *owner)
{
    struct pin *pin = call_keep(call, sizeof *pin, unpin);
    if (!pin)
        return false;
    script_guard_owners();
    if (may_use(call, owner)) {
        *pin = (struct pin){call->pins, owner};
        call->pins = pin;
        owner->references++;
        owner->calls++;
        owner->thread = pthread_self();
        owner->is_changing |= needs_sole_use(call, owner);
    }
    script_unguard_owners();
    return pin->owner != NULL;
}

static void take_error(struct call *call, const struct owner *owner)
{
    void *pointer = owner->pointer;
    if (owner->kind == OWNER_MODULE && gate_module_error(pointer)) {
        call_fail_with_code(call, FAULT_LIBRARY, gate_module_error_code(pointer),
                            gate_module_error(pointer));
        gate_module_clear_error(pointer);
    } else if (owner->kind == OWNER_JIT && gate_jit_error(pointer)) {
        call_fail_with_code(call, FAULT_LIBRARY, gate_jit_error_code(pointer),
                            gate_jit_error(pointer));
        gate_jit_clear_error(pointer);
    } else if (owner->kind == OWNER_OPTIONS && gate_options_error(pointer)) {
        call_fail_with_code(call, FAULT_LIBRARY, GATE_ERROR_ARGUMENT, gate_options_error(pointer));
        gate_options_clear_error(pointer);
    }
}

bool owners_check(struct call *call)
{
    for (const struct pin *pin = call->pins; pin; pin = pin->next)
        take_error(call, pin->owner);
    return call->fault == FAULT_NONE;
}

void owner_close(struct call *call)
{
    script_guard_owners();
    if (call->pins)
        call->pins->owner->closed = true;
    script_unguard_owners();
}

struct prototype **owner_prototype(struct owner *owner)
{
    return &owner->prototype;
}

void handle_copy(struct handle *to, const struct handle *from)
{
    *to = *from;
    if (!to->owner)
        return;
    script_guard_owners();
    to->owner->references++;
    script_unguard_owners();
}

void handle_release(struct handle *handle)
{
    struct owner *owner = handle->owner;
    *handle = (struct handle){"collected", NULL, NULL}; /* Lua's finalisers can resurrect it */
    if (owner)
        owner_release(owner, false);
}

bool handle_equal(const struct handle *a, const struct handle *b)
{
    return a->pointer == b->pointer && a->owner == b->owner && strcmp(a->type, b->type) == 0;
}

const char *handle_text(const struct handle *handle, char text[HANDLE_TEXT_SIZE])
{
    /* The address of something freed may be used again, but not that of a living owner. */
    int length = name_length(handle->type);
    if (handle->owner)
        snprintf(text, HANDLE_TEXT_SIZE, "%.*s(%p, %p)", length, handle->type, handle->pointer,
                 (void *)handle->owner);
    else
        snprintf(text, HANDLE_TEXT_SIZE, "%.*s(%p)", length, handle->type, handle->pointer);
    return text;
}

bool handle_open(struct call *call, const struct handle *handle, const char *type, void **pointer)
{
    if (strcmp(handle->type, type) != 0)
        return call_fail(call, FAULT_TYPE, "expected %.*s, got %.*s", name_length(type), type,
                         name_length(handle->type), handle->type);
    *pointer = handle->pointer;
    return !handle->owner || pin(call, handle->owner);
}

bool read_handle(struct call *call, script_value value, const char *type, void **pointer)
{
    const struct handle *handle = script_get_handle(call, value);
    if (handle)
        return handle_open(call, handle, type, pointer);

    /* libgate judges a missing handle itself, if it has an owner in which to say so. */
    *pointer = NULL;
    if (call->argument > 1 && script_is_nothing(call, value))
        return true;
    return call_fail(call, FAULT_TYPE, "expected %.*s, got %s", name_length(type), type,
                     script_type_name(call, value));
}

static struct owner *find_owner(const struct call *call, const void *pointer)
{
    for (const struct pin *pin = call->pins; pin; pin = pin->next)
        if (pin->owner->pointer == pointer)
            return pin->owner;
    return NULL;
}

/* The call holds the new owner, which ends with it unless a handle is made. */
static struct owner *new_owner(struct call *call, enum owner_kind kind, void *pointer)
{
    struct owner *owner = calloc(1, sizeof *owner);
    if (!owner || !pin(call, owner)) {
        free(owner);
        free_owned(kind, pointer);
        call_fail(call, FAULT_MEMORY, "out of memory");
        return NULL;
    }
    owner->kind = kind;
    owner->pointer = pointer;
    return owner;
}

script_value make_handle(struct call *call, const char *type, void *pointer)
{
    struct handle handle = {type, pointer, NULL};
    enum owner_kind kind = owner_kind_of(type);
    if (pointer && is_circuit(type))
        handle.owner = find_owner(call, gate_circuit_module(pointer));
    else if (pointer && kind != OWNER_NONE && !(handle.owner = find_owner(call, pointer)))
        handle.owner = new_owner(call, kind, pointer);
    if (!owners_check(call))
        return NULL;
    return pointer ? script_handle(call, &handle) : script_nothing(call);
}
