/* Several threads compile, run and free units in one JIT, and its memory stays flat.
 *
 *     jit_threads.t [UNITS [ENGINE]]
 *
 * Without an engine they take turns, and LLVM, which costs far the most, gets one unit in 20. A
 * unit is freed by whichever thread comes next, and imports from one that is replaced all the time.
 */
#include "../host/scenario.h"
#include "support.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREAD_COUNT = 4,
    DEFAULT_UNITS = 20000,
    LLVM_SHARE = 20,
    REPLACEMENT_SHARE = 100,
    WARM_UP_SHARE = 4,
    CROWD_UNITS = 400,
    /* Caches fill and empty. The least that malloc can leak for each unit comes to more. */
    HEAP_ALLOWANCE = 384 * 1024,
    MAPPING_ALLOWANCE = 512 * 1024,
};

static const char shared_text[] = "weak func @shared(i64 %n) -> i64 {\n"
                                  "    %twice = add i64 %n, %n\n"
                                  "    return %twice\n"
                                  "}\n";
static const char unit_format[] = "import func @shared(i64) -> i64\n"
                                  "global @own i64 = %d %s\n"
                                  "export func @f%d(i64 %%n) -> i64 {\n"
                                  "    %%own = load i64 @own volatile\n"
                                  "    %%twice = call @shared(%%own)\n"
                                  "    %%part = udiv i64 %%twice, %%n\n"
                                  "    return %%part\n"
                                  "}\n";

struct work {
    gate_jit *jit;
    int engine; /* or -1 */
    int end;
    atomic_int next;
    atomic_int wrong;
    _Atomic gate_unit left_over;
};

static gate_engine engine_for(const struct work *work, int number)
{
    if (work->engine >= 0)
        return (gate_engine)work->engine;
    return number % LLVM_SHARE == 1 ? GATE_ENGINE_LLVM
           : number % 3             ? GATE_ENGINE_FAST
                                    : GATE_ENGINE_INTERP;
}

static void use_unit(struct work *work, int number)
{
    char text[sizeof unit_format + 64];
    char name[16];
    snprintf(text, sizeof text, unit_format, number, number % 7 ? "" : "thread_local", number);
    snprintf(name, sizeof name, "f%d", number);
    gate_unit unit = add(work->jit, engine_for(work, number), text);
    work->wrong += call(work->jit, name, WORDS(2)) != number;
    work->wrong += call(work->jit, name, WORDS(0)) != -GATE_TRAP_DIVIDE_BY_ZERO;
    unit = atomic_exchange(&work->left_over, unit);
    work->wrong += unit && !gate_jit_remove(work->jit, unit);
}

static void *run_thread(void *context)
{
    struct work *work = context;
    for (int number; (number = work->next++) < work->end;) {
        /* A definition that is not weak hides the first one for a while. Two threads may try it. */
        gate_unit replacement = NULL;
        if (number % REPLACEMENT_SHARE == 0)
            replacement = try_add(work->jit, GATE_ENGINE_FAST,
                                  "export func @shared(i64 %n) -> i64 {\n"
                                  "    %twice = shl i64 %n, 1\n"
                                  "    return %twice\n"
                                  "}\n");
        use_unit(work, number);
        work->wrong += replacement && !gate_jit_remove(work->jit, replacement);
    }
    return NULL;
}

static void run_threads(struct work *work, int first, int end)
{
    pthread_t threads[THREAD_COUNT];
    work->next = first;
    work->end = end;
    for (size_t i = 0; i < THREAD_COUNT; i++)
        pthread_create(&threads[i], NULL, run_thread, work);
    for (size_t i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);
}

/* Each circuit has constants of its own to fold, so the threads add to the same pools. */
static void test_passes_on_threads(void)
{
    enum {
        CIRCUITS = 40,
        STEPS = 100
    };
    gate_module *m = gate_module_new("shared out", NULL);
    gate_type i64 = gate_type_int(m, 64);
    gate_module_set_folding(m, false);
    for (int k = 0; k < CIRCUITS; k++) {
        gate_circuit *c = gate_circuit_new_unique(m, "f", gate_type_function(m, i64, &i64, 1));
        gate_symbol_set_linkage(m, gate_circuit_symbol(c), GATE_LINKAGE_EXPORT);
        gate_ref sum = gate_arg(c, 0);
        for (int i = 1; i <= STEPS; i++)
            sum = gate_add(c, sum, gate_mul(c, gate_int(c, i64, i), gate_int(c, i64, 1001 + k)));
        gate_return(c, sum);
    }
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_threads(options, 3);
    gate_jit *jit = gate_jit_new();
    gate_jit_add(jit, m, options);
    int right = 0;
    int64_t k = 0;
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s), k++) {
        int64_t (*f)(int64_t) = gate_jit_lookup(jit, gate_symbol_name(m, s));
        right += f && f(7) == 7 + (1001 + k) * STEPS * (STEPS + 1) / 2;
    }
    tap_is(right, CIRCUITS, "passes run on several threads");
    gate_jit_free(jit);
    gate_options_free(options);
    gate_module_free(m);
}

int main(int argc, char **argv)
{
    int count = argc > 1 ? atoi(argv[1]) : DEFAULT_UNITS;
    struct work work = {gate_jit_new(), .engine = -1};
    for (int engine = 0; argc > 2 && engine < ENGINE_COUNT; engine++)
        if (strcmp(argv[2], gate_engine_name((gate_engine)engine)) == 0)
            work.engine = engine;
    gate_jit_set_gdb(work.jit, true);
    add(work.jit, GATE_ENGINE_FAST, shared_text);

    /* The JIT keeps one of LLVM's target machines for each compile that it has had at once. */
    struct work crowd = {work.jit, .engine = GATE_ENGINE_LLVM};
    run_threads(&crowd, count, count + CROWD_UNITS);
    run_threads(&work, 0, count / WARM_UP_SHARE);
    int64_t heap = heap_bytes();
    int64_t code = read_mappings(NULL).code_bytes;
    run_threads(&work, count / WARM_UP_SHARE, count);
    heap = heap_bytes() - heap;
    code = read_mappings(NULL).code_bytes - code;

    tap_is(work.wrong + crowd.wrong, 0, "%d units on %d threads run right", count, THREAD_COUNT);
    const char *sanitizers = getenv("GATE_SANITIZERS");
    if (sanitizers && *sanitizers)
        tap_skip("a sanitizer has the heap", "the heap stays flat");
    else
        tap_ok(heap < HEAP_ALLOWANCE, "the heap stays flat: %+ld bytes", (long)heap);
    tap_ok(code < MAPPING_ALLOWANCE, "so does the code: %+ld bytes", (long)code);
    gate_jit_free(work.jit);
    test_passes_on_threads();
    return tap_done();
}
