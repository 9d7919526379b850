/* jit FILE ENGINE LEVEL [--stack-maps]: runs a module in the host, once sure that the engine has
 * compiled all of it. */
#include "host.h"

#include <gate/gate.h>
#include <stdio.h>
#include <string.h>

static gate_jit *jit;

static void *find(const char *name)
{
    return gate_jit_lookup(jit, name);
}

static gate_unit load(const char *path, gate_engine engine, uint32_t level, bool stack_maps)
{
    gate_module *m = gate_module_parse_file(path, NULL, 0);
    gate_options *options = gate_options_new();
    gate_options_set_engine(options, engine);
    gate_options_set_level(options, level);
    gate_options_set_stack_maps(options, stack_maps);
    gate_unit unit = gate_jit_add(jit, m, options);
    gate_options_free(options);
    gate_module_free(m);
    if (!unit)
        puts(gate_jit_error(jit));
    for (size_t i = 0; unit && i < gate_jit_circuit_count(jit, unit); i++) {
        if (gate_jit_circuit_engine(jit, unit, i) == engine)
            continue;
        printf("%s went to another engine: %s\n", gate_jit_circuit_name(jit, unit, i),
               gate_jit_circuit_fallback(jit, unit, i));
        return NULL;
    }
    return unit;
}

int main(int argc, char **argv)
{
    gate_engine engine = 0;
    while (strcmp(argv[2], gate_engine_name(engine)) != 0)
        engine++;
    jit = gate_jit_new();
    gate_unit unit = load(argv[1], engine, (uint32_t)(argv[3][0] - '0'), argc > 4);
    int status = !unit || host_run(find, gate_jit_stack_maps(jit, unit),
                                   gate_jit_stack_maps_size(jit, unit));
    gate_jit_free(jit);
    return status;
}
