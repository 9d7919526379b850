/* Random modules whose meaning is fully defined, so that every engine must agree on them. host.h
 * says how one is called. */
#ifndef GATE_T_RANDOM_GENERATE_H
#define GATE_T_RANDOM_GENERATE_H

#include "host.h"

#include <gate/opcodes.h>

enum {
    MOST_STATEMENTS = 2048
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

#endif
