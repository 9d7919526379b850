/* A JIT's error belongs to the thread that caused it. */
#include "../host/scenario.h"

#include <stdio.h>
#include <string.h>

enum {
    THREAD_COUNT = 4
};

static gate_jit *current;
static enum way current_way;
static pthread_barrier_t turn;

/* Every other thread clears its error; the rest end with theirs. */
static void *fail_in_own_way(void *name)
{
    char text[128];
    snprintf(text, sizeof text, "import func @%s()\nexport global @p ptr = @%s\n", (char *)name,
             (char *)name);
    EXPECT(!gate_jit_error(current));
    EXPECT(!try_add_by(current, current_way, 0, text));
    EXPECT(!gate_jit_lookup(current, "second_error"));
    pthread_barrier_wait(&turn);
    bool clears = strlen(name) % 2;
    if (clears)
        gate_jit_clear_error(current);
    pthread_barrier_wait(&turn);
    EXPECT(gate_jit_error_code(current) == (clears ? GATE_OK : GATE_ERROR_SYMBOL));
    EXPECT(clears || strstr(gate_jit_error(current), name));
    return NULL;
}

/* The second round's threads are likely to have the stacks of the first. */
static void fail_on_threads(gate_jit *jit, enum way way)
{
    static char *const names[THREAD_COUNT] = {"lost_a", "lost_bb", "lost_ccc", "lost_dddd"};
    current = jit;
    current_way = way;
    pthread_barrier_init(&turn, NULL, THREAD_COUNT);
    for (int round = 0; round < 2; round++) {
        pthread_t threads[THREAD_COUNT];
        for (size_t i = 0; i < THREAD_COUNT; i++)
            threads[i] = start_thread(fail_in_own_way, names[i]);
        for (size_t i = 0; i < THREAD_COUNT; i++)
            join_thread(threads[i]);
        EXPECT(!gate_jit_error(jit));
    }
}

static void fail_in_other_jits(gate_jit *jit, enum way way)
{
    (void)way;
    for (int round = 0; round < 2; round++) {
        gate_jit *other = gate_jit_new();
        EXPECT(!gate_jit_error(other) && !gate_jit_lookup(other, "missing"));
        EXPECT(gate_jit_error(other) && !gate_jit_error(jit));
        gate_jit_free(other);
    }
}

int main(void)
{
    check_scenario(fail_on_threads, IN_EVERY_WAY, "", "each thread has its own first error");
    check_scenario(fail_in_other_jits, BY_FAST, "", "and one for each JIT");
    return tap_done();
}
