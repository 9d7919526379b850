/* What each pass and level does, and leaves alone, on the public API.
 *
 * A file in t/opt/passes is named for the pass or level that runs on it. Each exported circuit
 * @name must then be its twin @name.after, names aside, or stay as it was if it has no twin. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct suite {
    const char *name;
    gate_pass pass; /* or 0 for a level */
    uint32_t level;
    uint64_t flags;
};

static const struct suite suites[] = {
    {"fold", .pass = GATE_PASS_FOLD},
    {"control", .pass = GATE_PASS_CONTROL},
    {"dead", .pass = GATE_PASS_DEAD},
    {"number", .pass = GATE_PASS_NUMBER},
    {"promote", .pass = GATE_PASS_PROMOTE},
    {"forward", .pass = GATE_PASS_FORWARD},
    {"checks", .pass = GATE_PASS_CHECKS},
    {"inline", .pass = GATE_PASS_INLINE},
    {"level2", .level = 2},
    {"debug", .level = 2, .flags = GATE_OPTIMIZE_DEBUG},
};

static gate_module *read_suite(const struct suite *suite)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/t/opt/passes/%s.gate", getenv("GATE_SOURCE"), suite->name);
    return gate_module_parse_file(path, NULL, 0);
}

/* The text after a circuit's first line, with numbers for names. */
static const char *body_of(gate_circuit *c)
{
    for (gate_ref ref = gate_circuit_entry(c); ref; ref = gate_ref_next(c, ref))
        gate_ref_set_name(c, ref, "");
    const char *text = gate_circuit_text(c);
    return text ? strchr(text, '\n') : NULL;
}

static void compare(const struct suite *suite, gate_module *got, gate_module *written,
                    const char *name)
{
    char twin[256];
    snprintf(twin, sizeof twin, "%s.after", name);
    gate_circuit *after = circuit_named(written, twin);
    tap_is_string(body_of(circuit_named(got, name)),
                  body_of(after ? after : circuit_named(written, name)), "%s: %s", suite->name,
                  name);
}

static void run_suite(const struct suite *suite)
{
    gate_module *m = read_suite(suite);
    gate_module *written = read_suite(suite);
    if (suite->pass)
        gate_module_run_pass(m, suite->pass);
    else
        gate_module_optimize(m, suite->level, suite->flags);
    gate_module_verify(m);
    if (tap_is_string(gate_module_error(m), NULL, "%s: the result verifies", suite->name)) {
        for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s))
            if (gate_symbol_circuit(m, s) && gate_symbol_linkage(m, s) == GATE_LINKAGE_EXPORT)
                compare(suite, m, written, gate_symbol_name(m, s));
    }
    gate_module_free(m);
    gate_module_free(written);
}

static const char twins[] = "func @double(i32 %n) -> i32 {\n"
                            "    %sum = add i32 %n, %n\n"
                            "    return %sum\n"
                            "}\n"
                            "export func @first() -> i32 {\n"
                            "    %n = call @double(21)\n"
                            "    return %n\n"
                            "}\n"
                            "export func @second() -> i32 {\n"
                            "    %n = call @double(4)\n"
                            "    return %n\n"
                            "}\n";

static void test_scope_of_a_run(void)
{
    gate_module *m = parse(twins);
    tap_ok(gate_circuit_optimize(circuit_named(m, "first"), 1, 0), "a level runs on one circuit");
    tap_contains(gate_circuit_text(circuit_named(m, "first")), "return 42", "which it optimises");
    tap_contains(gate_circuit_text(circuit_named(m, "second")), "call @double", "and no other");
    tap_ok(gate_circuit_run_pass(circuit_named(m, "second"), GATE_PASS_INLINE), "so does a pass");
    tap_contains(gate_circuit_text(circuit_named(m, "second")), "add i32 4, 4",
                 "and does its own job alone");
    gate_module_run_pass(m, GATE_PASS_DEAD);
    tap_ok(circuit_named(m, "double"), "a pass erases no symbol");
    gate_module_optimize(m, 0, 0);
    tap_ok(!circuit_named(m, "double") && !gate_module_error(m),
           "a level erases unused internal ones");
    gate_module_free(m);
}

static void test_handles(void)
{
    gate_module *m = gate_module_new("handles", NULL);
    gate_type i32 = gate_type_int(m, 32);
    gate_circuit *c = gate_circuit_new(m, "f", gate_type_function(m, i32, &i32, 1));
    gate_ref slot = gate_slot(c, i32, 0);
    gate_ref store = gate_store(c, slot, gate_arg(c, 0));
    gate_ref load = gate_load(c, i32, slot);
    gate_return(c, load);
    gate_block_id block = gate_circuit_block(c, 0);
    gate_circuit_run_pass(c, GATE_PASS_PROMOTE);
    tap_ok(gate_ref_resolve(c, load) == gate_arg(c, 0), "a replaced gate names its replacement");
    gate_ref_opcode(c, store);
    tap_is(gate_module_error_code(m), GATE_ERROR_HANDLE, "a removed gate is an error to use");
    gate_module_clear_error(m);
    tap_ok(!gate_block_head(c, block) && gate_module_error(m), "so is the schedule from before");
    gate_module_free(m);
}

static void test_misuse(void)
{
    gate_module *m = parse(twins);
    gate_circuit *c = circuit_named(m, "first");
    char *before = strdup(gate_module_text(m));
    refuses(m, gate_module_optimize(m, 4, 0), GATE_ERROR_ARGUMENT, "the level is 4");
    refuses(m, gate_circuit_optimize(c, 2, 6), GATE_ERROR_ARGUMENT, "unknown flags 0x6");
    refuses(m, gate_module_run_pass(m, 0), GATE_ERROR_ARGUMENT, "unknown pass 0");
    refuses(m, gate_circuit_run_pass(c, 9), GATE_ERROR_ARGUMENT, "unknown pass 9");
    gate_type_int(m, 0);
    tap_ok(!gate_module_optimize(m, 2, 0) && !gate_circuit_run_pass(c, GATE_PASS_INLINE),
           "nothing runs while an error is pending");
    gate_module_clear_error(m);
    tap_ok(!gate_module_optimize(NULL, 2, 0) && !gate_circuit_optimize(NULL, 2, 0) &&
               !gate_module_run_pass(NULL, GATE_PASS_FOLD) &&
               !gate_circuit_run_pass(NULL, GATE_PASS_FOLD),
           "or on NULL");
    tap_is_string(gate_module_text(m), before, "refusals change nothing");

    gate_type i32 = gate_type_int(m, 32);
    gate_circuit *open = gate_circuit_new(m, "open", gate_type_function(m, i32, NULL, 0));
    refuses(m, gate_module_optimize(m, 2, 0), GATE_ERROR_VERIFY, "has no end");
    gate_return(open, gate_placeholder(open, i32));
    refuses(m, gate_circuit_run_pass(open, GATE_PASS_DEAD), GATE_ERROR_VERIFY, "placeholder");
    tap_ok(gate_circuit_optimize(c, 2, 0), "another circuit's fault does not hinder this one");
    free(before);
    gate_module_free(m);
}

/* Whichever way the builder walks, in one of these the jump that is left to enter the loop has been
 * marked as a way back. */
static void test_loop_entered_by_a_way_back(void)
{
    static const char *const starts[] = {"0, loop(1), aside", "1, aside, loop(1)"};
    for (size_t i = 0; i < 2; i++) {
        char text[1024];
        int size = snprintf(text, sizeof text,
                            "glue \"x86_64-linux-gnu\" runtime_table(16) stub_table(144) "
                            "current_frame(8) pending_exception(0)\n"
                            "stub leave runtime_no_gc(0) func(ptr, i32, ptr, i32) -> i64\n"
                            "deoptimizer leave\n"
                            "export func @f(ptr %%g, i1 %%c, i64 %%n) -> i64 glue(0) {\n"
                            "branch %s\n"
                            "aside:\n jump loop(0)\n"
                            "loop(i64 %%i):\n %%state = frame_state 7, %%i\n guard %%c, %%state\n"
                            "%%next = add i64 %%i, 3\n %%more = ult i64 %%next, %%n\n"
                            "branch %%more, loop(%%next), after\n"
                            "after:\n branch 0, aside, done\n"
                            "done:\n return %%next\n}\n",
                            starts[i]);
        gate_module *m = gate_module_parse("loop", text, (size_t)size, "x86_64-linux-gnu", 0);
        tap_ok(gate_module_optimize(m, 2, 0) && gate_module_verify(m),
               "a loop is peeled whatever enters it (%zu)", i);
        gate_module_free(m);
    }
}

int main(void)
{
    for (size_t i = 0; i < sizeof suites / sizeof *suites; i++)
        run_suite(&suites[i]);
    test_scope_of_a_run();
    test_loop_entered_by_a_way_back();
    test_handles();
    test_misuse();
    return tap_done();
}
