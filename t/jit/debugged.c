/* The program that names.py runs under gdb. It stops in the host below two circuits, and again
 * once their unit is gone.
 *
 *     debugged llvm|fast|object */
#include "../host/scenario.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char text[] = "import func @stop()\n"
                           "func @inner_circuit() noinline at(\"demo.js\", 1) {\n"
                           "    call @stop() at(\"demo.js\", 2, 5)\n"
                           "    opaque\n"
                           "    return\n"
                           "}\n"
                           "export func @outer_circuit() at(\"demo.js\", 10) {\n"
                           "    call @inner_circuit() at(\"demo.js\", 11, 5)\n"
                           "    opaque\n"
                           "    return\n"
                           "}\n"
                           "export func @\"two\\nlines\"() {\n return\n}\n";

static void stop(void)
{
    raise(SIGWINCH);
}

int main(int argc, char **argv)
{
    gate_jit *jit = gate_jit_new();
    gate_jit_define(jit, "stop", stop);
    gate_jit_set_gdb(jit, true);
    gate_jit_set_perf(jit, true);
    const char *way = argc > 1 ? argv[1] : "llvm";
    enum way compiler = strcmp(way, "fast") == 0 ? BY_FAST : BY_LLVM;
    gate_unit unit = try_add_by(jit, strcmp(way, "object") == 0 ? BY_OBJECT : compiler, 0, text);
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
