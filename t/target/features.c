/* Prints the CPU features that a module needs, and then those of them that this machine lacks.
 *
 *     features TARGET CPU FEATURES TEXT */
#include "api/boundary.h"
#include "host/cpu.h"
#include "ir/codegen.h"

#include <gate/gate.h>

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv)
{
    gate_module *m =
        argc == 5 ? gate_module_parse("text", argv[4], strlen(argv[4]), argv[1], 0) : NULL;
    if (!m || module_failed(m->ir))
        return 1;
    const char *needed = codegen_needed_features(m->arena, m->ir, argv[2], argv[3]);
    const char *lacking = host_cpu_lacks(m->arena, needed);
    printf("%s\n%s\n", needed, lacking ? lacking : "");
    gate_module_free(m);
    return 0;
}
