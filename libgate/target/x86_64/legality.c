/* What the code generators for x86-64 can be given. */
#include "target/legality.h"

/* clang-format off */
static const struct special_instruction special_instructions[] = {
    {GATE_OP_PEXT, 32, 0, false, "bmi2", "llvm.x86.bmi.pext.32"},
    {GATE_OP_PEXT, 64, 0, false, "bmi2", "llvm.x86.bmi.pext.64"},
    {GATE_OP_PDEP, 32, 0, false, "bmi2", "llvm.x86.bmi.pdep.32"},
    {GATE_OP_PDEP, 64, 0, false, "bmi2", "llvm.x86.bmi.pdep.64"},
    {GATE_OP_CLMUL, 64, 0, false, "pclmul", "llvm.x86.pclmulqdq"},
    {GATE_OP_CLMULH, 64, 0, false, "pclmul", "llvm.x86.pclmulqdq"},
    {GATE_OP_CRC32C, 8, 0, false, "crc32", "llvm.x86.sse42.crc32.32.8"},
    {GATE_OP_CRC32C, 16, 0, false, "crc32", "llvm.x86.sse42.crc32.32.16"},
    {GATE_OP_CRC32C, 32, 0, false, "crc32", "llvm.x86.sse42.crc32.32.32"},
    {GATE_OP_CRC32C, 64, 0, false, "crc32", "llvm.x86.sse42.crc32.64.64"},
    {GATE_OP_SWIZZLE, 8, 16, true, "ssse3", "llvm.x86.ssse3.pshuf.b.128"},
    {GATE_OP_SWIZZLE, 32, 8, true, "avx2", "llvm.x86.avx2.permd"},
    {GATE_OP_PAUSE, 0, 0, false, NULL, "llvm.x86.sse2.pause"},
    {0},
};

const struct legality x86_64_legality = {
    .llvm.by_opcode = {
        /* LLVM's minimum leaves a signalling NaN as it is. */
        [GATE_OP_FMIN] = {.expand = ON_ALL},
        [GATE_OP_FMAX] = {.expand = ON_ALL},
    },
    .llvm_faults = LLVM_ROTATES_BY_WHOLE_LANES | LLVM_HANGS_ON_UNEVEN_MASKS | LLVM_OVERRUNS_SHORT_MASKS |
                   (GATE_LLVM_MAJOR >= 21 ? LLVM_PAIRS_ONLY_I128 : 0),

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
    .fast_vectors.by_opcode = {
        [GATE_OP_MUL] = {.widen = ON_I8},
        [GATE_OP_SMULH] = {.expand = ON_I8 | ON_I32},
        [GATE_OP_UMULH] = {.expand = ON_I8 | ON_I32},
        [GATE_OP_SHL] = {.widen = ON_I8 | ON_I16},
        [GATE_OP_LSHR] = {.widen = ON_I8 | ON_I16},
        [GATE_OP_ASHR] = {.widen = ON_I8 | ON_I16},
        [GATE_OP_CLZ] = {.expand = ON_ALL},
        [GATE_OP_POPCNT] = {.expand = ON_ALL},
        [GATE_OP_ABS] = {.expand = ON_I64},
        [GATE_OP_SADD_SAT] = {.expand = ON_I32 | ON_I64},
        [GATE_OP_UADD_SAT] = {.expand = ON_I32 | ON_I64},
        [GATE_OP_SSUB_SAT] = {.expand = ON_I32 | ON_I64},
        [GATE_OP_USUB_SAT] = {.expand = ON_I32 | ON_I64},
        [GATE_OP_FMULADD] = {.expand = ON_ALL},
        [GATE_OP_FMIN] = {.expand = ON_ALL},
        [GATE_OP_FMAX] = {.expand = ON_ALL},
        [GATE_OP_FMINNUM] = {.expand = ON_ALL},
        [GATE_OP_FMAXNUM] = {.expand = ON_ALL},
        [GATE_OP_ROUND] = {.expand = ON_ALL},
        [GATE_OP_STOF] = {.scalarize = ON_I64},
        [GATE_OP_UTOF] = {.scalarize = ON_I32 | ON_I64},
        [GATE_OP_FTOS] = {.scalarize = ON_I64, .expand_strict = ON_ALL},
        [GATE_OP_FTOU] = {.scalarize = ON_I32 | ON_I64},
    },
    .fast_registers = {32, .least_vector_bytes = 16, .has_masked_accesses = true,
                       .integer_results = 3, .float_results = 2},
    .special_instructions = special_instructions,
};
/* clang-format on */
