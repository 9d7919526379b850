#include "bench.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

int bench_rounds(void)
{
    const char *rounds = getenv("BENCH_ROUNDS");
    return rounds ? (int)strtol(rounds, NULL, 10) : 5;
}

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double bench_now(void)
{
    if (!getenv("BENCH_CPU_TIME"))
        return read_clock(CLOCK_MONOTONIC);
    struct rusage children;
    getrusage(RUSAGE_CHILDREN, &children);
    return read_clock(CLOCK_PROCESS_CPUTIME_ID) +
           (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

void bench_race(struct contender *contenders, size_t count)
{
    for (size_t i = 0; i < count; i++)
        contenders[i].seconds = INFINITY;
    for (int round = 0; round < bench_rounds(); round++)
        for (size_t i = 0; i < count; i++) {
            double start = bench_now();
            contenders[i].run(contenders[i].user);
            contenders[i].seconds = fmin(contenders[i].seconds, bench_now() - start);
        }
}

void bench_check(bool is_right, const char *format, ...)
{
    if (is_right)
        return;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(1);
}

void bench_begin(const char *title, const char *method)
{
    printf("## %s\n\n%s\n\n", title, method);
}

void bench_compare(const char *work, double value, const char *unit, const char *peer,
                   double peer_value, double most)
{
    printf("%s\t%g\t%s\t%s\t%g\t%g\n", work, value, unit, peer, peer_value, most);
    fflush(stdout);
}

void bench_figure(const char *work, double value, const char *unit, double most)
{
    bench_compare(work, value, unit, "", 0, most);
}
