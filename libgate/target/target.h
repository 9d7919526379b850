/* The three targets, all little-endian Linux, and the facts that layout needs. */
#ifndef LIBGATE_TARGET_TARGET_H
#define LIBGATE_TARGET_TARGET_H

#include "target/legality.h"
#include "target/linking.h"

enum architecture {
    ARCH_X86_64,
    ARCH_AARCH64,
    ARCH_ARMV7,
    ARCH_COUNT
};

struct target {
    enum architecture architecture;
    const char *triple; /* the canonical spelling, such as "x86_64-linux-gnu" */
    uint32_t pointer_size;
    uint32_t max_int_alignment;
    uint32_t max_vector_alignment;
    uint32_t stack_alignment;
    uint32_t va_list_size;
    const struct legality *legality;
    const struct linking *linking; /* NULL if only LLVM and the system's linker deal with it */
};

extern const struct target target_table[ARCH_COUNT];

/* The target that a triple names in any usual spelling, or NULL. */
const struct target *target_find(const char *triple);
const struct target *target_host(void);

#endif
