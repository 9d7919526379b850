/* The machine and the processor that a compile is for. fast.h has the rest of coverage.c. */
#ifndef LIBGATE_FAST_COVERAGE_H
#define LIBGATE_FAST_COVERAGE_H

#include "engine/engine.h"
#include "fast/machine.h"

struct processor {
    uint32_t features;   /* which of the machine's optional ones it has */
    const char *missing; /* those of its required ones that it lacks, or NULL */
};

/* NULL if the target has none. */
const struct machine *machine_for(const struct target *target);
struct processor examine_processor(const struct compile *compile, const struct target *target);

#endif
