/* libgate's handles as scripts hold them.
 *
 * What a C program would free belongs to a counted `struct owner`, which every handle into it
 * shares. So the collector may finalise handles in any order, and a handle that outlives an
 * explicit free finds a closed owner instead of freed memory. An owner's counts change only under
 * script_guard_owners. */
#ifndef GATE_BINDINGS_HANDLE_H
#define GATE_BINDINGS_HANDLE_H

#include "call.h"

struct handle {
    const char *type; /* its C type, as "gate_ref" or "gate_module *" */
    void *pointer;
    struct owner *owner; /* NULL for a light handle */
};

enum {
    HANDLE_TEXT_SIZE = 96
};

void handle_copy(struct handle *to, const struct handle *from);
void handle_release(struct handle *handle);
bool handle_equal(const struct handle *a, const struct handle *b);
/* A text that only equal handles share. */
const char *handle_text(const struct handle *handle, char text[HANDLE_TEXT_SIZE]);

/* Gives the pointer in a handle of that C type, and keeps its owner alive until the call ends. */
bool handle_open(struct call *call, const struct handle *handle, const char *type, void **pointer);
bool read_handle(struct call *call, script_value value, const char *type, void **pointer);

/* A handle for a call's result. An owner that the call did not take is a new one. */
script_value make_handle(struct call *call, const char *type, void *pointer);

/* Turns an error in an owner that the call has opened into the call's fault, and clears it. */
bool owners_check(struct call *call);

/* Frees the owner that the call has opened, as soon as no call uses it. */
void owner_close(struct call *call);

/* Where the owner of a gate_function keeps what function.c knows of it. The owner frees that. */
struct prototype **owner_prototype(struct owner *owner);

#endif
