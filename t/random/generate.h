/* Random modules whose meaning is fully defined, so that every engine must agree on them.
 *
 * The entry is `i64 main(ptr glue, ptr buffer, i64, i64, i64)`. It may change the buffer's bytes,
 * call the import `i64 observe(ptr, i64)`, which may change an object's bytes too, call the two
 * entries of the runtime table that starts the glue, and trap. It always ends. */
#ifndef GATE_T_RANDOM_GENERATE_H
#define GATE_T_RANDOM_GENERATE_H

#include "base/table.h"

#include <gate/opcodes.h>

enum {
    OBJECT_SIZE = 32, /* of the buffer, and of whatever else a pointer is passed to */
    OBJECT_ALIGNMENT = 16,
    DEOPTIMIZER_INDEX = 0,
    OBSERVER_INDEX = 1,
    MOST_STATEMENTS = 2048,
};

struct recipe {
    uint64_t seed;
    /* Statements to leave out, which changes little else and so lets a failure be reduced. */
    bool omits[MOST_STATEMENTS];
};

struct sample {
    gate_module *module; /* nothing in it is folded */
    uint32_t statement_count;
    bool is_narrow; /* it has no vector and no integer above 64 bits */
};

struct sample generate_module(const struct recipe *recipe);
/* Whether some seed gives a gate with this opcode. */
bool generate_covers(gate_opcode op);

static inline uint64_t random_next(uint64_t *state)
{
    *state += UINT64_C(0x632be59bd9b4e019);
    return hash_mix(hash_mix(0, *state), 0);
}

#endif
