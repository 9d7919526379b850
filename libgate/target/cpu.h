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
    bool is_native; /* this machine's features come before those, until llvm/cpu.c lists them */
};

/* Checks a user's choice and completes it. A NULL name is the baseline, and NULL features none. */
bool cpu_choose(struct arena *arena, const struct target *target, const char *name,
                const char *features, struct cpu *cpu, struct error *error);
/* Checks a circuit's own choice, and puts it over one that is made: its name, unless NULL, replaces
 * that one's, and its features come last. */
bool cpu_refine(struct arena *arena, const char *name, const char *features, struct cpu *cpu,
                struct error *error);

/* A set of a target's features, as bits in the order of its list. */
typedef uint64_t feature_set;

/* What code for a CPU may use, with all that its name and features imply. */
feature_set cpu_features(struct arena *arena, const struct cpu *cpu);
/* The names of those that a processor must have, each followed by a space. */
const char *cpu_spell_needs(struct arena *arena, const struct target *target, feature_set set);

#endif
