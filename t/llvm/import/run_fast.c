/* run_fast LEVEL FILE [ARGUMENT...]: runs a C program's LLVM IR on the fast engine.
 *
 * Unlike gatec --run, it fails if another engine compiled any circuit. */
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>

/* Never freed, since the program's exit handlers may need its code. */
static gate_jit *jit;

static bool all_are_fast(gate_unit unit)
{
    for (size_t i = 0; i < gate_jit_circuit_count(jit, unit); i++)
        if (gate_jit_circuit_engine(jit, unit, i) != GATE_ENGINE_FAST) {
            fprintf(stderr, "%s fell back: %s\n", gate_jit_circuit_name(jit, unit, i),
                    gate_jit_circuit_fallback(jit, unit, i));
            return false;
        }
    return true;
}

static gate_unit load(const char *path, uint32_t level)
{
    gate_module *m = gate_module_import_file(path, NULL);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_level(options, level);
    gate_unit unit = gate_jit_add(jit, m, options);
    gate_options_free(options);
    gate_module_free(m);
    return unit;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fputs("usage: run_fast LEVEL FILE [ARGUMENT...]\n", stderr);
        return 2;
    }
    jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    gate_unit unit = load(argv[2], (uint32_t)strtoul(argv[1], NULL, 10));
    int (*program)(int, char **) = gate_jit_lookup(jit, "main");
    if (!program) {
        fprintf(stderr, "error: %s\n", gate_jit_error(jit));
        return 1;
    }
    return all_are_fast(unit) ? program(argc - 2, argv + 2) : 1;
}
