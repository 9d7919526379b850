/* The CPU and feature names that may reach LLVM, which exits or prints on meeting another. */
#ifndef LIBGATE_TARGET_CPU_H
#define LIBGATE_TARGET_CPU_H

#include "base/arena.h"
#include "base/error.h"
#include "target/target.h"

/* A processor as LLVM is told of it. */
struct cpu {
    const struct target *target;
    const char *name;
    const char *features;
};

/* The name that stands for this machine's processor. */
#define CPU_NATIVE "native"

/* Checks a user's choice and completes it. A NULL name is the baseline, and NULL features none. */
bool cpu_choose(struct arena *arena, const struct target *target, const char *name,
                const char *features, struct cpu *cpu, struct error *error);
/* Checks a circuit's own choice, and puts it over one that is made: its name, unless NULL, replaces
 * that one's, and its features come last. */
bool cpu_refine(struct arena *arena, const char *name, const char *features, struct cpu *cpu,
                struct error *error);

#endif
