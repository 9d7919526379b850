/* Calls across the boundary: from a script to JIT code, and from libgate back to the script. */
#ifndef GATE_BINDINGS_FUNCTION_H
#define GATE_BINDINGS_FUNCTION_H

#include "convert.h"

#include <gate/gate.h>

enum buffer_use {
    BUFFER_UNKNOWN, /* code gets a copy of a read-only buffer, and must leave that as it is */
    BUFFER_READ,
    BUFFER_WRITTEN
};

/* What a function's pointer parameter asks of a buffer. Zeros ask nothing. */
struct buffer_rule {
    char element;
    size_t element_size;
    enum buffer_use use;
};

/* Whether a buffer keeps a rule. If not, the call fails. */
bool check_buffer(struct call *call, const struct script_buffer *buffer,
                  const struct buffer_rule *rule);

/* The address of a buffer that keeps the rule, of a function, or that the value itself is. */
bool read_pointer(struct call *call, script_value value, const struct buffer_rule *rule,
                  uint64_t *word);

/* Calls a gate_function with the script's values. NULL if the call has failed. */
script_value function_invoke(struct call *call, const struct handle *handle,
                             const script_value *arguments, size_t count);

/* False if gate_function_call has trapped, for a callback's fault or else as the call's own. */
bool function_check_trap(struct call *call, uint32_t trap);

/* Sets what a pointer parameter asks of the buffers that it is given. */
bool function_expect_buffer(struct call *call, const struct handle *handle, size_t index,
                            struct buffer_rule rule);

/* Gives the `user` of the callbacks below, which callback_release ends. Nothing gives NULL. */
bool read_callback(struct call *call, script_value value, void **user);
void callback_release(void *user);

/* One for each type of callback in the API, named after it. */
bool callback_gate_host_fn(void *user, gate_function *import, const uint64_t *arguments,
                           uint64_t *result);
bool callback_gate_progress_fn(void *user, uint32_t done, uint32_t total);
void callback_gate_phase_fn(void *user, const char *phase, double seconds);
void callback_gate_dump_fn(void *user, const char *pass, const char *text);

#endif
