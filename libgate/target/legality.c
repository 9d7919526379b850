/* What the compilers lack on every target. */
#include "target/legality.h"

/* clang-format off */
const struct legality common_legality = {
    .llvm.by_opcode = {
        /* LLVM's shifts give poison for a count of the width or more. */
        [GATE_OP_SHL] = {.expand_strict = ON_ALL},
        [GATE_OP_LSHR] = {.expand_strict = ON_ALL},
        [GATE_OP_ASHR] = {.expand_strict = ON_ALL},
        /* It has no high product, but finds one in a product of twice the width. */
        [GATE_OP_SMULH] = {.widen = ON_ODD_BELOW_128, .narrow = ON_I128, .expand = ON_ALL},
        [GATE_OP_UMULH] = {.widen = ON_ODD_BELOW_128, .narrow = ON_I128, .expand = ON_ALL},
        /* It would call a helper that libgcc lacks. */
        [GATE_OP_SMUL_OVERFLOW] = {.expand = ON_OVER_64},
        /* Its minnum gives either zero, and anything for a signalling NaN. */
        [GATE_OP_FMINNUM] = {.expand_strict = ON_ALL},
        [GATE_OP_FMAXNUM] = {.expand_strict = ON_ALL},
        [GATE_OP_REDUCE] = {.expand_strict = ON_FLOATS, .expand = ON_ONE_LANE},
    },
    /* Its code generators take a seldom trodden path for one lane: they abort on some conversions
     * and products, and get some quotients wrong. */
    .llvm.scalarize_all = ON_ONE_LANE,

    /* Written as gates, these gain from every pattern of the instruction selector's. */
    .fast.by_opcode = {
        [GATE_OP_SDIV] = {.expand = ON_ALL},
        [GATE_OP_UDIV] = {.expand = ON_ALL},
        [GATE_OP_SREM] = {.expand = ON_ALL},
        [GATE_OP_UREM] = {.expand = ON_ALL},
        [GATE_OP_SHL] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_LSHR] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_ASHR] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_ROTL] = {.expand = ON_SUBWORDS},
        [GATE_OP_ROTR] = {.expand = ON_SUBWORDS},
        [GATE_OP_FSHL] = {.expand = ON_ALL},
        [GATE_OP_FSHR] = {.expand = ON_ALL},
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
        [GATE_OP_UMUL_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_COPYSIGN] = {.expand = ON_ALL},
        [GATE_OP_EXTRACT] = {.expand = ON_ALL},
        [GATE_OP_ELEMENT] = {.expand = ON_ALL},
        [GATE_OP_OFFSET] = {.widen = ON_SUBWORDS | ON_I32},
        [GATE_OP_SLOT] = {.expand = ON_ALL},
        [GATE_OP_LOAD] = {.narrow = ON_ODD | ON_SCALARS},
        [GATE_OP_STORE] = {.narrow = ON_ODD | ON_SCALARS},
    },
};
/* clang-format on */
