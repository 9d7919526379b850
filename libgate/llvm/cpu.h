/* This machine's processor, as LLVM sees it. */
#ifndef LIBGATE_LLVM_CPU_H
#define LIBGATE_LLVM_CPU_H

#include "target/cpu.h"

/* As cpu_choose, but `native` gives way to LLVM's own name and features for this machine. */
bool llvm_choose_cpu(struct arena *arena, const struct target *target, const char *name,
                     const char *features, struct cpu *cpu, struct error *error);

#endif
