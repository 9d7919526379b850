#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool holds, const char *message)
{
    if (holds)
        return;
    printf("Bail out! %s\n", message);
    exit(1);
}

gate_module *parse(const char *text)
{
    gate_module *m = gate_module_parse("test", text, strlen(text), NULL, 0);
    require(gate_module_error_code(m) == GATE_OK, gate_module_error(m));
    return m;
}

gate_unit try_add_rooted(gate_jit *jit, gate_engine engine, bool stack_maps, const char *text)
{
    gate_module *m = parse(text);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, 0);
    gate_options_set_stack_maps(options, stack_maps);
    gate_unit unit = gate_jit_add(jit, m, options);
    gate_options_free(options);
    gate_module_free(m);
    return unit;
}

gate_unit try_add(gate_jit *jit, gate_engine engine, const char *text)
{
    return try_add_rooted(jit, engine, false, text);
}

gate_unit add(gate_jit *jit, gate_engine engine, const char *text)
{
    gate_unit unit = try_add(jit, engine, text);
    require(unit, gate_jit_error(jit));
    return unit;
}

int64_t call(gate_jit *jit, const char *name, const uint64_t *items, size_t count)
{
    gate_function *function = gate_jit_function(jit, name);
    require(function, gate_jit_error(jit));
    uint64_t result[4] = {0};
    uint32_t trap = gate_function_call(function, items, count, result);
    gate_function_free(function);
    return trap ? -(int64_t)trap : (int64_t)result[0];
}

void check_refusal(gate_jit *jit, bool succeeded, gate_error_code code, const char *message)
{
    const char *error = gate_jit_error(jit);
    if (!tap_ok(!succeeded && gate_jit_error_code(jit) == code && strstr(error, message),
                "refused: %s", message))
        tap_note("error %d: %s", gate_jit_error_code(jit), error ? error : "none");
    gate_jit_clear_error(jit);
}
