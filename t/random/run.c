/* Runs a random module in a JIT. */
#include "run.h"

#include "../tap.h"

#include <gate/gate.h>
#include <inttypes.h>
#include <string.h>

static uint32_t call_function(void *function, const uint64_t *arguments, uint64_t *result)
{
    return gate_function_call(function, arguments, ENTRY_WORDS, result);
}

bool run_module(gate_module *m, struct way way, struct behaviour *behaviour)
{
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, way.engine);
    gate_options_set_level(options, way.level);
    gate_options_set_llvm_passes(options, way.llvm_passes);
    gate_options_set_fallback(options, false);
    gate_jit *jit = gate_jit_new();
    gate_jit_define(jit, "observe", (void *)observe);
    gate_jit_add(jit, m, options);
    gate_function *function = gate_jit_function(jit, "main");
    const char *fault = gate_jit_error(jit);
    if (fault)
        tap_note("%s", fault);
    else
        *behaviour = host_run(call_function, function);
    gate_function_free(function);
    gate_jit_free(jit);
    gate_options_free(options);
    return !fault;
}

bool run_agrees(gate_module *m, struct way way, const struct behaviour *expected)
{
    struct behaviour behaviour;
    if (!run_module(m, way, &behaviour))
        return false;
    for (uint32_t i = 0; i < RUN_CALLS; i++) {
        const struct outcome *got = &behaviour.calls[i];
        const struct outcome *wanted = &expected->calls[i];
        if (memcmp(got, wanted, sizeof *got) == 0)
            continue;
        tap_note("call %u gives %#" PRIx64 ", expected %#" PRIx64 "%s%s", i, got->result,
                 wanted->result, got->memory == wanted->memory ? "" : "; the buffer differs",
                 got->host == wanted->host ? "" : "; host calls or traps differ");
        return false;
    }
    return true;
}
