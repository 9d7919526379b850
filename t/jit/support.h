/* What the tests of the JIT share. */
#ifndef GATE_T_JIT_SUPPORT_H
#define GATE_T_JIT_SUPPORT_H

#include "../tap.h"

#include <gate/gate.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define WORDS(...)                                                                                 \
    (const uint64_t[]){__VA_ARGS__}, sizeof((const uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t)

enum {
    ENGINE_COUNT = GATE_ENGINE_FAST + 1
};

/* A module from text that has to be sound. */
gate_module *parse(const char *text);
/* Adds text at level 0. NULL, with the JIT's error, if it is refused. */
gate_unit try_add(gate_jit *jit, gate_engine engine, const char *text);
/* The same, with a choice of how roots are kept. */
gate_unit try_add_rooted(gate_jit *jit, gate_engine engine, bool stack_maps, const char *text);
/* Like try_add, but a refusal ends the test. */
gate_unit add(gate_jit *jit, gate_engine engine, const char *text);
/* The first word of the result of a generic call, or minus its trap code. */
int64_t call(gate_jit *jit, const char *name, const uint64_t *items, size_t count);
/* Checks that something has failed with this error, and clears that. */
void check_refusal(gate_jit *jit, bool succeeded, gate_error_code code, const char *message);

#endif
