/* What is particular to the interpreter: meeting C in both directions, its own stack, and what it
 * refuses. The meaning of each opcode is the business of opcodes.py. */
#include "../tap.h"

#include <gate/gate.h>

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static bool add(gate_jit *jit, gate_engine engine, const char *text)
{
    gate_module *m = gate_module_parse("test", text, strlen(text), NULL, 0);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, 0);
    bool added = gate_jit_add(jit, m, options);
    gate_options_free(options);
    gate_module_free(m);
    return added;
}

static gate_jit *new_jit(void)
{
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    return jit;
}

static void must_add(gate_jit *jit, gate_engine engine, const char *text)
{
    if (!add(jit, engine, text)) {
        printf("Bail out! %s\n", gate_jit_error(jit));
        exit(1);
    }
}

static gate_jit *interpret(const char *text)
{
    gate_jit *jit = new_jit();
    must_add(jit, GATE_ENGINE_INTERP, text);
    return jit;
}

/* The result of a circuit of one word, or minus its trap code. */
static int64_t call(gate_jit *jit, const char *name, uint64_t argument)
{
    gate_function *function = gate_jit_function(jit, name);
    uint64_t result = 0;
    uint32_t code = gate_function_call(function, &argument, 1, &result);
    gate_function_free(function);
    return code ? -(int64_t)code : (int64_t)result;
}

static void test_variadic_c(void)
{
    gate_jit *jit = interpret("import func @snprintf(ptr, i64, ptr, ...) -> i32\n"
                              "import func @vsnprintf(ptr, i64, ptr, ptr) -> i32\n"
                              "global @format [14 x i8] = \"%d %.1f %s %g\\00\" constant\n"
                              "global @word [3 x i8] = \"hi\\00\" constant\n"
                              "export func @direct(ptr %out) -> i32 {\n"
                              "    %n = call @snprintf(%out, 64, @format, -7, 2.5, @word, 1e9)\n"
                              "    return %n\n"
                              "}\n"
                              "export func @print(ptr %out, ptr %format, ...) -> i32 {\n"
                              "    %list = slot va_list\n"
                              "    va_start %list\n"
                              "    %n = call @vsnprintf(%out, 64, %format, %list)\n"
                              "    va_end %list\n"
                              "    return %n\n"
                              "}\n"
                              "export func @handed_on(ptr %out) -> i32 {\n"
                              "    %n = call @print(%out, @format, 8, 0.5, @word, -1.0)\n"
                              "    return %n\n"
                              "}\n");
    char text[64];
    tap_is(call(jit, "direct", (uintptr_t)text), 15, "a variadic C function gives its result");
    tap_is_string(text, "-7 2.5 hi 1e+09", "and gets its arguments");
#ifdef __x86_64__
    call(jit, "handed_on", (uintptr_t)text);
    tap_is_string(text, "8 0.5 hi -1", "C reads the va_list of an interpreted circuit");
    int (*print)(char *, const char *, ...) = gate_jit_lookup(jit, "print");
    print(text, "%d %d %d %d %d %g %d", 1, 2, 3, 4, 5, 6.5, 7);
    tap_is_string(text, "1 2 3 4 5 6.5 7", "also where C has called that circuit");
#endif
    gate_jit_free(jit);
}

static void test_callbacks(void)
{
    gate_jit *jit = interpret("import func @qsort(ptr, i64, i64, ptr)\n"
                              "func @compare(ptr %p, ptr %q) -> i32 {\n"
                              "    %a = load i32 %p\n"
                              "    %b = load i32 %q\n"
                              "    %x = sdiv i32 1200, %a\n"
                              "    %y = sdiv i32 1200, %b\n"
                              "    %order = sub i32 %y, %x\n"
                              "    return %order\n"
                              "}\n"
                              "export func @sort(ptr %items) -> i32 {\n"
                              "    call @qsort(%items, 4, 4, @compare)\n"
                              "    %least = load i32 %items\n"
                              "    return %least\n"
                              "}\n");
    int items[] = {4, 2, 5, 3};
    tap_is(call(jit, "sort", (uintptr_t)items), 2, "qsort calls an interpreted circuit back");
    tap_ok(items[1] == 3 && items[2] == 4 && items[3] == 5, "and sorts by it");
    items[2] = 0;
    tap_is(call(jit, "sort", (uintptr_t)items), -GATE_TRAP_DIVIDE_BY_ZERO,
           "a trap in the callback ends the generic call around C's frames");
    gate_jit_free(jit);
}

static void test_stack(void)
{
    gate_jit *jit = interpret("export func @depth(i64 %n) -> i64 {\n"
                              "    %cell = slot i64\n"
                              "    store i64 %cell, %n volatile\n"
                              "    %stop = eq i64 %n, 0\n"
                              "    branch %stop, done(0), deeper\n"
                              "deeper:\n"
                              "    %fewer = sub i64 %n, 1\n"
                              "    %below = call @depth(%fewer)\n"
                              "    %own = load i64 %cell volatile\n"
                              "    %sum = add i64 %below, %own\n"
                              "    jump done(%sum)\n"
                              "done(i64 %result):\n"
                              "    return %result\n"
                              "}\n"
                              "export func @take(i64 %size) -> i64 {\n"
                              "    %p = alloca %size\n"
                              "    memset %p, 1, %size volatile\n"
                              "    return %size\n"
                              "}\n"
                              "export func @never(i64 %n) -> i64 {\n"
                              "    unreachable\n"
                              "}\n");
    tap_is(call(jit, "depth", 500000), 125000250000, "recursion needs none of the thread's stack");
    tap_is(call(jit, "depth", UINT64_MAX), -GATE_TRAP_STACK_OVERFLOW, "endless recursion traps");
    tap_is(call(jit, "depth", 3), 6, "and the circuit runs again afterwards");
    tap_is(call(jit, "take", 20 << 20), 20 << 20, "alloca can take more than a thread's stack");
    tap_is(call(jit, "take", UINT64_MAX), -GATE_TRAP_STACK_OVERFLOW, "but not everything");
    tap_is(call(jit, "never", 0), -GATE_TRAP_UNREACHABLE, "reaching `unreachable` traps");
    gate_jit_free(jit);
}

static void test_errno(void)
{
    gate_jit *jit = interpret("export func @domain(f64 %x) -> f64 {\n"
                              "    %root = sqrt f64 %x\n"
                              "    %rest = frem f64 %x, 0\n"
                              "    %sum = fadd f64 %root, %rest\n"
                              "    return %sum\n"
                              "}\n");
    double (*domain)(double) = gate_jit_lookup(jit, "domain");
    errno = 0;
    double result = domain(-1);
    tap_ok(result != result && errno == 0, "arithmetic leaves errno alone");
    gate_jit_free(jit);
}

enum {
    ROUNDS = 20000
};

static void *count_up(void *jit)
{
    return (void *)(intptr_t)call(jit, "count", ROUNDS);
}

static void test_threads(void)
{
    gate_jit *jit = interpret("export global @shared i64\n"
                              "global @own i64 thread_local\n"
                              "export func @count(i64 %rounds) -> i64 {\n"
                              "    jump round\n"
                              "round:\n"
                              "    %seen = atomic_rmw add i64 @shared, 1 relaxed\n"
                              "    %old = load i64 @own\n"
                              "    %new = add i64 %old, 1\n"
                              "    store i64 @own, %new\n"
                              "    %more = ult i64 %new, %rounds\n"
                              "    branch %more, round, done\n"
                              "done:\n"
                              "    return %new\n"
                              "}\n");
    pthread_t threads[4];
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        pthread_create(&threads[i], NULL, count_up, jit);
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        void *result;
        pthread_join(threads[i], &result);
        tap_is((intptr_t)result, ROUNDS, "thread %zu runs the circuit with its own variable", i);
    }
    tap_is(*(int64_t *)gate_jit_lookup(jit, "shared"), COUNT_OF(threads) * ROUNDS,
           "and no atomic update is lost");
    gate_jit_free(jit);
}

static const char vector_callee[] = "export func @last(<4 x i32> %v) -> i32 {\n"
                                    "    %lane = extract <4 x i32> %v, 3\n"
                                    "    return %lane\n"
                                    "}\n";
static const char direct_caller[] = "import func @last(<4 x i32>) -> i32\n"
                                    "export func @use(i64 %unused) -> i32 {\n"
                                    "    %lane = call @last(<1, 2, 3, 4>)\n"
                                    "    return %lane\n"
                                    "}\n";
static const char indirect_caller[] = "export func @use_at(ptr %f) -> i32 {\n"
                                      "    %lane = call func(<4 x i32>) -> i32 %f(<1, 2, 3, 4>)\n"
                                      "    return %lane\n"
                                      "}\n";

static void test_beyond_libffi(void)
{
    gate_jit *jit = interpret(vector_callee);
    must_add(jit, GATE_ENGINE_INTERP, direct_caller);
    tap_is(call(jit, "use", 0), 4, "any signature works between interpreted units");
    must_add(jit, GATE_ENGINE_LLVM, indirect_caller);
    tap_is(call(jit, "use_at", (uintptr_t)gate_jit_lookup(jit, "last")), -GATE_TRAP_BAD_CALL,
           "machine code that passes a vector to the interpreter traps");
    gate_jit_free(jit);

    jit = new_jit();
    must_add(jit, GATE_ENGINE_LLVM, vector_callee);
    must_add(jit, GATE_ENGINE_INTERP, indirect_caller);
    tap_is(call(jit, "use_at", (uintptr_t)gate_jit_lookup(jit, "last")), -GATE_TRAP_BAD_CALL,
           "so does passing one to machine code through a pointer");
    tap_ok(!add(jit, GATE_ENGINE_INTERP, direct_caller), "a direct call is refused");
    tap_is(gate_jit_error_code(jit), GATE_ERROR_UNSUPPORTED, "as unsupported");
    tap_contains(gate_jit_error(jit),
                 "use: the interpreter cannot call 'last': libffi cannot pass "
                 "vectors",
                 "by name, and with the reason");
    gate_jit_free(jit);
}

static void test_returns_twice(void)
{
    gate_jit *jit = new_jit();
    tap_ok(!add(jit, GATE_ENGINE_INTERP,
                "import func @_setjmp(ptr) -> i32 returns_twice\n"
                "export func @mark(ptr %buffer) -> i32 {\n"
                "    %again = call @_setjmp(%buffer)\n"
                "    return %again\n"
                "}\n"),
           "setjmp is refused");
    tap_contains(gate_jit_error(jit), "mark: the interpreter cannot call a returns_twice function",
                 "with the circuit's name and the reason");
    gate_jit_free(jit);
}

int main(void)
{
    test_variadic_c();
    test_callbacks();
    test_stack();
    test_errno();
    test_threads();
    test_beyond_libffi();
    test_returns_twice();
    return tap_done();
}
