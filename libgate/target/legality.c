/* What the compilers lack on every target. */
#include "target/legality.h"

#include "base/words.h"

#include <string.h>

const struct special_instruction *legality_find_instruction(const struct legality *legality,
                                                            const char *features, gate_opcode op,
                                                            uint32_t bits, uint32_t lanes)
{
    for (const struct special_instruction *row = legality->special_instructions; row->op; row++)
        if (row->op == op && row->bits == bits && row->lanes == lanes &&
            (!row->feature ||
             (features && words_have(features, row->feature, strlen(row->feature)))))
            return row;
    return NULL;
}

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
        /* The rules for these leave what the target has a special instruction for. */
        [GATE_OP_PEXT] = {.scalarize = ON_VECTORS, .expand = ON_ALL},
        [GATE_OP_PDEP] = {.scalarize = ON_VECTORS, .expand = ON_ALL},
        [GATE_OP_CLMUL] = {.scalarize = ON_VECTORS, .expand = ON_ALL},
        [GATE_OP_CLMULH] = {.scalarize = ON_VECTORS, .expand = ON_ALL},
        [GATE_OP_CRC32C] = {.expand = ON_ALL},
        [GATE_OP_SWIZZLE] = {.expand = ON_ALL},
        [GATE_OP_COMPRESS] = {.expand = ON_ALL},
        [GATE_OP_MASKED_LOAD] = {.expand = ON_ALL},
        [GATE_OP_MASKED_STORE] = {.expand = ON_ALL},
        [GATE_OP_GATHER] = {.expand = ON_ALL},
        [GATE_OP_SCATTER] = {.expand = ON_ALL},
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
        [GATE_OP_PEXT] = {.expand = ON_ALL},
        [GATE_OP_PDEP] = {.expand = ON_ALL},
        [GATE_OP_CLMUL] = {.expand = ON_ALL},
        [GATE_OP_CLMULH] = {.expand = ON_ALL},
        [GATE_OP_CRC32C] = {.expand = ON_ALL},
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
        [GATE_OP_LOAD] = {.narrow = ON_ODD},
        [GATE_OP_STORE] = {.narrow = ON_ODD},
    },
    .fast.halve = ON_OVER_64,

    /* A row is for a lane's type alone. Vectors are cut to size afterwards. */
    .fast_vectors.scalarize_all = ON_IRREGULAR,
    .fast_vectors.scalarize_arithmetic = ON_I1,
    .fast_vectors.by_opcode = {
        [GATE_OP_SDIV] = {.scalarize = ON_ALL},
        [GATE_OP_UDIV] = {.scalarize = ON_ALL},
        [GATE_OP_SREM] = {.scalarize = ON_ALL},
        [GATE_OP_UREM] = {.scalarize = ON_ALL},
        [GATE_OP_SMULH] = {.scalarize = ON_I64},
        [GATE_OP_UMULH] = {.scalarize = ON_I64},
        [GATE_OP_SHL] = {.expand_strict = ON_ALL},
        [GATE_OP_LSHR] = {.expand_strict = ON_ALL},
        [GATE_OP_ASHR] = {.expand_strict = ON_ALL},
        [GATE_OP_ROTL] = {.expand = ON_ALL},
        [GATE_OP_ROTR] = {.expand = ON_ALL},
        [GATE_OP_FSHL] = {.expand = ON_ALL},
        [GATE_OP_FSHR] = {.expand = ON_ALL},
        [GATE_OP_CTZ] = {.expand = ON_ALL},
        [GATE_OP_BSWAP] = {.expand = ON_ALL},
        [GATE_OP_BITREV] = {.expand = ON_ALL},
        [GATE_OP_SMIN] = {.expand = ON_I64},
        [GATE_OP_SMAX] = {.expand = ON_I64},
        [GATE_OP_UMIN] = {.expand = ON_I64},
        [GATE_OP_UMAX] = {.expand = ON_I64},
        [GATE_OP_PEXT] = {.scalarize = ON_ALL},
        [GATE_OP_PDEP] = {.scalarize = ON_ALL},
        [GATE_OP_CLMUL] = {.scalarize = ON_ALL},
        [GATE_OP_CLMULH] = {.scalarize = ON_ALL},
        [GATE_OP_SADD_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_UADD_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_SSUB_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_USUB_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_SMUL_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_UMUL_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_FREM] = {.scalarize = ON_ALL},
        [GATE_OP_COPYSIGN] = {.expand = ON_ALL},
        [GATE_OP_STOF] = {.widen = ON_SUBWORDS},
        [GATE_OP_UTOF] = {.widen = ON_SUBWORDS},
        [GATE_OP_FTOS] = {.expand_strict = ON_SUBWORDS, .widen = ON_SUBWORDS},
        [GATE_OP_FTOU] = {.expand_strict = ON_SUBWORDS, .widen = ON_SUBWORDS},
        [GATE_OP_BITCAST] = {.expand = ON_ALL},
        [GATE_OP_LOAD] = {.expand = ON_IRREGULAR | ON_I1},
        [GATE_OP_STORE] = {.expand = ON_IRREGULAR | ON_I1},
        [GATE_OP_EXTRACT] = {.narrow = ON_ALL},
        [GATE_OP_INSERT] = {.expand = ON_ALL},
        [GATE_OP_REDUCE] = {.narrow = ON_ALL},
        [GATE_OP_SWIZZLE] = {.expand = ON_ALL},
        [GATE_OP_COMPRESS] = {.expand = ON_ALL},
        [GATE_OP_MASKED_LOAD] = {.expand = ON_ALL},
        [GATE_OP_MASKED_STORE] = {.expand = ON_ALL},
        [GATE_OP_GATHER] = {.expand = ON_ALL},
        [GATE_OP_SCATTER] = {.expand = ON_ALL},
    },
};
/* clang-format on */
