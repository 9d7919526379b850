/* Cancels a compile from another thread, at each of its allocations in turn. Those stand in for a
 * clock: the linker sends libgate's calls of the allocator here. */
#include "../tap.h"

#include <gate/gate.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BLOCKS = 1 << 14,
    /* A compile may finish its copy of the module, and the arrays of one analysis. */
    MOST_LATE_ALLOCATIONS = 40
};

static struct {
    gate_options *options;
    long allocations;
    long cancel_at;
    long lowered_at; /* how many there had been when libgate's own passes were done */
    void *blocks[MOST_BLOCKS];
    long live;
} watch = {.cancel_at = -1};

static void *cancel(void *options)
{
    gate_options_set_cancelled(options, true);
    return NULL;
}

static void count_allocation(void)
{
    pthread_t thread;
    if (watch.allocations++ != watch.cancel_at)
        return;
    if (pthread_create(&thread, NULL, cancel, watch.options) || pthread_join(thread, NULL))
        abort();
}

static void *remember(void *block)
{
    if (watch.live == MOST_BLOCKS)
        abort();
    return watch.blocks[watch.live++] = block;
}

/* The C library's own blocks, such as messages, were never remembered. */
static void forget(const void *block)
{
    for (long i = watch.live; i--;)
        if (watch.blocks[i] == block) {
            watch.blocks[i] = watch.blocks[--watch.live];
            return;
        }
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

void *__wrap_malloc(size_t size)
{
    count_allocation();
    return remember(__real_malloc(size));
}

void *__wrap_realloc(void *block, size_t size)
{
    count_allocation();
    forget(block);
    return remember(__real_realloc(block, size));
}

void __wrap_free(void *block)
{
    forget(block);
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

/* One circuit, which divides and adds in a slot `steps` times, each behind a branch. */
static gate_module *build(int steps)
{
    gate_module *m = gate_module_new("test", NULL);
    gate_type i64 = gate_type_int(m, 64);
    gate_circuit *c = gate_circuit_new(m, "f", gate_type_function(m, i64, &i64, 1));
    gate_ref sum = gate_slot(c, i64, 0);
    gate_store(c, sum, gate_int(c, i64, 0));
    for (int i = 1; i <= steps; i++) {
        gate_label add = gate_label_new(c, "add");
        gate_label next = gate_label_new(c, "next");
        gate_ref step = gate_int(c, i64, i);
        gate_branch(c, gate_ne(c, gate_arg(c, 0), step), add, next);
        gate_bind(c, add);
        gate_store(c, sum, gate_add(c, gate_load(c, i64, sum), gate_udiv(c, step, gate_arg(c, 0))));
        gate_jump(c, next);
        gate_bind(c, next);
    }
    gate_return(c, gate_load(c, i64, sum));
    gate_module_verify(m);
    return m;
}

static void hear_phase(void *user, const char *phase, double seconds)
{
    (void)user;
    (void)seconds;
    if (!strcmp(phase, "lower"))
        watch.lowered_at = watch.allocations;
}

/* Compiles an object, or with a JIT a unit, and frees it. */
static gate_error_code compile(gate_module *m, gate_jit *jit, long cancel_at)
{
    gate_options_set_cancelled(watch.options, false);
    watch.allocations = 0;
    watch.cancel_at = cancel_at;
    gate_unit unit = jit ? gate_jit_add(jit, m, watch.options) : NULL;
    if (!jit)
        gate_object_free(gate_compile(m, watch.options));
    watch.cancel_at = -1;
    gate_error_code code = jit ? gate_jit_error_code(jit) : gate_module_error_code(m);
    if (unit)
        gate_jit_remove(jit, unit);
    if (jit)
        gate_jit_clear_error(jit);
    else
        gate_module_clear_error(m);
    return code;
}

static void test_every_moment(const char *name, gate_jit *jit)
{
    gate_module *m = build(400);
    char *text = strdup(gate_module_text(m));
    tap_is(compile(m, jit, -1), GATE_OK, "%s: compiles if left alone", name);
    compile(m, jit, 0); /* whatever a first error sets up stays */
    compile(m, jit, -1);
    long moments = watch.lowered_at - MOST_LATE_ALLOCATIONS;
    long cancelled = 0;
    long latest = 0;
    long live = watch.live;
    for (long moment = 0; moment < moments; moment++) {
        cancelled += compile(m, jit, moment) == GATE_ERROR_CANCELLED;
        latest = watch.allocations - moment > latest ? watch.allocations - moment : latest;
    }
    tap_ok(moments > 100, "%s: there are many moments to try", name);
    tap_is(cancelled, moments, "%s: is cancelled at each", name);
    tap_ok(latest <= MOST_LATE_ALLOCATIONS, "%s: within %ld allocations", name, latest);
    tap_is(watch.live, live, "%s: and keeps no memory", name);
    tap_is_string(gate_module_text(m), text, "%s: the module is as it was", name);
    tap_is(compile(m, jit, -1), GATE_OK, "%s: and compiles afterwards", name);
    free(text);
    gate_module_free(m);
}

static void cancel_and_count(void *user, const char *pass, const char *text)
{
    (void)pass;
    (void)text;
    ++*(int *)user;
    cancel(watch.options);
}

static void test_between_passes(void)
{
    gate_module *m = build(3);
    int passes = 0;
    gate_options_set_print_after(watch.options, "all", cancel_and_count, &passes, NULL);
    tap_is(compile(m, NULL, -1), GATE_ERROR_CANCELLED, "a callback can cancel");
    tap_is(passes, 1, "and no other pass runs");
    gate_module_free(m);
}

static struct {
    pthread_t thread;
    atomic_bool is_running;
} flicker;

static void *cancel_and_withdraw(void *options)
{
    for (flicker.is_running = true; flicker.is_running;) {
        gate_options_set_cancelled(options, true);
        for (int i = 0; i < 30; i++)
            gate_options_set_cancelled(options, false);
    }
    return NULL;
}

static void start_flicker(void *options, const char *phase, double seconds)
{
    (void)seconds;
    if (strcmp(phase, "lower") != 0)
        return;
    if (pthread_create(&flicker.thread, NULL, cancel_and_withdraw, options))
        abort();
    while (!flicker.is_running)
        sched_yield();
}

/* An engine that has stopped short must not go on from there. */
static void test_withdrawal(gate_jit *jit)
{
    enum {
        STEPS = 40,
        ROUNDS = 300
    };
    gate_module *m = build(STEPS);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_timing(options, start_flicker, options, NULL);
    int sound = 0;
    for (int round = 0; round < ROUNDS; round++) {
        gate_unit unit = gate_jit_add(jit, m, options);
        flicker.is_running = false;
        pthread_join(flicker.thread, NULL);
        int64_t (*sum)(int64_t) = unit ? (int64_t (*)(int64_t))gate_jit_lookup(jit, "f") : NULL;
        sound += unit ? sum(1) == STEPS * (STEPS + 1) / 2 - 1 && gate_jit_remove(jit, unit)
                      : gate_jit_error_code(jit) == GATE_ERROR_CANCELLED;
        gate_jit_clear_error(jit);
    }
    tap_is(sound, ROUNDS, "a cancellation that is withdrawn stops the compile, or does nothing");
    gate_options_free(options);
    gate_module_free(m);
}

int main(void)
{
    gate_jit *jit = gate_jit_new();
    watch.options = gate_options_new();
    gate_options_set_timing(watch.options, hear_phase, NULL, NULL);
    gate_options_set_llvm_passes(watch.options, false);
    gate_options_set_engine(watch.options, GATE_ENGINE_INTERP);
    test_every_moment("an object", NULL);
    test_every_moment("a unit", jit);
    test_between_passes();
    test_withdrawal(jit);
    gate_options_free(watch.options);
    gate_jit_free(jit);
    return tap_done();
}
