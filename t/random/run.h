/* Runs a module from generate.h, and sums up all that it does. */
#ifndef GATE_T_RANDOM_RUN_H
#define GATE_T_RANDOM_RUN_H

#include "generate.h"

#include <gate/options.h>

enum {
    RUN_CALLS = 6
};

struct way {
    gate_engine engine;
    uint32_t level;
    bool llvm_passes;
    bool allows_fallback;
};

/* The interpreter at level 0, where no pass runs. */
#define REFERENCE ((struct way){.engine = GATE_ENGINE_INTERP})

struct outcome {
    uint64_t result; /* or the trap code */
    uint64_t memory; /* a hash of the buffer afterwards */
    uint64_t host;   /* a hash of what the host's functions were given */
};

struct behaviour {
    struct outcome calls[RUN_CALLS];
};

/* These say why in a note, if they return false. */
bool run_module(gate_module *m, struct way way, struct behaviour *behaviour);
bool run_agrees(gate_module *m, struct way way, const struct behaviour *expected);

#endif
