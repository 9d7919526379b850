/* What the code generator for RISC-V can be given. */
#include "target/legality.h"

/* clang-format off */
static const struct special_instruction special_instructions[] = {
    {0},
};

const struct legality riscv64_legality = {
    .llvm_faults = LLVM_OVERLAPS_VECTOR_FIELDS |
                   LLVM_SELECTS_BY_MINIMUM | LLVM_ROUNDS_WITHOUT_QUIETING,
    .special_instructions = special_instructions,
};
/* clang-format on */
