/* What an optimising tier does through the API alone. t/runtime/tiers runs the rest at random. */
#include "../circuits.h"

#include <string.h>

#define TRIPLE "x86_64-linux-gnu"
#define GLUE                                                                                       \
    "glue \"" TRIPLE "\" runtime_table(16) stub_table(64) current_frame(8) pending_exception(0)\n"

static gate_module *parsed(const char *text, const char *target)
{
    return gate_module_parse("speculation", text, strlen(text), target, 0);
}

static gate_circuit *circuit_named(gate_module *m, const char *name)
{
    return gate_symbol_circuit(m, gate_module_find_symbol(m, name));
}

static gate_ref ref_named(gate_circuit *c, const char *name)
{
    gate_ref ref = gate_circuit_entry(c);
    while (ref && (!gate_ref_name(c, ref) || strcmp(gate_ref_name(c, ref), name) != 0))
        ref = gate_ref_next(c, ref);
    return ref;
}

static uint64_t call(gate_jit *jit, const char *name, const uint64_t *arguments, size_t count)
{
    uint64_t result = 0;
    gate_function *function = gate_jit_function(jit, name);
    gate_function_call(function, arguments, count, &result);
    gate_function_free(function);
    return result;
}

/* The sum of i * i * j, for both below n. */
static const char nest[] = "export func @nest(i64 %n) -> i64 {\n"
                           "    %first = opaque i64 0\n"
                           "    jump outer(%first, 0)\n"
                           "outer(i64 %i, i64 %before):\n"
                           "    %row = opaque i64 %i\n"
                           "    %square = mul i64 %row, %row\n"
                           "    jump inner(0, %before)\n"
                           "inner(i64 %j, i64 %sum):\n"
                           "    %column = opaque i64 %j\n"
                           "    %product = mul i64 %square, %column\n"
                           "    %total = add i64 %sum, %product\n"
                           "    %right = add i64 %j, 1\n"
                           "    %stays = ult i64 %right, %n\n"
                           "    branch %stays, inner(%right, %total), step\n"
                           "step:\n"
                           "    %down = add i64 %row, 1\n"
                           "    %goes_on = ult i64 %down, %n\n"
                           "    branch %goes_on, outer(%down, %total), done\n"
                           "done:\n"
                           "    return %total\n"
                           "}\n";

static void test_loop_entry(void)
{
    gate_module *m = parsed(nest, NULL);
    gate_circuit *c = circuit_named(m, "nest");
    gate_ref at = ref_named(c, "column");
    gate_ref live[] = {gate_arg(c, 0), ref_named(c, "j"), ref_named(c, "sum"), ref_named(c, "row")};
    REFUSES(m, gate_circuit_enter_at(c, "entry", at, live, 3), ARGUMENT,
            "the opaque %row is live at the entry");
    REFUSES(m, gate_circuit_enter_at(c, "entry", at, live + 1, 3), ARGUMENT, "the arg %n is live");
    REFUSES(m, gate_circuit_enter_at(c, "entry", ref_named(c, "first"), live, 4), ARGUMENT,
            "after the first block");
    REFUSES(m, gate_circuit_enter_at(c, "entry", ref_named(c, "total"), live, 4), ARGUMENT,
            "expected an effect or an end");
    REFUSES(m, gate_circuit_enter_at(c, "nest", at, live, 4), SYMBOL, "nest");
    tap_ok(gate_circuit_enter_at(c, "entry", at, live, 4), "an inner loop can be entered");

    gate_jit *jit = gate_jit_new();
    gate_jit_add(jit, m, NULL);
    tap_is((int64_t)call(jit, "nest", (uint64_t[]){4}, 1), 14 * 6, "the original is as it was");
    tap_is((int64_t)call(jit, "entry", (uint64_t[]){4, 2, 1000, 2}, 4), 1000 + 4 * 5 + 9 * 6,
           "the entry finishes the row, and the outer loop does the next");
    gate_jit_free(jit);
    gate_module_free(m);
}

/* The two bodies differ, so the result tells which has run. */
static void test_inline_only(void)
{
    static const char owner[] = "export func @small() -> i64 {\n return 1\n}\n"
                                "export func @kept() -> i64 {\n return 10\n}\n";
    static const char user[] = "export func @small() -> i64 inline_only {\n return 2\n}\n"
                               "export func @kept() -> i64 inline_only noinline {\n return 20\n}\n"
                               "export func @sum() -> i64 {\n %a = call @small()\n"
                               " %b = call @kept()\n %c = add i64 %a, %b\n return %c\n}\n";
    for (gate_engine engine = 0; engine <= GATE_ENGINE_FAST; engine++) {
        gate_jit *jit = gate_jit_new();
        gate_options *options = gate_options_new();
        gate_options_set_engine(options, engine);
        for (int i = 0; i < 2; i++) {
            gate_module *m = parsed(i ? user : owner, NULL);
            gate_jit_add(jit, m, options);
            gate_module_free(m);
        }
        tap_is((int64_t)call(jit, "sum", NULL, 0), 12,
               "%s inlines an inline_only body, or else calls the import",
               gate_engine_name(engine));
        gate_options_free(options);
        gate_jit_free(jit);
    }
}

static const char reader[] = GLUE "stub tick runtime(0) func(ptr)\n"
                                  "export func @f(ptr %glue, ptr %p) -> i64 collects glue(0) {\n"
                                  "    %x = load i64 %p regions(counts)\n"
                                  "    call_stub tick(%glue)\n"
                                  "    %y = load i64 %p regions(counts)\n"
                                  "    %change = sub i64 %y, %x\n"
                                  "    return %change\n"
                                  "}\n";

static void test_regions(void)
{
    gate_module *m = parsed(reader, TRIPLE);
    gate_stub tick = gate_module_find_stub(m, "tick");
    gate_region regions[] = {gate_region_get(m, "clock"), gate_region_get(m, "counts")};
    REFUSES(m, gate_stub_set_regions(m, tick, GATE_EFFECT_TRAPS, regions, 1), ARGUMENT,
            "reads, writes or both");
    gate_stub_set_regions(m, tick, GATE_EFFECT_WRITES, regions, 2);
    gate_module_optimize(m, 2, 0);
    tap_contains(gate_module_text(m), "return %change",
                 "a stub that writes a region keeps its loads");
    gate_stub_set_regions(m, tick, GATE_EFFECT_WRITES, regions, 1);
    gate_stub_set_regions(m, tick, GATE_EFFECT_READS, NULL, 0);
    gate_module_optimize(m, 2, 0);
    tap_contains(gate_module_text(m), "return 0", "and one that does not lets them merge");

    gate_module *other = gate_module_new("other", TRIPLE);
    gate_region_get(other, "unrelated");
    gate_module_copy_circuit(other, circuit_named(m, "f"), "f");
    tap_contains(gate_module_text(other), "collects reads() writes(clock)",
                 "a copy keeps the regions, under their names");
    gate_module_free(other);
    gate_module_free(m);
}

static const char nested[] =
    GLUE "stub leave runtime(0) func(ptr, i32, ptr, i32) -> i64\n"
         "deoptimizer leave\n"
         "func @inner(ptr %glue, i1 %c) -> i8 zext collects glue(0) {\n"
         "    %state = frame_state 7\n"
         "    guard %c, %state\n"
         "    return 1\n"
         "}\n"
         "export func @outer(ptr %glue, i1 %c) -> i8 zext collects glue(0) {\n"
         "    %result = call @inner(%glue, %c)\n"
         "    return %result\n"
         "}\n";

static void test_states(void)
{
    gate_module *m = parsed(nested, TRIPLE);
    gate_circuit *c = circuit_named(m, "outer");
    gate_ref result = ref_named(c, "result");
    gate_ref flag = gate_arg(c, 1);
    REFUSES(m, gate_circuit_inline_call(c, result), UNSUPPORTED, "the call has no frame state");
    REFUSES(m, gate_ref_set_state(c, result, flag), ARGUMENT, "a frame state or a virtual object");
    gate_ref_set_state(c, result, gate_frame_state(c, 1, NULL, 0));
    gate_ref_set_state(c, result, gate_frame_state(c, 2, &flag, 1));
    gate_module *again = parsed(gate_module_text(m), TRIPLE);
    tap_contains(gate_module_text(again), "@inner(%glue, %c) state(",
                 "a call's state is in the text");
    gate_module_free(again);
    tap_ok(gate_circuit_inline_call(c, result) && gate_module_verify(m), "then it can be inlined");
    tap_contains(gate_circuit_text(c), "frame_state 2, %c, i8 0",
                 "and its last state, with room for the result, is the guard's outer one");
    gate_module_free(m);
}

static void test_flag(void)
{
    gate_module *m = gate_module_new("flag", NULL);
    gate_symbol flag = gate_global_new_unique(m, "flag", gate_type_int(m, 8));
    gate_module_set_invalidation_flag(m, flag);
    REFUSES(m, gate_module_verify(m), VERIFY, "is internal or constant, so no host could set it");
    REFUSES(m, gate_symbol_erase(m, flag), STATE, "is still used by the module");
    gate_module_free(m);
}

int main(void)
{
    test_loop_entry();
    test_inline_only();
    test_regions();
    test_states();
    test_flag();
    return tap_done();
}
