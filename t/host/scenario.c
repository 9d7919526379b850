#include "scenario.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    DEADLINE_SECONDS = 120
};

/* It is shared with the scenario, which may be unable to write to a file. */
static struct report {
    char failure[1024];
    char events[64];
    atomic_uint event_count;
} *report;

void note_event(int letter)
{
    unsigned index = report->event_count++;
    if (index < sizeof report->events - 1)
        report->events[index] = (char)letter;
}

void fail_scenario(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!report) {
        char text[sizeof report->failure];
        vsnprintf(text, sizeof text, format, arguments);
        dprintf(STDOUT_FILENO, "Bail out! %s\n", text);
    } else if (!*report->failure) {
        vsnprintf(report->failure, sizeof report->failure, format, arguments);
    }
    va_end(arguments);
    _exit(EXIT_FAILURE);
}

static gate_engine engine_of(enum way way)
{
    return way == BY_OBJECT ? GATE_ENGINE_LLVM : (gate_engine)__builtin_ctz(way);
}

gate_unit try_add_by(gate_jit *jit, enum way way, uint32_t level, const char *text)
{
    gate_module *m = parse(text);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine_of(way));
    gate_options_set_level(options, level);
    gate_options_set_debug(options, strstr(text, " at(\""));
    gate_object *object = way == BY_OBJECT ? gate_compile(m, options) : NULL;
    if (way == BY_OBJECT && !object)
        fail_scenario("no object: %s", gate_module_error(m));
    gate_unit unit =
        object ? gate_jit_add_object(jit, gate_object_bytes(object), gate_object_size(object))
               : gate_jit_add(jit, m, options);
    gate_object_free(object);
    gate_options_free(options);
    gate_module_free(m);
    return unit;
}

static bool fast_engine_runs_here(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma");
#else
    return true;
#endif
}

gate_unit add_by(gate_jit *jit, enum way way, const char *text)
{
    gate_unit unit = try_add_by(jit, way, 2, text);
    if (!unit)
        fail_scenario("refused: %s", gate_jit_error(jit));
    for (size_t i = 0; fast_engine_runs_here() && i < gate_jit_circuit_count(jit, unit); i++)
        if (gate_jit_circuit_engine(jit, unit, i) != engine_of(way))
            fail_scenario("a fallback: %s", gate_jit_circuit_fallback(jit, unit, i));
    return unit;
}

gate_unit add_divider(gate_jit *jit, enum way way, const char *name, int number)
{
    char text[256];
    snprintf(text, sizeof text,
             "export func @%s(i64 %%n) -> i64 {\n%%part = udiv i64 %d, %%n\nreturn %%part\n}\n",
             name, number);
    return add_by(jit, way, text);
}

gate_function *word_function_of(gate_jit *jit, const char *name)
{
    gate_module *m = gate_module_new("signature", NULL);
    gate_type word = gate_type_int(m, 64);
    gate_function *function =
        gate_jit_function_as(jit, name, m, gate_type_function(m, word, &word, 1));
    gate_module_free(m);
    return function;
}

void expect_divider(gate_jit *jit, const char *name, int number)
{
    gate_function *divide = word_function_of(jit, name);
    uint64_t result = 0;
    EXPECT(divide);
    EXPECT(gate_function_call(divide, WORDS(1), &result) == 0 && result == (uint64_t)number);
    EXPECT(gate_function_call(divide, WORDS(0), &result) == GATE_TRAP_DIVIDE_BY_ZERO);
    gate_function_free(divide);
}

pid_t fork_with_deadline(void)
{
    pid_t child = fork();
    EXPECT(child >= 0);
    if (!child)
        alarm(DEADLINE_SECONDS);
    return child;
}

void expect_clean_exit(pid_t child)
{
    int status = 0;
    EXPECT(TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child);
    if (status)
        fail_scenario("a child ended with the status %#x", status);
}

static void check_one_way(scenario *run, enum way way, const char *events, const char *name)
{
    memset(report, 0, sizeof *report);
    fflush(stdout);
    pid_t child = fork_with_deadline();
    if (!child) {
        static gate_jit *volatile jit; /* where a leak checker finds it */
        jit = gate_jit_new();
        gate_jit_set_process_symbols(jit, true);
        gate_jit_define(jit, "note", (void *)note_event);
        run(jit, way);
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    waitpid(child, &status, 0);
    if (!tap_ok(!status && !*report->failure && !strcmp(report->events, events), "%s: %s",
                way == BY_OBJECT ? "object" : gate_engine_name(engine_of(way)), name))
        tap_note("%s; the events are \"%s\" for \"%s\"\n%s",
                 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited", report->events,
                 events, report->failure);
}

void check_scenario(scenario *run, unsigned ways, const char *events, const char *name)
{
    if (!report)
        report =
            mmap(NULL, sizeof *report, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (unsigned way = 1; way <= ways; way *= 2)
        if (way & ways)
            check_one_way(run, (enum way)way, events, name);
}

void check_unless_emulated(const char *reason, scenario *run, unsigned ways, const char *events,
                           const char *name)
{
    if (is_emulated())
        tap_skip(reason, "%s", name);
    else
        check_scenario(run, ways, events, name);
}

pthread_t start_thread(void *(*run)(void *), void *argument)
{
    pthread_t thread;
    EXPECT(!pthread_create(&thread, NULL, run, argument));
    return thread;
}

void *join_thread(pthread_t thread)
{
    void *result = NULL;
    EXPECT(!pthread_join(thread, &result));
    return result;
}

struct mappings read_mappings(const void *address)
{
    struct mappings all = {0};
    FILE *maps = fopen("/proc/self/maps", "r");
    EXPECT(maps);
    for (char line[4096]; fgets(line, sizeof line, maps); all.count++) {
        unsigned long start = 0;
        unsigned long end = 0;
        char rights[5] = "";
        char name[sizeof all.name_there] = "";
        EXPECT(sscanf(line, "%lx-%lx %4s %*s %*s %*s %255[^\n]", &start, &end, rights, name) >= 3);
        all.writable_code += rights[1] == 'w' && rights[2] == 'x';
        all.code_bytes += rights[2] == 'x' ? (int64_t)(end - start) : 0;
        if ((uintptr_t)address - start < end - start)
            memcpy(all.name_there, name, sizeof name);
    }
    fclose(maps);
    return all;
}

int64_t resident_bytes(void)
{
    long pages = 0;
    FILE *sizes = fopen("/proc/self/statm", "r");
    EXPECT(sizes && fscanf(sizes, "%*d %ld", &pages) == 1);
    fclose(sizes);
    return pages * getpagesize();
}

/* A sanitizer's heap is its own. */
extern size_t __sanitizer_get_current_allocated_bytes(void) __attribute__((weak));

int64_t heap_bytes(void)
{
    if (is_sanitized())
        return (int64_t)__sanitizer_get_current_allocated_bytes();
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
}

void load_llvm(void)
{
    gate_module *m = parse("export func @f() {\nreturn\n}\n");
    gate_object *object = gate_compile(m, NULL);
    EXPECT(object);
    gate_object_free(object);
    gate_module_free(m);
}

void use_up_descriptors(void)
{
    struct rlimit limit;
    EXPECT(!getrlimit(RLIMIT_NOFILE, &limit));
    limit.rlim_cur = 0;
    EXPECT(!setrlimit(RLIMIT_NOFILE, &limit) && dup(STDOUT_FILENO) < 0);
}

bool is_sanitized(void)
{
    return __sanitizer_get_current_allocated_bytes;
}

bool is_emulated(void)
{
    const char *emulator = getenv("GATE_EMULATOR");
    return emulator && *emulator;
}
