/* A module: the tables that its graphs share, its symbols, and its first error.
 *
 * Functions that take it as const write nothing, so threads may share a module for those. */
#ifndef LIBGATE_IR_MODULE_H
#define LIBGATE_IR_MODULE_H

#include "base/error.h"
#include "base/map.h"
#include "base/pool.h"
#include "ir/access.h"
#include "ir/constant.h"
#include "ir/source.h"
#include "ir/symbol.h"
#include "ir/type.h"
#include "ir/vm.h"
#include "target/target.h"

#include <stdatomic.h>

struct constructor {
    symbol_id function;
    uint32_t priority;
    bool is_destructor;
};

enum {
    RECENT_SCALARS = 64
};

struct module {
    struct arena *arena; /* everything here lives in it or its children */
    struct error error;
    struct error warnings; /* a line for each request that the last compile refused */
    const struct target *target;
    bool target_is_explicit; /* chosen by the user or the input, and so printed */
    bool target_is_built_in; /* its sizes or ABI are in the gates, so the text suits no other */
    name_id name;

    struct pool names;
    struct pool types;
    struct pool constants;
    struct pool accesses;
    struct pool sources;
    struct pool attribute_lists;
    struct pool literals;
    constant_id recent_scalars[RECENT_SCALARS]; /* by a hash: a short cut into `constants` */
    id_vec regions;                             /* the name of each region */
    VEC(struct scope) scopes;
    VEC(struct variable) variables;

    VEC(struct symbol) symbols; /* symbol id n is item n - 1 */
    id_vec symbol_by_name;      /* indexed by name id; may be shorter than the pool */
    uint32_t unique_counter;
    symbol_id first_symbol;
    symbol_id last_symbol;
    VEC(struct constructor) constructors;
    symbol_id trap_handler;   /* a C function of one i32, or 0 */
    symbol_id trap_stub;      /* what lowering has defined in its place for an object, or 0 */
    bool has_tail_convention; /* some signature does */
    bool has_returns_twice;   /* likewise */
    /* These two are set in a compile's copy, if traps are to have backtraces. */
    bool keeps_inlined_frames;
    id_vec trap_sources; /* those that code passes to the trap helper */
    struct vm vm;
    void *scratch;
    size_t scratch_size;
    const atomic_bool *cancelled; /* what module_poll looks at; never NULL */
};

/* A module for this machine that lives in `arena` and goes with it. */
struct module *module_new(struct arena *arena, const char *name);
/* Changes the target of a module that has no types or constants of its own yet. */
bool module_set_target(struct module *m, const char *triple);
/* An independent copy in `arena`, with the same ids for everything, and no error. */
struct module *module_copy(struct arena *arena, const struct module *m);
/* The same, but the graphs themselves move, and `m` is left with blank ones. */
struct module *module_take(struct arena *arena, struct module *m);
bool module_add_constructor(struct module *m, struct constructor constructor);
bool module_set_trap_handler(struct module *m, symbol_id handler);

/* Records the module's first error. Returns false, which also serves as the id 0. */
bool module_fail(struct module *m, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Adds whole lines to its warnings. */
void module_warn(struct module *m, struct arena *scratch, const char *lines);

/* Zeroed bytes in which to compose a record for interning. They last until the next call. */
void *module_scratch(struct module *m, size_t size);

/* Runs `body`, and abandons it at its next module_poll once another thread has set the flag. The
 * module then has GATE_ERROR_CANCELLED, and is fit only to be freed. */
void module_run_cancellable(struct module *m, const atomic_bool *flag, void (*body)(void *),
                            void *context);
_Noreturn void module_abandon(struct module *m);

/* For long loops. It leaves as an allocation does that fails, so arenas must own all that is held.
 */
static inline void module_poll(struct module *m)
{
    if (atomic_load_explicit(m->cancelled, memory_order_relaxed))
        module_abandon(m);
}

static inline bool module_failed(const struct module *m)
{
    return m->error.code != GATE_OK;
}

/* Names are any bytes but zero. The empty name, like NULL, has the id 0. */
name_id name_intern(struct module *m, const char *text);
name_id name_intern_bytes(struct module *m, const char *bytes, size_t size);

static inline const char *name_text(const struct module *m, name_id id)
{
    return id ? pool_record(&m->names, id) : "";
}

/* Interned records never move. */
static inline const struct type *type_at(const struct module *m, type_id id)
{
    return pool_record(&m->types, id);
}

static inline gate_type_kind type_kind(const struct module *m, type_id id)
{
    return type_at(m, id)->kind;
}

static inline const struct constant *constant_at(const struct module *m, constant_id id)
{
    return pool_record(&m->constants, id);
}

static inline struct symbol *symbol_at(const struct module *m, symbol_id id)
{
    return &m->symbols.items[id - 1];
}

static inline struct stub *stub_at(const struct module *m, stub_id id)
{
    return &m->vm.stubs.items[id - 1];
}

#endif
