/* Stands in for libFuzzer, with no clang and no feedback: `TARGET RUNS FILE...` tries each file as
 * it is, and then RUNS seeded mutations. The input at hand is kept in the file `input`. */
#include "fuzz.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    ROOM = 1 << 16
};

static unsigned state = 1;

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room)
{
    size_t at = fuzz_random(&state, size);
    uint8_t byte = fuzz_random(&state, 256);
    return fuzz_splice(data, size, room, at, size > 0, &byte, fuzz_random(&state, 4) > 0);
}

static FILE *open_file(const char *path, const char *mode)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    return file;
}

static void run(const char *path, size_t mutations)
{
    static uint8_t data[ROOM];
    FILE *file = open_file(path, "rb");
    size_t size = fread(data, 1, ROOM, file);
    fclose(file);
    while (mutations--)
        size = LLVMFuzzerCustomMutator(data, size, ROOM, rand_r(&state));
    remove("input"); /* a file that is cut to nothing and rewritten may be flushed to the disk */
    file = open_file("input", "wb");
    fwrite(data, 1, size, file);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: %s RUNS FILE...\n", argv[0]);
        return 2;
    }
    for (int i = 2; i < argc; i++)
        run(argv[i], 0);
    fuzz_verified_count = 0;
    for (long runs = strtol(argv[1], NULL, 10); runs > 0; runs--) {
        const char *path = argv[2 + fuzz_random(&state, argc - 2)];
        run(path, 1 + fuzz_random(&state, 2));
    }
    printf("%lu\n", fuzz_verified_count);
    return 0;
}
