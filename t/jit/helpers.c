/* The helpers that engines call are the real ones, however their names have been taken, and the
 * symbols that took the names still mean what their owners say. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    OWN = 77 /* what a symbol that has taken a name returns or holds */
};

/* Each body makes %r, which is `right` if the operands %n = 30 and %x = 30.5 met the real helper.
 */
static const struct use {
    const char *helper;
    const char *body;
    int64_t right;
} uses[] = {
    {"fmod", "%y = frem f64 %x, 7\n %r = ftos f64 %y to i64", 2},
    {"fmodf", "%s = fdemote f64 %x to f32\n %y = frem f32 %s, 7\n %r = ftos f32 %y to i64", 2},
    {"floor", "%y = floor f64 %x\n %z = fmul f64 %y, 2\n %r = ftos f64 %z to i64", 60},
    {"fma", "%y = fma f64 %x, 2, %x\n %r = ftos f64 %y to i64", 91},
    {"memset", "memset @to, 1, %n\n %r = load i64 @to", 0x0101010101010101},
    {"memcpy", "memcpy @to, @from, %n\n %r = load i64 @to", 5},
    {"memmove",
     "%p = opaque ptr @to\n %q = opaque ptr @from\n memmove %p, %q, %n\n"
     "%r = load i64 @to",
     5},
    {"__udivti3",
     "%w = zext i64 %n to i128\n %d = opaque i128 0x100000000000000000\n"
     "%p = mul i128 %w, 0x300000000000000000\n %q = udiv i128 %p, %d\n"
     "%r = trunc i128 %q to i64",
     90},
    {"fmod",
     "%w = opaque i128 7\n %d = utof i128 %w to f64\n %y = frem f64 %x, %d\n"
     "%r = ftos f64 %y to i64",
     2},
    {"gate.trap", "%zero = sub i64 %n, 30\n %r = udiv i64 %n, %zero", -GATE_TRAP_DIVIDE_BY_ZERO},
    {"gate.thread_local", "%r = load i64 @local", 9},
};

enum definer {
    MODULE,
    HOST,
    EARLIER_UNIT
};

#define CIRCUIT(linkage, flags) linkage " func @\"%s\"() -> i64 noinline " flags "{\n return 77\n}"
#define CALL "%%r = call @\"%s\"()"
#define LOAD "%%r = load i64 @\"%s\""

/* Both texts are formats for the name. */
static const struct way {
    const char *name;
    const char *declaration;
    const char *reading;
    enum definer definer;
} ways[] = {
    {"an exported circuit", CIRCUIT("export", ""), CALL, MODULE},
    {"a hidden circuit", CIRCUIT("hidden", ""), CALL, MODULE},
    {"a weak circuit", CIRCUIT("weak", ""), CALL, MODULE},
    {"an internal circuit", CIRCUIT("internal", ""), CALL, MODULE},
    {"a circuit with c_rules", CIRCUIT("export", "c_rules "), CALL, MODULE},
    {"a global", "export global @\"%s\" i64 = 77", LOAD, MODULE},
    {"an alias", "global @cell i64 = 77\nexport alias @\"%s\" = @cell", LOAD, MODULE},
    {"an import from the host", "import func @\"%s\"() -> i64", CALL, HOST},
    {"an import with c_rules", "import func @\"%s\"() -> i64 c_rules", CALL, HOST},
    {"an import from a unit", "import func @\"%s\"() -> i64", CALL, EARLIER_UNIT},
    {"a weak circuit that gives way", CIRCUIT("weak", ""), CALL, EARLIER_UNIT},
    {"the host alone", "; %s", "%%r = opaque i64 77 ; %s", HOST},
};

static int64_t own(void)
{
    return OWN;
}

static gate_module *make_module(const struct use *use, const struct way *way)
{
    char *text;
    FILE *out = open_memstream(&text, &(size_t){0});
    fprintf(out, way->declaration, use->helper);
    fputs("\nexport func @own() -> i64 {\n", out);
    fprintf(out, way->reading, use->helper);
    fprintf(out,
            "\n return %%r\n}\n"
            "global @to [4 x i64]\n"
            "export global @from [4 x i64] = [5, 6, 7, 8]\n"
            "%s"
            "export func @use(i64 %%n, f64 %%x) -> i64 {\n %s\n return %%r\n}\n",
            strstr(use->body, "@local") ? "export global @local i64 = 9 thread_local\n" : "",
            use->body);
    fclose(out);
    gate_module *m = parse(text);
    free(text);
    return m;
}

static gate_jit *make_jit(const struct use *use, const struct way *way)
{
    gate_jit *jit = gate_jit_new();
    char text[100];
    snprintf(text, sizeof text, CIRCUIT("export", ""), use->helper);
    if (way->definer == HOST)
        gate_jit_define(jit, use->helper, (void *)own);
    else if (way->definer == EARLIER_UNIT)
        add(jit, GATE_ENGINE_FAST, text);
    return jit;
}

/* The oldest processor that an engine has code for needs the most helpers. */
static gate_options *make_options(gate_engine engine, uint32_t level)
{
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, level);
#ifdef __x86_64__
    gate_options_set_cpu(options, engine == GATE_ENGINE_FAST ? "x86-64-v3" : "x86-64");
#endif
    return options;
}

static void check_module(const struct use *use, const struct way *way, gate_engine engine,
                         uint32_t level)
{
    gate_jit *jit = make_jit(use, way);
    gate_module *m = make_module(use, way);
    gate_options *options = make_options(engine, level);
    bool is_right = gate_jit_add(jit, m, options) && call(jit, "own", NULL, 0) == OWN &&
                    call(jit, "use", WORDS(30, 0x403e800000000000)) == use->right;
    if (!tap_ok(is_right, "%s -O%u: %s beside %s", gate_engine_name(engine), level, use->helper,
                way->name) &&
        gate_jit_error(jit))
        tap_note("%s", gate_jit_error(jit));
    gate_options_free(options);
    gate_module_free(m);
    gate_jit_free(jit);
}

static void check_object(const struct use *use, const struct way *way)
{
    gate_jit *jit = make_jit(use, way);
    gate_module *m = make_module(use, way);
    gate_options *options = make_options(GATE_ENGINE_LLVM, 2);
    gate_object *object = gate_compile(m, options);
    bool is_right = false;
    if (gate_jit_add_object(jit, gate_object_bytes(object), gate_object_size(object))) {
        int64_t (*read_own)(void) = gate_jit_lookup(jit, "own");
        int64_t (*use_helper)(int64_t, double) = gate_jit_lookup(jit, "use");
        is_right = read_own() == OWN && use_helper(30, 30.5) == use->right;
    }
    tap_ok(is_right, "an object: %s beside %s", use->helper, way->name);
    gate_object_free(object);
    gate_options_free(options);
    gate_module_free(m);
    gate_jit_free(jit);
}

/* In an object, traps and thread-locals have no helper, and a name must not be defined. */
static bool suits_an_object(const struct use *use, const struct way *way)
{
    return !strchr(use->helper, '.') && way->definer != MODULE &&
           !strstr(way->declaration, "weak") && !strstr(way->declaration, "c_rules");
}

int main(void)
{
    for (const struct use *use = uses; use < uses + COUNT_OF(uses); use++) {
        for (const struct way *way = ways; way < ways + COUNT_OF(ways); way++) {
            for (int engine = 0; engine < ENGINE_COUNT; engine++) {
                check_module(use, way, engine, 0);
                check_module(use, way, engine, 2);
            }
            if (suits_an_object(use, way))
                check_object(use, way);
        }
    }
    return tap_done();
}
