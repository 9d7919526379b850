/* A pass that instruments a C program: when it exits, it tells how many blocks each of its
 * functions has run.
 *
 *     clang -c -emit-llvm program.c && count_blocks program.bc program.o && cc program.o
 */
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>

static bool count_blocks(gate_circuit *c, gate_symbol counter)
{
    gate_type i64 = gate_type_int(gate_circuit_module(c), 64);

    /* The first edit outdates the schedule, so take what is needed from it beforehand. */
    size_t count = gate_circuit_block_count(c);
    gate_ref *heads = calloc(count, sizeof(gate_ref));
    if (!heads)
        return false;
    for (size_t i = 0; i < count; i++)
        heads[i] = gate_block_head(c, gate_circuit_block(c, i));

    gate_ref address = gate_address(c, counter);
    for (size_t i = 0; i < count; i++) {
        gate_circuit_insert_after(c, heads[i]);
        gate_ref so_far = gate_load(c, i64, address);
        gate_store(c, address, gate_add(c, so_far, gate_int(c, i64, 1)));
    }
    free(heads);
    return true;
}

static gate_ref string(gate_circuit *c, const char *text)
{
    gate_module *m = gate_circuit_module(c);
    gate_constant bytes = gate_constant_string(m, text);
    gate_symbol global = gate_global_new_unique(m, "text", gate_constant_type(m, bytes));
    gate_global_set_initializer(m, global, bytes);
    return gate_address(c, global);
}

/* Adds a line to the circuit that reports: dprintf(2, "%s %lld\n", name, counter). */
static void report_count(gate_circuit *report, const char *name, gate_symbol counter)
{
    gate_module *m = gate_circuit_module(report);
    gate_type i32 = gate_type_int(m, 32);
    gate_symbol print = gate_module_find_symbol(m, "dprintf");
    if (!print) {
        gate_type params[] = {i32, gate_type_ptr(m)};
        gate_type signature = gate_type_function(m, i32, params, 2);
        print = gate_import(m, "dprintf",
                            gate_signature_with_flags(m, signature, GATE_SIGNATURE_VARIADIC));
    }
    gate_ref count = gate_load(report, gate_type_int(m, 64), gate_address(report, counter));
    gate_ref arguments[] = {gate_int(report, i32, 2), string(report, "%s %lld\n"),
                            string(report, name), count};
    gate_call(report, print, arguments, 4);
}

static bool instrument(gate_module *m)
{
    gate_type action = gate_type_function(m, gate_type_void(m), NULL, 0);
    gate_circuit *report = gate_circuit_new_unique(m, "report", action);
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s)) {
        gate_circuit *c = gate_symbol_circuit(m, s);
        if (!c || c == report)
            continue;
        gate_symbol counter = gate_global_new_unique(m, "counter", gate_type_int(m, 64));
        if (!count_blocks(c, counter))
            return false;
        /* A function that counts writes memory, whatever it promised before. */
        uint64_t promises = GATE_SYMBOL_READONLY | GATE_SYMBOL_READNONE;
        gate_symbol_set_flags(m, s, gate_symbol_flags(m, s) & ~promises);
        report_count(report, gate_symbol_name(m, s), counter);
    }
    gate_return_void(report);
    return gate_module_add_destructor(m, gate_circuit_symbol(report), 65535);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: count_blocks INPUT.bc OUTPUT.o\n", stderr);
        return 2;
    }
    gate_module *m = gate_module_import_file(argv[1], NULL);
    bool ok = instrument(m) && gate_module_verify(m) && gate_compile_to_file(m, NULL, argv[2]);
    if (!ok)
        fprintf(stderr, "%s\n", gate_module_error(m) ? gate_module_error(m) : "out of memory");
    gate_module_free(m);
    return !ok;
}
