/* The program that jit_names.py runs under gdb. It stops in the host below two circuits, and again
 * once their unit is gone.
 *
 *     debugged llvm|fast|object */
#include "support.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char text[] = "import func @stop()\n"
                           "func @inner_circuit() noinline {\n"
                           "    call @stop()\n"
                           "    opaque\n"
                           "    return\n"
                           "}\n"
                           "export func @outer_circuit() {\n"
                           "    call @inner_circuit()\n"
                           "    opaque\n"
                           "    return\n"
                           "}\n"
                           "export func @\"two\\nlines\"() {\n return\n}\n";

static void stop(void)
{
    raise(SIGWINCH);
}

static gate_unit add_object(gate_jit *jit)
{
    gate_module *m = parse(text);
    gate_object *object = gate_compile(m, NULL);
    gate_unit unit = gate_jit_add_object(jit, gate_object_bytes(object), gate_object_size(object));
    gate_object_free(object);
    gate_module_free(m);
    return unit;
}

int main(int argc, char **argv)
{
    gate_jit *jit = gate_jit_new();
    gate_jit_define(jit, "stop", stop);
    gate_jit_set_gdb(jit, true);
    gate_jit_set_perf(jit, true);
    const char *way = argc > 1 ? argv[1] : "llvm";
    gate_unit unit =
        strcmp(way, "object") == 0
            ? add_object(jit)
            : add(jit, strcmp(way, "fast") == 0 ? GATE_ENGINE_FAST : GATE_ENGINE_LLVM, text);
    void (*outer)(void) = gate_jit_lookup(jit, "outer_circuit");
    printf("process %d has %lx %zx\n", (int)getpid(), (unsigned long)outer,
           gate_jit_symbol_size(jit, "outer_circuit"));
    fflush(stdout);
    outer();
    gate_jit_remove(jit, unit);
    stop();
    gate_jit_free(jit);
    return 0;
}
