/* `load ARGUMENT OBJECT...` loads the objects into a JIT, and makes a generic call of their
 * `i64 run(i64)`: twice, then on another thread, then here again. It prints what comes of each, or
 * why an object is refused. Shared libraries among them are opened for them to import from.
 * objects.py makes the objects. */
#include "../host/scenario.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* For objects to import. */
__attribute__((visibility("default"))) _Thread_local int64_t hosts_own = 1000;

static gate_function *run;
static uint64_t argument;

static void *call_and_print(void *unused)
{
    uint64_t result = 0;
    uint32_t trap = gate_function_call(run, &argument, 1, &result);
    if (trap)
        printf("trap %u\n", trap);
    else
        printf("%ld\n", (long)result);
    return unused;
}

static bool load(gate_jit *jit, const char *path)
{
    static char bytes[1 << 20];
    if (strstr(path, ".so"))
        return dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        fclose(file);
    return gate_jit_add_object(jit, bytes, size);
}

int main(int argc, char **argv)
{
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    for (int i = 2; i < argc; i++)
        load(jit, argv[i]);
    if (!gate_jit_error(jit) && (run = word_function_of(jit, "run"))) {
        argument = strtoull(argv[1], NULL, 10);
        call_and_print(NULL);
        call_and_print(NULL);
        join_thread(start_thread(call_and_print, NULL));
        call_and_print(NULL);
    } else {
        printf("refused: %s\n", gate_jit_error(jit));
    }
    gate_function_free(run);
    gate_jit_free(jit);
    return 0;
}
