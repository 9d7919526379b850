/* The processor that this process runs on. */
#ifndef LIBGATE_HOST_CPU_H
#define LIBGATE_HOST_CPU_H

#if defined(__x86_64__)
#define HOST_TARGET x86_64_target
#elif defined(__aarch64__)
#define HOST_TARGET aarch64_target
#else
#error "libgate runs on x86-64 and AArch64"
#endif

#endif
