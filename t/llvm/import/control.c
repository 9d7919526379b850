/* Control flow, stack space and variadic functions. */
#include <alloca.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static volatile int five = 5;

static int threaded(const unsigned char *code)
{
    static void *const labels[] = {&&add, &&twice, &&stop};
    int value = 1;
    goto *labels[*code++];
add:
    value += *code++;
    goto *labels[*code++];
twice:
    value *= 2;
    goto *labels[*code++];
stop:
    return value;
}

static int by_distance(int which)
{
    static const int distances[] = {&&first - &&first, &&second - &&first};
    goto *(&&first + distances[which]);
first:
    return 10;
second:
    return 20;
}

static int irreducible(int n)
{
    int sum = 0;
    if (n & 1)
        goto odd;
    while (n-- > 0) {
        sum += 2;
    odd:
        sum *= 3;
    }
    return sum;
}

/* clang -O2 makes a table of distances of this. */
__attribute__((noinline)) const char *weekday(int day)
{
    switch (day) {
    case 1:
        return "Monday";
    case 2:
        return "Tuesday";
    case 3:
        return "Wednesday";
    case 4:
        return "Thursday";
    case 5:
        return "Friday";
    default:
        return "weekend";
    }
}

/* Without the stack being restored in each round, this would need 400 MB of it. */
static long arrays(int n)
{
    long sum = 0;
    for (int round = 0; round < 4000; round++) {
        volatile char bytes[n * 20000];
        bytes[round] = (char)(round & 63);
        sum += bytes[round];
    }
    char *copy = strcpy(alloca(n + 1), "stack");
    _Alignas(256) volatile char aligned = copy[1];
    return sum + aligned + (long)((unsigned long)&aligned % 256);
}

struct triple {
    double a;
    long b;
    char c[24];
};

static double total(const char *kinds, ...)
{
    va_list first, again;
    va_start(first, kinds);
    va_copy(again, first);
    double sum = 0;
    for (; *kinds; kinds++)
        sum = 2 * sum + (*kinds == 'i'   ? va_arg(first, int)
                         : *kinds == 'l' ? (double)va_arg(first, long long)
                         : *kinds == 'd' ? va_arg(first, double)
                                         : va_arg(first, struct triple).c[23]);
    vprintf("%d %g\n", again);
    va_end(again);
    va_end(first);
    return sum;
}

static jmp_buf place;

__attribute__((noinline)) static void leave(int value)
{
    longjmp(place, value);
}

static int jumps(void)
{
    volatile int rounds = 0;
    int kept = five * 7;
    if (setjmp(place) < 3)
        leave(++rounds);
    return kept + rounds;
}

int main(void)
{
    printf("%d %d %d\n", threaded((const unsigned char[]){0, 4, 1, 1, 0, 1, 2}),
           by_distance(five - 5), by_distance(five - 4));
    printf("%d %d %s %s\n", irreducible(five), irreducible(five + 1), weekday(five),
           weekday(five + 1));
    printf("%ld %d\n", arrays(five), jumps());
    printf("%g\n", total("idlsddddddddiiiiii", 1, 2.5, 1LL << 33, (struct triple){.c[23] = 9}, 1.0,
                         2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 1, 2, 3, 4, 5, 6));
    return 0;
}
