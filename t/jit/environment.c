/* The host's floating-point state and locale change nothing that the library makes, and are the
 * same after each call as before. Every job runs first in the default environment, where its output
 * must hold a known value, and must then give the same bytes in each other one.
 *
 * The linker sends libgate's calls of malloc here, so that each of them can fail in turn. */
#include "support.h"

#include <fenv.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__)
#define READ_CONTROL() __builtin_ia32_stmxcsr()
#define WRITE_CONTROL(bits) __builtin_ia32_ldmxcsr(bits)
#define FLUSH_BITS 0x8040
#else
#define READ_CONTROL() __builtin_aarch64_get_fpcr()
#define WRITE_CONTROL(bits) __builtin_aarch64_set_fpcr(bits)
#define FLUSH_BITS 0x1000000
#endif

static long allocations_left = -1; /* one fails when this reaches 0 */

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's --wrap chooses these names.
void *__real_malloc(size_t size);

void *__wrap_malloc(size_t size)
{
    if (allocations_left < 0)
        return __real_malloc(size);
    return allocations_left-- ? __real_malloc(size) : NULL;
}
// NOLINTEND(bugprone-reserved-identifier)

/* Environments */

static const struct setting {
    const char *name;
    int rounding;
    int traps;
    int flags;
    bool flushes;
} settings[] = {
    {"with no flag set", .rounding = FE_TONEAREST},
    {"with every flag set", FE_TONEAREST, .flags = FE_ALL_EXCEPT},
    {"rounding up", .rounding = FE_UPWARD},
    {"rounding down", .rounding = FE_DOWNWARD},
    {"rounding to zero", .rounding = FE_TOWARDZERO},
    {"flushing subnormals", FE_TONEAREST, .flushes = true},
    {"trapping on every exception", FE_TONEAREST, .traps = FE_ALL_EXCEPT},
};

static const struct setting hostile = {"", FE_UPWARD, FE_INEXACT, FE_DIVBYZERO, true};

struct observation {
    unsigned control;
    int rounding;
    int traps;
    int flags;
    locale_t locale;
};

static struct observation expected;
static int callbacks_misled;

static struct observation observe(void)
{
    return (struct observation){READ_CONTROL(), fegetround(), fegetexcept(),
                                fetestexcept(FE_ALL_EXCEPT), uselocale(NULL)};
}

static bool is_as_expected(void)
{
    struct observation now = observe();
    return now.control == expected.control && now.rounding == expected.rounding &&
           now.traps == expected.traps && now.flags == expected.flags &&
           now.locale == expected.locale;
}

static void enter(const struct setting *setting)
{
    fesetenv(FE_DFL_ENV);
    fesetround(setting->rounding);
    feraiseexcept(setting->flags);
    feenableexcept(setting->traps);
    if (setting->flushes)
        WRITE_CONTROL(READ_CONTROL() | FLUSH_BITS);
    expected = observe();
    callbacks_misled = 0;
}

/* Whether the host and its callbacks have had their environment throughout. */
static bool leave(void)
{
    bool is_kept = is_as_expected() && !callbacks_misled;
    fesetenv(FE_DFL_ENV);
    return is_kept;
}

/* Jobs, which write what they make to a stream. */

static void put(FILE *out, const char *text)
{
    fputs(text ? text : "nothing", out);
}

static void write_text(FILE *out)
{
    static const char text[] = "global @tiny f32 = 1e-40\n"
                               "global @least f64 = 5e-324\n"
                               "global @most f32 = 3.4028235e38\n"
                               "func @f(f64 %x) -> f64 {\n"
                               "    %third = fdiv f64 1, 3\n"
                               "    %a = fadd f64 %x, %third\n"
                               "    %b = fmul f64 %a, 0.1\n"
                               "    %c = fmul f64 %b, 0.3\n"
                               "    return %c\n"
                               "}\n";
    gate_module *m = gate_module_parse("text", text, strlen(text), NULL, 0);
    put(out, gate_module_text(m));
    put(out, gate_module_dot(m, GATE_VIEW_GATES));
    gate_module_free(m);
}

static void refuse_input(FILE *out)
{
    static const char text[] = "global @too_large f32 = 1e39\n";
    gate_module *m = gate_module_parse("text", text, strlen(text), NULL, 0);
    put(out, gate_module_error(m));
    gate_module_free(m);
    m = gate_module_parse_file("no such file", NULL, 0);
    put(out, gate_module_error(m));
    gate_module_free(m);
}

static void make_constants(FILE *out)
{
    static const double values[] = {0.1, 0.7, 1e-40, 1e39, __builtin_nans("")};
    gate_module *m = gate_module_new("constants", NULL);
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        gate_constant constant = gate_constant_float(m, gate_type_f32(m), values[i]);
        fprintf(out, "%x ", (unsigned)gate_constant_low_bits(m, constant));
    }
    gate_module_free(m);
}

static void optimise(FILE *out)
{
    static const char text[] = "func @third(f32 %x) -> f32 {\n"
                               "    %y = fdiv f32 %x, 3\n"
                               "    return %y\n"
                               "}\n"
                               "export func @f() -> f32 {\n"
                               "    %y = call @third(1e-38)\n"
                               "    return %y\n"
                               "}\n";
    gate_module *m = gate_module_parse("text", text, strlen(text), NULL, 0);
    gate_module_optimize(m, 2, 0);
    put(out, gate_module_text(m));
    gate_module_free(m);
}

static void import(FILE *out)
{
    static const char text[] = "@tiny = global float 0x37A16C2000000000\n"
                               "define double @f(double %x) {\n"
                               "  %y = fmul double %x, 1.000000e-01\n"
                               "  ret double %y\n"
                               "}\n";
    gate_module *m = gate_module_import("text.ll", text, strlen(text), NULL);
    put(out, gate_module_text(m));
    gate_module_free(m);
}

static bool hear_progress(void *user, uint32_t done, uint32_t total)
{
    (void)user, (void)done, (void)total;
    callbacks_misled += !is_as_expected();
    return true;
}

static void hear_phase(void *user, const char *phase, double seconds)
{
    (void)user, (void)phase, (void)seconds;
    callbacks_misled += !is_as_expected();
}

static gate_options *watched_options(void)
{
    gate_options *options = gate_options_new();
    gate_options_set_progress(options, hear_progress, NULL, NULL);
    gate_options_set_timing(options, hear_phase, NULL, NULL);
    return options;
}

static void compile(FILE *out, const char *text, gate_output output, uint32_t threads)
{
    gate_module *m = gate_module_parse("text", text, strlen(text), NULL, 0);
    gate_options *options = watched_options();
    gate_options_set_output(options, output);
    gate_options_set_threads(options, threads);
    gate_object *object = gate_compile(m, options);
    if (object)
        fwrite(gate_object_bytes(object), 1, gate_object_size(object), out);
    gate_object_free(object);
    gate_options_free(options);
    gate_module_free(m);
}

/* Only LLVM unrolls this loop, and so only it folds the roots: sqrt(sqrt(3) * 3) * 3. Some locales
 * take every byte of the name for a letter. */
#define ROOTS                                                                                      \
    "export func @\"\u00ea\"() -> f64 c_rules {\n"                                                 \
    "    jump again(0, 3)\n"                                                                       \
    "again(i32 %i, f64 %x):\n"                                                                     \
    "    %root = sqrt f64 %x\n"                                                                    \
    "    %y = fmul f64 %root, 3\n"                                                                 \
    "    %next = add i32 %i, 1\n"                                                                  \
    "    %more = ult i32 %next, 2\n"                                                               \
    "    branch %more, again(%next, %y), done\n"                                                   \
    "done:\n"                                                                                      \
    "    return %y\n"                                                                              \
    "}\n"

static void compile_to_ir(FILE *out)
{
    compile(out, ROOTS, GATE_OUTPUT_LLVM, 1);
}

static void compile_on_threads(FILE *out)
{
    enum {
        CIRCUITS = 12,
        STEPS = 200
    };
    char *text;
    FILE *source = open_memstream(&text, &(size_t){0});
    fputs(ROOTS, source);
    for (int i = 0; i < CIRCUITS; i++) {
        fprintf(source, "export func @f%d(i64 %%x0) -> i64 {\n", i);
        for (int k = 0; k < STEPS; k++)
            fprintf(source, "%%y%d = mul i64 %%x%d, %%x%d\n%%x%d = xor i64 %%y%d, %%x0\n", k, k, k,
                    k + 1, k);
        fprintf(source, "return %%x%d\n}\n", STEPS);
    }
    fclose(source);
    compile(out, text, GATE_OUTPUT_OBJECT, 2);
    free(text);
}

static bool visit(void *user, gate_function *import, const uint64_t *arguments, uint64_t *result)
{
    (void)user, (void)import, (void)result;
    callbacks_misled += !is_as_expected();
    return arguments[0];
}

/* The callback comes between two divisions, or traps there. */
static void run_on(FILE *out, gate_engine engine)
{
    static const char text[] = "import func @visit(i1)\n"
                               "export func @f(f32 %x, i1 %goes_on) -> f32 {\n"
                               "    %y = fdiv f32 %x, 3\n"
                               "    call @visit(%goes_on)\n"
                               "    %kept = opaque f32 %y\n"
                               "    %z = fdiv f32 %kept, 7\n"
                               "    return %z\n"
                               "}\n";
    gate_jit *jit = gate_jit_new();
    gate_module *m = gate_module_parse("text", text, strlen(text), NULL, 0);
    gate_options *options = watched_options();
    gate_options_set_engine(options, engine);
    gate_jit_define_callback(jit, "visit", visit, NULL, NULL);
    gate_function *f = gate_jit_add(jit, m, options) ? gate_jit_function(jit, "f") : NULL;
    uint64_t result = 0;
    gate_function_call(f, WORDS(1000, 1), &result); /* a subnormal, of 1000 units */
    fprintf(out, "%d units, ", (int)result);
    put(out, gate_trap_name(gate_function_call(f, WORDS(1000, 0), NULL)));
    gate_function_free(f);
    gate_options_free(options);
    gate_module_free(m);
    gate_jit_free(jit);
}

static void run_on_llvm(FILE *out)
{
    run_on(out, GATE_ENGINE_LLVM);
}

static void run_on_fast(FILE *out)
{
    run_on(out, GATE_ENGINE_FAST);
}

static void run_on_interp(FILE *out)
{
    run_on(out, GATE_ENGINE_INTERP);
}

static const struct job {
    const char *name;
    void (*run)(FILE *out);
    const char *known; /* a part of its output */
} jobs[] = {
    {"text and DOT", write_text, "9.99995e-41"},
    {"bad input", refuse_input, "No such file or directory"},
    {"constants", make_constants, "3dcccccd 3f333333 116c2 7f800000 7fe00000"},
    {"passes", optimise, "3.333333e-39"},
    {"importing", import, "9.99995e-41"},
    {"LLVM's folding", compile_to_ir, "ret double 0x401B5AA54B3776B8"},
    {"LLVM on threads", compile_on_threads, "ELF"},
    {"the LLVM engine", run_on_llvm, "48 units, failure in the host"},
    {"the fast engine", run_on_fast, "48 units, failure in the host"},
    {"the interpreter", run_on_interp, "48 units, failure in the host"},
};

/* Checks */

struct output {
    char *bytes;
    size_t size;
    bool kept_environment;
};

static struct output run_job(const struct job *job, const struct setting *setting)
{
    struct output output;
    FILE *out = open_memstream(&output.bytes, &output.size);
    enter(setting);
    job->run(out);
    output.kept_environment = leave();
    fclose(out);
    return output;
}

static void compare(const struct job *job, struct output plain, struct output got, const char *how)
{
    tap_ok(got.size == plain.size && !memcmp(got.bytes, plain.bytes, got.size),
           "%s, %s: the same bytes", job->name, how);
    tap_ok(got.kept_environment, "%s, %s: the host keeps its environment", job->name, how);
    free(got.bytes);
}

static void check_without_memory(const struct job *job)
{
    bool is_kept = true;
    long failing = 0;
    do {
        allocations_left = failing++;
        struct output output = run_job(job, &hostile);
        is_kept &= output.kept_environment;
        free(output.bytes);
    } while (allocations_left < 0);
    allocations_left = -1;
    tap_ok(is_kept && failing > 1, "%s: and whichever allocation fails", job->name);
}

/* Turkish in its 8-bit encoding has a decimal comma, a dotless i, and letters above 127. */
static bool make_locale(void)
{
    char *command;
    if (asprintf(&command, "localedef -i tr_TR -f ISO-8859-9 '%s'", tap_path("made-here")) < 0)
        return false;
    bool is_made = system(command) == 0; // NOLINT(cert-env33-c)
    free(command);
    return is_made && setenv("LOCPATH", tap_path("."), 1) == 0;
}

int main(void)
{
    bool has_locale = make_locale();
    for (const struct job *job = jobs; job < jobs + COUNT_OF(jobs); job++) {
        struct output plain = run_job(job, &settings[0]);
        tap_contains(plain.bytes, job->known, "%s: the known result", job->name);
        for (size_t i = 0; i < COUNT_OF(settings); i++)
            compare(job, plain, run_job(job, &settings[i]), settings[i].name);
        if (job->run != compile_on_threads)
            check_without_memory(job);
        if (has_locale && setlocale(LC_ALL, "made-here"))
            compare(job, plain, run_job(job, &settings[0]), "in Turkish");
        else
            tap_skip("the locale cannot be made", "%s, in Turkish", job->name);
        setlocale(LC_ALL, "C");
        free(plain.bytes);
    }
    return tap_done();
}
