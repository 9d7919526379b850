/* What docs/sandboxing.md guarantees: faults, stack limits and interruption as traps, and their
 * backtraces, in every way and at every level. */
#include "scenario.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    OUT_OF_BOUNDS = 300,
    PAGE = 65536,
    LEVELS = 3
};

static gate_options *options_for(enum way way, uint32_t level)
{
    gate_options *options = gate_options_new();
    gate_options_set_level(options, level);
    gate_options_set_fallback(options, false);
    if (way != BY_OBJECT)
        gate_options_set_engine(options, (gate_engine)__builtin_ctz(way));
    else if (level == 1)
        gate_options_set_engine(options, GATE_ENGINE_FAST);
    if (way == BY_OBJECT)
        gate_options_set_cpu(options, "native");
    return options;
}

/* It frees the options. */
static gate_unit add_with(gate_jit *jit, enum way way, gate_options *options, const char *text)
{
    gate_module *m = gate_module_parse("guest.gate", text, strlen(text), NULL, GATE_PARSE_DEBUG);
    gate_object *object = way == BY_OBJECT ? gate_compile(m, options) : NULL;
    gate_unit unit =
        object ? gate_jit_add_object(jit, gate_object_bytes(object), gate_object_size(object))
               : gate_jit_add(jit, m, options);
    if (!unit)
        fail_scenario("%s", gate_jit_error(jit));
    gate_object_free(object);
    gate_module_free(m);
    gate_options_free(options);
    return unit;
}

static uint32_t trap_of(gate_jit *jit, const char *name, uint64_t argument)
{
    gate_function *function = word_function_of(jit, name);
    uint32_t code = gate_function_call(function, WORDS(argument), NULL);
    gate_function_free(function);
    return code;
}

static void expect_backtrace(const char *expected)
{
    char text[256] = "";
    for (size_t i = 0; i < gate_backtrace_depth(); i++) {
        EXPECT(!strcmp(gate_backtrace_source_file(i), "guest.gate"));
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s:%u ",
                 gate_backtrace_circuit(i), gate_backtrace_source(i, GATE_SOURCE_LINE));
    }
    if (strcmp(text, expected) != 0)
        fail_scenario("the backtrace is '%s', expected '%s'", text, expected);
}

/* The end of a page that a guard follows. */
static char *guarded_end(void)
{
    char *page = mmap(NULL, (size_t)2 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(!mprotect(page, PAGE, PROT_READ | PROT_WRITE));
    return page + PAGE;
}

static const char accesses[] = "export global @progress i32\n"
                               "func @peek(ptr %p) {\n"
                               "    %unused = load i24 %p align(1) trap(300)\n"
                               "    return\n"
                               "}\n"
                               "export func @run(i64 %address) -> i64 {\n"
                               "    %p = inttoptr i64 %address to ptr\n"
                               "    store i32 @progress, 1\n"
                               "    call @peek(%p)\n"
                               "    store i32 @progress, 2\n"
                               "    store <4 x i32> %p, zero align(1) trap(301)\n"
                               "    store i32 @progress, 3\n"
                               "    return 0\n"
                               "}\n";

static void faults_are_traps(gate_jit *jit, enum way way)
{
    char *end = guarded_end();
    EXPECT(gate_fault_install_handler());
    for (uint32_t level = 0; level < LEVELS; level++) {
        gate_options *options = options_for(way, level);
        gate_options_set_backtraces(options, level);
        gate_unit unit = add_with(jit, way, options, accesses);
        const int *progress = gate_jit_lookup(jit, "progress");
        EXPECT(!trap_of(jit, "run", (uintptr_t)end - 16) && *progress == 3);
        EXPECT(trap_of(jit, "run", (uintptr_t)end - 3) == OUT_OF_BOUNDS + 1 && *progress == 2);
        expect_backtrace(level ? "run:11 " : "");
        EXPECT(trap_of(jit, "run", (uintptr_t)end - 2) == OUT_OF_BOUNDS && *progress == 1);
        expect_backtrace(level ? "peek:3 run:9 " : "");
        gate_jit_remove(jit, unit);
    }
}

static void leave_from_handler(uint32_t code)
{
    note_event(code == OUT_OF_BOUNDS ? 'h' : '?');
    _exit(0);
}

static void fault_reaches_trap_handler(gate_jit *jit, enum way way)
{
    char text[sizeof accesses + 64];
    snprintf(text, sizeof text, "%simport func @leave(i32)\ntrap_handler @leave\n", accesses);
    gate_jit_define(jit, "leave", (void *)leave_from_handler);
    add_with(jit, way, options_for(way, 2), text);
    EXPECT(gate_fault_install_handler());
    trap_of(jit, "run", (uintptr_t)guarded_end());
}

static void read_backtrace_and_leave(uint32_t code)
{
    expect_backtrace("check:2 run:7 ");
    leave_from_handler(code);
}

static void trap_handler_has_backtrace(gate_jit *jit, enum way way)
{
    gate_jit_define(jit, "leave", (void *)read_backtrace_and_leave);
    gate_options *options = options_for(way, 2);
    gate_options_set_backtraces(options, true);
    add_with(jit, way, options,
             "func @check(i1 %bad) {\n"
             "    trap_if 300, %bad\n"
             "    return\n}\n"
             "export func @run(i64 %n) -> i64 {\n"
             "    %bad = ne i64 %n, 0\n"
             "    call @check(%bad)\n"
             "    return 0\n}\n"
             "import func @leave(i32)\ntrap_handler @leave\n");
    trap_of(jit, "run", 1);
}

static void earlier_handler(int signal_number)
{
    // NOLINTNEXTLINE(bugprone-signal-handler): it only writes a byte
    note_event(signal_number == SIGSEGV ? 'e' : '?');
    _exit(0);
}

static void other_faults_pass_on(gate_jit *jit, enum way way)
{
    signal(SIGSEGV, earlier_handler);
    EXPECT(gate_fault_install_handler() && gate_fault_install_handler());
    add_with(jit, way, options_for(way, 2),
             "export func @run(i64 %address) -> i64 {\n%p = inttoptr i64 %address to ptr\n"
             "%q = offset %p, -8\n%a = load i64 %q trap(300)\n%b = load i64 %p\n"
             "%sum = add i64 %a, %b\nreturn %sum\n}\n");
    trap_of(jit, "run", (uintptr_t)guarded_end());
}

static void traps_say_where(gate_jit *jit, enum way way)
{
    static const char text[] = "func @leaf(i64 %x) -> i64 {\n"
                               "    %is_one = eq i64 %x, 1\n"
                               "    trap_if 300, %is_one\n"
                               "    %is_two = eq i64 %x, 2\n"
                               "    trap_if 300, %is_two\n"
                               "    %q = udiv i64 10, %x\n"
                               "    return %q\n"
                               "}\n"
                               "func @middle(i64 %x) -> i64 {\n"
                               "    %y = call @leaf(%x)\n"
                               "    return %y\n"
                               "}\n"
                               "export func @run(i64 %x) -> i64 {\n"
                               "    %is_deep = ugt i64 %x, 9\n"
                               "    branch %is_deep, deeper, here\n"
                               "deeper:\n"
                               "    %less = sub i64 %x, 10\n"
                               "    %a = call @run(%less)\n"
                               "    return %a\n"
                               "here:\n"
                               "    %b = call @middle(%x)\n"
                               "    return %b\n"
                               "}\n";
    for (uint32_t level = 0; level < LEVELS; level++) {
        gate_options *options = options_for(way, level);
        gate_options_set_backtraces(options, true);
        gate_unit unit = add_with(jit, way, options, text);
        EXPECT(trap_of(jit, "run", 1) == OUT_OF_BOUNDS);
        expect_backtrace("leaf:3 middle:10 run:21 ");
        EXPECT(trap_of(jit, "run", 22) == OUT_OF_BOUNDS);
        expect_backtrace("leaf:5 middle:10 run:21 run:18 run:18 ");
        EXPECT(trap_of(jit, "run", 10) == GATE_TRAP_DIVIDE_BY_ZERO);
        expect_backtrace("leaf:6 middle:10 run:21 run:18 ");
        EXPECT(trap_of(jit, "run", 5000) && gate_backtrace_depth() == 128 &&
               !gate_backtrace_circuit(128));
        gate_jit_remove(jit, unit);
    }
}

static const char greedy[] =
    "export func @recurse(i64 %n) -> i64 {\n"
    "    %is_done = eq i64 %n, 0\n    branch %is_done, done, more\n"
    "done:\n    return 0\n"
    "more:\n    %less = sub i64 %n, 1\n    %r = call @recurse(%less)\n    return %r\n}\n"
    "export func @large(i64 %n) -> i64 {\n"
    "    %room = slot [60000000 x i8]\n    store i64 %room, %n volatile\n    return 0\n}\n"
    "export func @take(i64 %n) -> i64 {\n"
    "    %room = alloca %n\n    store i8 %room, 1 volatile\n    return 0\n}\n";

static void *overflow(void *jit)
{
    EXPECT(!trap_of(jit, "recurse", 100) && !trap_of(jit, "take", 100));
    EXPECT(trap_of(jit, "recurse", UINT64_MAX) == GATE_TRAP_STACK_OVERFLOW);
    EXPECT(trap_of(jit, "large", 0) == GATE_TRAP_STACK_OVERFLOW);
    EXPECT(trap_of(jit, "take", 1 << 30) == GATE_TRAP_STACK_OVERFLOW);
    EXPECT(trap_of(jit, "take", UINT64_MAX - 7) == GATE_TRAP_STACK_OVERFLOW);
    return NULL;
}

static void generic_calls_limit_the_stack(gate_jit *jit, enum way way)
{
    for (uint32_t level = 0; level < LEVELS; level++) {
        gate_options *options = options_for(way, level);
        gate_options_set_stack_check(options, true, NULL);
        gate_unit unit = add_with(jit, way, options, greedy);
        join_thread(start_thread(overflow, jit));
        overflow(jit);
        join_thread(start_thread(overflow, jit));
        gate_jit_remove(jit, unit);
    }
}

static void host_names_the_limit(gate_jit *jit, enum way way)
{
    static char *limit;
    limit = (char *)__builtin_frame_address(0) - PAGE;
    gate_jit_define(jit, "limit", (void *)&limit);
    gate_options *options = options_for(way, 2);
    gate_options_set_stack_check(options, true, "limit");
    add_with(jit, way, options, greedy);
    overflow(jit);
    EXPECT(trap_of(jit, "take", PAGE) == GATE_TRAP_STACK_OVERFLOW);

    options = options_for(way, 2);
    gate_options_set_stack_check(options, true, NULL);
    add_with(jit, way, options,
             "export func @own(ptr %context) -> i64 attribute(\"gate.stack_limit\", \"0+8\") {\n"
             "    %r = call @own(%context)\n    return %r\n}\n");
    EXPECT(trap_of(jit, "own", (uintptr_t)(char *[]){NULL, limit}) == GATE_TRAP_STACK_OVERFLOW);
}

static atomic_int stop;

static void *stop_soon(void *unused)
{
    usleep(2000);
    stop = 1;
    return unused;
}

static void runaways_stop(gate_jit *jit, enum way way)
{
    static const char *const names[] = {"spin", "tangle", "bounce"};
    gate_jit_define(jit, "stop", &stop);
    for (uint32_t level = 0; level < LEVELS; level++) {
        gate_options *options = options_for(way, level);
        gate_options_set_interruption(options, "stop");
        gate_unit unit =
            add_with(jit, way, options,
                     "export func @spin(i64 %x) -> i64 {\njump again\nagain:\njump again\n}\n"
                     "export func @tangle(i64 %x) -> i64 {\n%is_zero = eq i64 %x, 0\n"
                     "branch %is_zero, a, b\na:\njump b\nb:\njump a\n}\n"
                     "export func @bounce(i64 %x) -> i64 {\ntail_call @bounce(%x)\n}\n");
        for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
            stop = 0;
            pthread_t stopper = start_thread(stop_soon, NULL);
            EXPECT(trap_of(jit, names[i], 0) == GATE_TRAP_INTERRUPTED);
            join_thread(stopper);
        }
        gate_jit_remove(jit, unit);
    }
}

int main(void)
{
    check_scenario(faults_are_traps, IN_EVERY_WAY, "", "a fault traps, after the stores before it");
    check_scenario(fault_reaches_trap_handler, IN_EVERY_WAY, "h", "a fault reaches a trap handler");
    check_scenario(trap_handler_has_backtrace, IN_EVERY_WAY, "h",
                   "a trap handler has the backtrace");
    check_scenario(other_faults_pass_on, IN_EVERY_WAY, "e",
                   "any other goes to the earlier handler");
    check_scenario(traps_say_where, IN_EVERY_WAY, "", "a backtrace is the same at every level");
    check_scenario(generic_calls_limit_the_stack, BY_LLVM | BY_FAST, "",
                   "a generic call limits each thread's stack");
    check_scenario(host_names_the_limit, AS_MACHINE_CODE, "", "the host names a limit");
    check_scenario(runaways_stop, IN_EVERY_WAY, "", "another thread stops loops and tail calls");
    return tap_done();
}
