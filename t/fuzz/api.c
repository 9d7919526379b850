/* Fuzzes sequences of API calls, with right, wrong, stale and foreign handles.
 *
 * An input is records of one size. The first picks the target, the options and the starting point:
 * a few finished circuits to edit, and one that is being built. Each other record is a call. */
#include "fuzz.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RECORD_SIZE = 16,
    MOST_ATTEMPTS = 24,
    MOST_ITEMS = 7,
    MOST_HANDLES = 4096,
    MOST_CIRCUITS = 64,
    FIRST_ODD = 0xf0 /* bytes from here up ask for an unusual argument */
};

struct handle {
    uint64_t kind;
    const void *owner;
    void *value;
};

struct session {
    const uint8_t *record;
    size_t position;
    gate_module *modules[2];
    gate_circuit *circuit; /* which most calls go to */
    gate_circuit *circuits[MOST_CIRCUITS];
    size_t circuit_count;
    /* The owners that the call at hand has been given. */
    gate_module *module_owner;
    gate_circuit *circuit_owner;
    struct handle handles[MOST_HANDLES];
    size_t handle_count;
};

struct call {
    const char *name;
    bool (*make)(struct session *); /* true unless the result is NULL, false or 0 */
};

#define TRACE(...) (void)(fuzz_is_tracing() && fprintf(stderr, __VA_ARGS__))

/* Arguments */

static uint8_t take_byte(struct session *s)
{
    return s->record[s->position++ % RECORD_SIZE];
}

static uint64_t take_number(struct session *s)
{
    static const uint64_t edges[] = {
        16,        31,       32,         33,         63,        64,         65,    127,   128,
        129,       255,      256,        512,        1024,      4096,       65535, 65536, 1 << 20,
        INT32_MAX, 1u << 31, UINT32_MAX, 1ull << 32, INT64_MAX, 1ull << 63, -2,    -1,
    };
    uint8_t byte = take_byte(s);
    uint64_t number = byte < 0x80   ? byte % 3u
                      : byte < 0xc0 ? byte % 16u
                                    : edges[byte % COUNT_OF(edges)];
    TRACE(" %#llx", (unsigned long long)number);
    return number;
}

static int take_enum(struct session *s, int highest)
{
    uint8_t byte = take_byte(s);
    int value = byte < FIRST_ODD ? byte % (highest + 1) : (int8_t)byte * (byte & 1 ? 1 : -1000);
    TRACE(" %d", value);
    return value;
}

static double take_double(struct session *s)
{
    static const double values[] = {0.0, -0.0, 1.0, -1.5, 1e-310, 1e300, INFINITY, NAN};
    return values[take_byte(s) % COUNT_OF(values)];
}

static const char *take_string(struct session *s)
{
    static const char *const strings[] = {
        "a",
        "b",
        "a.1",
        "f",
        "built",
        "data",
        "allocate",
        "main",
        "memcpy",
        "fmod",
        "0",
        "i32",
        "zero",
        "llvm.trap",
        ".L1",
        "%rax",
        "a@b",
        "gate.site",
        "x86_64-linux-gnu",
        "q\"\\\n\t; }",
        "\xff\x01",
        "\x01x",
        "\u6570",
        " ",
        "",
        NULL,
    };
    const char *string = strings[take_byte(s) % COUNT_OF(strings)];
    TRACE(" \"%s\"", string ? string : "(null)");
    return string;
}

static size_t take_count(struct session *s)
{
    uint8_t byte = take_byte(s);
    TRACE(" count=%d", byte % (byte < 0xc0 ? 4 : MOST_ITEMS + 1));
    return byte % (byte < 0xc0 ? 4 : MOST_ITEMS + 1);
}

static const void *take_array(struct session *s, const void *items)
{
    return take_byte(s) == UINT8_MAX ? NULL : items;
}

static gate_module *take_module(struct session *s)
{
    uint8_t byte = take_byte(s);
    s->module_owner = byte == UINT8_MAX ? NULL : s->modules[byte >= FIRST_ODD];
    TRACE(" module=%p", (void *)s->module_owner);
    return s->module_owner;
}

static gate_circuit *take_circuit(struct session *s)
{
    uint8_t byte = take_byte(s);
    if (byte >= FIRST_ODD)
        s->circuit = s->circuits[byte % s->circuit_count];
    s->circuit_owner = byte == UINT8_MAX ? NULL : s->circuit;
    if (!s->module_owner)
        s->module_owner = gate_circuit_module(s->circuit_owner);
    TRACE(" circuit=%p", (void *)s->circuit_owner);
    return s->circuit_owner;
}

/* A number for a handle's type. libFuzzer watches every strcmp, which makes names slow. */
static uint64_t kind_of(const char *type)
{
    uint64_t kind = 0;
    while (*type)
        kind = kind * 131 + (uint8_t)*type++;
    return kind;
}

static size_t list_own(const struct session *s, uint64_t kind, void **own, size_t room)
{
    size_t count = 0;
    for (size_t i = s->handle_count; i-- && count < room;) {
        const struct handle *handle = &s->handles[i];
        if (handle->kind == kind &&
            (handle->owner == s->circuit_owner || handle->owner == s->module_owner))
            own[count++] = handle->value;
    }
    return count;
}

/* Mostly one of the owner's, and then often a recent one. */
static void *take_handle(struct session *s, const char *kind)
{
    uint8_t byte = take_byte(s);
    void *own[128];
    size_t count = list_own(s, kind_of(kind), own, COUNT_OF(own));
    void *handle = count ? own[(byte < 0x40 ? byte % 4 : byte - 0x40) % count] : NULL;
    if (byte == UINT8_MAX)
        handle = NULL;
    else if (byte >= FIRST_ODD + 8)
        handle = s->handles[take_byte(s) * s->handle_count / 256].value;
    else if (byte >= FIRST_ODD)
        handle = (void *)((uintptr_t)handle ^ (uintptr_t)1 << take_byte(s) % 64);
    TRACE(" %p", handle);
    return handle;
}

/* Results */

static bool got_handle(struct session *s, const char *kind, void *value)
{
    bool of_circuit = strstr("gate_ref gate_label gate_var gate_use gate_block_id", kind);
    const void *owner = of_circuit ? (void *)s->circuit_owner : s->module_owner;
    if (value && s->handle_count < MOST_HANDLES)
        s->handles[s->handle_count++] = (struct handle){kind_of(kind), owner, value};
    return value;
}

static bool got_circuit(struct session *s, gate_circuit *c)
{
    if (c && s->circuit_count < MOST_CIRCUITS)
        s->circuits[s->circuit_count++] = c;
    return c;
}

/* Reads all of it, for the sanitizer to judge. */
static bool got_string(const char *string)
{
    volatile size_t size = string ? strlen(string) : 0;
    return size;
}

#include "t/fuzz/calls.inc"

/* The start and the end */

static const char declarations[] =
    "glue \"x86_64-linux-gnu\" runtime_table(0) stub_table(8) current_frame(16) "
    "pending_exception(24)\n"
    "glue \"aarch64-linux-gnu\" runtime_table(0) stub_table(8) current_frame(16) "
    "pending_exception(24)\n"
    "glue \"armv7-linux-gnueabihf\" runtime_table(0) stub_table(8) current_frame(16) "
    "pending_exception(24)\n"
    "kind small mask(1) pattern(1)\n"
    "kind object mask(7) pattern(0)\n"
    "stub allocate runtime(0) func(ptr) -> tagged throws\n"
    "stub leave runtime(1) func(ptr, i32, ptr, i32) -> tagged\n"
    "deoptimizer leave\n"
    "import func @printf(ptr, ...) -> i32\n"
    "export global @data {i64, ptr} = {1, @helper}\n"
    "func @helper(i32 %n) -> i32 {\n %a = mul i32 %n, 3\n return %a\n}\n";

static const char *const finished_circuits[] = {
    "export func @f(i32 %x, i32 %y) -> i32 {\n jump test(%x, %y)\n"
    "test(i32 %a, i32 %b):\n %z = eq i32 %b, 0\n branch %z, done, step\n"
    "step:\n %r = urem i32 %a, %b\n %h = call @helper(%r)\n jump test(%b, %h)\n"
    "done:\n return %a\n}\n",

    "export func @f(i32 %n, ptr %p) -> i32 {\n %s = slot i32\n store i32 %s, %n\n"
    " switch i32 %n, out(0)\n case 1, one\n case 2, two\n"
    "one:\n %a = load i32 %p\n store i32 %s, %a\n branch 1, two, out(%a)\n"
    "two:\n %b = load i32 %s\n %c = sgt i32 %b, 9\n branch %c, one, out(%b)\n"
    "out(i32 %r):\n return %r\n}\n",

    "export func @f(ptr %g, tagged %v) -> tagged collects throws glue(0) {\n"
    " %k = is_kind %v kinds(object)\n %s = frame_state 1, %v\n guard %k, %s\n"
    " %o = call_stub allocate(%g)\n store tagged %o, %v, 8\n %same = eq tagged %o, %v\n"
    " branch %same, no, yes\nno:\n throw %o\nyes:\n tail_call @f(%g, %o)\n}\n",
};

static void remember_circuit(struct session *s, gate_circuit *c)
{
    got_circuit(s, s->circuit = s->circuit_owner = c);
    for (gate_ref ref = gate_circuit_entry(c); ref; ref = gate_ref_next(c, ref))
        got_handle(s, "gate_ref", ref);
}

static void start_building(struct session *s, gate_module *m)
{
    gate_type i32 = gate_type_int(m, 32);
    gate_type types[] = {
        gate_type_ptr(m),
        gate_type_tagged(m),
        gate_type_int(m, 1),
        gate_type_vector(m, i32, 4),
        gate_type_array(m, i32, 2),
        gate_type_f64(m),
        gate_type_int(m, 64),
        i32,
        i32,
    };
    gate_type signature =
        gate_signature_with_flags(m, gate_type_function(m, i32, types, COUNT_OF(types)),
                                  GATE_SIGNATURE_COLLECTS | GATE_SIGNATURE_THROWS);
    gate_circuit *c = gate_circuit_new(m, "built", signature);
    gate_circuit_set_glue(c, 0);
    got_circuit(s, s->circuit = s->circuit_owner = c);
    for (uint32_t i = 0; i < COUNT_OF(types); i++) {
        got_handle(s, "gate_type", types[i]);
        got_handle(s, "gate_ref", gate_arg(c, i));
        got_handle(s, "gate_constant", gate_constant_zero(m, types[i]));
        if (i % 3 == 1) {
            got_handle(s, "gate_label", gate_label_new(c, NULL));
            got_handle(s, "gate_var", gate_var_new(c, "v", gate_arg(c, i)));
        }
    }
}

static gate_module *start_module(struct session *s, const char *target, uint8_t choice)
{
    char text[2048];
    int size = snprintf(text, sizeof text, "%s%s", declarations,
                        finished_circuits[choice / 2 % COUNT_OF(finished_circuits)]);
    gate_module *m = s->module_owner = gate_module_parse("start", text, size, target, 0);
    for (gate_symbol symbol = gate_module_first_symbol(m); symbol;
         symbol = gate_symbol_next(m, symbol)) {
        got_handle(s, "gate_symbol", symbol);
        got_handle(s, "gate_type", gate_symbol_type(m, symbol));
        if (gate_symbol_circuit(m, symbol))
            remember_circuit(s, gate_symbol_circuit(m, symbol));
    }
    got_handle(s, "gate_stub", gate_module_stub(m, 0));
    got_handle(s, "gate_access", gate_access_plain(m));
    if (choice & 1)
        start_building(s, m);
    if (gate_module_error(m))
        fuzz_fail("the starting point is sound", gate_module_error(m), NULL);
    return m;
}

/* Ends what the calls left open, so that most sequences get as far as the verifier. The last few
 * values are stored, which keeps them alive. */
static void close_circuit(struct session *s, gate_circuit *c, size_t kept)
{
    gate_module *m = gate_circuit_module(c);
    for (size_t i = s->handle_count; i-- && kept && gate_circuit_is_open(c);) {
        if (s->handles[i].owner == c && s->handles[i].kind == kind_of("gate_ref")) {
            gate_symbol sink = gate_global_find_or_new(m, "sink", gate_type_ptr(m));
            gate_store(c, gate_load(c, gate_type_ptr(m), gate_address(c, sink)),
                       s->handles[i].value);
            kept--;
        }
    }
    for (size_t i = 0; i <= s->handle_count; i++) {
        if (gate_circuit_is_open(c))
            gate_trap(c, GATE_TRAP_USER);
        if (i < s->handle_count && s->handles[i].owner == c &&
            s->handles[i].kind == kind_of("gate_label"))
            gate_bind(c, s->handles[i].value);
    }
}

/* False if the call is refused. */
static bool try_call(struct session *s, const struct call *call, const uint8_t *record)
{
    s->record = record;
    s->position = 2;
    s->module_owner = NULL;
    s->circuit_owner = NULL;
    TRACE("%s", call->name);
    bool has_result = call->make(s);
    bool is_refused = false;
    for (size_t i = 0; i < COUNT_OF(s->modules); i++) {
        const char *error = gate_module_error(s->modules[i]);
        if (error && has_result)
            fuzz_fail("a call that fails gives no result", call->name, error);
        TRACE("%s%s", error ? " fails: " : "", error ? error : "");
        is_refused |= error != NULL;
        gate_module_clear_error(s->modules[i]);
    }
    TRACE("\n");
    return !is_refused;
}

/* Most arguments are of the wrong type, so a call that is refused is tried again with others. */
static bool make_call(struct session *s, const struct call *call, const uint8_t *given)
{
    uint8_t record[RECORD_SIZE];
    unsigned seed;
    memcpy(record, given, RECORD_SIZE);
    memcpy(&seed, given + RECORD_SIZE - sizeof seed, sizeof seed);
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        if (try_call(s, call, record))
            return true;
        for (size_t i = 0; i < RECORD_SIZE; i++)
            record[i] = fuzz_random(&seed, 256);
    }
    return false;
}

/* Printing completes any circuit that is closed, so not every input is watched like this. Text with
 * faults is left out, since it lists dead gates too. */
static void watch_call(struct session *s, const struct call *call, const uint8_t *record)
{
    char *before = strdup(gate_module_text(s->modules[0]));
    if (!make_call(s, call, record) && !strstr(before, "; ^ error") &&
        strcmp(gate_module_text(s->modules[0]), before) != 0)
        fuzz_fail("a call that fails changes nothing", call->name, before);
    free(before);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < RECORD_SIZE)
        return 0;
    struct session *s = calloc(1, sizeof *s);
    const char *target = fuzz_targets[data[0] % COUNT_OF(fuzz_targets)];
    /* Handles outlive this one. */
    gate_module_free(start_module(s, target, 1));
    s->circuit_count = 0;
    for (size_t i = 0; i < s->handle_count; i++)
        s->handles[i].owner = s;
    s->modules[1] = start_module(s, target, data[1]);
    s->modules[0] = start_module(s, target, data[2]);
    for (size_t at = RECORD_SIZE; at + RECORD_SIZE <= size; at += RECORD_SIZE) {
        const struct call *call = &calls[(data[at] | data[at + 1] << 8) % COUNT_OF(calls)];
        if (data[5] % 4)
            make_call(s, call, data + at);
        else
            watch_call(s, call, data + at);
    }

    for (size_t i = 0; i < s->circuit_count; i++)
        close_circuit(s, s->circuits[i], data[3] % 8);
    gate_module_free(s->modules[1]);
    gate_module_clear_error(s->modules[0]);
    fuzz_check_module(s->modules[0], data[4]);
    gate_module_free(s->modules[0]);
    free(s);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    size_t count = size / RECORD_SIZE;
    size_t at = fuzz_random(&seed, count + 1) * RECORD_SIZE;
    size_t choice = count ? fuzz_random(&seed, 8) : 0;
    if (choice < 3) {
        uint8_t added[32 * RECORD_SIZE];
        size_t added_size = (1 + fuzz_random(&seed, 32)) * RECORD_SIZE;
        for (size_t i = 0; i < added_size; i++)
            added[i] = fuzz_random(&seed, 256);
        return fuzz_splice(data, size, room, at, 0, added, added_size);
    }
    size_t record = fuzz_random(&seed, count) * RECORD_SIZE;
    if (choice == 3)
        return fuzz_splice(data, size, room, record, RECORD_SIZE, "", 0);
    if (choice == 4)
        return fuzz_splice(data, size, room, at, 0, data + record, RECORD_SIZE);
    LLVMFuzzerMutate(data + record, RECORD_SIZE, RECORD_SIZE);
    return size;
}
