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
        [GATE_OP_SHL] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_LSHR] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_ASHR] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_ROTL] = {.expand = ON_SUBWORDS},
        [GATE_OP_ROTR] = {.expand = ON_SUBWORDS},
        [GATE_OP_FSHL] = {.expand = ON_ALL},
        [GATE_OP_FSHR] = {.expand = ON_ALL},
        [GATE_OP_BITREV] = {.expand = ON_ALL},
        [GATE_OP_ABS] = {.expand = ON_ALL},
        [GATE_OP_SMIN] = {.expand = ON_ALL},
        [GATE_OP_SMAX] = {.expand = ON_ALL},
        [GATE_OP_UMIN] = {.expand = ON_ALL},
        [GATE_OP_UMAX] = {.expand = ON_ALL},
        [GATE_OP_SADD_SAT] = {.expand = ON_ALL},
        [GATE_OP_UADD_SAT] = {.expand = ON_ALL},
        [GATE_OP_SSUB_SAT] = {.expand = ON_ALL},
        [GATE_OP_USUB_SAT] = {.expand = ON_ALL},
        [GATE_OP_SADD_OVERFLOW] = {.widen = ON_SUBWORDS},
        [GATE_OP_UADD_OVERFLOW] = {.widen = ON_SUBWORDS},
        [GATE_OP_SSUB_OVERFLOW] = {.widen = ON_SUBWORDS},
        [GATE_OP_USUB_OVERFLOW] = {.widen = ON_SUBWORDS},
        [GATE_OP_SMUL_OVERFLOW] = {.widen = ON_SUBWORDS},
        [GATE_OP_UMUL_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_SLT] = {.widen = ON_ODD},
        [GATE_OP_SLE] = {.widen = ON_ODD},
        [GATE_OP_SGT] = {.widen = ON_ODD},
        [GATE_OP_SGE] = {.widen = ON_ODD},
        [GATE_OP_COPYSIGN] = {.expand = ON_ALL},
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
    /* As LLVM has it, so that the engines can call each other. Two of the floats are the x87's. */
    .fast.integer_results = 3,
    .fast.float_results = 4,
};
/* clang-format on */
