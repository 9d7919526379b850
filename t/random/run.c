/* The host of a random module. */
#include "run.h"

#include "../tap.h"

#include <gate/gate.h>
#include <inttypes.h>
#include <string.h>

static uint64_t host_hash;

static uint64_t observe(uint8_t *object, uint64_t word)
{
    host_hash = hash_mix(hash_mix(host_hash, word), hash_bytes(object, OBJECT_SIZE));
    object[host_hash % OBJECT_SIZE] ^= (uint8_t)(host_hash >> 8);
    return host_hash >> (host_hash & 63);
}

static uint64_t deoptimize(void *glue, uint32_t id, const uint64_t *values, uint32_t count)
{
    (void)glue;
    host_hash = hash_mix(hash_mix(host_hash, id), hash_bytes(values, count * sizeof *values));
    return host_hash;
}

static struct outcome call_main(gate_function *function, uint64_t number)
{
    void *glue[5] = {[DEOPTIMIZER_INDEX] = (void *)deoptimize, [OBSERVER_INDEX] = (void *)observe};
    _Alignas(OBJECT_ALIGNMENT) uint64_t buffer[OBJECT_SIZE / 8];
    uint64_t arguments[5] = {(uintptr_t)glue, (uintptr_t)buffer};
    uint64_t state = number;
    /* Small numbers are often equal, and so take the other way of a test. */
    for (size_t i = 0; i < OBJECT_SIZE / 8; i++)
        buffer[i] = number % 3 ? random_next(&state) : random_next(&state) % 3;
    for (size_t i = 2; i < 5; i++)
        arguments[i] = number % 2 ? random_next(&state) : random_next(&state) % 5 - 1;
    struct outcome outcome = {0};
    host_hash = 0;
    uint32_t trap = gate_function_call(function, arguments, 5, &outcome.result);
    outcome.result = trap ? trap : outcome.result;
    outcome.memory = hash_bytes(buffer, sizeof buffer);
    outcome.host = hash_mix(host_hash, trap);
    return outcome;
}

static const char *find_fallback(gate_jit *jit, gate_unit unit)
{
    for (size_t i = 0; i < gate_jit_circuit_count(jit, unit); i++)
        if (gate_jit_circuit_fallback(jit, unit, i))
            return gate_jit_circuit_fallback(jit, unit, i);
    return NULL;
}

bool run_module(gate_module *m, struct way way, struct behaviour *behaviour)
{
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, way.engine);
    gate_options_set_level(options, way.level);
    gate_options_set_llvm_passes(options, way.llvm_passes);
    gate_jit *jit = gate_jit_new();
    gate_jit_define(jit, "observe", (void *)observe);
    gate_unit unit = gate_jit_add(jit, m, options);
    gate_function *function = gate_jit_function(jit, "main");
    const char *fault = gate_jit_error(jit);
    if (!fault && !way.allows_fallback)
        fault = find_fallback(jit, unit);
    if (fault)
        tap_note("%s", fault);
    for (uint32_t i = 0; !fault && i < RUN_CALLS; i++)
        behaviour->calls[i] = call_main(function, i);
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
