/* What the code generators for x86-64 can be given. */
#include "target/legality.h"

const struct legality x86_64_legality = {
    .llvm_faults = LLVM_ROTATES_BY_WHOLE_LANES | LLVM_HANGS_ON_UNEVEN_MASKS,
};
