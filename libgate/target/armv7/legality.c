/* What the code generators for ARMv7 can be given. */
#include "target/legality.h"

/* clang-format off */
static const struct special_instruction special_instructions[] = {
    {GATE_OP_PAUSE, 0, 0, false, NULL, "llvm.arm.hint"},
    {0},
};

const struct legality armv7_legality = {
    .llvm.by_opcode = {
        /* For these, LLVM would call helpers that libgcc lacks. */
        [GATE_OP_ROTL] = {.expand = ON_ODD_BELOW_128},
        [GATE_OP_ROTR] = {.expand = ON_ODD_BELOW_128},
        [GATE_OP_FSHL] = {.expand = ON_ODD_BELOW_128},
        [GATE_OP_FSHR] = {.expand = ON_ODD_BELOW_128},
        [GATE_OP_SMUL_OVERFLOW] = {.expand = ON_OVER_32},
        [GATE_OP_STOF] = {.narrow = ON_OVER_64},
        [GATE_OP_UTOF] = {.narrow = ON_OVER_64},
        [GATE_OP_FTOS] = {.expand_strict = ON_OVER_64, .narrow = ON_OVER_64},
        [GATE_OP_FTOU] = {.expand_strict = ON_OVER_64, .narrow = ON_OVER_64},
        /* LLVM aborts on its own minimum. */
        [GATE_OP_FMIN] = {.expand = ON_ALL},
        [GATE_OP_FMAX] = {.expand = ON_ALL},
        /* For the rest, see LLVM_FLUSHES_SUBNORMALS. A demotion counts since its result may be
         * multiplied, to quiet a NaN. */
        [GATE_OP_FDEMOTE] = {.scalarize = ON_VECTORS},
        [GATE_OP_REDUCE] = {.expand = ON_FLOATS},
    },
    .llvm.scalarize_floats = ON_F32 | ON_VECTORS,
    .llvm_faults = LLVM_NEGATES_FMA | LLVM_SELECTS_BY_MINIMUM | LLVM_FAILS_AT_LEVEL_0 |
                   LLVM_MERGES_INTO_LIVE_REGISTERS |
                   LLVM_FLUSHES_SUBNORMALS | LLVM_COMPARES_BY_MINIMUM,
    .special_instructions = special_instructions,
};
/* clang-format on */
