/* The program that start.c measures. */
#include <gate/gate.h>

int main(void)
{
    gate_module *m = gate_module_new("start", NULL);
    gate_type word = gate_type_int(m, 64);
    gate_circuit *c = gate_circuit_new(m, "square", gate_type_function(m, word, &word, 1));
    gate_return(c, gate_mul(c, gate_arg(c, 0), gate_arg(c, 0)));

    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_FAST);
    gate_jit *jit = gate_jit_new();
    gate_unit unit = gate_jit_add(jit, m, options);
    int64_t (*square)(int64_t) = gate_jit_lookup(jit, "square");
    bool is_right =
        square && square(7) == 49 && gate_jit_circuit_engine(jit, unit, 0) == GATE_ENGINE_FAST;
    gate_jit_free(jit);
    gate_options_free(options);
    gate_module_free(m);
    return !is_right;
}
