/* What the code generators for AArch64 can be given. */
#include "target/legality.h"

const struct legality aarch64_legality = {
    .llvm_faults = LLVM_NEGATES_FMA | LLVM_SELECTS_BY_MINIMUM | LLVM_CUTS_LONG_FACTORS,
};
