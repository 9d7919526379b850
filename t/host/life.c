/* fork and exit, whatever the process's other threads are doing with libgate. */
#include "scenario.h"

#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    COMPILER_COUNT = 2,
    FORK_COUNT = 10,
    EXIT_COUNT = 6,
};

static gate_jit *current;
static enum way current_way;
static sem_t progress;

static void cycle_unit(gate_jit *jit, enum way way, const char *name, int number)
{
    gate_unit unit = add_divider(jit, way, name, number);
    expect_divider(jit, name, number);
    EXPECT(gate_jit_remove(jit, unit));
}

/* A compile may be refused once the process is exiting, so nothing is expected of it. */
static void *compile_for_ever(void *unused)
{
    gate_module *m = parse("func @f(i64 %n) -> i64 keep {\n%q = udiv i64 9, %n\nreturn %q\n}\n");
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, current_way == BY_FAST ? GATE_ENGINE_FAST : GATE_ENGINE_LLVM);
    while (!sem_post(&progress))
        gate_jit_remove(current, gate_jit_add(current, m, options));
    return unused;
}

static void start_compilers(gate_jit *jit, enum way way)
{
    current = jit;
    current_way = way;
    sem_init(&progress, 0, 0);
    for (int i = 0; i < COMPILER_COUNT; i++)
        start_thread(compile_for_ever, NULL);
}

/* The first fork is likely to meet LLVM while it starts up. */
static void fork_during_compiles(gate_jit *jit, enum way way)
{
    start_compilers(jit, way);
    for (int i = 0; i < FORK_COUNT; i++) {
        sem_wait(&progress);
        pid_t child = fork_with_deadline();
        cycle_unit(jit, way, "own", i);
        if (!child)
            _exit(EXIT_SUCCESS);
        expect_clean_exit(child);
    }
}

static void exit_during_compiles(gate_jit *jit, enum way way)
{
    for (int i = 0; i < EXIT_COUNT; i++) {
        pid_t child = fork_with_deadline();
        if (child) {
            expect_clean_exit(child);
            continue;
        }
        start_compilers(jit, way);
        for (int started = 0; started <= i * i; started++)
            sem_wait(&progress);
        exit(EXIT_SUCCESS);
    }
}

/* Each side in turn replaces a unit from before the fork, while the other still has it. */
static void replace_on_both_sides(gate_jit *jit, enum way way)
{
    gate_unit parents = add_divider(jit, way, "parents", 1);
    gate_unit childs = add_divider(jit, way, "childs", 2);
    cycle_unit(jit, way, "spare", 3);
    int channel[2];
    char byte = 0;
    EXPECT(!pipe(channel));
    pid_t child = fork_with_deadline();
    if (!child)
        EXPECT(read(channel[0], &byte, 1) == 1);
    int mine = child ? 10 : 20;
    EXPECT(gate_jit_remove(jit, child ? parents : childs));
    add_divider(jit, way, "first", mine);
    add_divider(jit, way, "second", mine + 1);
    if (child) {
        EXPECT(write(channel[1], &byte, 1) == 1);
        expect_clean_exit(child);
    }
    expect_divider(jit, child ? "childs" : "parents", child ? 2 : 1);
    expect_divider(jit, "first", mine);
    expect_divider(jit, "second", mine + 1);
}

/* The C library gives the stacks of the threads that a fork has left behind to the child's new
 * ones, and with them the addresses of their thread-locals. */
static void *leave_traces(void *stays)
{
    EXPECT(!gate_jit_error(current));
    int64_t *own = gate_jit_lookup(current, "own");
    EXPECT(own && (*own)++ == 5);
    EXPECT(!gate_jit_lookup(current, "missing"));
    sem_post(&progress);
    while (stays)
        pause();
    return NULL;
}

static void start_threads_in_child(gate_jit *jit, enum way way)
{
    current = jit;
    sem_init(&progress, 0, 0);
    gate_unit unit = add_by(jit, way, "export global @own i64 = 5 thread_local\n");
    for (int i = 0; i < 2; i++) {
        start_thread(leave_traces, jit);
        sem_wait(&progress);
    }
    pid_t child = fork_with_deadline();
    if (child) {
        expect_clean_exit(child);
        return;
    }
    for (int i = 0; i < 3; i++) {
        start_thread(leave_traces, jit);
        sem_wait(&progress);
    }
    EXPECT(gate_jit_remove(jit, unit));
}

int main(void)
{
    const char *forking = "after a fork during compiles, both sides compile";
    if (is_sanitized())
        tap_skip("a sanitizer's allocator may stay locked in the child", "%s", forking);
    else
        check_scenario(fork_during_compiles, BY_LLVM | BY_FAST, "", forking);
    check_scenario(exit_during_compiles, BY_LLVM | BY_FAST, "", "exit during compiles is clean");
    check_scenario(replace_on_both_sides, IN_EVERY_WAY, "",
                   "neither side of a fork disturbs the other's code");
    check_unless_emulated("qemu-user 7.2 aborts if a child of threads starts one",
                          start_threads_in_child, IN_EVERY_WAY, "",
                          "a child's threads inherit no errors or thread-locals");
    return tap_done();
}
