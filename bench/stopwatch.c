/* stopwatch ENGINE FILE [ARGUMENT...]: times a C program's LLVM IR in the JIT, for programs.py.
 *
 * libgate's own passes run at level 2 and LLVM's do not, so both engines get the same circuits.
 * After the program's output comes a line of seconds: the whole compile, the engine's share, and
 * the run; and how many circuits were left to another engine. */
#include "bench.h"

#include <gate/gate.h>
#include <stdio.h>
#include <string.h>

static void note_lowering(void *lowered, const char *phase, double seconds)
{
    (void)seconds;
    if (!strcmp(phase, "lower"))
        *(double *)lowered = bench_now();
}

int main(int argc, char **argv)
{
    bench_check(argc >= 3, "usage: stopwatch fast|llvm FILE [ARGUMENT...]");
    gate_engine engine = strcmp(argv[1], "fast") ? GATE_ENGINE_LLVM : GATE_ENGINE_FAST;
    double lowered = 0;
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_llvm_passes(options, false);
    gate_options_set_timing(options, note_lowering, &lowered, NULL);

    double start = bench_now();
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    gate_module *m = gate_module_import_file(argv[2], NULL);
    gate_unit unit = gate_jit_add(jit, m, options);
    int (*program)(int, char **) = gate_jit_lookup(jit, "main");
    double compiled = bench_now();
    bench_check(program, "%s", gate_jit_error(jit));
    bench_check(lowered > 0, "no phase is called \"lower\"");
    size_t fallbacks = 0;
    for (size_t i = 0; i < gate_jit_circuit_count(jit, unit); i++)
        fallbacks += gate_jit_circuit_engine(jit, unit, i) != engine;

    double called = bench_now();
    int status = program(argc - 2, argv + 2);
    printf("%g %g %g %zu\n", compiled - start, compiled - lowered, bench_now() - called, fallbacks);
    gate_jit_free(jit);
    gate_module_free(m);
    gate_options_free(options);
    return status;
}
