/* What the code generators for AArch64 can be given. */
#include "target/legality.h"

/* clang-format off */
static const struct special_instruction special_instructions[] = {
    {GATE_OP_CLMUL, 64, 0, false, "aes", "llvm.aarch64.neon.pmull64"},
    {GATE_OP_CLMULH, 64, 0, false, "aes", "llvm.aarch64.neon.pmull64"},
    {GATE_OP_CRC32C, 8, 0, false, "crc", "llvm.aarch64.crc32cb"},
    {GATE_OP_CRC32C, 16, 0, false, "crc", "llvm.aarch64.crc32ch"},
    {GATE_OP_CRC32C, 32, 0, false, "crc", "llvm.aarch64.crc32cw"},
    {GATE_OP_CRC32C, 64, 0, false, "crc", "llvm.aarch64.crc32cx"},
    {GATE_OP_SWIZZLE, 8, 16, false, NULL, "llvm.aarch64.neon.tbl1"},
    {GATE_OP_PAUSE, 0, 0, false, NULL, "llvm.aarch64.hint"},
    {0},
};

const struct legality aarch64_legality = {
    .llvm.by_opcode = {
        /* LLVM takes the result for the flags when it packs those into bits. */
        [GATE_OP_SADD_OVERFLOW] = {.expand = ON_VECTORS},
        [GATE_OP_UADD_OVERFLOW] = {.expand = ON_VECTORS},
        [GATE_OP_SSUB_OVERFLOW] = {.expand = ON_VECTORS},
        [GATE_OP_USUB_OVERFLOW] = {.expand = ON_VECTORS},
        [GATE_OP_SMUL_OVERFLOW] = {.expand = ON_VECTORS},
        [GATE_OP_UMUL_OVERFLOW] = {.expand = ON_VECTORS},
        /* See LLVM_ROUNDS_TWICE. */
        [GATE_OP_STOF] = {.scalarize = ON_OVER_32 | ON_F32 | ON_VECTORS},
        [GATE_OP_UTOF] = {.scalarize = ON_OVER_32 | ON_F32 | ON_VECTORS},
    },
    .llvm_faults = LLVM_NEGATES_FMA | LLVM_SELECTS_BY_MINIMUM | LLVM_CUTS_LONG_FACTORS |
                   LLVM_ROUNDS_TWICE | LLVM_MISREADS_UNEVEN_ARGUMENTS | LLVM_EXCHANGE_SPOILS_FLAGS |
                   LLVM_COMPARES_BY_MINIMUM,

    .fast.by_opcode = {
        [GATE_OP_SMULH] = {.widen = ON_SUBWORDS | ON_I32},
        [GATE_OP_UMULH] = {.widen = ON_SUBWORDS | ON_I32},
        [GATE_OP_SMUL_OVERFLOW] = {.expand = ON_ALL},
        [GATE_OP_FMINNUM] = {.expand_strict = ON_ALL},
        [GATE_OP_FMAXNUM] = {.expand_strict = ON_ALL},
        [GATE_OP_FTOS] = {.expand_strict = ON_SUBWORDS},
        [GATE_OP_FTOU] = {.expand_strict = ON_SUBWORDS},
    },
    .fast_vectors.by_opcode = {
        [GATE_OP_MUL] = {.scalarize = ON_I64},
        [GATE_OP_SMULH] = {.expand = ON_ALL},
        [GATE_OP_UMULH] = {.expand = ON_ALL},
        [GATE_OP_CLZ] = {.expand = ON_I64},
        [GATE_OP_FMINNUM] = {.expand_strict = ON_ALL},
        [GATE_OP_FMAXNUM] = {.expand_strict = ON_ALL},
        /* By way of f64, these would round twice. */
        [GATE_OP_STOF] = {.scalarize = ON_I64 | ON_F32},
        [GATE_OP_UTOF] = {.scalarize = ON_I64 | ON_F32},
    },
    .fast_registers = {16, .least_vector_bytes = 8, .stretches_short_vectors = true,
                       .integer_results = 8, .float_results = 8},
    .special_instructions = special_instructions,
};
/* clang-format on */
