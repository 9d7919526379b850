/* The system's unwinder passes through JIT code: for backtrace, for pthread_cancel, and from every
 * instruction, as a profiler needs. exceptions.cc has C++'s exceptions. */
#include "frames.h"
#include "scenario.h"
#include "step.h"

#include <execinfo.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef int64_t word_function(int64_t);

static gate_jit *current;

static word_function *add_frames(gate_jit *jit, enum way way, word_function *leaf)
{
    current = jit;
    gate_jit_define(jit, "leaf", (void *)leaf);
    add_by(jit, way, frames_text);
    return (word_function *)gate_jit_lookup(jit, "all");
}

/* backtrace */

static void *outermost;

static int64_t check_backtrace(int64_t n)
{
    void *addresses[64];
    char names[256] = "";
    bool has_left = false;
    for (int i = 0, count = backtrace(addresses, COUNT_OF(addresses)); i < count; i++) {
        const char *name = gate_jit_circuit_at(current, (char *)addresses[i] - 1);
        if (name)
            snprintf(strchr(names, 0), sizeof names - strlen(names), "%s ", name);
        has_left |= addresses[i] == outermost;
    }
    EXPECT(has_left);
    if (!strcmp(names, "wide crowded exits dynamic all "))
        note_event('c');
    note_event('.');
    return n;
}

static __attribute__((noinline)) void take_backtraces(gate_jit *jit, enum way way)
{
    outermost = __builtin_return_address(0);
    EXPECT(add_frames(jit, way, check_backtrace)(2) == 3);
}

/* pthread_cancel */

static sem_t is_waiting;

static int64_t wait_for_ever(int64_t n)
{
    sem_post(&is_waiting);
    pause();
    return n;
}

static void note_cleanup(void *letter)
{
    note_event(*(const char *)letter);
}

static void *call_directly(void *function)
{
    pthread_cleanup_push(note_cleanup, "d");
    ((word_function *)function)(2);
    pthread_cleanup_pop(false);
    return NULL;
}

static void *call_generically(void *name)
{
    gate_function *function = word_function_of(current, name);
    pthread_cleanup_push(note_cleanup, "g");
    gate_function_call(function, WORDS(2), NULL);
    pthread_cleanup_pop(false);
    return NULL;
}

static void cancel(pthread_t thread)
{
    sem_wait(&is_waiting);
    pthread_cancel(thread);
    EXPECT(join_thread(thread) == PTHREAD_CANCELED);
}

static void cancel_threads(gate_jit *jit, enum way way)
{
    sem_init(&is_waiting, 0, 0);
    cancel(start_thread(call_directly, (void *)add_frames(jit, way, wait_for_ever)));
    cancel(start_thread(call_generically, "all"));
    add_divider(jit, way, "after", 5);
    expect_divider(jit, "after", 5);
}

/* Every instruction */

static long in_circuits;
static long in_stubs;

static void unwind_from(void *address)
{
    const char *name = gate_jit_circuit_at(current, address);
    in_circuits += !!name;
    in_stubs += !name && gate_jit_unit_at(current, address);
    if (step_unwinds())
        return;
    char *start = name ? gate_jit_lookup(current, name) : NULL;
    fail_scenario("no way back from %s + %#tx", name ? name : "0", (char *)address - start);
}

/* The first call binds the host's lazy symbols, and makes the thread's locals. */
static void step_through_all(gate_jit *jit)
{
    word_function *all = (word_function *)gate_jit_lookup(jit, "all");
    for (int n = 0; n <= 2; n++) {
        all(n);
        step_through((void *)all, n, unwind_from);
    }
}

static int64_t same(int64_t n)
{
    return n;
}

static void unwind_everywhere(gate_jit *jit, enum way way)
{
    current = jit;
    gate_jit_define(jit, "leaf", (void *)same);
    for (uint32_t level = 0; level <= 2; level += 2) {
        gate_unit unit = try_add_by(jit, way, level, frames_text);
        EXPECT(unit);
        in_circuits = in_stubs = 0;
        step_through_all(jit);
        EXPECT(in_circuits > 300 && (in_stubs || way != BY_OBJECT));
        gate_jit_remove(jit, unit);
    }
}

static bool call_back(void *user, gate_function *import, const uint64_t *arguments,
                      uint64_t *result)
{
    (void)user;
    (void)import;
    *result = *arguments;
    return true;
}

/* libffi's own code is no business of libgate's, so only the closure's first steps count. */
static void unwind_from_closure(void *address)
{
    static char *closure;
    if (!closure)
        closure = address;
    if ((uintptr_t)address - (uintptr_t)closure < 64)
        unwind_from(address);
}

static void unwind_callback(gate_jit *jit, enum way way)
{
    current = jit;
    gate_jit_define_callback(jit, "back", call_back, NULL, NULL);
    add_by(jit, way, "import func @back(i64) -> i64\nexport global @closure ptr = @back\n");
    EXPECT(step_through(*(void **)gate_jit_lookup(jit, "closure"), 1, unwind_from_closure) > 10);
}

/* Code is then made known to the unwinder in another way. LLVM and the C library's link to the
 * unwinder are loaded while they can be. */
static void unwind_without_descriptors(gate_jit *jit, enum way way)
{
    load_llvm();
    backtrace(&(void *){0}, 1);
    use_up_descriptors();
    if (can_step) {
        unwind_everywhere(jit, way);
        gate_jit_undefine(jit, "leaf");
    }
    if (can_step && way != BY_OBJECT)
        unwind_callback(jit, way);
    cancel_threads(jit, way);
}

int main(void)
{
    check_scenario(take_backtraces, AS_MACHINE_CODE, ".......c.", "backtrace names each circuit");
    check_scenario(take_backtraces, BY_INTERP, "........", "backtrace passes through");
    check_scenario(cancel_threads, IN_EVERY_WAY, "dg", "pthread_cancel runs the callers' cleanups");
    check_unless_emulated(CODE_IS_A_FILE, unwind_without_descriptors, AS_MACHINE_CODE, "dg",
                          "code that was loaded without descriptors unwinds");
    if (!can_step) {
        tap_skip("this machine has no trap flag", "unwinding from every instruction");
        return tap_done();
    }
    check_scenario(unwind_everywhere, AS_MACHINE_CODE, "",
                   "from every instruction, unwinding restores the caller's registers");
    check_scenario(unwind_callback, BY_FAST, "", "and from the closure of a callback");
    return tap_done();
}
