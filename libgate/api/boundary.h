/* What every export does first: check its owner, arm the out-of-memory escape, and turn handles
 * into ids.
 *
 *     gate_type gate_type_array(gate_module *m, gate_type element, uint64_t length)
 *     {
 *         ENTER_MODULE(m, NULL);
 *         return type_handle(m, type_array(m->ir, type_of(m, element), length));
 *     }
 *
 * An export never calls another that enters the same module, since that would leave a stale escape.
 * A light handle is its owner's tag (32 bits), its kind (4) and an id (28). */
#ifndef LIBGATE_API_BOUNDARY_H
#define LIBGATE_API_BOUNDARY_H

#include "build/builder.h"

#include <gate/base.h>

struct gate_module {
    struct arena *arena; /* the root; the module itself lives in it */
    struct module *ir;
    uint32_t tag;
    bool folding;                 /* whether constructors fold */
    bool lacks_target;            /* the one asked for is unknown, so the error stays */
    const char *call;             /* the export that is running, for messages */
    const struct graph *called;   /* the circuit that it was called on, or NULL */
    VEC(gate_circuit *) circuits; /* by symbol id; made when first asked for */
    struct arena *text_arena;     /* holds the text that was last returned, or NULL */
    id_vec ids;                   /* holds the ids of an array argument */
};

struct gate_circuit {
    gate_module *module;
    symbol_id symbol;
    uint32_t tag;
    struct graph *graph;     /* valid after ENTER_CIRCUIT */
    struct builder *builder; /* from the first builder call until the circuit is complete */
    gate_id insert_before;   /* where constructors put effects once it is complete, or 0 */
    source_id source;        /* of the gates that the user makes next */
    bool was_built;          /* its builder has finished */
    struct reading *reading; /* its last faults and schedule, or NULL */
};

/* An empty module for this machine, or NULL without memory. */
gate_module *boundary_new_module(const char *name);
/* A tag that no other owner has. */
uint32_t boundary_new_tag(void);
bool boundary_enter_module(gate_module *m, const char *call, jmp_buf *escape);
bool boundary_enter_circuit(gate_circuit *c, const char *call, jmp_buf *escape);

/* Returns `failure` if the owner is NULL, erased or out of memory, now or later in this call. */
#define ENTER_MODULE(m, failure) ENTER(boundary_enter_module, m, (m)->ir, failure)
#define ENTER_CIRCUIT(c, failure) ENTER(boundary_enter_circuit, c, (c)->module->ir, failure)
#define ENTER(enter, owner, module, failure)                                                       \
    jmp_buf escape;                                                                                \
    if (!enter(owner, __func__, &escape))                                                          \
        return failure;                                                                            \
    if (setjmp(escape)) {                                                                          \
        error_out_of_memory(&(module)->error);                                                     \
        return failure;                                                                            \
    }

/* Records "call: message", after the circuit and position if there are any. Returns false. */
bool boundary_fail(gate_module *m, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Whether an array argument is usable: not NULL unless empty, and at most `limit` long. */
bool boundary_check_array(gate_module *m, const void *items, size_t count, size_t limit);
/* Whether a string argument is not NULL and within LIMIT_NAME. */
bool boundary_check_name(gate_module *m, const char *name);
/* Whether there is a `what` with this index among `count`. */
bool boundary_check_index(gate_module *m, const char *what, uint64_t index, uint64_t count);
/* The number, or if it needs more than 32 bits the highest that does not, for a check to refuse. */
uint32_t boundary_narrow(uint64_t number);
/* Room for the ids of an array argument, until the next call. */
uint32_t *boundary_ids(gate_module *m, size_t count);
/* What gate_constant_int makes. */
constant_id boundary_int(gate_module *m, gate_type type, int64_t value);

enum handle_kind {
    HANDLE_REF = 1,
    HANDLE_LABEL,
    HANDLE_VAR,
    HANDLE_TYPE,
    HANDLE_CONSTANT,
    HANDLE_SYMBOL,
    HANDLE_ACCESS,
    HANDLE_REGION,
    HANDLE_LITERAL,
    HANDLE_SCOPE,
    HANDLE_STUB,
    HANDLE_BLOCK,
    HANDLE_UNIT,
    HANDLE_USE,
};

enum {
    HANDLE_ID_BITS = 28
};

/* The handle of an id; NULL for 0. */
static inline void *handle_make(uint32_t tag, enum handle_kind kind, uint32_t id)
{
    uintptr_t bits = (uintptr_t)tag << 32 | (uintptr_t)kind << HANDLE_ID_BITS | id;
    return id ? (void *)bits : NULL; // NOLINT(performance-no-int-to-ptr): never dereferenced
}

/* The id, from 1 to `highest`, in a handle of this owner and kind; else 0. */
uint32_t handle_id(const void *handle, uint32_t tag, enum handle_kind kind, uint32_t highest);
/* The same, with an error. */
uint32_t handle_of_module(gate_module *m, const void *handle, enum handle_kind kind,
                          uint32_t highest);
uint32_t handle_of_circuit(gate_circuit *c, const void *handle, enum handle_kind kind,
                           uint32_t highest);

/* Handles to ids: 0 and an error for one that is NULL, erased or foreign. */
type_id type_of(gate_module *m, gate_type type);
constant_id constant_of(gate_module *m, gate_constant constant);
symbol_id symbol_of(gate_module *m, gate_symbol symbol);
gate_id ref_of(gate_circuit *c, gate_ref ref);
label_id label_of(gate_circuit *c, gate_label label);
var_id var_of(gate_circuit *c, gate_var var);
/* The plain access has the id 0, so this says whether the handle is good. */
bool access_of(gate_module *m, gate_access access, access_id *id);
/* The ids of an array of gates, after `skip` unset ones, valid until the next export; or NULL. */
gate_id *refs_of(gate_circuit *c, uint32_t skip, const gate_ref *items, size_t count);

static inline gate_type type_handle(const gate_module *m, type_id id)
{
    return handle_make(m->tag, HANDLE_TYPE, id);
}

static inline gate_constant constant_handle(const gate_module *m, constant_id id)
{
    return handle_make(m->tag, HANDLE_CONSTANT, id);
}

static inline gate_symbol symbol_handle(const gate_module *m, symbol_id id)
{
    return handle_make(m->tag, HANDLE_SYMBOL, id);
}

static inline gate_access access_handle(const gate_module *m, access_id id)
{
    return handle_make(m->tag, HANDLE_ACCESS, id + 1);
}

static inline gate_ref ref_handle(const gate_circuit *c, gate_id id)
{
    return handle_make(c->tag, HANDLE_REF, id);
}

/* The circuit of a symbol that has a graph. */
gate_circuit *circuit_handle(gate_module *m, symbol_id symbol);
/* Adds a pure gate, or an effect where the circuit is being built or edited, from its values. */
gate_ref circuit_add(gate_circuit *c, const struct spec *values);
/* Ends the builder's open block with return, tail_call, throw, trap or unreachable. */
bool circuit_end(gate_circuit *c, const struct spec *values);
/* Whether `flags` holds only gate_flag bits. */
bool circuit_check_flags(gate_circuit *c, uint64_t flags);
/* Whether nothing has given the circuit an effect or a block yet. */
bool circuit_is_blank(const gate_circuit *c);
/* The circuit's builder; NULL and an error once the circuit is complete. */
struct builder *circuit_builder(gate_circuit *c);
/* Completes the circuit if its builder is closed. True if it is complete; records no error. */
bool circuit_settle(gate_circuit *c);
/* Completes the circuit, or fails and says what is missing. Edits and analyses begin with this. */
bool circuit_complete(gate_circuit *c);
/* Fails if an error is pending or a circuit cannot be completed. Compiling begins with this. */
bool boundary_complete(gate_module *m);
/* Compiling ends with this, which empties a module that the options have let it consume. */
void boundary_end_compile(gate_module *m, const gate_options *options);

#endif
