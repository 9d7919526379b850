/* Options, objects in memory, progress and phase times, through the public API. */
#include "../tap.h"

#include <gate/gate.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Exported circuits f0, f1, ... of `steps` multiplications each, and a global `answer`. */
static gate_module *build(const char *target, int circuits, int steps)
{
    gate_module *m = gate_module_new("test", target);
    gate_type i32 = gate_type_int(m, 32);
    for (int k = 0; k < circuits; k++) {
        char name[16];
        snprintf(name, sizeof name, "f%d", k);
        gate_circuit *c = gate_circuit_new(m, name, gate_type_function(m, i32, &i32, 1));
        gate_ref value = gate_arg(c, 0);
        for (int i = 0; i < steps; i++)
            value = gate_mul(c, value, gate_xor(c, value, gate_int(c, i32, i + k + 1)));
        gate_return(c, value);
    }
    gate_global_set_initializer(m, gate_global_new(m, "answer", i32),
                                gate_constant_int(m, i32, 42));
    return m;
}

static void check_refused(gate_module *m, gate_options *options, gate_error_code code,
                          const char *message)
{
    gate_object *object = gate_compile(m, options);
    tap_ok(!object && gate_module_error_code(m) == code, "refused: %s", message);
    tap_contains(gate_module_error(m), message, "with that message");
    gate_module_clear_error(m);
    gate_object_free(object);
}

static void test_misuse(void)
{
    gate_module *m = build("x86_64-linux-gnu", 1, 1);
    gate_options *options = gate_options_new();
    tap_ok(!gate_options_set_level(options, 4), "a level past 3 is refused");
    check_refused(m, options, GATE_ERROR_ARGUMENT, "level is 4");
    gate_options_clear_error(options);

    gate_options_set_features(options, "+avx2,+warp");
    check_refused(m, options, GATE_ERROR_TARGET, "unknown feature 'warp'");
    gate_options_set_features(options, "avx2");
    check_refused(m, options, GATE_ERROR_TARGET, "must start with + or -");
    gate_options_set_features(options, "-sse2");
    check_refused(m, options, GATE_ERROR_TARGET, "needs the feature 'sse2'");
    gate_options_set_features(options, NULL);
    gate_options_add_root(options, "nothing");
    check_refused(m, options, GATE_ERROR_SYMBOL, "no symbol 'nothing'");

    tap_ok(!gate_compile_to_file(m, NULL, tap_path("no/such/folder.o")), "an unwritable path");
    tap_contains(gate_module_error(m), "no/such/folder.o", "is named");
    tap_ok(!gate_compile(m, NULL), "a pending error stops a compile");
    gate_module_clear_error(m);
    tap_ok(!gate_compile_to_file(m, NULL, NULL), "a NULL path");
    tap_ok(!gate_compile(NULL, NULL) && !gate_object_bytes(NULL), "NULL flows through");
    gate_options_free(options);
    gate_module_free(m);
}

static void test_object(const char *target)
{
    gate_module *m = build(target, 3, 2);
    gate_options *options = gate_options_new();
    gate_options_add_root(options, "f1");
    gate_options_add_root(options, "answer");
    gate_object *object = gate_compile(m, options);
    gate_object *whole = gate_compile(m, NULL);
    gate_options_free(options);
    gate_module_free(m);

    tap_is((int64_t)gate_object_symbol_count(object), 2, "%s: only the roots are compiled", target);
    tap_is((int64_t)gate_object_symbol_count(whole), 4, "which leaves the module as it was");
    tap_is_string(gate_object_symbol_name(object, 0), "f1", "symbols stand in the module's order");
    tap_is_string(gate_object_symbol_name(object, 2), NULL, "and end");
    int32_t answer = 0;
    if (gate_object_symbol_size(object, 1) == sizeof answer)
        memcpy(&answer,
               (const char *)gate_object_bytes(object) + gate_object_symbol_offset(object, 1),
               sizeof answer);
    tap_is(answer, 42, "an offset and a size find a symbol's bytes");
    gate_object_free(object);
    gate_object_free(whole);
}

struct listener {
    pthread_t thread;
    uint32_t cancel_at;
    uint32_t calls;
    uint32_t total;
    uint32_t releases;
    bool is_orderly;
    char phases[200];
};

static bool hear_progress(void *user, uint32_t done, uint32_t total)
{
    struct listener *listener = user;
    listener->is_orderly &=
        done == listener->calls++ && pthread_equal(listener->thread, pthread_self());
    listener->total = total;
    return done != listener->cancel_at;
}

static void hear_phase(void *user, const char *phase, double seconds)
{
    struct listener *listener = user;
    size_t size = strlen(listener->phases);
    listener->is_orderly &= seconds >= 0 && seconds < 1000;
    snprintf(listener->phases + size, sizeof listener->phases - size, "%s;", phase);
}

static void hear_dump(void *user, const char *pass, const char *text)
{
    ((struct listener *)user)->is_orderly &= *pass && *text;
}

static void release(void *user)
{
    ((struct listener *)user)->releases++;
}

static void test_callbacks(uint32_t threads)
{
    gate_module *m = build(NULL, 100, 60);
    gate_options *options = gate_options_new();
    struct listener listener = {.thread = pthread_self(), .cancel_at = 1, .is_orderly = true};
    gate_options_set_level(options, 0);
    gate_options_set_threads(options, threads);
    gate_options_set_progress(options, hear_progress, &listener, release);
    check_refused(m, options, GATE_ERROR_CANCELLED, "cancelled");
    tap_is(listener.calls, 2, "%u threads: nothing is reported after cancelling", threads);

    listener.calls = 0;
    listener.cancel_at = UINT32_MAX;
    gate_options_set_timing(options, hear_phase, &listener, release);
    gate_object *object = gate_compile(m, options);
    tap_is((int64_t)gate_object_symbol_count(object), 101, "the module compiles afterwards");
    tap_ok(listener.total > 1 && listener.calls == listener.total + 1, "each part is reported");
    tap_ok(listener.is_orderly, "in order, on the caller's thread");
    tap_is_string(listener.phases, "verify;optimise;lower;partition;LLVM;join;",
                  "so is each phase");
    gate_object_free(object);
    tap_ok(!gate_options_set_print_after(options, "nothing", hear_dump, &listener, release),
           "an unknown pass is refused");
    tap_is(listener.releases, 1, "and its callback released at once");
    gate_options_set_print_after(options, "all", hear_dump, &listener, release);
    gate_options_free(options);
    tap_is(listener.releases, 4, "the others are released with the options");
    gate_module_free(m);
}

static void test_progress_of_one_part(gate_engine engine, const char *name)
{
    gate_module *m = build(NULL, 1, 1);
    gate_options *options = gate_options_new();
    gate_jit *jit = gate_jit_new();
    gate_options_set_engine(options, engine);
    for (uint32_t cancel_at = 0; cancel_at <= 2; cancel_at++) {
        struct listener listener = {
            .thread = pthread_self(), .cancel_at = cancel_at, .is_orderly = true};
        gate_options_set_progress(options, hear_progress, &listener, NULL);
        bool is_added = gate_jit_add(jit, m, options);
        tap_ok(is_added == (cancel_at == 2) && listener.is_orderly && listener.total == 1 &&
                   listener.calls == (cancel_at ? 2 : 1),
               "%s: one part is reported, with an answer of false at %u", name, cancel_at);
    }
    gate_jit_free(jit);
    gate_options_free(options);
    gate_module_free(m);
}

static void test_object_names_its_compiler(void)
{
    gate_module *m = build("x86_64-linux-gnu", 1, 1);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_object_free(gate_compile(m, options));
    const char *warnings = gate_module_warnings(m);
    tap_ok(warnings && strstr(warnings, "LLVM makes the object") && strstr(warnings, "x86-64-v3"),
           "an object that is left to LLVM has a warning with the reason");
    gate_options_set_cpu(options, "x86-64-v3");
    gate_object_free(gate_compile(m, options));
    tap_ok(!gate_module_error(m) && !gate_module_warnings(m), "one from the fast engine has none");
    gate_options_free(options);
    gate_module_free(m);
}

/* The names that follow the colon in a refusal. */
static char *known_names(gate_module *m, gate_options *options)
{
    gate_compile(m, options);
    char *names = strdup(strrchr(gate_module_error(m), ':') + 1);
    gate_module_clear_error(m);
    return names;
}

static bool compiles(gate_module *m, gate_options *options, const char *name)
{
    gate_object *object = gate_compile(m, options);
    if (!object)
        tap_note("%s: %s", name, gate_module_error(m));
    gate_module_clear_error(m);
    gate_object_free(object);
    return object != NULL;
}

/* LLVM prints or exits on a name that it does not know. */
static void test_known_names(const char *target)
{
    gate_module *m = build(target, 1, 1);
    gate_options *options = gate_options_new();
    bool passed = freopen(tap_path("errors"), "w", stderr) != NULL;
    gate_options_set_level(options, 0);
    gate_options_set_cpu(options, "none");
    char *names = known_names(m, options);
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " "))
        passed &= gate_options_set_cpu(options, name) && compiles(m, options, name);
    free(names);

    gate_options_set_cpu(options, NULL);
    gate_options_set_features(options, "+none");
    names = known_names(m, options);
    for (char *name = strtok(names, " "); name; name = strtok(NULL, " ")) {
        for (const char *sign = "+-"; *sign; sign++) {
            char feature[40];
            snprintf(feature, sizeof feature, "%c%s", *sign, name);
            passed &= gate_options_set_features(options, feature) && compiles(m, options, feature);
        }
    }
    free(names);
    tap_ok(passed && ftell(stderr) == 0 && !fseek(stderr, 0, SEEK_END) && ftell(stderr) == 0,
           "%s: LLVM takes every listed CPU and feature without a word", target);
    gate_options_free(options);
    gate_module_free(m);
}

static void test_consuming(void)
{
    gate_module *m = build("x86_64-linux-gnu", 3, 5);
    gate_circuit *c = gate_symbol_circuit(m, gate_module_find_symbol(m, "f1"));
    gate_options *options = gate_options_new();
    gate_object *copied = gate_compile(m, options);
    gate_options_set_consuming(options, true);
    gate_object *consumed = gate_compile(m, options);
    tap_ok(copied && consumed && gate_object_size(copied) == gate_object_size(consumed) &&
               !memcmp(gate_object_bytes(copied), gate_object_bytes(consumed),
                       gate_object_size(copied)),
           "a module that is consumed gives the same bytes");
    tap_ok(!gate_module_first_symbol(m) && !gate_module_error(m), "and is left empty");
    gate_arg(c, 0);
    tap_contains(gate_module_error(m), "the circuit was erased", "so its handles are refused");
    gate_object_free(copied);
    gate_object_free(consumed);
    gate_options_free(options);
    gate_module_free(m);
}

int main(void)
{
    static const char *const targets[] = {"x86_64-linux-gnu", "aarch64-linux-gnu",
                                          "armv7-linux-gnueabihf", "riscv64-linux-gnu"};
    test_misuse();
    test_consuming();
    test_callbacks(1);
    test_callbacks(3);
    test_progress_of_one_part(GATE_ENGINE_FAST, "fast");
    test_progress_of_one_part(GATE_ENGINE_INTERP, "interp");
    test_progress_of_one_part(GATE_ENGINE_LLVM, "llvm");
    test_object_names_its_compiler();
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        test_object(targets[i]);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        test_known_names(targets[i]);
    return tap_done();
}
