/* The timing of a compile's phases. */
#include "engine/engine.h"

#include "host/float_state.h"
#include "host/process.h"

/* The division is inexact, and the host may trap on that. `volatile` keeps it in its place. */
static double seconds_since(int64_t start)
{
    struct float_state host = float_state_reset();
    volatile double seconds = (double)(host_nanoseconds() - start) / 1e9;
    float_state_set(host);
    return seconds;
}

void compile_end_phase(struct compile *compile, const char *phase)
{
    const struct gate_options *options = compile->options;
    if (!options->phase)
        return;
    options->phase(options->phase_data.user, phase, seconds_since(compile->phase_start));
    compile->phase_start = host_nanoseconds();
}

void compile_start_phases(struct compile *compile)
{
    if (compile->options->phase)
        compile->phase_start = host_nanoseconds();
}
