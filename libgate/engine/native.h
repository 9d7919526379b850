/* Calls between machine code and C whose signature is known only at run time, through libffi.
 *
 * On the C side, values are 64-bit words. A scalar takes one, or two (low, then high) if it is
 * wider; floats are their bits; integers come out zero above their width, and may go in with
 * anything there. A struct or array is its image in memory, padded to whole words. A `byval` or
 * `sret` parameter is its pointer. Arguments lie one after another. */
#ifndef LIBGATE_ENGINE_NATIVE_H
#define LIBGATE_ENGINE_NATIVE_H

#include "ir/module.h"
#include "target/conventions.h"

struct native_value {
    gate_type_kind kind;
    uint32_t bits;  /* of a scalar */
    uint32_t flags; /* gate_param_flag */
    uint32_t word;  /* where a parameter starts among the arguments */
    uint32_t word_count;
};

/* A signature from before the C ABI's lowering. It refers to no module and never changes. */
struct native_signature {
    const char *fault; /* why libffi cannot make such a call (vectors, `handler`), or NULL */
    bool is_variadic;
    uint32_t count;
    uint32_t word_count; /* of all arguments */
    struct native_value result;
    struct native_value *params;
    struct native_plan *plan;
    struct register_count used; /* by the arguments */
};

/* A variadic signature must list the extra arguments of the call: see struct type's `fixed`. */
struct native_signature *native_describe(struct arena *arena, const struct module *m,
                                         type_id signature);

/* Calls machine code. The signature has no fault. */
void native_call(const struct native_signature *signature, void *function,
                 const uint64_t *arguments, uint64_t *result);

/* `result` starts as zeros. */
typedef void native_handler(void *context, const uint64_t *arguments, uint64_t *result);

/* The address of a function that hands its arguments (of a variadic one, those that the signature
 * lists) to `handler`. It lasts as long as `owner`. The signature has no fault. NULL, with the
 * error, if there is no memory for code. */
void *native_closure(struct arena *owner, const struct native_signature *signature,
                     native_handler *handler, void *context, struct error *error);

#endif
