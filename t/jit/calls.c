/* Generic calls, traps and callbacks on every engine; objects compiled earlier; and misuse. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char divide[] = "export func @divide(i64 %a, i64 %b) -> i64 {\n"
                             "    %quotient = sdiv i64 %a, %b\n"
                             "    return %quotient\n"
                             "}\n";

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void test_values(gate_jit *jit, gate_engine engine)
{
    add(jit, engine,
        "export func @mix(i8 sext %a, {f64, i64} %pair, f64 %b) -> {i64, f64} {\n"
        "    %x = extract {f64, i64} %pair, 0\n"
        "    %n = extract {f64, i64} %pair, 1\n"
        "    %wide = sext i8 %a to i64\n"
        "    %sum = add i64 %n, %wide\n"
        "    %product = fmul f64 %x, %b\n"
        "    %half = insert {i64, f64} zero, %sum, 0\n"
        "    %whole = insert {i64, f64} %half, %product, 1\n"
        "    return %whole\n"
        "}\n"
        "export func @narrow() -> i8 sext {\n return -1\n}\n"
        "export global @data i64\n");
    gate_function *mix = gate_jit_function(jit, "mix");
    uint64_t result[2];
    tap_is(gate_function_call(mix, WORDS(0xfe, bits_of(1.5), 10, bits_of(4)), result), 0, "a call");
    tap_ok(result[0] == 8 && result[1] == bits_of(6), "takes and gives words by its signature");
    tap_ok(gate_function_param_count(mix) == 3 && gate_function_param_bits(mix, 0) == 8 &&
               gate_function_param_flags(mix, 0) == GATE_PARAM_SEXT &&
               gate_function_param_kind(mix, 1) == GATE_TYPE_STRUCT &&
               gate_function_param_words(mix, 1) == 2 && gate_function_result_words(mix) == 2,
           "which the function describes");
    tap_is(gate_function_call(mix, WORDS(1, 2), result), GATE_TRAP_BAD_CALL, "too few words");
    gate_function_free(mix);
    tap_is(call(jit, "narrow", NULL, 0), 0xff, "an integer comes out zero above its width");
    check_refusal(jit, gate_jit_function(jit, "data"), GATE_ERROR_UNSUPPORTED, "has no signature");
}

/* libgate and LLVM must agree on whether this processor has the instruction. */
static void test_optional_instruction(gate_jit *jit, gate_engine engine)
{
    add(jit, engine,
        "export func @crc(i8 %data, i32 %crc) -> i32 {\n"
        "    %next = crc32c i8 %data, i32 %crc\n"
        "    return %next\n"
        "}\n");
    tap_is(call(jit, "crc", WORDS(1, 0)), 0xf26b8303, "CRC-32C");
}

/* These are what libffi has no types for. The circuits pass them on to callbacks. */
static const char stand_ins[] =
    "import func @wide_host(i64, i128, {i128}, i64, i128, i64, i128) -> i128\n"
    "export func @wide(i64 %a, i128 %b, {i128} %c, i64 %d, i128 %e, i64 %f, i128 %g) -> i128 {\n"
    "    %sum = call @wide_host(%a, %b, %c, %d, %e, %f, %g)\n"
    "    return %sum\n"
    "}\n"
    "import func @fill_host(ptr sret(i64), i64)\n"
    "export func @fill(ptr sret(i64) %out, i64 %n) {\n"
    "    call @fill_host(%out, %n)\n"
    "    return\n"
    "}\n";

/* Each argument is a digit of the result, in its low word and in its high one. */
static bool wide_host(void *user, gate_function *import, const uint64_t *words, uint64_t *result)
{
    (void)user, (void)import;
    static const int low[] = {0, 1, 3, 5, 6, 8, 9};
    static const int high[] = {2, 4, 7, 10};
    for (size_t i = 0; i < COUNT_OF(low); i++)
        result[0] = 10 * result[0] + words[low[i]];
    for (size_t i = 0; i < COUNT_OF(high); i++)
        result[1] = 10 * result[1] + words[high[i]];
    return true;
}

// NOLINTNEXTLINE(readability-non-const-parameter)
static bool fill_host(void *user, gate_function *import, const uint64_t *words, uint64_t *result)
{
    (void)user, (void)import, (void)result;
    *(uint64_t *)(uintptr_t)words[0] = words[1] + 1; // NOLINT(performance-no-int-to-ptr)
    return true;
}

static void test_stand_ins(gate_jit *jit, gate_engine engine)
{
    gate_jit_define_callback(jit, "wide_host", wide_host, NULL, NULL);
    gate_jit_define_callback(jit, "fill_host", fill_host, NULL, NULL);
    add(jit, engine, stand_ins);
    gate_function *wide = gate_jit_function(jit, "wide");
    uint64_t result[2] = {0};
    gate_function_call(wide, WORDS(1, 2, 9, 3, 8, 4, 5, 7, 6, 7, 6), result);
    tap_is(result[0], 1234567, "i128 goes in pairs of registers, and then on the stack");
    tap_is(result[1], 9876, "with its high words");
    gate_function_free(wide);
    uint64_t filled = 0;
    call(jit, "fill", WORDS((uintptr_t)&filled, 41));
    tap_is(filled, 42, "an sret parameter says where the result goes");
}

/* The array finds too few registers left, and the byval copy goes on the stack though some are. */
static void test_stacked(gate_jit *jit, gate_engine engine)
{
    add(jit, engine,
        "export func @pick(ptr byval([5 x i64]) %p, i64 %a, [8 x i64] direct %b, i64 %c) -> i64 {\n"
        "    %end = offset %p, 32\n"
        "    %x = load i64 %end\n"
        "    %y = extract [8 x i64] %b, 7\n"
        "    %some = add i64 %x, %y\n"
        "    %others = add i64 %a, %c\n"
        "    %sum = add i64 %some, %others\n"
        "    return %sum\n"
        "}\n");
    const uint64_t pointee[] = {9, 9, 9, 9, 1000};
    tap_is(call(jit, "pick", WORDS((uintptr_t)pointee, 200, 9, 9, 9, 9, 9, 9, 9, 30, 4)), 1234,
           "byval and an array go on the stack, among other arguments");
}

static void test_traps(gate_jit *jit, gate_engine engine)
{
    add(jit, engine, divide);
    tap_is(call(jit, "divide", WORDS(1, 0)), -GATE_TRAP_DIVIDE_BY_ZERO, "a trap is an error");
    tap_is(call(jit, "divide", WORDS(INT64_MIN, -1)), -GATE_TRAP_DIVIDE_OVERFLOW, "with its code");
    tap_is(call(jit, "divide", WORDS(42, 6)), 7, "and the next call is none the worse");
}

struct host {
    gate_jit *jit;
    int releases;
};

/* Fails for a negative argument, and otherwise gives what dividing 12 by it comes to. */
static bool ask_host(void *user, gate_function *import, const uint64_t *arguments, uint64_t *result)
{
    const struct host *host = user;
    *result = call(host->jit, "divide", WORDS(12, arguments[0]));
    return (int64_t)arguments[0] >= 0 && strcmp(gate_function_name(import), "host") == 0;
}

static void release_host(void *user)
{
    ((struct host *)user)->releases++;
}

static void test_callbacks(gate_jit *jit, gate_engine engine)
{
    struct host host = {jit, 0};
    gate_jit_define_callback(jit, "host", ask_host, &host, release_host);
    add(jit, engine, divide);
    gate_unit unit = add(jit, engine,
                         "import func @host(i64) -> i64\n"
                         "export func @ask(i64 %n) -> i64 {\n"
                         "    %answer = call @host(%n)\n"
                         "    %more = add i64 %answer, 100\n"
                         "    return %more\n"
                         "}\n");
    gate_jit_undefine(jit, "host");
    tap_is(call(jit, "ask", WORDS(4)), 103, "a callback calls back in");
    tap_is(call(jit, "ask", WORDS(0)), 100 - GATE_TRAP_DIVIDE_BY_ZERO,
           "a trap ends only the innermost call");
    tap_is(call(jit, "ask", WORDS(-1)), -GATE_TRAP_HOST, "a callback that fails is a trap");
    tap_is(host.releases, 0, "its data stays while a unit imports it");
    gate_jit_remove(jit, unit);
    tap_is(host.releases, 1, "and is released after that");
}

static void test_outliving(gate_engine engine)
{
    gate_jit *jit = gate_jit_new();
    add(jit, engine, divide);
    gate_function *function = gate_jit_function(jit, "divide");
    gate_jit_free(jit);
    uint64_t result = 0;
    gate_function_call(function, WORDS(42, 2), &result);
    tap_is(result, 21, "a function outlives its module and its JIT");
    gate_function_free(function);
}

static gate_object *compile(const char *text, const char *target)
{
    gate_module *m = gate_module_parse("test", text, strlen(text), target, 0);
    gate_object *object = gate_compile(m, NULL);
    gate_module_free(m);
    return object;
}

static gate_unit add_object(gate_jit *jit, gate_object *object)
{
    return gate_jit_add_object(jit, gate_object_bytes(object), gate_object_size(object));
}

static void test_objects(gate_jit *jit)
{
    static const char text[] = "import func @divide(i64, i64) -> i64\n"
                               "export global @scale i64\n"
                               "func @start() {\n store i64 @scale, 4 volatile\n return\n}\n"
                               "constructor @start\n"
                               "export func @shrink(i64 %n) -> i64 {\n"
                               "    %scale = load i64 @scale\n"
                               "    %less = call @divide(%n, %scale)\n"
                               "    return %less\n"
                               "}\n";
    gate_object *object = compile(text, NULL);
    check_refusal(jit, add_object(jit, object), GATE_ERROR_SYMBOL, "the import 'divide'");
    add(jit, GATE_ENGINE_FAST, divide);
    gate_jit_remove(jit, add_object(jit, object));
    tap_ok(add_object(jit, object), "an object is added, removed and added again");
    check_refusal(jit, gate_jit_add_object(jit, gate_object_bytes(object), 100), GATE_ERROR_SYNTAX,
                  "cut short or damaged");
    gate_object_free(object);

    gate_module *m = gate_module_new("types", NULL);
    gate_type i64 = gate_type_int(m, 64);
    gate_function *shrink =
        gate_jit_function_as(jit, "shrink", m, gate_type_function(m, i64, &i64, 1));
    gate_module_free(m);
    uint64_t result = 0;
    gate_function_call(shrink, WORDS(44), &result);
    tap_is(result, 11, "its constructor has run, and it calls a unit");
    *(int64_t *)gate_jit_lookup(jit, "scale") = 0;
    tap_is(gate_function_call(shrink, WORDS(44), NULL), GATE_TRAP_DIVIDE_BY_ZERO,
           "a trap passes over it");
    gate_function_free(shrink);

    object = compile(divide, "armv7-linux-gnueabihf");
    check_refusal(jit, add_object(jit, object), GATE_ERROR_TARGET, "not for this machine");
    gate_object_free(object);
    check_refusal(jit, gate_jit_add_object(jit, text, sizeof text), GATE_ERROR_SYNTAX,
                  "not a relocatable ELF object");
}

static void test_misuse(gate_jit *jit)
{
    gate_jit *other = gate_jit_new();
    gate_unit unit = add(other, GATE_ENGINE_FAST, divide);
    check_refusal(jit, gate_jit_remove(jit, unit), GATE_ERROR_HANDLE, "belongs to another JIT");
    check_refusal(other, gate_jit_circuit_name(other, unit, 1), GATE_ERROR_ARGUMENT,
                  "index 1 is past the unit's 1 circuits");
    gate_jit_free(other);
    check_refusal(jit, gate_jit_remove(jit, NULL), GATE_ERROR_HANDLE, "the unit is NULL");
    check_refusal(jit, gate_jit_lookup(jit, NULL), GATE_ERROR_ARGUMENT, "the name is NULL");
    check_refusal(jit, gate_jit_define(jit, "x", NULL), GATE_ERROR_ARGUMENT, "the address is NULL");
    tap_ok(!gate_jit_lookup(NULL, "f") && !gate_jit_add(NULL, NULL, NULL) &&
               gate_function_call(NULL, NULL, 0, NULL) == GATE_TRAP_BAD_CALL,
           "NULL flows through");

    gate_module *m = gate_module_new("foreign", "armv7-linux-gnueabihf");
    check_refusal(jit, gate_jit_add(jit, m, NULL), GATE_ERROR_TARGET, "the module is for armv7");
    gate_type_int(m, 0);
    check_refusal(jit, gate_jit_add(jit, m, NULL), gate_module_error_code(m), gate_module_error(m));
    gate_module_free(m);
}

int main(void)
{
    static void (*const tests[])(gate_jit *, gate_engine) = {
        test_values,   test_optional_instruction, test_stand_ins, test_stacked, test_traps,
        test_callbacks};
    for (gate_engine engine = 0; (int)engine < ENGINE_COUNT; engine++) {
        tap_note("%s", gate_engine_name(engine));
        for (size_t i = 0; i < COUNT_OF(tests); i++) {
            gate_jit *jit = gate_jit_new();
            tests[i](jit, engine);
            gate_jit_free(jit);
        }
        test_outliving(engine);
    }
    gate_jit *jit = gate_jit_new();
    test_objects(jit);
    test_misuse(jit);
    gate_jit_free(jit);
    return tap_done();
}
