/* What the fast engine leaves to LLVM, what the JIT says of that, and calls between the two. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each body computes %result, which is 3 for an %n of 2. */
static const struct {
    const char *flags;
    const char *body;
    const char *reason;
} cases[] = {
    {"attribute(\"gate.zero_registers\", \"used\")", "%result = add i64 %n, 1\n",
     "it asks for hardening that only LLVM does (gate.zero_registers)"},
};

/* The circuit in the middle is reached by a call, an alias and a table, and calls back. */
static const char format[] = "global @calls i64\n"
                             "global @table ptr = @middle\n"
                             "export alias @other_name = @middle\n"
                             "func @inner(i64 %%n) -> i64 noinline {\n"
                             "    %%calls = atomic_rmw add i64 @calls, 1 relaxed\n"
                             "    %%sum = add i64 %%n, %%calls\n"
                             "    return %%sum\n"
                             "}\n"
                             "func @middle(i64 %%n) -> i64 noinline %s {\n"
                             "%s"
                             "    %%sum = call @inner(%%result)\n"
                             "    return %%sum\n"
                             "}\n"
                             "export func @outer(i64 %%n) -> i64 {\n"
                             "    %%first = call @middle(%%n)\n"
                             "    %%pointer = load ptr @table\n"
                             "    %%second = call func(i64) -> i64 %%pointer(%%n)\n"
                             "    %%product = mul i64 %%first, %%second\n"
                             "    return %%product\n"
                             "}\n";

static const char *report(gate_jit *jit, gate_unit unit)
{
    static char text[256];
    FILE *out = fmemopen(text, sizeof text, "w");
    for (size_t i = 0; i < gate_jit_circuit_count(jit, unit); i++) {
        const char *reason = gate_jit_circuit_fallback(jit, unit, i);
        fprintf(out, "%s %s %s; ", gate_jit_circuit_name(jit, unit, i),
                gate_engine_name(gate_jit_circuit_engine(jit, unit, i)), reason ? reason : "-");
    }
    fclose(out);
    return text;
}

static void test_reasons(gate_jit *jit)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[sizeof format + 256];
        snprintf(text, sizeof text, format, cases[i].flags, cases[i].body);
        gate_unit unit = add(jit, GATE_ENGINE_FAST, text);
        snprintf(text, sizeof text, "inner fast -; middle llvm %s; outer fast -; ",
                 cases[i].reason);
        tap_is_string(report(jit, unit), text, "%s", cases[i].reason);
        tap_is(call(jit, "outer", WORDS(2)), 12, "the two engines call each other");
        tap_is(call(jit, "other_name", WORDS(2)), 5, "and an alias finds LLVM's code");
        gate_jit_remove(jit, unit);
    }
}

/* Narrow and wide, more than fit in registers, and results in registers and in memory. */
static const char *const conventions[] = {"", "fast", "handler"};
static const struct {
    const char *type;
    const char *value;
    const char *last; /* how to get an i64 %last out of %got; it is 7 */
} results[] = {
    {"{i64, f64, i8}", "{1, 2, 7}", "%part = extract $r %got, 2\n%last = zext i8 %part to i64"},
    {"{i8, i32, i64}", "{1, 2, 7}", "%last = extract $r %got, 2"},
    {"[5 x i64]", "[1, 2, 3, 4, 7]", "%last = extract $r %got, 4"},
    {"{f32, f64}", "{1, 7}", "%part = extract $r %got, 1\n%last = ftos f64 %part to i64"},
};

static const char callee_format[] =
    "type $r = %s\n"
    "export global @seen [10 x i64]\n"
    "export %s func @callee(i64 %%0, i8 sext %%1, i32 %%2, f32 %%x, i16 zext %%3, i64 %%4, i64 %%5,"
    " i1 %%6, i64 %%7, i8 zext %%8, i24 sext %%9) -> $r {\n%s return %s\n}\n";
static const char caller_format[] =
    "type $r = %s\n"
    "import %s func @callee(i64, i8 sext, i32, f32, i16 zext, i64, i64, i1, i64, i8 zext, i24 sext)"
    " -> $r\n"
    "export func @caller(i64 %%n) -> i64 {\n"
    "    %%got = call @callee(10, -1, 12, 0.5, 13, 14, 15, 1, 17, 18, 19)\n%s\n"
    "    %%sum = add i64 %%last, %%n\n"
    "    return %%sum\n"
    "}\n";

static void write_stores(char *text, size_t size)
{
    static const int widths[] = {64, 8, 32, 16, 64, 64, 1, 64, 8, 24};
    FILE *out = fmemopen(text, size, "w");
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        fprintf(out, "%%at%zu = offset @seen, %zu\nstore i%d %%at%zu, %%%zu\n", i, 8 * i, widths[i],
                i, i);
    fclose(out);
}

static bool agree(gate_jit *jit, const char *convention, size_t result, gate_engine from)
{
    static const int64_t expected[] = {10, 255, 12, 13, 14, 15, 1, 17, 18, 19};
    char stores[1024];
    char text[2048];
    write_stores(stores, sizeof stores);
    snprintf(text, sizeof text, callee_format, results[result].type, convention, stores,
             results[result].value);
    gate_unit callee =
        add(jit, from == GATE_ENGINE_FAST ? GATE_ENGINE_LLVM : GATE_ENGINE_FAST, text);
    snprintf(text, sizeof text, caller_format, results[result].type, convention,
             results[result].last);
    gate_unit caller = add(jit, from, text);
    bool agrees = call(jit, "caller", WORDS(100)) == 107 &&
                  memcmp(gate_jit_lookup(jit, "seen"), expected, sizeof expected) == 0 &&
                  !gate_jit_circuit_fallback(jit, caller, 0) &&
                  !gate_jit_circuit_fallback(jit, callee, 0);
    gate_jit_remove(jit, caller);
    gate_jit_remove(jit, callee);
    return agrees;
}

static void test_conventions(gate_jit *jit)
{
    for (size_t i = 0; i < COUNT_OF(conventions); i++)
        for (size_t result = 0; result < COUNT_OF(results); result++)
            tap_ok(agree(jit, conventions[i], result, GATE_ENGINE_FAST) &&
                       agree(jit, conventions[i], result, GATE_ENGINE_LLVM),
                   "both engines agree on %s func -> %s", conventions[i], results[result].type);
}

static void test_huge_circuit(gate_jit *jit)
{
    enum {
        LOOPS = 150
    };
    char *text = NULL;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fputs("global @step i64 = 2\n"
          "func @many(i64 %n) -> i64 {\n jump round0(0, 0)\n",
          out);
    for (int k = 0; k < LOOPS; k++)
        fprintf(out,
                "round%1$d(i64 %%i%1$d, i64 %%s%1$d):\n %%v%1$d = load i64 @step volatile\n"
                " %%t%1$d = add i64 %%s%1$d, %%v%1$d\n %%j%1$d = add i64 %%i%1$d, 1\n"
                " %%c%1$d = ult i64 %%j%1$d, %%n\n"
                " branch %%c%1$d, round%1$d(%%j%1$d, %%t%1$d), round%2$d(0, %%t%1$d)\n",
                k, k + 1);
    fprintf(out,
            "round%d(i64 %%i, i64 %%sum):\n return %%sum\n}\n"
            "export func @few(i64 %%n) -> i64 {\n store i64 @step, 3\n"
            " %%sum = call @many(%%n)\n return %%sum\n}\n",
            LOOPS);
    fclose(out);
    gate_module *m = parse(text);
    gate_unit unit = gate_jit_add(jit, m, NULL);
    gate_module_free(m);
    free(text);
    tap_contains(report(jit, unit), "many fast LLVM's time would grow",
                 "LLVM leaves a huge circuit to the fast engine");
    tap_contains(report(jit, unit), "few llvm -;", "and keeps the rest");
    tap_is(call(jit, "few", (uint64_t[]){5}, 1), 3 * 5 * LOOPS, "which calls it");
}

int main(void)
{
    gate_jit *jit = gate_jit_new();
    gate_unit probe = add(jit, GATE_ENGINE_FAST, "export func @probe() {\n return\n}\n");
    const char *reason = gate_jit_circuit_fallback(jit, probe, 0);
    if (reason) {
        tap_ok(strstr(reason, "it needs x86-64-v3"), "another machine goes to LLVM");
        tap_is(call(jit, "probe", NULL, 0), 0, "and the code runs");
    } else {
        test_reasons(jit);
        test_conventions(jit);
        test_huge_circuit(jit);
    }
    gate_jit_free(jit);
    return tap_done();
}
