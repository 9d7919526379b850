/* What the code generators for ARMv7 can be given. */
#include "target/legality.h"

const struct legality armv7_legality = {
    .llvm_faults = LLVM_NEGATES_FMA | LLVM_SELECTS_BY_MINIMUM | LLVM_FAILS_AT_LEVEL_0,
};
