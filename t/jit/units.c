/* Units, their names and imports, and how long they live, on every engine. */
#include "support.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#define RETURNING(linkage, name, value)                                                            \
    linkage " func @" name "() -> i64 {\n return " #value "\n}\n"

static const char increment[] = "export func @increment(i64 %n) -> i64 {\n"
                                "    %more = add i64 %n, 1\n"
                                "    return %more\n"
                                "}\n";
static const char caller[] = "import func @increment(i64) -> i64\n"
                             "export func @caller(i64 %n) -> i64 {\n"
                             "    %result = call @increment(%n)\n"
                             "    return %result\n"
                             "}\n";

static char events[16];

static void note_event(int32_t letter)
{
    events[strlen(events)] = (char)letter;
}

static int64_t add_hundred(int64_t n)
{
    return n + 100;
}

static void test_names(gate_jit *jit, gate_engine engine)
{
    gate_unit first = add(jit, engine, RETURNING("export", "f", 1) RETURNING("", "own", 5));
    int64_t (*f)(void) = gate_jit_lookup(jit, "f");
    tap_is(f(), 1, "C calls an address");
    tap_ok(!gate_jit_has(jit, "own"), "an internal name stays in its unit");
    check_refusal(jit,
                  try_add(jit, engine, RETURNING("export", "g", 3) RETURNING("export", "f", 2)),
                  GATE_ERROR_SYMBOL, "'f' is defined in the JIT already");
    tap_ok(!gate_jit_has(jit, "g") && f() == 1, "a refused unit adds nothing");

    gate_function *held = gate_jit_function(jit, "f");
    gate_jit_remove(jit, first);
    check_refusal(jit, gate_jit_lookup(jit, "f"), GATE_ERROR_SYMBOL, "nothing defines 'f'");
    check_refusal(jit, gate_jit_remove(jit, first), GATE_ERROR_HANDLE, "has been removed");
    add(jit, engine, RETURNING("export", "f", 2));
    tap_is(call(jit, "f", NULL, 0), 2, "a name can be used again");
    tap_is(f(), 1, "a function keeps the code of a removed unit");
    gate_function_free(held);

    add(jit, engine, RETURNING("weak", "f", 7) RETURNING("weak", "w", 8));
    tap_is(call(jit, "f", NULL, 0), 2, "a weak definition gives way to an earlier one");
    add(jit, engine, RETURNING("export", "w", 9));
    tap_is(call(jit, "w", NULL, 0), 9, "and to a later one");
}

static void test_calls_across_units(gate_jit *jit, gate_engine engine)
{
    for (gate_engine other = 0; (int)other < ENGINE_COUNT; other++) {
        gate_unit callee = add(jit, other, increment);
        gate_unit user = add(jit, engine, caller);
        gate_jit_remove(jit, callee);
        /* This would take the callee's memory, had that been freed. */
        gate_unit filler = add(jit, other, RETURNING("export", "filler", 0));
        tap_is(call(jit, "caller", WORDS(41)), 42, "an importer keeps a removed %s unit",
               gate_engine_name(other));
        gate_jit_remove(jit, user);
        gate_jit_remove(jit, filler);
    }
}

static void test_host_names(gate_jit *jit, gate_engine engine)
{
    static int64_t counter;
    check_refusal(jit, try_add(jit, engine, caller), GATE_ERROR_SYMBOL,
                  "nothing defines the import 'increment'");
    gate_jit_define(jit, "increment", add_hundred);
    gate_jit_define(jit, "counter", &counter);
    add(jit, engine, caller);
    gate_jit_undefine(jit, "increment");
    tap_is(call(jit, "caller", WORDS(1)), 101, "an import keeps the host's function");
    check_refusal(jit, gate_jit_undefine(jit, "caller"), GATE_ERROR_STATE, "belongs to a unit");
    add(jit, engine,
        "import global @counter i64\n"
        "weak import global @absent i64\n"
        "import func @unused()\n"
        "export func @set(i64 %n) -> ptr {\n"
        "    store i64 @counter, %n\n"
        "    return @absent\n"
        "}\n");
    tap_is(call(jit, "set", WORDS(50 + engine)), 0, "a weak import may stay undefined");
    tap_is(counter, 50 + engine, "the host's data is shared");
}

static void test_process_symbols(gate_jit *jit, gate_engine engine)
{
    static const char text[] = "import func @labs(i64) -> i64\n"
                               "export func @size(i64 %n) -> i64 {\n"
                               "    %size = call @labs(%n)\n"
                               "    return %size\n"
                               "}\n";
    add(jit, engine,
        "export func @rest(f64 %a, f64 %b, ptr %to, i64 %size) -> f64 {\n"
        "    memset %to, 120, %size\n"
        "    %rest = frem f64 %a, %b\n"
        "    return %rest\n"
        "}\n");
    char filled[4] = "";
    double (*rest)(double, double, char *, size_t) = gate_jit_lookup(jit, "rest");
    tap_is_double(rest(7.5, 2, filled, 3), 1.5, "frem needs no import");
    tap_is_string(filled, "xxx", "nor does memset");
    check_refusal(jit, try_add(jit, engine, text), GATE_ERROR_SYMBOL,
                  "'labs'; the process has it, but its symbols are not visible");
    gate_jit_set_process_symbols(jit, true);
    add(jit, engine, text);
    tap_is(call(jit, "size", WORDS(-4)), 4, "the process's symbols are there when asked for");
}

/* The callee is a few bytes of machine code, in a page that is far from all that a JIT maps. */
static void test_far_code(gate_jit *jit, gate_engine engine)
{
#ifdef __x86_64__
    static const uint8_t code[] = {0x48, 0x8d, 0x47, 0x01, 0xc3}; /* lea rax, [rdi + 1]; ret */
#else
    static const uint32_t code[] = {0x91000400, 0xd65f03c0}; /* add x0, x0, 1; ret */
#endif
    char *far = mmap((void *)0x20000000, sizeof code, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(far, code, sizeof code);
    mprotect(far, sizeof code, PROT_READ | PROT_EXEC);
    __builtin___clear_cache(far, far + sizeof code);
    gate_jit_define(jit, "increment", far);
    add(jit, engine, caller);
    int64_t distance = (intptr_t)gate_jit_lookup(jit, "caller") - (intptr_t)far;
    tap_ok(llabs(distance) > (int64_t)UINT32_MAX, "the callee is over 4 GB away");
    tap_is(call(jit, "caller", WORDS(41)), 42, "far code is called");
    munmap(far, sizeof code);
}

static void test_hooks(gate_jit *jit, gate_engine engine)
{
    memset(events, 0, sizeof events);
    gate_jit_define(jit, "note", note_event);
    gate_unit unit = add(jit, engine,
                         "import func @note(i32)\n"
                         "func @late() {\n call @note(98)\n return\n}\n"
                         "func @early() {\n call @note(97)\n return\n}\n"
                         "export func @last() {\n call @note(122)\n return\n}\n"
                         "constructor @late\n"
                         "constructor @early priority(200)\n"
                         "destructor @last\n");
    gate_function *held = gate_jit_function(jit, "last");
    gate_jit_remove(jit, unit);
    tap_is_string(events, "ab", "constructors run by priority, and a held unit stays");
    gate_function_free(held);
    tap_is_string(events, "abz", "destructors run when the last holder lets go");
    check_refusal(jit,
                  try_add(jit, engine, "export func @bad() {\n trap 300\n}\nconstructor @bad\n"),
                  GATE_ERROR_TRAP, "a constructor trapped with code 300");
    tap_ok(!gate_jit_has(jit, "bad"), "and its unit is not added");
}

static void *count_twice(void *jit)
{
    call(jit, "count", NULL, 0);
    return (void *)(intptr_t)call(jit, "count", NULL, 0);
}

static void test_thread_locals(gate_jit *jit, gate_engine engine)
{
    add(jit, engine, "export global @own i64 = 10 thread_local\n");
    add(jit, engine,
        "import global @own i64 thread_local\n"
        "export func @count() -> i64 {\n"
        "    %old = load i64 @own\n"
        "    %new = add i64 %old, 1\n"
        "    store i64 @own, %new\n"
        "    return %new\n"
        "}\n");
    call(jit, "count", NULL, 0);
    pthread_t thread;
    void *counted;
    pthread_create(&thread, NULL, count_twice, jit);
    pthread_join(thread, &counted);
    tap_is((intptr_t)counted, 12, "a new thread starts from the initialiser");
    tap_is(*(int64_t *)gate_jit_lookup(jit, "own"), 11, "and leaves this thread's copy alone");
}

static void test_protection(gate_jit *jit, gate_engine engine)
{
    add(jit, engine, increment);
    uintptr_t code = (uintptr_t)gate_jit_lookup(jit, "increment");
    int both = 0;
    char own[5] = "";
    FILE *maps = fopen("/proc/self/maps", "r");
    if (!maps) {
        tap_ok(false, "the process's mappings can be read");
        return;
    }
    char rights[5];
    for (unsigned long start, end; fscanf(maps, "%lx-%lx %4s%*[^\n]", &start, &end, rights) == 3;) {
        both += rights[1] == 'w' && rights[2] == 'x';
        if (start <= code && code < end)
            memcpy(own, rights, 3);
    }
    fclose(maps);
    tap_is_string(own, "r-x", "code can be run and not written");
    tap_is(both, 0, "no mapping allows both");
}

static void test_fork(gate_jit *jit, gate_engine engine)
{
    gate_unit unit = add(jit, engine, RETURNING("export", "f", 1));
    int64_t (*f)(void) = gate_jit_lookup(jit, "f");
    fflush(stdout);
    if (!fork()) {
        gate_jit_remove(jit, unit);
        add(jit, engine, RETURNING("export", "f", 2));
        _exit((int)call(jit, "f", NULL, 0));
    }
    int status;
    wait(&status);
    tap_is(WEXITSTATUS(status), 2, "a forked child replaces a unit");
    tap_is(f(), 1, "and its parent's code is unharmed");
}

/* The offset of a symbol from a boundary, or -1 if the unit is refused. */
static int64_t misalignment(gate_jit *jit, const char *format, long alignment)
{
    char text[128];
    snprintf(text, sizeof text, format, alignment);
    gate_unit unit = try_add(jit, GATE_ENGINE_LLVM, text);
    if (!unit)
        return -1;
    uintptr_t address = (uintptr_t)gate_jit_lookup(jit, "aligned");
    gate_jit_remove(jit, unit);
    return address ? (int64_t)(address % alignment) : alignment;
}

static void test_page_alignment(void)
{
    static const char *const formats[] = {"export global @aligned i64 align(%ld)\n",
                                          "export func @aligned() code_align(%ld) {\nreturn\n}\n"};
    long page = sysconf(_SC_PAGESIZE);
    gate_jit *jit = gate_jit_new();
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        tap_is(misalignment(jit, formats[i], page), 0, "LLVM's code and data align to a page");
        tap_is(misalignment(jit, formats[i], 16 * page), 0, "and to many pages");
    }
    gate_jit_free(jit);
}

static gate_unit add_collector(gate_jit *jit, gate_engine engine, bool stack_maps)
{
    return try_add_rooted(jit, engine, stack_maps,
                          "weak func @collector() collects {\nreturn\n}\n");
}

static void test_ways_of_rooting(void)
{
    gate_jit *jit = gate_jit_new();
    check_refusal(jit, add_collector(jit, GATE_ENGINE_INTERP, true), GATE_ERROR_UNSUPPORTED,
                  "the interpreter has no stack maps");
    for (int stack_maps = 0; stack_maps < 2; stack_maps++) {
        gate_unit unit = add_collector(jit, GATE_ENGINE_LLVM, stack_maps);
        check_refusal(jit, add_collector(jit, GATE_ENGINE_FAST, !stack_maps), GATE_ERROR_STATE,
                      "with and without stack maps");
        tap_ok(gate_jit_remove(jit, add(jit, GATE_ENGINE_FAST, "export func @f() {\nreturn\n}\n")),
               "what never collects goes with either way");
        tap_ok(gate_jit_remove(jit, unit), "the way can change once its units are gone");
    }
    gate_jit_free(jit);
}

int main(void)
{
    static void (*const tests[])(gate_jit *, gate_engine) = {
        test_names,           test_calls_across_units, test_host_names,
        test_process_symbols, test_far_code,           test_hooks,
        test_thread_locals,   test_protection,         test_fork};
    for (gate_engine engine = 0; (int)engine < ENGINE_COUNT; engine++) {
        tap_note("%s", gate_engine_name(engine));
        for (size_t i = 0; i < COUNT_OF(tests); i++) {
            gate_jit *jit = gate_jit_new();
            tests[i](jit, engine);
            gate_jit_free(jit);
        }
    }
    test_page_alignment();
    test_ways_of_rooting();
    return tap_done();
}
