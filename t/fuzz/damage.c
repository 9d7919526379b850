/* `damage import|load cut|change RUNS FILE` damages a file in RUNS seeded ways, and gives each
 * result to the importer or the JIT in a process of its own. It prints how many were accepted, how
 * many were refused with a message, and how many ended the process. */
#include <gate/gate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Exit statuses that neither LLVM nor a sanitizer uses. */
enum {
    ACCEPTED = 10,
    REFUSED,
    PATIENCE = 60 /* seconds */
};

static int import(const void *bytes, size_t size)
{
    gate_module *m = gate_module_import("input", bytes, size, NULL);
    if (gate_module_error(m))
        return REFUSED;
    return gate_module_verify(m) ? ACCEPTED : EXIT_FAILURE;
}

static int load(const void *bytes, size_t size)
{
    gate_jit *jit = gate_jit_new();
    gate_jit_set_process_symbols(jit, true);
    if (gate_jit_add_object(jit, bytes, size))
        return ACCEPTED;
    return gate_jit_error(jit) ? REFUSED : EXIT_FAILURE;
}

/* `at` is where the file ends, or the byte that gets `noise` added to it. */
static int try_apart(int (*reader)(const void *, size_t), uint8_t *bytes, size_t size, size_t at,
                     uint8_t noise)
{
    if (!fork()) {
        setrlimit(RLIMIT_CORE, &(struct rlimit){0});
        alarm(PATIENCE);
        bytes[at] += noise;
        _exit(reader(bytes, noise ? size : at));
    }
    int status;
    wait(&status);
    return WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    static uint8_t bytes[1 << 20];
    FILE *file = argc == 5 ? fopen(argv[4], "rb") : NULL;
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        fclose(file);
    if (!size) {
        fputs("usage: damage import|load cut|change RUNS FILE\n", stderr);
        return 2;
    }
    int (*reader)(const void *, size_t) = strcmp(argv[1], "load") ? import : load;
    if (try_apart(reader, bytes, size + 1, size, 0) != ACCEPTED) {
        fputs("the file is not accepted as it is\n", stderr);
        return EXIT_FAILURE;
    }

    unsigned state = 1;
    long runs = strtol(argv[3], NULL, 10);
    long accepted = 0;
    long refused = 0;
    for (long run = 0; run < runs; run++) {
        size_t at = rand_r(&state) % size;
        uint8_t noise = strcmp(argv[2], "cut") ? 1 + rand_r(&state) % UINT8_MAX : 0;
        int status = try_apart(reader, bytes, size, at, noise);
        accepted += status == ACCEPTED;
        refused += status == REFUSED;
        if (status != ACCEPTED && status != REFUSED)
            fprintf(stderr, "died: at %zu, plus %u\n", at, noise);
    }
    printf("%ld %ld %ld\n", accepted, refused, runs - accepted - refused);
    return 0;
}
