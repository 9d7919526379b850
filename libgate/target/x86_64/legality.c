/* What the code generators for x86-64 can be given. */
#include "target/legality.h"

/* clang-format off */
const struct legality x86_64_legality = {
    .llvm.by_opcode = {
        /* LLVM's minimum leaves a signalling NaN as it is. */
        [GATE_OP_FMIN] = {.expand = ON_ALL},
        [GATE_OP_FMAX] = {.expand = ON_ALL},
    },
    .llvm_faults = LLVM_ROTATES_BY_WHOLE_LANES | LLVM_HANGS_ON_UNEVEN_MASKS,

    .fast.by_opcode = {
        [GATE_OP_SMULH] = {.widen = ON_SUBWORDS},
        [GATE_OP_UMULH] = {.widen = ON_SUBWORDS},
        [GATE_OP_BITREV] = {.expand = ON_ALL},
        [GATE_OP_SMUL_OVERFLOW] = {.widen = ON_SUBWORDS},
        [GATE_OP_SLT] = {.widen = ON_ODD},
        [GATE_OP_SLE] = {.widen = ON_ODD},
        [GATE_OP_SGT] = {.widen = ON_ODD},
        [GATE_OP_SGE] = {.widen = ON_ODD},
        [GATE_OP_FMULADD] = {.expand = ON_ALL},
        [GATE_OP_FMIN] = {.expand = ON_ALL},
        [GATE_OP_FMAX] = {.expand = ON_ALL},
        [GATE_OP_FMINNUM] = {.expand = ON_ALL},
        [GATE_OP_FMAXNUM] = {.expand = ON_ALL},
        [GATE_OP_ROUND] = {.expand = ON_ALL},
        [GATE_OP_UTOF] = {.expand = ON_ALL},
        [GATE_OP_FTOS] = {.expand_strict = ON_ALL},
        [GATE_OP_FTOU] = {.expand = ON_ALL},
    },
    /* As LLVM has it, so that the engines can call each other. */
    .fast.integer_results = 3,
    .fast.float_results = 2,
};
/* clang-format on */
