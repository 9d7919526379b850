/* gatec --run: calls a module's @main as a C program's is called. */
#include "gatec.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The program's own exit handlers need its code, so these outlive main. */
static gate_jit *jit;
static gate_function *program;

/* Runs the program's destructors. */
static void unload(void)
{
    gate_function_free(program);
    gate_jit_free(jit);
}

/* Why the module has no @main that can be called, or NULL. */
static const char *main_fault(gate_module *m)
{
    gate_symbol symbol = gate_module_find_symbol(m, "main");
    if (!symbol || gate_symbol_get_kind(m, symbol) != GATE_SYMBOL_CIRCUIT)
        return "there is no circuit @main to run";
    gate_type signature = gate_symbol_type(m, symbol);
    gate_type_kind result = gate_type_get_kind(m, gate_signature_result(m, signature));
    uint64_t count = gate_type_count(m, signature);
    bool fits = count <= 3 && (result == GATE_TYPE_INT || result == GATE_TYPE_VOID);
    for (uint64_t i = 0; fits && i < count; i++) {
        gate_type param = gate_type_member(m, signature, i);
        fits = i ? param == gate_type_ptr(m)
                 : param == gate_type_int(m, 32) || param == gate_type_int(m, 64);
    }
    if (!fits)
        return "@main must return an integer or nothing, and take at most (i32, ptr, ptr)";
    gate_symbol_set_linkage(m, symbol, GATE_LINKAGE_EXPORT);
    return NULL;
}

static const char *load(const struct command *command, gate_module *m)
{
    const char *fault = main_fault(m);
    if (fault)
        return fault;
    if (!(jit = gate_jit_new()) || atexit(unload))
        return "out of memory";
    gate_jit_set_process_symbols(jit, true);
    gate_jit_set_gdb(jit, command->debug);
    /* glibc links this one into each program, so no shared library has it. */
    gate_symbol at_exit = gate_module_find_symbol(m, "atexit");
    if (at_exit && gate_symbol_get_kind(m, at_exit) == GATE_SYMBOL_IMPORT)
        gate_jit_define(jit, "atexit", (void *)atexit);
    gate_options_set_consuming(command->options, true);
    if (gate_jit_add(jit, m, command->options))
        program = gate_jit_function(jit, "main");
    return gate_jit_error(jit);
}

int command_run(const struct command *command, gate_module *m)
{
    const char *fault = load(command, m);
    command_warn(m);
    gate_module_free(m);
    if (fault)
        return command_report(command, fault);

    uint64_t arguments[] = {command->argument_count, (uintptr_t)command->arguments,
                            (uintptr_t)environ};
    uint64_t result[2] = {0};
    uint32_t trap =
        gate_function_call(program, arguments, gate_function_param_count(program), result);
    if (!trap)
        return (uint8_t)result[0];
    fflush(stdout);
    fprintf(stderr, "%s: error: trap %u: %s\n", command->input, trap, gate_trap_name(trap));
    for (size_t i = 0; i < gate_backtrace_depth(); i++)
        fprintf(stderr, "    in %s at %s:%u\n", gate_backtrace_circuit(i),
                gate_backtrace_source_file(i) ? gate_backtrace_source_file(i) : "?",
                gate_backtrace_source(i, GATE_SOURCE_LINE));
    return STATUS_BAD_INPUT;
}
