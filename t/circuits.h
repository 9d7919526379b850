/* Shorthands for tests that build circuits through the public API. */
#ifndef GATE_T_CIRCUITS_H
#define GATE_T_CIRCUITS_H

#include "tap.h"

#include <gate/gate.h>
#include <string.h>

#define LENGTH(array) (sizeof(array) / sizeof((array)[0]))

/* The `items, count` arguments of a call. */
#define ITEMS(type, ...) (type[]){__VA_ARGS__}, LENGTH(((type[]){__VA_ARGS__}))
#define REFS(...) ITEMS(gate_ref, __VA_ARGS__)
#define TYPES(...) ITEMS(gate_type, __VA_ARGS__)

/* A module with the blank circuit `i64 f(i64 x, i64 y, ptr p)`. */
struct fixture {
    gate_module *m;
    gate_circuit *c;
    gate_type none, i1, i8, i32, i64, f64, ptr;
    gate_ref x, y, p;
};

static inline struct fixture fixture_new(void)
{
    gate_module *m = gate_module_new("test", NULL);
    struct fixture f = {.m = m,
                        .none = gate_type_void(m),
                        .i1 = gate_type_int(m, 1),
                        .i8 = gate_type_int(m, 8),
                        .i32 = gate_type_int(m, 32),
                        .i64 = gate_type_int(m, 64),
                        .f64 = gate_type_f64(m),
                        .ptr = gate_type_ptr(m)};
    f.c = gate_circuit_new(m, "f", gate_type_function(m, f.i64, TYPES(f.i64, f.i64, f.ptr)));
    f.x = gate_arg(f.c, 0);
    f.y = gate_arg(f.c, 1);
    f.p = gate_arg(f.c, 2);
    return f;
}

static inline gate_ref number(const struct fixture *f, int64_t value)
{
    return gate_int(f->c, f->i64, value);
}

/* A raw gate whose type follows from its opcode and inputs. */
#define RAW(f, op, ...) gate_ref_new((f)->c, GATE_OP_##op, (f)->none, 0, REFS(__VA_ARGS__))
#define SELECTOR(f, ...) gate_ref_new((f)->c, GATE_OP_SELECTOR, (f)->i64, 0, REFS(__VA_ARGS__))

/* What `f` returns on an engine, at a level. A failure is noted, and gives INT64_MIN. */
static inline int64_t fixture_run_on(const struct fixture *f, gate_engine engine, uint32_t level,
                                     int64_t x, int64_t y, void *p)
{
    gate_jit *jit = gate_jit_new();
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, level);
    gate_jit_add(jit, f->m, options);
    gate_function *function = gate_jit_function(jit, "f");
    uint64_t result = (uint64_t)INT64_MIN;
    uint64_t arguments[] = {(uint64_t)x, (uint64_t)y, (uintptr_t)p};
    if (!function)
        tap_note("%s", gate_jit_error(jit));
    else if (gate_function_call(function, arguments, LENGTH(arguments), &result))
        tap_note("the call trapped");
    gate_function_free(function);
    gate_options_free(options);
    gate_jit_free(jit);
    return (int64_t)result;
}

static inline int64_t fixture_run(const struct fixture *f, int64_t x, int64_t y)
{
    return fixture_run_on(f, GATE_ENGINE_INTERP, 0, x, y, NULL);
}

static inline size_t count_opcode(gate_circuit *c, gate_opcode op)
{
    size_t count = 0;
    for (gate_ref ref = gate_circuit_entry(c); ref; ref = gate_ref_next(c, ref))
        count += gate_ref_opcode(c, ref) == op;
    return count;
}

/* Checks that the module's error has this code and holds these words, and clears it. */
static inline bool expect_error(gate_module *m, gate_error_code code, const char *words,
                                const char *name)
{
    const char *message = gate_module_error(m);
    bool passed = gate_module_error_code(m) == code && strstr(message, words);
    if (!tap_ok(passed, "%s", name))
        tap_note("got %d, \"%s\"; expected %d, \"%s\"", gate_module_error_code(m),
                 message ? message : "no error", code, words);
    gate_module_clear_error(m);
    return passed;
}

/* Checks that a call fails, in the way that expect_error describes. */
#define REFUSES(m, call, code, words)                                                              \
    ((call) ? tap_ok(false, "%s fails", #call) : expect_error(m, GATE_ERROR_##code, words, #call))

/* Seeded numbers below `bound`, by SplitMix64. */
static inline uint32_t random_below(uint64_t *state, uint32_t bound)
{
    uint64_t bits = *state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (uint32_t)((bits ^ bits >> 31) % bound);
}

#endif
