/* A JIT: its units, the names that they define, and who holds whom.
 *
 * A unit is built by one thread, in an arena tree of its own, and never changes once it is
 * published. What the host defines is a unit too, of one name and no code. Units are counted: the
 * JIT's table, functions and importing units hold them, and each of them holds the JIT. */
#ifndef LIBGATE_JIT_JIT_H
#define LIBGATE_JIT_JIT_H

#include "engine/native.h"
#include "jit/loader.h"
#include "jit/table.h"

#include <gate/jit.h>
#include <stdatomic.h>

struct gate_jit {
    atomic_size_t holders;
    uint32_t tag;
    atomic_bool process_symbols;
    atomic_bool tell_gdb;
    atomic_bool tell_perf;

    /* host_lock covers the rest. */
    struct jit_table names; /* of definitions, by the hash of the name */
    struct jit_table units; /* by serial */
    uint32_t last_serial;
    uint32_t framed_units; /* how many of them have ROOTING_FRAMES */
    uint32_t mapped_units; /* and ROOTING_MAPS */
};

/* A function to run at loading or unloading. */
struct hook {
    void (*function)(void);
    uint32_t priority;
    uint32_t order; /* among those of one priority */
};

typedef VEC(struct hook) hook_vec;

/* How a generic call calls a function. */
struct call_shape {
    const struct native_signature *signature; /* or NULL if it is not known */
    bool has_glue;
    uint32_t glue_word;    /* which word of the arguments is the glue */
    uint32_t frame_offset; /* of the current frame in it */
};

struct definition {
    struct jit_entry entry;
    const char *name;
    struct unit *unit;
    void *address; /* of a thread-local, its struct thread_variable */
    size_t size;
    bool is_weak;
    bool is_thread_local;
    struct call_shape shape;
    gate_host_fn callback; /* in place of an address */
    void *user;
};

struct compiled_circuit {
    const char *name;
    gate_engine engine;
    const char *fallback;
};

struct unit_report {
    VEC(struct compiled_circuit) circuits;
    const void *stack_maps;
    size_t stack_maps_size;
};

/* How a unit's circuits keep their roots. A caller with stack maps links no frame, and trusts the
 * circuit that it calls to lead a walk to it, so the two ways cannot be mixed. */
enum rooting {
    ROOTING_NONE, /* nothing collects, or nothing is known */
    ROOTING_FRAMES,
    ROOTING_MAPS,
};

struct unit {
    struct jit_entry entry;  /* its key is the serial */
    _Atomic uint32_t serial; /* the same, for readers without the lock */
    struct arena *arena;     /* the root; the unit itself lives in it */
    gate_jit *jit;
    atomic_size_t holders;
    bool is_hosts;
    bool has_handlers; /* it may have given some to the C library */
    enum rooting rooting;
    VEC(struct definition) definitions;
    VEC(struct unit *) sources; /* the units that it imports from, and holds */
    struct unit_report report;
    hook_vec destructors; /* those still to run, last first */
    struct unit *next_to_free;
};

struct gate_function {
    struct arena *arena; /* a root of its own; NULL for an import, which its unit owns */
    struct unit *unit;
    const char *name;
    void *address;
    struct call_shape shape;
};

/* jit.c: lifetimes and names. */

/* NULL without memory. */
gate_jit *jit_new(uint32_t tag);
void jit_close(gate_jit *jit);

/* Makes a unit, has `fill` fill it under the escape of its arena, and publishes it. Returns its
 * serial, or 0 with the JIT's error. */
typedef bool unit_filler(struct unit *unit, struct error *error, const void *context);
uint32_t jit_add_unit(gate_jit *jit, unit_filler *fill, const void *context);
/* These two give the caller a hold on the unit, or return NULL. */
struct unit *jit_hold_unit(gate_jit *jit, uint32_t serial);
const struct definition *jit_hold_name(gate_jit *jit, const char *name);
void unit_release(struct unit *unit);
/* Takes a unit and its names out of the JIT. False if that has happened already. */
bool unit_withdraw(struct unit *unit);
/* Adds a name, which it copies, to a unit that is being filled. The next one moves it. */
struct definition *unit_define(struct unit *unit, const char *name, void *address);
/* Runs the constructors of a filled unit, and keeps its destructors. False if one traps. */
bool unit_start(struct unit *unit, hook_vec constructors, hook_vec destructors,
                struct error *error);

/* errors.c: each thread's first error. */

/* Returns false. */
bool jit_fail(const gate_jit *jit, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The message lasts until the error is cleared. A NULL JIT is one for which there was no memory. */
struct error jit_error(const gate_jit *jit);
void jit_clear_error(const gate_jit *jit);
/* Those of every thread. */
void jit_forget_errors(const gate_jit *jit);

/* bind.c and handlers.c: what imports mean. */

struct import {
    const char *name;
    enum need need;
    bool is_thread_local;
    const struct module *module; /* with `signature`, for a function whose type is known */
    type_id signature;
    size_t size; /* of weak data, which gives way only to a definition that is as large */
};

/* The address for an import of a unit that is being filled. NULL if there is none, and then with an
 * error unless it can do without. */
void *unit_bind(struct unit *unit, const struct import *import, struct error *error);
/* Whether code generators call a function of this name without being asked to. */
bool unit_is_helper(const char *name);
/* The unit's own form of `atexit` or its like. NULL for any other name, or with an error. */
void *unit_bind_registrar(struct unit *unit, const char *name, struct error *error);

/* load.c: images in units. */

/* Loads an image for a unit that is being filled, and makes its code known to all who look. */
bool unit_load(struct unit *unit, struct loading *loading);
/* The process's own function for a helper; or NULL, with the error. */
void *unit_find_helper(const char *name, struct error *error);
/* Returns as jit_add_unit does. */
uint32_t jit_add_object(gate_jit *jit, const void *bytes, size_t size);

/* call.c: functions. */

/* A function, typed by `signature` unless that is 0; or NULL, with the JIT's error. Either way it
 * takes over the caller's hold on the definition. */
gate_function *function_new(const struct definition *definition, const struct module *m,
                            type_id signature);
void function_free(gate_function *function);
uint32_t function_call(const gate_function *function, const uint64_t *arguments, uint64_t *result);
/* The address of a function that calls a callback by a signature, and lasts as long as `owner`. */
void *function_wrap_callback(struct arena *owner, const struct definition *definition,
                             const struct native_signature *signature, struct error *error);

#endif
