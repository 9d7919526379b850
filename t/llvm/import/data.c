/* Globals, initialisers, linkage, and structs that cross calls. */
#include <complex.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct __attribute__((packed)) odd {
    char tag;
    long long wide;
    int low : 3;
    unsigned high : 20;
    const char *text;
};

struct node {
    const struct node *next;
    short values[3];
};

extern const struct node last;
const struct node first = {&last, {1, -2, 3}}, last = {&first, {4}};
const short *inside = &last.values[0], *before = first.values + 2;
struct odd odd = {'o', -5000000000, -3, 0xfffff, "packed" + 2};
union {
    float number;
    unsigned char bytes[12];
} partly = {-0.0f};
int sparse[1000] = {[7] = 7, [990] = 990};
unsigned long as_number = (unsigned long)&sparse[990];
const wchar_t wide[] = L"w\u4e16";
max_align_t holds_long_double;
_Thread_local int own = 11;

extern int other_name[1000] __attribute__((alias("sparse")));
extern int absent(void) __attribute__((weak));
int renamed __asm__("another.name") = 12;

__attribute__((weak)) int replaceable(void)
{
    return 13;
}

int same_function(void) __attribute__((alias("replaceable")));

__attribute__((constructor(200))) static void second_constructor(void)
{
    puts("second");
}

__attribute__((constructor(101))) static void first_constructor(void)
{
    puts("first");
}

#define PASSES(name, ...)                                                                          \
    struct name {                                                                                  \
        __VA_ARGS__;                                                                               \
    };                                                                                             \
    __attribute__((noinline)) struct name pass_##name(int n, struct name value)                    \
    {                                                                                              \
        value.a += n;                                                                              \
        value.b *= n;                                                                              \
        return value;                                                                              \
    }

PASSES(bytes, signed char a, b, c)
PASSES(mixed, double a; int b)
PASSES(doubles, double a, b, c, d)
PASSES(large, long long a, gap[9], b)

__attribute__((noinline)) signed char narrow(unsigned char a, short b, _Bool c)
{
    return (signed char)(a + b + c);
}

int main(void)
{
    static volatile int three = 3;
    printf("%d %d %d\n", first.next->next->values[1], *inside, *before);
    odd.low++;
    printf("%c %lld %d %u %s\n", odd.tag, odd.wide, odd.low, odd.high, odd.text);
    printf("%g %d %d %x\n", partly.number, other_name[7], *(int *)as_number, (unsigned)wide[1]);
    printf("%d %d %d %d\n", own += three, absent ? absent() : -1, renamed, same_function());

    struct large large = {1, {0}, 2};
    struct mixed mixed = pass_mixed(three, (struct mixed){0.5, -4});
    printf("%d %g %d %g\n", pass_bytes(three, (struct bytes){1, -2, 3}).b, mixed.a, mixed.b,
           pass_doubles(three, (struct doubles){1, 2, 3, 4}).b);
    long long changed = pass_large(three, large).b;
    printf("%lld %lld %d\n", changed, large.b, narrow(250, (short)-three, three));
    lldiv_t parts = lldiv(100, three);
    double complex root = csqrt(-4.0 * (three + 1));
    printf("%lld %lld %g %g\n", parts.quot, parts.rem, creal(root), cimag(root));
    return 0;
}
