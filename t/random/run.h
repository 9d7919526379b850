/* Runs a module from generate.h on one of the engines. */
#ifndef GATE_T_RANDOM_RUN_H
#define GATE_T_RANDOM_RUN_H

#include "generate.h"

#include <gate/options.h>

struct way {
    gate_engine engine;
    uint32_t level;
    bool llvm_passes;
};

/* The interpreter at level 0, where no pass runs. */
#define REFERENCE ((struct way){.engine = GATE_ENGINE_INTERP})

/* These say why in a note, if they return false. */
bool run_module(gate_module *m, struct way way, struct behaviour *behaviour);
bool run_agrees(gate_module *m, struct way way, const struct behaviour *expected);

#endif
