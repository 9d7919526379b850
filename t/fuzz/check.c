/* The rules that fuzzing holds every module to. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const fuzz_targets[] = {"x86_64-linux-gnu", "aarch64-linux-gnu",
                                    "armv7-linux-gnueabihf"};
unsigned long fuzz_verified_count;

size_t fuzz_random(unsigned *state, size_t bound)
{
    return bound ? (size_t)rand_r(state) % bound : 0;
}

size_t fuzz_splice(uint8_t *data, size_t size, size_t room, size_t at, size_t old_size,
                   const void *bytes, size_t new_size)
{
    uint8_t copy[512]; /* since `bytes` may lie in what moves */
    if (size - old_size + new_size > room || new_size > sizeof copy)
        return size;
    memcpy(copy, bytes, new_size);
    memmove(data + at + new_size, data + at + old_size, size - at - old_size);
    memcpy(data + at, copy, new_size);
    return size - old_size + new_size;
}

bool fuzz_is_tracing(void)
{
    static int is_tracing = -1;
    if (is_tracing < 0)
        is_tracing = getenv("GATE_FUZZ_TRACE") != NULL;
    return is_tracing;
}

void fuzz_fail(const char *rule, const char *detail, const char *more)
{
    fprintf(stderr, "broken rule: %s\n%s\n%s\n", rule, detail ? detail : "", more ? more : "");
    abort();
}

static void check_round_trip(gate_module *m)
{
    const char *text = gate_module_text(m);
    gate_module *copy = gate_module_parse("copy", text, strlen(text), NULL, 0);
    if (gate_module_error(copy))
        fuzz_fail("printed text reads back", gate_module_error(copy), text);
    if (strcmp(gate_module_text(copy), text) != 0)
        fuzz_fail("the round trip is exact", text, gate_module_text(copy));
    gate_module_free(copy);
}

/* These two codes would mean that libgate had made something malformed of a sound module. */
static void check_refusal(gate_module *m, gate_error_code code, const char *message)
{
    if (code == GATE_OK || code == GATE_ERROR_BACKEND || code == GATE_ERROR_TYPE)
        fuzz_fail("what verifies is compiled, or refused for a reason", message,
                  gate_module_text(m));
    if (fuzz_is_tracing())
        fprintf(stderr, "refused: %s\n", message);
}

static void check_compile(gate_module *m, gate_options *options, gate_output output)
{
    gate_options_set_output(options, output);
    gate_object *object = gate_compile(m, options);
    if (!object)
        check_refusal(m, gate_module_error_code(m), gate_module_error(m));
    gate_object_free(object);
    gate_module_clear_error(m);
}

/* Loads the module but never runs it, which rules out one that runs by being loaded. */
static void check_engine(gate_module *m, gate_options *options, gate_engine engine)
{
    const char *text = gate_module_text(m);
    if (strstr(text, "\nconstructor ") || strstr(text, "\ndestructor "))
        return;
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    gate_options_set_engine(options, engine);
    if (!gate_jit_add(jit, m, options))
        check_refusal(m, gate_jit_error_code(jit), gate_jit_error(jit));
    gate_jit_free(jit);
    gate_module_clear_error(m);
}

void fuzz_check_module(gate_module *m, uint32_t choice)
{
    if (!gate_module_text(m) || !gate_module_dot(m, (gate_view)(choice & 1)))
        fuzz_fail("any module can be shown", gate_module_error(m), NULL);
    if (fuzz_is_tracing())
        fprintf(stderr, "%s", gate_module_text(m));
    if (!gate_module_verify(m))
        return;
    fuzz_verified_count++;
    check_round_trip(m);

    uint32_t level = choice >> 1 & 3;
    bool debug = (choice >> 3 & 3) == 3;
    bool stack_maps = (choice >> 5 & 3) == 3;
    if (fuzz_is_tracing())
        fprintf(stderr, "; gatec -O%u%s%s --target %s\n", level, debug ? " -g" : "",
                stack_maps ? " --stack-maps" : "", gate_module_target(m));
    gate_options *options = gate_options_new();
    gate_options_set_debug(options, debug);
    gate_options_set_stack_maps(options, stack_maps);
    /* This goes through LLVM's verifier. */
    gate_options_set_level(options, 0);
    check_compile(m, options, GATE_OUTPUT_LLVM);
    gate_options_set_level(options, level);
    check_compile(m, options, GATE_OUTPUT_OBJECT);
    check_engine(m, options, choice >> 7 & 1 ? GATE_ENGINE_FAST : GATE_ENGINE_INTERP);
    gate_options_free(options);

    if (!gate_module_optimize(m, level, 0) || !gate_module_verify(m))
        fuzz_fail("passes keep a module sound", gate_module_error(m), gate_module_text(m));
    check_round_trip(m);
}
