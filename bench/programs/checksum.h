/* How the programs sum up their results: FNV-1a. */
#include <stdint.h>
#include <stdio.h>

static void print_checksum(const char *name, const void *bytes, size_t size)
{
    uint32_t sum = 2166136261u;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const uint8_t *)bytes)[i]) * 16777619u;
    printf("%s %08x\n", name, (unsigned)sum);
}
