/* What a target's code generators can be given: the tables that drive lower/legalize.
 *
 * An operation is legal unless a row names its type. So these rows
 *
 *     [GATE_OP_UMULH] = {.widen = ON_I8 | ON_I16},
 *     [GATE_OP_STOF] = {.scalarize = ON_I64 | ON_F32 | ON_VECTORS},
 *
 * say that a high product of 8 or 16 bits is computed in a wider type, and that a vector of i64 is
 * converted to f32 lane by lane. */
#ifndef LIBGATE_TARGET_LEGALITY_H
#define LIBGATE_TARGET_LEGALITY_H

#include <gate/opcodes.h>

#include <stdint.h>

/* A set of types, by three properties: the width of an integer lane, the width of a float lane, and
 * the shape. A property that a set does not mention may be anything, but 0 is the empty set. A
 * conversion between integers and floats has both widths. */
typedef uint16_t type_set;

enum {
    ON_I8 = 1 << 0,
    ON_I16 = 1 << 1,
    ON_I32 = 1 << 2,
    ON_I64 = 1 << 3,
    ON_I128 = 1 << 4,
    ON_I1 = 1 << 13,
    ON_ODD_BELOW_32 = 1 << 5, /* the other widths */
    ON_ODD_BELOW_64 = 1 << 6, /* 33 to 63 bits */
    ON_ODD_BELOW_128 = 1 << 7,
    ON_ODD = ON_I1 | ON_ODD_BELOW_32 | ON_ODD_BELOW_64 | ON_ODD_BELOW_128,
    ON_OVER_64 = ON_ODD_BELOW_128 | ON_I128,
    ON_OVER_32 = ON_ODD_BELOW_64 | ON_I64 | ON_OVER_64,
    ON_INTEGERS = ON_I8 | ON_I16 | ON_I32 | ON_I64 | ON_I128 | ON_ODD,
    ON_IRREGULAR = (ON_ODD & ~ON_I1) | ON_I128, /* as lanes, no vector unit has them */
    ON_SUBWORDS = ON_I8 | ON_I16 | ON_ODD, /* those that do not fill a 32-bit or 64-bit register */

    ON_F32 = 1 << 8,
    ON_F64 = 1 << 9,
    ON_FLOATS = ON_F32 | ON_F64,

    ON_SCALARS = 1 << 10,
    ON_ONE_LANE = 1 << 11,
    ON_MANY_LANES = 1 << 12,
    ON_VECTORS = ON_ONE_LANE | ON_MANY_LANES,
    ON_ALL = ON_SCALARS | ON_VECTORS,
};

/* For which types an operation is rewritten, and how. The first that applies is taken. */
struct actions {
    type_set scalarize; /* done lane by lane */
    /* Expanded, unless its flags or a constant operand rule out the cases in which the engine's own
     * instruction means something else: an `unchecked` shift, say. */
    type_set expand_strict;
    type_set widen;  /* done in a wider type */
    type_set narrow; /* done in pieces of a narrower type */
    type_set expand; /* done by other operations */
};

/* What one compiler lacks. */
struct engine_legality {
    struct actions by_opcode[UINT8_MAX + 1];
    type_set scalarize_all;        /* for every operation that works lane by lane */
    type_set scalarize_floats;     /* for those that compute with floats or compare them */
    type_set scalarize_arithmetic; /* for those that compute with integers, bitwise logic aside */
    type_set halve; /* every operation is done on two halves; only the common table has this */
};

enum {
    MOST_REGISTER_LANES = 32
};

/* What the fast engine's registers hold, and how LLVM would pass values in them. */
struct register_types {
    uint8_t vector_bytes;
    uint8_t least_vector_bytes;   /* of a vector that LLVM has as a type of the machine's */
    bool stretches_short_vectors; /* a shorter one gets wider lanes; or, if it has one, more */
    bool has_masked_accesses;     /* and gathers, of whole registers with lanes of 32 or 64 bits */
    uint8_t integer_results;      /* how many parts of a result come back in registers */
    uint8_t float_results;
};

/* The faults of LLVM's code generator for a target. llvm/repair has the reason for each. */
enum llvm_fault {
    LLVM_NEGATES_FMA = 1 << 0,
    LLVM_SELECTS_BY_MINIMUM = 1 << 1,
    LLVM_CUTS_LONG_FACTORS = 1 << 2,
    LLVM_ROTATES_BY_WHOLE_LANES = 1 << 3,
    LLVM_HANGS_ON_UNEVEN_MASKS = 1 << 4,
    LLVM_FAILS_AT_LEVEL_0 = 1 << 5,
    LLVM_ROUNDS_TWICE = 1 << 6,
    LLVM_FLUSHES_SUBNORMALS = 1 << 7,
    LLVM_ROUNDS_WITHOUT_QUIETING = 1 << 8,
    LLVM_MISREADS_UNEVEN_ARGUMENTS = 1 << 9, /* for this and the next, see lower/classify.c */
    LLVM_OVERLAPS_VECTOR_FIELDS = 1 << 10,
    LLVM_OVERRUNS_SHORT_MASKS = 1 << 11,
    LLVM_EXCHANGE_SPOILS_FLAGS = 1 << 12,
    LLVM_COMPARES_BY_MINIMUM = 1 << 13,
    LLVM_PAIRS_ONLY_I128 = 1 << 14, /* see lower/abi.h */
    LLVM_MERGES_INTO_LIVE_REGISTERS = 1 << 15,
};

/* An instruction for an operation that is otherwise expanded. Both compilers have it, if the CPU
 * has the feature. */
struct special_instruction {
    uint8_t op;
    uint8_t bits;          /* of the first operand's lanes */
    uint8_t lanes;         /* 0 for a scalar */
    bool wraps;            /* a swizzle does not give zero for every index past the last lane */
    const char *feature;   /* NULL if every CPU has it */
    const char *intrinsic; /* LLVM's */
};

struct legality {
    struct engine_legality llvm;
    struct engine_legality fast; /* for scalars */
    struct engine_legality fast_vectors;
    struct register_types fast_registers;
    const struct special_instruction *special_instructions; /* ends with an empty one */
    uint32_t llvm_faults;
};

/* The instruction for an operation on a shape, or NULL. `features` lists the CPU's. */
const struct special_instruction *legality_find_instruction(const struct legality *legality,
                                                            const char *features, gate_opcode op,
                                                            uint32_t bits, uint32_t lanes);

/* What the compilers lack on every target. A target's own rows add to these. */
extern const struct legality common_legality;

extern const struct legality x86_64_legality;
extern const struct legality aarch64_legality;
extern const struct legality armv7_legality;
extern const struct legality riscv64_legality;

#endif
