/* `fallbacks LEVEL` gives the .gate text on its standard input to the fast engine, and prints a
 * line for each circuit that is left to LLVM: "fallback: REASON". t/cases.py reads them. */
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: fallbacks LEVEL <FILE\n", stderr);
        return 2;
    }
    gate_module *m = gate_module_parse_file("/dev/stdin", NULL, 0);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_level(options, strtoul(argv[1], NULL, 10));
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    gate_unit unit = gate_jit_add(jit, m, options);
    if (!unit)
        fprintf(stderr, "error: %s\n", gate_jit_error(jit));
    for (size_t i = 0; i < gate_jit_circuit_count(jit, unit); i++)
        if (gate_jit_circuit_engine(jit, unit, i) != GATE_ENGINE_FAST)
            printf("fallback: %s\n", gate_jit_circuit_fallback(jit, unit, i));
    gate_jit_free(jit);
    gate_options_free(options);
    gate_module_free(m);
    return !unit;
}
