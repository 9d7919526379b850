/* Below the stated limits, huge circuits go all the way on a small stack. Past them comes a
 * refusal, within a cap on memory. */
#include "../circuits.h"
#include "shapes.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
    STACK_SIZE = 256 * 1024,
    MOST_GATES = 1 << 24,
    MOST_NESTING = 200,
    MOST_NAME_BYTES = 1 << 16,
    MOST_MEMBERS = 1 << 20,
    MOST_PARAMS = 65535,
    MOST_MEGABYTES = 1536
};

static uint64_t run(gate_module *m, gate_engine engine, uint32_t level)
{
    gate_jit *jit = gate_jit_new();
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, level);
    gate_jit_add(jit, m, options);
    gate_function *function = gate_jit_function(jit, "f");
    uint64_t result = 0;
    if (!function || gate_function_call(function, ITEMS(uint64_t, SHAPE_ARGUMENT), &result))
        tap_note("%s", function ? "the call trapped" : gate_jit_error(jit));
    gate_function_free(function);
    gate_options_free(options);
    gate_jit_free(jit);
    return result;
}

static void test_shape(const struct shape *shape)
{
    gate_module *m = gate_module_new("huge", NULL);
    gate_circuit *c = shape_circuit(m);
    uint64_t expected = shape->build(c, shape->size);
    if (!tap_ok(gate_module_verify(m) && gate_circuit_block_count(c),
                "%u %s build, verify and schedule", shape->size, shape->name))
        tap_note("%s", gate_module_error(m));
    tap_ok(run(m, GATE_ENGINE_INTERP, 2) == expected, "are optimised and run");
    gate_module_free(m);
}

/* A pass that checks every load, from the first to the last. */
static void test_cutting(void)
{
    enum {
        LOADS = 100000
    };
    struct fixture f = fixture_new();
    for (int i = 0; i < LOADS; i++)
        gate_load(f.c, f.i64, f.p);
    gate_return(f.c, f.x);
    gate_ref test = gate_eq(f.c, f.x, f.y);
    for (gate_ref ref = gate_circuit_entry(f.c); ref; ref = gate_ref_next(f.c, ref))
        if (gate_ref_opcode(f.c, ref) == GATE_OP_LOAD)
            gate_circuit_insert_if(f.c, ref, test);
    tap_is(gate_circuit_block_count(f.c), 3 * LOADS + 1, "a block is cut %d times", LOADS);
    gate_module_free(f.m);
}

static void test_nesting(void)
{
    struct fixture f = fixture_new();
    gate_type type = f.i64;
    gate_constant constant = gate_constant_address(f.m, gate_circuit_symbol(f.c), 0);
    for (int i = 0; i < MOST_NESTING; i++) {
        type = gate_constant_type(f.m, constant);
        type = i % 2 ? gate_type_array(f.m, type, 1) : gate_type_struct(f.m, &type, 1);
        constant = gate_constant_list(f.m, type, &constant, 1);
    }
    gate_global_set_initializer(f.m, gate_global_new(f.m, "deep", type), constant);
    gate_store(f.c, f.p, gate_const(f.c, constant));
    gate_return(f.c, f.x);
    const char *text = gate_module_text(f.m);
    gate_module *parsed = gate_module_parse("deep", text, strlen(text), NULL, 0);
    gate_object *object = gate_compile(parsed, NULL);
    if (!tap_ok(object, "types and constants nested %d deep print, parse and compile",
                MOST_NESTING))
        tap_note("%s; %s", gate_module_error(f.m), gate_module_error(parsed));
    REFUSES(f.m, gate_type_array(f.m, type, 1), LIMIT, "types nest more than 200 deep");
    gate_object_free(object);
    gate_module_free(parsed);
    gate_module_free(f.m);
}

/* A pair of pairs doubles at each level, so nothing may walk all of a type's or constant's tree. */
static void test_doubling(void)
{
    struct fixture f = fixture_new();
    gate_type type = gate_type_struct(f.m, NULL, 0);
    for (int i = 0; i < 100; i++)
        type = gate_type_struct(f.m, TYPES(type, type));
    gate_global_new(f.m, "empty", type);
    gate_return(f.c, f.x);
    const char *text = gate_module_text(f.m);
    tap_ok(text && strlen(text) < 10000, "a type of 2^100 empty members has a short text");
    gate_object *object = gate_compile(f.m, NULL);
    tap_ok(object || gate_module_error_code(f.m) == GATE_ERROR_LIMIT, "and compiling it ends");
    gate_object_free(object);
    gate_module_free(f.m);
}

static void test_lengths(void)
{
    static char name[MOST_NAME_BYTES + 2];
    struct fixture f = fixture_new();
    gate_module *m = f.m;
    gate_type bytes = gate_type_array(m, f.i8, INT32_MAX);
    tap_ok(gate_constant_zero(m, bytes), "the largest array takes no room as a zero");
    REFUSES(m, gate_type_array(m, f.i8, UINT64_MAX), LIMIT, "an array has more than");
    REFUSES(m, gate_type_struct(m, TYPES(bytes, f.i8)), LIMIT, "a type takes more than");
    REFUSES(m, gate_load(f.c, bytes, f.p), LIMIT, "more than 4096 members");
    REFUSES(m, gate_const(f.c, gate_constant_zero(m, bytes)), LIMIT, "more than 4096 members");
    REFUSES(m, gate_type_function(m, f.i8, &bytes, 1), LIMIT, "more than 4096 members");
    REFUSES(m, gate_slot(f.c, f.i8, 1 << 17), LIMIT, "up to 65536");
    REFUSES(m, gate_symbol_set_alignment(m, gate_circuit_symbol(f.c), 1 << 17), LIMIT,
            "up to 65536");
    REFUSES(m, gate_access_with_alignment(m, gate_access_plain(m), 1 << 17), LIMIT, "up to 65536");
    static gate_type params[MOST_PARAMS + 1];
    for (size_t i = 0; i < LENGTH(params); i++)
        params[i] = f.i64;
    tap_ok(gate_type_function(m, f.i8, params, MOST_PARAMS), "%d parameters are taken",
           MOST_PARAMS);
    REFUSES(m, gate_type_function(m, f.i8, params, LENGTH(params)), LIMIT, "more than 65535 param");
    REFUSES(m, gate_type_vector(m, f.i8, 1025), LIMIT, "1 to 1024 lanes");
    REFUSES(m, gate_type_struct(m, &f.i8, MOST_MEMBERS + 1), LIMIT, "the limit 1048576");
    REFUSES(m, gate_apply(f.c, GATE_OP_ADD, 0, &f.x, SIZE_MAX), LIMIT, "the limit");
    REFUSES(m, gate_constant_bytes(m, (const uint8_t *)name, SIZE_MAX), LIMIT, "the limit");
    memset(name, 'n', MOST_NAME_BYTES);
    tap_ok(gate_global_new(m, name, f.i8), "a name of %d bytes is taken", MOST_NAME_BYTES);
    name[MOST_NAME_BYTES] = 'n';
    REFUSES(m, gate_global_new(m, name, f.i8), LIMIT, "a name has more than 65536 bytes");
    REFUSES(m, gate_label_new(f.c, name), LIMIT, "a name has more than 65536 bytes");
    for (int i = 1; i <= 64; i++)
        gate_region_get(m, name + sizeof name - 1 - i);
    REFUSES(m, gate_region_get(m, "one more"), LIMIT, "at most 64 regions");
    gate_module_free(m);
}

static void test_gate_count(void)
{
    struct fixture f = fixture_new();
    size_t count = 5; /* the entry's two and the arguments */
    while (gate_placeholder(f.c, f.i64))
        count++;
    tap_is(count, MOST_GATES, "a circuit holds %d gates", MOST_GATES);
    expect_error(f.m, GATE_ERROR_LIMIT, "a circuit has at most 16777216 gates", "and no more");
    gate_module_free(f.m);
}

static void *test_all(void *unused)
{
    for (const struct shape *shape = shapes; shape->name; shape++)
        test_shape(shape);
    test_cutting();
    test_nesting();
    test_doubling();
    test_lengths();
    test_gate_count();
    return unused;
}

int main(void)
{
#ifndef __SANITIZE_ADDRESS__ /* whose shadow memory counts as data */
    struct rlimit cap = {(rlim_t)MOST_MEGABYTES << 20, (rlim_t)MOST_MEGABYTES << 20};
    tap_is(setrlimit(RLIMIT_DATA, &cap), 0, "memory is capped at %d MB", MOST_MEGABYTES);
#endif
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    tap_ok(pthread_create(&thread, &attributes, test_all, NULL) == 0 &&
               pthread_join(thread, NULL) == 0,
           "all that ran on a stack of %d bytes", STACK_SIZE);
    pthread_attr_destroy(&attributes);
    return tap_done();
}
