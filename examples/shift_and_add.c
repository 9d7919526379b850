/* A pass that rewrites gates: a product with a constant that has two bits set becomes the sum of
 * two shifts. It reads LLVM IR and prints the result as text.
 *
 *     clang -c -emit-llvm program.c && shift_and_add program.bc > program.gate
 */
#include <gate/gate.h>
#include <stdio.h>

static void rewrite(gate_circuit *c, gate_ref product)
{
    gate_module *m = gate_circuit_module(c);
    gate_type type = gate_ref_type(c, product);
    /* Folding puts a constant operand second. */
    gate_constant factor = gate_ref_constant(c, gate_ref_value(c, product, 1));
    if (!factor || gate_type_get_kind(m, type) != GATE_TYPE_INT || gate_type_bits(m, type) > 64)
        return;
    uint64_t bits = gate_constant_low_bits(m, factor);
    if (__builtin_popcountll(bits) != 2)
        return;

    gate_ref value = gate_ref_value(c, product, 0);
    gate_ref low = gate_shl(c, value, gate_int(c, type, __builtin_ctzll(bits)));
    gate_ref high = gate_shl(c, value, gate_int(c, type, 63 - __builtin_clzll(bits)));
    gate_ref_replace_uses(c, product, gate_add(c, high, low));
    gate_ref_erase(c, product);
}

static void rewrite_all(gate_circuit *c)
{
    for (gate_ref ref = gate_circuit_entry(c); ref; ref = gate_ref_next(c, ref))
        if (gate_ref_opcode(c, ref) == GATE_OP_MUL)
            rewrite(c, ref);
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: shift_and_add INPUT.bc\n", stderr);
        return 2;
    }
    gate_module *m = gate_module_import_file(argv[1], NULL);
    gate_module_run_pass(m, GATE_PASS_PROMOTE);
    gate_module_run_pass(m, GATE_PASS_FOLD);
    for (gate_symbol s = gate_module_first_symbol(m); s; s = gate_symbol_next(m, s))
        if (gate_symbol_circuit(m, s))
            rewrite_all(gate_symbol_circuit(m, s));

    bool ok = gate_module_verify(m) && gate_module_write_text(m, "-");
    if (!ok)
        fprintf(stderr, "%s\n", gate_module_error(m));
    gate_module_free(m);
    return !ok;
}
