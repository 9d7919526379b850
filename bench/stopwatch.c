/* Times a C program's LLVM bitcode in this process, for compilers.py.
 *
 *     stopwatch FILE                      the seconds that LLVM's parser alone takes
 *     stopwatch FILE LEVEL [ARGUMENT...]  runs it on the fast engine, on one thread
 *
 * After the program's output comes a line: the seconds of reading, of compiling and of the run, and
 * the number of gates that were read. */
#include "bench.h"

#include <gate/gate.h>
#include <llvm-c/BitReader.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>

static int time_parser(const char *path)
{
    LLVMMemoryBufferRef bytes;
    LLVMModuleRef parsed;
    char *message;
    double start = bench_now();
    LLVMContextRef context = LLVMContextCreate();
    bench_check(!LLVMCreateMemoryBufferWithContentsOfFile(path, &bytes, &message) &&
                    !LLVMParseBitcodeInContext2(context, bytes, &parsed),
                "LLVM cannot read %s", path);
    LLVMDisposeMemoryBuffer(bytes);
    LLVMContextDispose(context);
    printf("%g\n", bench_now() - start);
    return 0;
}

static size_t count_gates(gate_module *m)
{
    size_t count = 0;
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s)) {
        gate_circuit *c = gate_symbol_circuit(m, s);
        for (gate_ref ref = c ? gate_circuit_entry(c) : NULL; ref; ref = gate_ref_next(c, ref))
            count++;
    }
    return count;
}

int main(int argc, char **argv)
{
    bench_check(argc >= 2, "usage: stopwatch FILE [LEVEL [ARGUMENT...]]");
    if (argc == 2)
        return time_parser(argv[1]);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_options_set_fallback(options, false);
    gate_options_set_threads(options, 1);
    gate_options_set_consuming(options, true);
    gate_options_set_level(options, (uint32_t)strtoul(argv[2], NULL, 10));

    /* The parser's library is loaded before its clock starts, and so is the importer's. */
    gate_module_free(gate_module_import("empty", "", 0, NULL));
    double start = bench_now();
    gate_module *m = gate_module_import_file(argv[1], NULL);
    double reading = bench_now() - start;
    size_t gates = count_gates(m);
    double read = bench_now();
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    gate_jit_add(jit, m, options);
    int (*program)(int, char **) = gate_jit_lookup(jit, "main");
    double compiled = bench_now();
    bench_check(program, "%s", gate_jit_error(jit));
    int status = program(argc - 2, argv + 2);
    double ran = bench_now();
    printf("%g %g %g %zu\n", reading, compiled - read, ran - compiled, gates);
    gate_jit_free(jit);
    gate_module_free(m);
    gate_options_free(options);
    return status;
}
