/* The processor that this process runs on. */
#ifndef LIBGATE_HOST_CPU_H
#define LIBGATE_HOST_CPU_H

#include "base/arena.h"

#if defined(__x86_64__)
#define HOST_TARGET x86_64_target
#elif defined(__aarch64__)
#define HOST_TARGET aarch64_target
#else
#error "libgate runs on x86-64 and AArch64"
#endif

/* Its features, by LLVM's names, each followed by a space. */
const char *host_cpu_features(struct arena *arena);
/* Those of a list of features that it lacks or that are unknown, as "avx2, fma"; NULL if none. */
const char *host_cpu_lacks(struct arena *arena, const char *needed);

#endif
