#include "support.h"

#include <string.h>

gate_module *parse(const char *text)
{
    gate_module *m = gate_module_parse("test", text, strlen(text), NULL, 0);
    if (gate_module_error(m))
        tap_ok(false, "the text reads: %s", gate_module_error(m));
    return m;
}

gate_circuit *circuit_named(gate_module *m, const char *name)
{
    gate_symbol symbol = gate_module_find_symbol(m, name);
    return symbol ? gate_symbol_circuit(m, symbol) : NULL;
}

gate_ref gate_named(gate_circuit *c, const char *name)
{
    gate_ref ref = gate_circuit_entry(c);
    while (ref && strcmp(gate_ref_name(c, ref), name) != 0)
        ref = gate_ref_next(c, ref);
    return ref;
}

gate_ref first_gate(gate_circuit *c, gate_opcode op)
{
    gate_ref ref = gate_circuit_entry(c);
    while (ref && gate_ref_opcode(c, ref) != op)
        ref = gate_ref_next(c, ref);
    return ref;
}

size_t count_uses(gate_circuit *c, gate_ref ref)
{
    size_t count = 0;
    for (gate_use use = gate_ref_first_use(c, ref); use; use = gate_use_next(c, use))
        count++;
    return count;
}

void refuses(gate_module *m, bool result, gate_error_code code, const char *message)
{
    const char *error = gate_module_error(m);
    if (!tap_ok(!result && gate_module_error_code(m) == code && strstr(error, message),
                "refused: %s", message))
        tap_note("error %d: %s", gate_module_error_code(m), error ? error : "none");
    gate_module_clear_error(m);
}

void gives(gate_module *m, const char *circuit, uint64_t argument, uint64_t expected,
           const char *name)
{
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, GATE_ENGINE_INTERP);
    gate_options_set_level(options, 0);
    gate_jit *jit = gate_jit_new();
    gate_jit_add(jit, m, options);
    gate_function *function = gate_jit_function(jit, circuit);
    uint64_t result = ~expected;
    gate_function_call(function, &argument, 1, &result);
    if (!tap_is((int64_t)result, (int64_t)expected, "%s", name) && gate_jit_error(jit))
        tap_note("%s", gate_jit_error(jit));
    gate_function_free(function);
    gate_jit_free(jit);
    gate_options_free(options);
}
