/* What clang makes intrinsics, atomics, vectors and empty assembly of. */
#include <limits.h>
#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef int ints __attribute__((vector_size(16)));
typedef float floats __attribute__((vector_size(16)));

static volatile unsigned bits = 0x00f01234;
static volatile double reals[] = {0.0, -0.0, 5e-324, -2.5, 0.75, INFINITY, -INFINITY, NAN};

static void integers(void)
{
    int result;
    unsigned long long wide;
    printf("%d %d %d %x %x %x\n", __builtin_clz(bits), __builtin_ctz(bits),
           __builtin_popcount(bits), __builtin_bswap32(bits), __builtin_bitreverse32(bits),
           __builtin_rotateleft32(bits, 12));
    printf("%d %d %d %d\n", __builtin_add_overflow(INT_MAX, (int)bits, &result),
           __builtin_mul_overflow((int)bits, 3, &result), __builtin_sub_overflow(1u, bits, &wide),
           __builtin_elementwise_add_sat((int)bits, INT_MAX));
    unsigned _BitInt(37) odd = (unsigned _BitInt(37))bits * bits;
    printf("%d %llx %llx\n", result, wide, (unsigned long long)odd);
}

static void floating(void)
{
    for (size_t i = 0; i < sizeof reals / sizeof *reals; i++) {
        double x = reals[i];
        printf("%d%d%d%d%d%d ", !!isnan(x), !!isinf(x), !!isfinite(x), !!isnormal(x), !!signbit(x),
               __builtin_issubnormal(x));
        printf("%g %g %g %g %g %g\n", floor(x), round(x), rint(x), fabs(x), copysign(3, x),
               fmax(x, 0.5));
    }
    double x = reals[4];
    printf("%.9g %.9g %.6g %g %ld %g\n", sin(x), pow(x, x), expf((float)x), fma(x, x, x),
           lround(10 * x), __builtin_powi(x, (int)(bits & 7)));
}

static void atomics(void)
{
    static _Atomic int counter = 5;
    static _Atomic float real = 1.5f;
    static void *_Atomic pointer;
    int expected = 4;
    atomic_fetch_add(&counter, 2);
    int failed = !atomic_compare_exchange_strong(&counter, &expected, 0);
    int swapped = atomic_compare_exchange_strong(&counter, &expected, 12);
    atomic_fetch_xor_explicit(&counter, 5, memory_order_relaxed);
    atomic_thread_fence(memory_order_seq_cst);
    atomic_signal_fence(memory_order_seq_cst);
    __c11_atomic_fetch_add(&real, 2.25f, memory_order_acq_rel);
    atomic_store(&pointer, &expected);
    printf("%d %d %d %g %d\n", failed, swapped, counter, (double)real,
           *(int *)atomic_exchange(&pointer, NULL));
}

static void vectors(void)
{
    ints a = {1, -2, (int)bits & 7, 4};
    ints b = __builtin_shufflevector(a, a * a, 7, 0, 5, 2) + (a < 2);
    floats c = __builtin_convertvector(b, floats) / 4;
    b[bits & 3] = 9;
    printf("%d %d %g %d %d\n", b[0], b[3], c[2], __builtin_reduce_add(b), __builtin_reduce_min(a));
}

/* Optimised, these become vector code, reductions and calls of memset and memmove. */
static void loops(void)
{
    static short table[200];
    int count = (int)(bits & 0xff) + 100, sum = 0, most = 0;
    for (int i = 0; i < count; i++)
        table[i] = (short)(i * i - 9000);
    memmove(table + 1, table, 50 * sizeof *table);
    for (int i = 0; i < count; i++) {
        sum += table[i] < 0 ? -table[i] : table[i];
        most = table[i] > most ? table[i] : most;
    }
    printf("%d %d\n", sum, most);
}

static void hints(void)
{
    int value = (int)bits, copy;
    __asm__("" : "+r"(value));
    __asm__("" : "=r"(copy) : "0"(value + 1));
    __asm__ volatile("" : : "r"(&copy) : "memory");
    __builtin_prefetch(&value);
    __builtin_assume(value > 0);
    if (__builtin_expect(copy > value, 0))
        printf("%d %d %d\n", value, copy, __builtin_constant_p(value));
}

int main(void)
{
    integers();
    floating();
    atomics();
    vectors();
    loops();
    hints();
    return 0;
}
