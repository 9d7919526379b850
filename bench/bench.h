/* What a benchmark in C needs: timing, and the lines that bench/run.py reads. */
#ifndef BENCH_H
#define BENCH_H

#include <stdbool.h>
#include <stddef.h>

/* One way to do a piece of work. */
struct contender {
    void (*run)(void *user);
    void *user;
    double seconds; /* its best, after the race */
};

/* Runs the contenders in turn, for as many rounds as were asked for. */
void bench_race(struct contender *contenders, size_t count);
/* For work with untimed parts: the number of rounds, and the clock, in seconds. */
int bench_rounds(void);
double bench_now(void);

/* Ends the benchmark as failed unless a result is right. */
void bench_check(bool is_right, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Starts the section. The method says what is measured, in Markdown. */
void bench_begin(const char *title, const char *method);
/* A figure beside a peer's. The unit "s" is scaled to fit. `most` is the target for the ratio of
 * the two, or 0 if there is none. */
void bench_compare(const char *work, double value, const char *unit, const char *peer,
                   double peer_value, double most);
/* A figure alone. `most` is the target for it, or 0. */
void bench_figure(const char *work, double value, const char *unit, double most);

#endif
