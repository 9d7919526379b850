/* Stacks as hosts have them: small, guarded, switched between, and left by longjmp. */
#include "frames.h"
#include "scenario.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum {
    SMALL_STACK = 256 << 10,
    BELOW_GUARD = 4 << 20,
};

struct job {
    gate_jit *jit;
    enum way way;
};

static void run_on_stack(void *(*run)(void *), void *argument, void *stack)
{
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    if (stack)
        pthread_attr_setstack(&attributes, stack, SMALL_STACK);
    else
        pthread_attr_setstacksize(&attributes, SMALL_STACK);
    EXPECT(!pthread_create(&thread, &attributes, run, argument));
    join_thread(thread);
}

/* A small thread */

static void *compile_and_run(void *context)
{
    const struct job *job = context;
    gate_jit_define(job->jit, "leaf", (void *)labs);
    add_by(job->jit, job->way, frames_text);
    EXPECT(((int64_t (*)(int64_t))gate_jit_lookup(job->jit, "all"))(2) == 3);
    add_divider(job->jit, job->way, "f", 5);
    expect_divider(job->jit, "f", 5);
    return NULL;
}

static void use_small_thread(gate_jit *jit, enum way way)
{
    run_on_stack(compile_and_run, &(struct job){jit, way}, NULL);
}

/* Probes. Below the stack's one guard page lies memory that can be written. */

static char *guard;
static const char *overflow;

static void on_fault(int number, siginfo_t *information, void *context)
{
    (void)number;
    (void)context;
    EXPECT((size_t)((char *)information->si_addr - guard) < (size_t)getpagesize());
    for (const char *at = guard - BELOW_GUARD; at < guard; at++)
        EXPECT(!*at);
    note_event('g');
    _exit(EXIT_SUCCESS);
}

static void *run_over(void *function)
{
    static char spare[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
    ((void (*)(int64_t))function)(1 << 20);
    return NULL;
}

static void meet_guard_page(gate_jit *jit, enum way way)
{
    char text[512];
    snprintf(text, sizeof text,
             "import func @getpid() -> i32\n"
             "export func @f(i64 %%size) {\n %%place = %s\n %%hidden = opaque ptr %%place\n"
             " store i8 %%hidden, 1 volatile\n call @getpid()\n return\n}\n",
             overflow);
    add_by(jit, way, text);
    size_t page = getpagesize();
    char *memory = mmap(NULL, BELOW_GUARD + page + SMALL_STACK, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    guard = memory + BELOW_GUARD;
    EXPECT(memory != MAP_FAILED && !mprotect(guard, page, PROT_NONE));
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              NULL);
    run_on_stack(run_over, gate_jit_lookup(jit, "f"), guard + page);
}

/* Generic calls that are suspended or abandoned */

static const char pausing_text[] = "import func @interrupt()\n"
                                   "export func @divide(i64 %n) -> i64 {\n"
                                   "    call @interrupt()\n"
                                   "    %part = udiv i64 60, %n\n"
                                   "    return %part\n"
                                   "}\n";

static gate_function *divide;

static void add_pausing(gate_jit *jit, enum way way, void (*interrupt)(void))
{
    gate_jit_define(jit, "interrupt", (void *)interrupt);
    add_by(jit, way, pausing_text);
    EXPECT(divide = word_function_of(jit, "divide"));
}

/* Notes the quotient, or 't' for the trap. */
static void note_division(int n)
{
    uint64_t result = 0;
    uint32_t trap = gate_function_call(divide, WORDS(n), &result);
    EXPECT(!trap || trap == GATE_TRAP_DIVIDE_BY_ZERO);
    note_event(trap ? 't' : '0' + (int)result);
}

static ucontext_t scheduler;
static ucontext_t coroutines[3];
static ucontext_t *running;

static void yield(void)
{
    swapcontext(running, &scheduler);
}

static void *resume(void *coroutine)
{
    swapcontext(&scheduler, running = coroutine);
    return NULL;
}

/* The calls end in the order in which they began, which no single stack would allow. */
static void switch_coroutines(gate_jit *jit, enum way way)
{
    static char stacks[COUNT_OF(coroutines)][SMALL_STACK];
    static const int divisors[] = {0, 20, 0};
    add_pausing(jit, way, yield);
    for (size_t i = 0; i < COUNT_OF(coroutines); i++) {
        getcontext(&coroutines[i]);
        coroutines[i].uc_stack = (stack_t){.ss_sp = stacks[i], .ss_size = SMALL_STACK};
        coroutines[i].uc_link = &scheduler;
        makecontext(&coroutines[i], (void (*)(void))note_division, 1, divisors[i]);
        resume(&coroutines[i]);
    }
    resume(&coroutines[0]);
    resume(&coroutines[1]);
    join_thread(start_thread(resume, &coroutines[2]));
}

static jmp_buf way_out;
static int depth;

/* The outer call's import makes an inner call, whose import jumps back into the outer one's. */
static void nest_or_leave(void)
{
    if (depth++)
        longjmp(way_out, 1);
    if (!setjmp(way_out))
        note_division(10);
    note_event('j');
    depth = 0;
}

static void jump_out_of_calls(gate_jit *jit, enum way way)
{
    add_pausing(jit, way, nest_or_leave);
    note_division(0);
    note_division(30);
    depth = 1;
    if (!setjmp(way_out))
        note_division(10);
    depth = 0;
    note_division(0);
}

int main(void)
{
    static const char *const overflows[] = {"slot [1000000 x i8]", "alloca %size",
                                            "slot [300000 x i8] align(4096)"};
    check_scenario(use_small_thread, IN_EVERY_WAY, "", "a thread of 256 KB compiles and runs");
    for (size_t i = 0; i < COUNT_OF(overflows); i++) {
        char name[128];
        snprintf(name, sizeof name, "%s stops at the guard page", overflow = overflows[i]);
        check_scenario(meet_guard_page, BY_FAST, "g", name);
    }
    check_scenario(switch_coroutines, IN_EVERY_WAY, "t3t", "a trap ends its own coroutine's call");
    check_scenario(jump_out_of_calls, IN_EVERY_WAY, "jtj2jt",
                   "a call that longjmp has left catches no trap");
    return tap_done();
}
