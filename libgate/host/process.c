/* Calls of the dynamic linker and the kernel that belong to no larger job. */
#include "host/process.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

void *host_find_symbol(const char *name)
{
    return dlsym(RTLD_DEFAULT, name);
}

/* One appending write keeps the lines of several threads whole. A profile that lacks names is no
 * reason to refuse the code, so a failure goes unreported. */
void host_append_perf_map(const char *lines, size_t size)
{
    char path[sizeof "/tmp/perf-4294967296.map"];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    int file = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOFOLLOW, 0600);
    if (file < 0)
        return;
    ssize_t written = write(file, lines, size);
    (void)written;
    close(file);
}

uint32_t host_count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) ? 1 : CPU_COUNT(&cores);
}

int64_t host_nanoseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (int64_t)time.tv_sec * 1000 * 1000 * 1000 + time.tv_nsec;
}
