/* host KERNEL N: prints what a kernel makes of N. Nothing in its glue is ever called. */
#include <dlfcn.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t give_up(void *glue)
{
    (void)glue;
    abort();
}

void rest(void *glue)
{
    give_up(glue);
}

/* The small integers from 0 up. */
static uint64_t new_array(uint64_t length)
{
    uint64_t *array = calloc(1 + length, sizeof *array);
    array[0] = length;
    for (uint64_t i = 0; i < length; i++)
        array[1 + i] = 2 * i + 1;
    return (uintptr_t)array | UINT64_C(0x7ff0) << 48;
}

int main(int argc, char **argv)
{
    uint64_t glue[8] = {0};
    uint64_t (*kernel)(void *, uint64_t) = dlsym(RTLD_DEFAULT, argv[1]);
    uint64_t n = strtoull(argv[argc - 1], NULL, 10);
    if (!strncmp(argv[1], "fib", strlen("fib")))
        n = 2 * n + 1;
    else if (!strncmp(argv[1], "sum", strlen("sum")))
        n = new_array(n);
    printf("%" PRIu64 "\n", kernel(glue, n));
    return 0;
}
