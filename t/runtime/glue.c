/* Describing a virtual machine through the API. t/cases/runtime has what text can say. */
#include "../circuits.h"

enum {
    EXCEPTION = 0,
    FRAME = 8,
    RUNTIME_TABLE = 16,
    STUB_TABLE = 48
};

static gate_module *described(uint32_t runtime_table)
{
    gate_module *m = gate_module_new("glue", "x86_64-linux-gnu");
    gate_module_set_glue_layout(m, NULL, runtime_table, STUB_TABLE, FRAME, EXCEPTION);
    return m;
}

static gate_stub add_stub(gate_module *m, const char *name, gate_stub_kind kind, uint32_t index)
{
    return gate_stub_new(m, name, kind, index, gate_type_function(m, gate_type_void(m), NULL, 0));
}

static void test_overlaps(void)
{
    gate_module *m = described(RUNTIME_TABLE);
    add_stub(m, "last", GATE_STUB_RUNTIME, 3);
    add_stub(m, "first", GATE_STUB_CIRCUIT, 0);
    tap_ok(gate_module_verify(m), "one table may end where the other starts");
    add_stub(m, "beyond", GATE_STUB_NO_GC, 4);
    REFUSES(m, gate_module_verify(m), VERIFY, "stub first and beyond are both at offset 48");
    gate_module_free(m);

    for (uint32_t index = 0; index < 2; index++) {
        m = described(0);
        add_stub(m, "low", GATE_STUB_RUNTIME, index);
        REFUSES(m, gate_module_verify(m), VERIFY,
                index ? "and the current frame" : "and the pending exception");
        gate_module_free(m);
    }
}

static void test_descriptors(void)
{
    gate_module *m = described(RUNTIME_TABLE);
    gate_stub stub = add_stub(m, "collect", GATE_STUB_RUNTIME, 2);
    tap_ok(gate_module_find_stub(m, "collect") == stub && !gate_module_find_stub(m, "other"),
           "a stub is found by its name");
    tap_ok(gate_stub_get_kind(m, stub) == GATE_STUB_RUNTIME && gate_stub_index(m, stub) == 2,
           "it has its kind and index");
    tap_is(gate_signature_flags(m, gate_stub_signature(m, stub)), GATE_SIGNATURE_COLLECTS,
           "a runtime function collects");
    REFUSES(m, gate_module_stub(m, 1), ARGUMENT, "no stub 1 among 1");
    REFUSES(m, gate_module_set_glue_layout(m, "vax", 0, 8, 16, 24), TARGET, "unknown target vax");

    uint32_t odd = gate_kind_new(m, "odd", 1, 1);
    tap_ok(odd && gate_module_find_kind(m, "odd") == odd && !gate_module_find_kind(m, "even"),
           "a kind is found by its name");
    gate_module_free(m);
}

static void test_mistakes(void)
{
    struct fixture f = fixture_new();
    REFUSES(f.m, gate_module_set_empty_value(f.m, 2), STATE, "too late");
    gate_ref value = gate_tagged_from(f.c, f.x);
    REFUSES(f.m, gate_is_kind(f.c, value, 0), ARGUMENT, "the set of kinds is empty");
    REFUSES(f.m, gate_declare_kinds(f.c, value, 0), ARGUMENT, "the set of kinds is empty");
    gate_source_set(f.c, "input", 3, 7);
    REFUSES(f.m, gate_call_stub(f.c, NULL, NULL, 0), HANDLE, "input:3:7: f: gate_call_stub");

    gate_label handler = gate_label_new(f.c, "handler");
    gate_begin_catch(f.c, handler, gate_var_new(f.c, "exception", value));
    gate_return(f.c, f.x);
    REFUSES(f.m, gate_module_verify(f.m), STATE, "is never ended");
    gate_module_free(f.m);
}

/* The module is built for this machine, and its text is read for another. */
static void test_other_target(void)
{
    gate_module *m = gate_module_new("built", NULL);
    gate_module_set_glue_layout(m, "x86_64-linux-gnu", RUNTIME_TABLE, 96, FRAME, EXCEPTION);
    gate_module_set_glue_layout(m, "aarch64-linux-gnu", RUNTIME_TABLE, 96, FRAME, EXCEPTION);
    gate_module_set_glue_layout(m, "armv7-linux-gnueabihf", RUNTIME_TABLE, 60, FRAME, EXCEPTION);
    gate_type ptr = gate_type_ptr(m);
    gate_circuit *c = gate_circuit_new(m, "f", gate_type_function(m, ptr, TYPES(ptr)));
    gate_circuit_set_glue(c, 0);
    gate_return(c, gate_load_stub(c, gate_int(c, gate_type_int(m, 32), 3)));

    const char *text = gate_module_text(m);
    gate_module *other = gate_module_parse("text", text, strlen(text), "armv7-linux-gnueabihf", 0);
    gate_options *options = gate_options_new();
    gate_options_set_output(options, GATE_OUTPUT_ASSEMBLY);
    gate_object *code = gate_compile(other, options);
    tap_ok(code && memmem(gate_object_bytes(code), gate_object_size(code), "#72]", 4),
           "load_stub takes the table and the pointer size of the target that is compiled for");
    gate_object_free(code);
    gate_options_free(options);
    gate_module_free(other);

    gate_type pair = gate_type_struct(m, TYPES(ptr, ptr));
    c = gate_circuit_new(m, "second", gate_type_function(m, ptr, TYPES(ptr)));
    gate_ref one = gate_int(c, gate_type_int(m, 32), 1);
    gate_return(c, gate_element(c, pair, gate_arg(c, 0), REFS(one), 0));
    text = gate_module_text(m);
    other = gate_module_parse("text", text, strlen(text), "armv7-linux-gnueabihf", 0);
    REFUSES(other, gate_module_verify(other), TARGET, "built in");
    gate_module_free(other);
    gate_module_free(m);
}

static void test_tail_call_limits(void)
{
    static const struct {
        const char *target;
        uint32_t c, handler, doubles;
    } limits[] = {
        {"x86_64-linux-gnu", 6, 11, 8},
        {"aarch64-linux-gnu", 8, 17, 8},
        {"armv7-linux-gnueabihf", 2, 2, 8},
        {"riscv64-linux-gnu", 8, 8, 8},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        gate_module *m = gate_module_new("limits", limits[i].target);
        gate_type i64 = gate_type_int(m, 64);
        tap_ok(gate_tail_call_limit(m, GATE_CONVENTION_C, i64) == limits[i].c &&
                   gate_tail_call_limit(m, GATE_CONVENTION_HANDLER, i64) == limits[i].handler &&
                   gate_tail_call_limit(m, GATE_CONVENTION_C, gate_type_f64(m)) ==
                       limits[i].doubles,
               "%s has the documented limits on tail calls", limits[i].target);
        gate_module_free(m);
    }
}

int main(void)
{
    test_overlaps();
    test_descriptors();
    test_mistakes();
    test_other_target();
    test_tail_call_limits();
    return tap_done();
}
