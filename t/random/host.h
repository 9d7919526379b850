/* The host of a random module, which sums up all that a call does. It builds for every target.
 *
 * The entry is `i64 main(ptr glue, ptr buffer, i64, i64, i64)`. It may change the buffer's bytes,
 * call the import `i64 observe(ptr, i64)`, which may change an object's bytes too, call the two
 * entries of the runtime table that starts the glue, and trap. It always ends. */
#ifndef GATE_T_RANDOM_HOST_H
#define GATE_T_RANDOM_HOST_H

#include "base/table.h"

enum {
    OBJECT_SIZE = 32, /* of the buffer, and of whatever else a pointer is passed to */
    OBJECT_ALIGNMENT = 16,
    DEOPTIMIZER_INDEX = 0,
    OBSERVER_INDEX = 1,
    ENTRY_WORDS = 5,
    RUN_CALLS = 6
};

struct outcome {
    uint64_t result; /* or the trap code */
    uint64_t memory; /* a hash of the buffer afterwards */
    uint64_t host;   /* a hash of what the host's functions were given */
};

struct behaviour {
    struct outcome calls[RUN_CALLS];
};

/* Calls the entry with ENTRY_WORDS arguments. Returns the trap code, or 0. */
typedef uint32_t host_caller(void *context, const uint64_t *arguments, uint64_t *result);

uint64_t observe(uint8_t *object, uint64_t word);
struct behaviour host_run(host_caller *call, void *context);
/* Each call as a line of comment in .gate text. */
void host_print(const struct behaviour *behaviour);

static inline uint64_t random_next(uint64_t *state)
{
    *state += UINT64_C(0x632be59bd9b4e019);
    return hash_mix(hash_mix(0, *state), 0);
}

#endif
