#include "host.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static uint64_t host_hash;

static uint64_t hash_words(uint64_t hash, const void *words, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t word;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        hash = hash_mix(hash, word);
    }
    return hash;
}

uint64_t observe(uint8_t *object, uint64_t word)
{
    host_hash = hash_words(hash_mix(host_hash, word), object, OBJECT_SIZE / 8);
    object[host_hash % OBJECT_SIZE] ^= (uint8_t)(host_hash >> 8);
    return host_hash >> (host_hash & 63);
}

static uint64_t deoptimize(void *glue, uint32_t id, const uint64_t *values, uint32_t count)
{
    (void)glue;
    return host_hash = hash_words(hash_mix(host_hash, id), values, count);
}

static struct outcome run_once(host_caller *call, void *context, uint64_t number)
{
    _Alignas(uint64_t) void *glue[10] = {
        [DEOPTIMIZER_INDEX] = (void *)deoptimize, [OBSERVER_INDEX] = (void *)observe};
    _Alignas(OBJECT_ALIGNMENT) uint64_t buffer[OBJECT_SIZE / 8];
    uint64_t arguments[ENTRY_WORDS] = {(uintptr_t)glue, (uintptr_t)buffer};
    uint64_t state = number;
    /* Small numbers are often equal, and so take the other way of a test. */
    for (size_t i = 0; i < OBJECT_SIZE / 8; i++)
        buffer[i] = number % 3 ? random_next(&state) : random_next(&state) % 3;
    for (size_t i = 2; i < ENTRY_WORDS; i++)
        arguments[i] = number % 2 ? random_next(&state) : random_next(&state) % 5 - 1;
    uint64_t result = 0;
    host_hash = 1;
    uint32_t trap = call(context, arguments, &result);
    return (struct outcome){trap ? trap : result, hash_words(1, buffer, OBJECT_SIZE / 8),
                            hash_mix(host_hash, trap)};
}

struct behaviour host_run(host_caller *call, void *context)
{
    struct behaviour behaviour;
    for (uint32_t i = 0; i < RUN_CALLS; i++)
        behaviour.calls[i] = run_once(call, context, i);
    return behaviour;
}

void host_print(const struct behaviour *behaviour)
{
    for (const struct outcome *call = behaviour->calls; call < behaviour->calls + RUN_CALLS; call++)
        printf("; call: %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", call->result, call->memory,
               call->host);
}
