/* What a scripting language supplies so that the common code can bind it: reading and making its
 * values, calling its functions and raising its errors. None of these raises by itself. */
#ifndef GATE_BINDINGS_SCRIPT_H
#define GATE_BINDINGS_SCRIPT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct call;
struct handle;

/* A PyObject *, an SV * or an index into Lua's stack. */
typedef struct script_value *script_value;

/* A function of the script, kept from its collector. */
struct script_function;

struct script_buffer {
    void *bytes;
    size_t size;
    bool writable;
    char element; /* 'i' signed, 'u' unsigned, 'f' float, '?' anything else; 0 if untyped */
    size_t element_size;
};

/* Whether the language writes an unsigned 64-bit integer as the signed one with the same bits. */
extern const bool script_lacks_unsigned;

/* Reading. Each gives false or NULL if the value is of another type. What it points to lasts until
 * the call ends. */

bool script_is_nothing(struct call *call, script_value value);
bool script_get_bool(struct call *call, script_value value, bool *truth);
bool script_get_integer(struct call *call, script_value value, int64_t *integer);
/* The decimal digits of an integer that script_get_integer could not hold. */
const char *script_get_digits(struct call *call, script_value value);
bool script_get_float(struct call *call, script_value value, double *real);
const char *script_get_text(struct call *call, script_value value, size_t *size);
bool script_get_buffer(struct call *call, script_value value, struct script_buffer *buffer);
const struct handle *script_get_handle(struct call *call, script_value value);
script_value script_get_list(struct call *call, script_value value, size_t *length);
/* The item lasts until the next is asked for. */
script_value script_list_item(struct call *call, script_value list, size_t index);
const char *script_type_name(struct call *call, script_value value);

/* Making. The result goes back to the script, or to script_invoke. NULL is out of memory. */

script_value script_nothing(struct call *call);
script_value script_bool(struct call *call, bool truth);
script_value script_signed(struct call *call, int64_t integer);
script_value script_unsigned(struct call *call, uint64_t integer);
script_value script_digits(struct call *call, const char *digits);
script_value script_float(struct call *call, double real);
script_value script_text(struct call *call, const char *text);
script_value script_bytes(struct call *call, const void *bytes, size_t size);
/* The script's object holds a copy, made by handle_copy and ended by handle_release. */
script_value script_handle(struct call *call, const struct handle *handle);

/* Lets the script's other threads run, between these two. */
void *script_unlock(void);
void script_lock(void *state);

/* Between these two, no other thread is between them. That takes a lock only in a language whose
 * threads run at once. They do not nest, and nothing between them runs the script. */
void script_guard_owners(void);
void script_unguard_owners(void);

/* NULL if the value cannot be called. */
struct script_function *script_retain(struct call *call, script_value value);
void script_release(struct script_function *function);

/* Runs `body` where it may use the interpreter, and frees the values that it makes. `outer` is the
 * innermost call from a script on this thread, or NULL. If the body fails, its error becomes the
 * outer call's. Gives false if the body failed or if the function cannot run on this thread. */
bool script_enter(struct script_function *function, struct call *outer,
                  void (*body)(struct call *call, void *data), void *data);

/* Only within script_enter. If the function raises, the call fails with FAULT_SCRIPT. */
script_value script_invoke(struct call *call, struct script_function *function,
                           const script_value *arguments, size_t count);

/* Ends a failed call, and leaves its error where SWIG's wrappers expect one at their `fail` label:
 * in Python's error indicator, in Perl's $@, or on top of Lua's stack. */
void script_set_error(struct call *call);

#endif
