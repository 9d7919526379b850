/* Straight-line arithmetic that lives by inlining and unrolling: xxHash, in portable C. */
#define XXH_IMPLEMENTATION
#define XXH_STATIC_LINKING_ONLY
#define XXH_VECTOR 0
#include "checksum.h"

#include <xxhash.h>

static unsigned char data[1 << 16];

int main(void)
{
    for (size_t i = 0; i < sizeof data; i++)
        data[i] = (unsigned char)(i * i >> 5);

    uint64_t sums[4] = {0};
    for (int round = 0; round < 1400; round++)
        for (size_t size = 1; size < sizeof data; size += size / 2 + 1) {
            sums[0] += XXH32(data, size, (uint32_t)sums[0]);
            sums[1] += XXH64(data, size, sums[1]);
            sums[2] += XXH3_64bits_withSeed(data, size, sums[2]);
            sums[3] += XXH3_128bits_withSeed(data, size, sums[3]).high64;
        }
    print_checksum("hashes", sums, sizeof sums);
    return 0;
}
