/* What a process pays, from its start to its end, to JIT one function on the fast engine. */
#include "bench.h"

#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    RUNS = 100
};

static void run_program(void *path)
{
    for (int run = 0; run < RUNS; run++) {
        pid_t child = 0;
        int status = -1;
        if (!posix_spawn(&child, path, NULL, NULL, (char *[]){path, NULL}, environ))
            waitpid(child, &status, 0);
        bench_check(!status, "%s failed", (char *)path);
    }
}

/* The kernel counts what a process had before its exec too. After a fork that is only what has been
 * written to, which is less than any program needs; posix_spawn would lend it all of this one. */
static double peak_megabytes(char *path)
{
    pid_t child = fork();
    if (!child) {
        execv(path, (char *[]){path, NULL});
        _exit(EXIT_FAILURE);
    }
    int status = -1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    bench_check(!status, "%s failed", path);
    return (double)usage.ru_maxrss / 1024;
}

int main(void)
{
    static const char peer[] = "an empty C program";
    struct contender programs[] = {{run_program, "bench/start_jit", 0},
                                   {run_program, "bench/start_empty", 0}};
    bench_race(programs, 2);
    double jit = peak_megabytes(programs[0].user);
    double empty = peak_megabytes(programs[1].user);
    bench_begin("A whole process",
                "A program builds one function, compiles it on the fast engine, calls it and ends. "
                "Its time runs from spawning it to its exit.");
    bench_compare("Time", programs[0].seconds / RUNS, "s", peer, programs[1].seconds / RUNS, 2);
    bench_compare("Peak resident memory", jit, "MB", peer, empty, 0);
    bench_figure("Memory beyond the empty program's", jit - empty, "MB", 3);
    return 0;
}
