/* What a target's code generators can be given. */
#ifndef LIBGATE_TARGET_LEGALITY_H
#define LIBGATE_TARGET_LEGALITY_H

#include <stdint.h>

/* The faults of LLVM's code generator for a target. llvm/repair has the reason for each. */
enum llvm_fault {
    LLVM_NEGATES_FMA = 1 << 0,
    LLVM_SELECTS_BY_MINIMUM = 1 << 1,
    LLVM_CUTS_LONG_FACTORS = 1 << 2,
    LLVM_ROTATES_BY_WHOLE_LANES = 1 << 3,
    LLVM_HANGS_ON_UNEVEN_MASKS = 1 << 4,
    LLVM_FAILS_AT_LEVEL_0 = 1 << 5,
};

struct legality {
    uint32_t llvm_faults;
};

extern const struct legality x86_64_legality;
extern const struct legality aarch64_legality;
extern const struct legality armv7_legality;

#endif
