/* What the library asks of the process around it. */
#ifndef LIBGATE_HOST_PROCESS_H
#define LIBGATE_HOST_PROCESS_H

#include <stddef.h>
#include <stdint.h>

/* The address of what the process has loaded under a name, or NULL; of a thread-local, the calling
 * thread's copy. */
void *host_find_symbol(const char *name);
/* Appends lines to the file in which perf looks for the names of this process's JIT code. */
void host_append_perf_map(const char *lines, size_t size);
/* How many processors the calling thread may run on. */
uint32_t host_count_cores(void);
/* From some fixed time in the past. */
int64_t host_nanoseconds(void);

#endif
