/* Corners of the fast engine's own expansions and addressing, each with the interpreter beside it.
 */
#include "support.h"

#include <inttypes.h>
#include <stdio.h>

static void check_extremes(gate_engine engine)
{
    enum {
        PLUS_ZERO = 0,
        ONE = 0x3f800000,
        TWO = 0x40000000,
        SIGNALLING = 0x7f800001,
        QUIET = 0x7fc00001
    };
    const uint32_t minus_zero = 0x80000000;
    const struct {
        uint32_t a, b, lesser, greater;
    } pairs[] = {
        {ONE, TWO, ONE, TWO},
        {PLUS_ZERO, minus_zero, minus_zero, PLUS_ZERO},
        {QUIET, ONE, ONE, ONE},
        {SIGNALLING, minus_zero, minus_zero, minus_zero},
        {SIGNALLING, SIGNALLING, QUIET, QUIET},
    };
    gate_jit *jit = gate_jit_new();
    add(jit, engine,
        "export func @min(f32 %a, f32 %b) -> f32 {\n %r = fminnum f32 %a, %b\n return %r\n}\n"
        "export func @max(f32 %a, f32 %b) -> f32 {\n %r = fmaxnum f32 %a, %b\n return %r\n}\n");
    for (size_t i = 0; i < 2 * COUNT_OF(pairs); i++) {
        uint32_t a = i % 2 ? pairs[i / 2].b : pairs[i / 2].a;
        uint32_t b = i % 2 ? pairs[i / 2].a : pairs[i / 2].b;
        tap_is(call(jit, "min", WORDS(a, b)), pairs[i / 2].lesser, "%s: fminnum %#x, %#x",
               gate_engine_name(engine), a, b);
        tap_is(call(jit, "max", WORDS(a, b)), pairs[i / 2].greater, "%s: fmaxnum %#x, %#x",
               gate_engine_name(engine), a, b);
    }
    gate_jit_free(jit);
}

/* The offset goes into an address, an initialiser, a sum with itself, and a load. */
static void check_offset(gate_engine engine, int64_t offset)
{
    char text[1000];
    snprintf(text, sizeof text,
             "export global @cell i32 = 7\n"
             "global @far ptr = @cell %c %" PRIu64 "\n"
             "export func @once() -> ptr {\n %%p = offset @cell, i64 %" PRId64 "\n return %%p\n}\n"
             "export func @stored() -> ptr {\n %%p = load ptr @far\n return %%p\n}\n"
             "export func @twice() -> ptr {\n %%p = offset @cell, i64 %" PRId64 "\n"
             " %%q = offset %%p, i64 %" PRId64 "\n return %%q\n}\n"
             "export func @read(i64 %%back) -> i32 {\n %%p = offset @cell, %%back\n"
             " %%q = offset %%p, i64 %" PRId64 "\n %%v = load i32 %%q\n return %%v\n}\n",
             offset < 0 ? '-' : '+', offset < 0 ? -(uint64_t)offset : (uint64_t)offset, offset,
             offset, offset, offset);
    gate_jit *jit = gate_jit_new();
    add(jit, engine, text);
    uint64_t far = (uintptr_t)gate_jit_lookup(jit, "cell") + (uint64_t)offset;
    tap_ok((uint64_t)call(jit, "once", NULL, 0) == far &&
               (uint64_t)call(jit, "stored", NULL, 0) == far &&
               (uint64_t)call(jit, "twice", NULL, 0) == far + (uint64_t)offset &&
               call(jit, "read", WORDS(-(uint64_t)offset)) == 7,
           "%s: %" PRId64 " bytes from a global", gate_engine_name(engine), offset);
    gate_jit_free(jit);
}

int main(void)
{
    static const gate_engine engines[] = {GATE_ENGINE_FAST, GATE_ENGINE_INTERP};
    static const int64_t offsets[] = {INT32_MAX,  INT32_MIN,   INT32_MAX + 1L, INT32_MIN - 1L,
                                      UINT32_MAX, -(1L << 40), INT64_MAX,      -INT64_MAX};
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        check_extremes(engines[i]);
        for (size_t k = 0; k < COUNT_OF(offsets); k++)
            check_offset(engines[i], offsets[k]);
    }
    return tap_done();
}
