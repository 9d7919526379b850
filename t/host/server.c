/* A server's life: threads compile, run, trap, cancel and free on both compilers, while another
 * forks and a profiler's signal walks their stacks. Its memory stays flat.
 *
 *     server.t [SECONDS]
 *
 * Work comes in rounds, between which all is at rest and memory is measured. Each round has new
 * threads. */
#include "scenario.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

enum {
    USUAL_SECONDS = 2,
    PATIENCE_SECONDS = 600,
    WORKER_COUNT = 3,
    ROUND_REQUESTS = 600,
    CROWD_REQUESTS = 60,
    LLVM_SHARE = 50,
    CANCEL_SHARE = 3,
    SPINS = 20000,
    SAMPLE_MICROSECONDS = 500,
    FORK_MICROSECONDS = 30000,
    WARM_UP_ROUNDS = 4,
    LEAST_ROUNDS = 16,
    /* Caches fill and empty. To leak malloc's least for each request soon comes to more. */
    HEAP_ALLOWANCE = 192 << 10,
    CODE_ALLOWANCE = 1 << 20,
    MAPPING_ALLOWANCE = 64,
};

static const char request_format[] = "import func @spin(i64)\n"
                                     "global @own i64 = %d thread_local\n"
                                     "export func @%s(i64 %%n) -> i64 {\n"
                                     "    call @spin(%d)\n"
                                     "    %%own = load i64 @own volatile\n"
                                     "    %%part = udiv i64 %%own, %%n\n"
                                     "    return %%part\n"
                                     "}\n";
static const char spin_text[] = "export func @spin(i64 %count) {\n"
                                "    jump again(%count)\n"
                                "again(i64 %left):\n"
                                "    %hidden = opaque i64 %left\n"
                                "    %less = sub i64 %hidden, 1\n"
                                "    %more = ne i64 %less, 0\n"
                                "    branch %more, again(%less), done\n"
                                "done:\n"
                                "    return\n"
                                "}\n";

static gate_jit *jit;
static gate_options *unsteady[ENGINE_COUNT];
static atomic_int next_request;
static atomic_int working;
static _Atomic gate_unit left_over;
static pthread_t workers[WORKER_COUNT];
static atomic_long samples, samples_in_code, forks, cancelled[ENGINE_COUNT];

/* Workers */

/* Another thread keeps cancelling these options and letting them go again. */
static void race_cancellation(gate_engine engine, const char *text)
{
    gate_module *m = parse(text);
    gate_unit unit = gate_jit_add(jit, m, unsteady[engine]);
    EXPECT(unit ? gate_jit_remove(jit, unit) : gate_jit_error_code(jit) == GATE_ERROR_CANCELLED);
    gate_jit_clear_error(jit);
    gate_module_free(m);
    cancelled[engine] += !unit;
}

/* A unit is freed by whichever thread comes next. */
static void serve(int number, enum way way)
{
    char name[16];
    char text[sizeof request_format + 64];
    snprintf(name, sizeof name, "f%d", number);
    snprintf(text, sizeof text, request_format, number, name, SPINS);
    if (number % CANCEL_SHARE == 0)
        race_cancellation(way == BY_FAST ? GATE_ENGINE_FAST : GATE_ENGINE_LLVM, text);
    gate_unit unit = add_by(jit, way, text);
    expect_divider(jit, name, number);
    EXPECT(!gate_jit_error(jit));
    unit = atomic_exchange(&left_over, unit);
    EXPECT(!unit || gate_jit_remove(jit, unit));
}

static void set_profiling(int how)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPROF);
    pthread_sigmask(how, &signals, NULL);
}

static enum way way_of(int number)
{
    return number % LLVM_SHARE ? BY_FAST : number / LLVM_SHARE % 4 ? BY_LLVM : BY_OBJECT;
}

static void *work(void *unused)
{
    set_profiling(SIG_UNBLOCK);
    for (int number; (number = next_request++) < ROUND_REQUESTS;)
        serve(number, way_of(number));
    set_profiling(SIG_BLOCK);
    working--;
    return unused;
}

static void *crowd(void *way)
{
    for (int number; (number = next_request++) < CROWD_REQUESTS;)
        serve(number, *(enum way *)way);
    return NULL;
}

/* libgate keeps a target machine for each compile that has overlapped with others. A round seldom
 * has all workers in LLVM at once, so that pool is filled before memory is measured. */
static void fill_machine_pool(enum way way)
{
    next_request = 0;
    for (size_t i = 0; i < WORKER_COUNT; i++)
        workers[i] = start_thread(crowd, &way);
    for (size_t i = 0; i < WORKER_COUNT; i++)
        join_thread(workers[i]);
    EXPECT(gate_jit_remove(jit, atomic_exchange(&left_over, NULL)));
}

/* The profiler */

struct walk {
    bool has_met_code;
    bool has_met_worker;
};

static _Unwind_Reason_Code visit_frame(struct _Unwind_Context *context, void *argument)
{
    struct walk *walk = argument;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    walk->has_met_code |= !!gate_jit_circuit_at(jit, (void *)(address - !is_exact));
    walk->has_met_worker |= _Unwind_GetRegionStart(context) == (uintptr_t)work;
    return _URC_NO_REASON;
}

static void take_sample(int number)
{
    (void)number;
    int saved = errno;
    struct walk walk = {0};
    _Unwind_Backtrace(visit_frame, &walk);
    EXPECT(walk.has_met_worker || !walk.has_met_code);
    samples++;
    samples_in_code += walk.has_met_code;
    errno = saved;
}

static void interrupt_workers(void)
{
    for (size_t turn = 0; working; turn++) {
        pthread_kill(workers[turn % WORKER_COUNT], SIGPROF);
        for (size_t i = 0; i < ENGINE_COUNT; i++)
            gate_options_set_cancelled(unsteady[i], turn % 4 == 0);
        usleep(SAMPLE_MICROSECONDS);
    }
}

/* The forker. A sanitizer's own locks may be taken in the child, which then only runs code. */

static void *keep_forking(void *unused)
{
    void (*spin)(int64_t) = (void (*)(int64_t))gate_jit_lookup(jit, "spin");
    for (; working; usleep(FORK_MICROSECONDS)) {
        pid_t child = fork_with_deadline();
        if (child) {
            expect_clean_exit(child);
            forks++;
            continue;
        }
        spin(SPINS);
        if (!is_sanitized()) {
            add_divider(jit, forks % 4 ? BY_FAST : BY_LLVM, "in_child", 7);
            expect_divider(jit, "in_child", 7);
        }
        _exit(EXIT_SUCCESS);
    }
    return unused;
}

static void run_round(void)
{
    next_request = 0;
    working = WORKER_COUNT;
    for (size_t i = 0; i < WORKER_COUNT; i++)
        workers[i] = start_thread(work, NULL);
    pthread_t forker = start_thread(keep_forking, NULL);
    interrupt_workers();
    join_thread(forker);
    for (size_t i = 0; i < WORKER_COUNT; i++)
        join_thread(workers[i]);
    EXPECT(gate_jit_remove(jit, atomic_exchange(&left_over, NULL)));
}

static void start_server(void)
{
    jit = gate_jit_new();
    add_by(jit, BY_FAST, spin_text);
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        gate_options_set_engine(unsteady[i] = gate_options_new(), (gate_engine)i);
    set_profiling(SIG_BLOCK);
    sigaction(SIGPROF, &(struct sigaction){.sa_handler = take_sample, .sa_flags = SA_RESTART},
              NULL);
}

int main(int argc, char **argv)
{
    long seconds = argc > 1 ? strtol(argv[1], NULL, 10) : USUAL_SECONDS;
    alarm(seconds + PATIENCE_SECONDS);
    start_server();
    time_t end = time(NULL) + seconds;
    fill_machine_pool(BY_LLVM);
    fill_machine_pool(BY_OBJECT);
    long rounds = 0;
    for (; rounds < WARM_UP_ROUNDS; rounds++)
        run_round();
    int64_t heap = heap_bytes();
    int64_t resident = resident_bytes();
    struct mappings before = read_mappings(NULL);
    for (; rounds < LEAST_ROUNDS || time(NULL) < end; rounds++)
        run_round();
    heap = heap_bytes() - heap;
    struct mappings after = read_mappings(NULL);

    int64_t code = after.code_bytes - before.code_bytes;

    tap_note("%ld requests have had the right answers; resident memory has grown by %ld bytes",
             rounds * ROUND_REQUESTS, (long)(resident_bytes() - resident));
    tap_ok(cancelled[GATE_ENGINE_FAST] && cancelled[GATE_ENGINE_LLVM],
           "compiles are cancelled: %ld on the fast engine and %ld on LLVM",
           cancelled[GATE_ENGINE_FAST], cancelled[GATE_ENGINE_LLVM]);
    tap_ok(forks > 0, "children run: %ld", forks);
    /* ThreadSanitizer holds a signal back until the thread calls the C library. */
    tap_ok(is_sanitized() ? samples : samples_in_code,
           "stacks are walked: %ld, and %ld through JIT code", samples, samples_in_code);
    tap_ok(heap < HEAP_ALLOWANCE, "the heap stays flat: %+ld bytes", (long)heap);
    tap_ok(code < CODE_ALLOWANCE, "so does the code: %+ld bytes", (long)code);
    if (is_sanitized())
        tap_skip("a sanitizer maps its own", "and the number of mappings");
    else
        tap_ok(after.count - before.count < MAPPING_ALLOWANCE, "and the number of mappings: %+d",
               after.count - before.count);
    gate_jit_free(jit);
    for (size_t i = 0; i < ENGINE_COUNT; i++)
        gate_options_free(unsteady[i]);
    return tap_done();
}
