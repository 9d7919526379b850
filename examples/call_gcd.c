/* Calls the function in gcd.o, the object that gcd.c writes: cc call_gcd.c gcd.o */
#include <inttypes.h>
#include <stdio.h>

uint64_t gcd(uint64_t a, uint64_t b);

int main(void)
{
    printf("gcd(1071, 462) = %" PRIu64 "\n", gcd(1071, 462));
    return 0;
}
