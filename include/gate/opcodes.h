/* The opcodes, and the constructors of those that take only operands and at most a type.
 * Generated from libgate/ir/opcodes.def by `make generate`: do not edit. */
/* clang-format off */
#ifndef GATE_OPCODES_H
#define GATE_OPCODES_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a gate does. */
typedef enum gate_opcode {
    GATE_OP_INVALID = 0,
    GATE_OP_ENTRY = 1,
    GATE_OP_BLOCK = 2,
    GATE_OP_BRANCH = 3,
    GATE_OP_IF_TRUE = 4,
    GATE_OP_IF_FALSE = 5,
    GATE_OP_SWITCH = 6,
    GATE_OP_CASE = 7,
    GATE_OP_DEFAULT = 8,
    GATE_OP_MERGE = 9,
    GATE_OP_LOOP = 10,
    GATE_OP_LOOP_BACK = 11,
    GATE_OP_RETURN = 12,
    GATE_OP_TAIL_CALL = 13,
    GATE_OP_THROW = 14,
    GATE_OP_TRAP = 15,
    GATE_OP_UNREACHABLE = 16,
    GATE_OP_DEPEND_ENTRY = 20,
    GATE_OP_DEPEND_SELECTOR = 21,
    GATE_OP_DEPEND_RELAY = 22,
    GATE_OP_DEPEND_AND = 23,
    GATE_OP_ARG = 30,
    GATE_OP_CONST = 31,
    GATE_OP_ADDRESS = 32,
    GATE_OP_SELECTOR = 33,
    GATE_OP_SELECT = 34,
    GATE_OP_FREEZE = 35,
    GATE_OP_OPAQUE = 36,
    GATE_OP_PLACEHOLDER = 37,
    GATE_OP_WATCH = 38,
    GATE_OP_TRAP_IF = 39,
    GATE_OP_ADD = 40,
    GATE_OP_SUB = 41,
    GATE_OP_MUL = 42,
    GATE_OP_SDIV = 43,
    GATE_OP_UDIV = 44,
    GATE_OP_SREM = 45,
    GATE_OP_UREM = 46,
    GATE_OP_SMULH = 47,
    GATE_OP_UMULH = 48,
    GATE_OP_NEG = 49,
    GATE_OP_NOT = 50,
    GATE_OP_AND = 51,
    GATE_OP_OR = 52,
    GATE_OP_XOR = 53,
    GATE_OP_SHL = 54,
    GATE_OP_LSHR = 55,
    GATE_OP_ASHR = 56,
    GATE_OP_ROTL = 57,
    GATE_OP_ROTR = 58,
    GATE_OP_FSHL = 59,
    GATE_OP_FSHR = 60,
    GATE_OP_CLZ = 61,
    GATE_OP_CTZ = 62,
    GATE_OP_POPCNT = 63,
    GATE_OP_BSWAP = 64,
    GATE_OP_BITREV = 65,
    GATE_OP_ABS = 66,
    GATE_OP_SMIN = 67,
    GATE_OP_SMAX = 68,
    GATE_OP_UMIN = 69,
    GATE_OP_UMAX = 70,
    GATE_OP_SADD_SAT = 71,
    GATE_OP_UADD_SAT = 72,
    GATE_OP_SSUB_SAT = 73,
    GATE_OP_USUB_SAT = 74,
    GATE_OP_PEXT = 75,
    GATE_OP_PDEP = 76,
    GATE_OP_CLMUL = 77,
    GATE_OP_CLMULH = 78,
    GATE_OP_CRC32C = 79,
    GATE_OP_SADD_OVERFLOW = 80,
    GATE_OP_UADD_OVERFLOW = 81,
    GATE_OP_SSUB_OVERFLOW = 82,
    GATE_OP_USUB_OVERFLOW = 83,
    GATE_OP_SMUL_OVERFLOW = 84,
    GATE_OP_UMUL_OVERFLOW = 85,
    GATE_OP_FADD = 90,
    GATE_OP_FSUB = 91,
    GATE_OP_FMUL = 92,
    GATE_OP_FDIV = 93,
    GATE_OP_FREM = 94,
    GATE_OP_FNEG = 95,
    GATE_OP_FABS = 96,
    GATE_OP_COPYSIGN = 97,
    GATE_OP_SQRT = 98,
    GATE_OP_FMA = 99,
    GATE_OP_FMULADD = 100,
    GATE_OP_FMIN = 101,
    GATE_OP_FMAX = 102,
    GATE_OP_FMINNUM = 103,
    GATE_OP_FMAXNUM = 104,
    GATE_OP_FLOOR = 105,
    GATE_OP_CEIL = 106,
    GATE_OP_FTRUNC = 107,
    GATE_OP_NEAREST = 108,
    GATE_OP_ROUND = 109,
    GATE_OP_EQ = 120,
    GATE_OP_NE = 121,
    GATE_OP_SLT = 122,
    GATE_OP_SLE = 123,
    GATE_OP_SGT = 124,
    GATE_OP_SGE = 125,
    GATE_OP_ULT = 126,
    GATE_OP_ULE = 127,
    GATE_OP_UGT = 128,
    GATE_OP_UGE = 129,
    GATE_OP_FEQ = 130,
    GATE_OP_FNE = 131,
    GATE_OP_FLT = 132,
    GATE_OP_FLE = 133,
    GATE_OP_FGT = 134,
    GATE_OP_FGE = 135,
    GATE_OP_FORD = 136,
    GATE_OP_FUNO = 137,
    GATE_OP_FONE = 138,
    GATE_OP_FUEQ = 139,
    GATE_OP_FULT = 140,
    GATE_OP_FULE = 141,
    GATE_OP_FUGT = 142,
    GATE_OP_FUGE = 143,
    GATE_OP_ZEXT = 150,
    GATE_OP_SEXT = 151,
    GATE_OP_TRUNC = 152,
    GATE_OP_FPROMOTE = 153,
    GATE_OP_FDEMOTE = 154,
    GATE_OP_STOF = 155,
    GATE_OP_UTOF = 156,
    GATE_OP_FTOS = 157,
    GATE_OP_FTOU = 158,
    GATE_OP_BITCAST = 159,
    GATE_OP_PTRTOINT = 160,
    GATE_OP_INTTOPTR = 161,
    GATE_OP_SLOT = 170,
    GATE_OP_ALLOCA = 171,
    GATE_OP_STACK_SAVE = 172,
    GATE_OP_STACK_RESTORE = 173,
    GATE_OP_OFFSET = 174,
    GATE_OP_ELEMENT = 175,
    GATE_OP_LOAD = 176,
    GATE_OP_STORE = 177,
    GATE_OP_MEMCPY = 178,
    GATE_OP_MEMMOVE = 179,
    GATE_OP_MEMSET = 180,
    GATE_OP_ATOMIC_RMW = 181,
    GATE_OP_CMPXCHG = 182,
    GATE_OP_FENCE = 183,
    GATE_OP_PREFETCH = 184,
    GATE_OP_MASKED_LOAD = 185,
    GATE_OP_MASKED_STORE = 186,
    GATE_OP_GATHER = 187,
    GATE_OP_SCATTER = 188,
    GATE_OP_PAUSE = 189,
    GATE_OP_EXTRACT = 190,
    GATE_OP_INSERT = 191,
    GATE_OP_SPLAT = 192,
    GATE_OP_SHUFFLE = 193,
    GATE_OP_REDUCE = 194,
    GATE_OP_SWIZZLE = 195,
    GATE_OP_COMPRESS = 196,
    GATE_OP_CALL = 200,
    GATE_OP_VA_START = 201,
    GATE_OP_VA_ARG = 202,
    GATE_OP_VA_COPY = 203,
    GATE_OP_VA_END = 204,
    GATE_OP_CALL_STUB = 210,
    GATE_OP_GUARD = 211,
    GATE_OP_FRAME_STATE = 212,
    GATE_OP_TAGGED_BITS = 213,
    GATE_OP_TAGGED_FROM = 214,
    GATE_OP_IS_KIND = 215,
    GATE_OP_FRAME_ADDRESS = 216,
    GATE_OP_STACK_POINTER = 217,
    GATE_OP_PENDING = 218,
    GATE_OP_CATCH = 219,
    GATE_OP_LOAD_STUB = 220,
    GATE_OP_VIRTUAL_OBJECT = 221
} gate_opcode;

/* Promises that make an operation faster. A broken one gives poison. */
typedef enum gate_flag {
    GATE_FLAG_UNCHECKED = 1, /* divisors, shift counts and converted floats are in range */
    GATE_FLAG_NSW = 2,       /* no signed overflow */
    GATE_FLAG_NUW = 4,       /* no unsigned overflow */
    GATE_FLAG_EXACT = 8,     /* no remainder, and no set bit shifted out */
    GATE_FLAG_INBOUNDS = 16, /* the address stays inside its object */
    GATE_FLAG_NNAN = 32,     /* no NaN */
    GATE_FLAG_NINF = 64,     /* no infinity */
    GATE_FLAG_NSZ = 128,     /* the sign of zero does not matter */
    GATE_FLAG_ARCP = 256,    /* a reciprocal may stand for a division */
    GATE_FLAG_CONTRACT = 512, /* operations may be fused */
    GATE_FLAG_AFN = 1024,     /* functions may be approximated */
    GATE_FLAG_REASSOC = 2048, /* operations may be regrouped */
    GATE_FLAG_FAST_MATH = 4064, /* the seven above */
    GATE_FLAG_CAUGHT = 4096 /* no promise: the circuit itself tests for an exception after the call */
} gate_flag;

/* What a gate may do besides giving its value. */
typedef enum gate_effect {
    GATE_EFFECT_NONE = 0,
    GATE_EFFECT_READS = 1,
    GATE_EFFECT_WRITES = 2,
    GATE_EFFECT_TRAPS = 4,    /* it may trap, or leave the circuit in another way */
    GATE_EFFECT_COLLECTS = 8,
    GATE_EFFECT_UNKNOWN = 16  /* more than libgate can see: a call, a volatile or atomic access */
} gate_effect;

/* The second operand if the first is 1, else the third; a vector of conditions picks lane by lane.
 * */
GATE_API gate_ref gate_select(gate_circuit *c, gate_ref condition, gate_ref if_true, gate_ref if_false);
/* The operand, or some fixed value if it is poison. */
GATE_API gate_ref gate_freeze(gate_circuit *c, gate_ref value);
/* The sum, wrapping. */
GATE_API gate_ref gate_add(gate_circuit *c, gate_ref a, gate_ref b);
/* The difference, wrapping. */
GATE_API gate_ref gate_sub(gate_circuit *c, gate_ref a, gate_ref b);
/* The low half of the product. */
GATE_API gate_ref gate_mul(gate_circuit *c, gate_ref a, gate_ref b);
/* The signed quotient, rounded toward zero; traps on a zero divisor and on the minimum divided by
 * -1. */
GATE_API gate_ref gate_sdiv(gate_circuit *c, gate_ref a, gate_ref b);
/* The unsigned quotient; traps on a zero divisor. */
GATE_API gate_ref gate_udiv(gate_circuit *c, gate_ref a, gate_ref b);
/* The signed remainder, with the dividend's sign; traps on a zero divisor, and is 0 for the minimum
 * and -1. */
GATE_API gate_ref gate_srem(gate_circuit *c, gate_ref a, gate_ref b);
/* The unsigned remainder; traps on a zero divisor. */
GATE_API gate_ref gate_urem(gate_circuit *c, gate_ref a, gate_ref b);
/* The high half of the signed product. */
GATE_API gate_ref gate_smulh(gate_circuit *c, gate_ref a, gate_ref b);
/* The high half of the unsigned product. */
GATE_API gate_ref gate_umulh(gate_circuit *c, gate_ref a, gate_ref b);
/* Zero minus the operand, wrapping. */
GATE_API gate_ref gate_neg(gate_circuit *c, gate_ref a);
/* Every bit inverted. */
GATE_API gate_ref gate_not(gate_circuit *c, gate_ref a);
/* The bits set in both operands. */
GATE_API gate_ref gate_and(gate_circuit *c, gate_ref a, gate_ref b);
/* The bits set in either operand. */
GATE_API gate_ref gate_or(gate_circuit *c, gate_ref a, gate_ref b);
/* The bits set in exactly one operand. */
GATE_API gate_ref gate_xor(gate_circuit *c, gate_ref a, gate_ref b);
/* Shifts left by the unsigned count modulo the width. */
GATE_API gate_ref gate_shl(gate_circuit *c, gate_ref a, gate_ref b);
/* Shifts right by the unsigned count modulo the width, filling with zeros. */
GATE_API gate_ref gate_lshr(gate_circuit *c, gate_ref a, gate_ref b);
/* Shifts right by the unsigned count modulo the width, filling with the sign. */
GATE_API gate_ref gate_ashr(gate_circuit *c, gate_ref a, gate_ref b);
/* Rotates left by the unsigned count modulo the width. */
GATE_API gate_ref gate_rotl(gate_circuit *c, gate_ref a, gate_ref b);
/* Rotates right by the unsigned count modulo the width. */
GATE_API gate_ref gate_rotr(gate_circuit *c, gate_ref a, gate_ref b);
/* The high half of the first operand above the second, shifted left by the third modulo the width.
 * */
GATE_API gate_ref gate_fshl(gate_circuit *c, gate_ref high, gate_ref low, gate_ref amount);
/* The low half of the first operand above the second, shifted right by the third modulo the width.
 * */
GATE_API gate_ref gate_fshr(gate_circuit *c, gate_ref high, gate_ref low, gate_ref amount);
/* The number of leading zero bits; the width for 0. */
GATE_API gate_ref gate_clz(gate_circuit *c, gate_ref a);
/* The number of trailing zero bits; the width for 0. */
GATE_API gate_ref gate_ctz(gate_circuit *c, gate_ref a);
/* The number of bits set. */
GATE_API gate_ref gate_popcnt(gate_circuit *c, gate_ref a);
/* The bytes in reverse order; the width is a multiple of 16. */
GATE_API gate_ref gate_bswap(gate_circuit *c, gate_ref a);
/* The bits in reverse order. */
GATE_API gate_ref gate_bitrev(gate_circuit *c, gate_ref a);
/* The magnitude; that of the minimum is the minimum. */
GATE_API gate_ref gate_abs(gate_circuit *c, gate_ref a);
/* The lesser operand, signed. */
GATE_API gate_ref gate_smin(gate_circuit *c, gate_ref a, gate_ref b);
/* The greater operand, signed. */
GATE_API gate_ref gate_smax(gate_circuit *c, gate_ref a, gate_ref b);
/* The lesser operand, unsigned. */
GATE_API gate_ref gate_umin(gate_circuit *c, gate_ref a, gate_ref b);
/* The greater operand, unsigned. */
GATE_API gate_ref gate_umax(gate_circuit *c, gate_ref a, gate_ref b);
/* The sum, clamped to the signed range. */
GATE_API gate_ref gate_sadd_sat(gate_circuit *c, gate_ref a, gate_ref b);
/* The sum, clamped to the unsigned range. */
GATE_API gate_ref gate_uadd_sat(gate_circuit *c, gate_ref a, gate_ref b);
/* The difference, clamped to the signed range. */
GATE_API gate_ref gate_ssub_sat(gate_circuit *c, gate_ref a, gate_ref b);
/* The difference, clamped at zero. */
GATE_API gate_ref gate_usub_sat(gate_circuit *c, gate_ref a, gate_ref b);
/* The bits of the first operand where the second has ones, packed from bit 0 up. */
GATE_API gate_ref gate_pext(gate_circuit *c, gate_ref a, gate_ref b);
/* The low bits of the first operand, spread in order over the places where the second has ones. */
GATE_API gate_ref gate_pdep(gate_circuit *c, gate_ref a, gate_ref b);
/* The low half of the carry-less product, whose terms are summed by `xor`. */
GATE_API gate_ref gate_clmul(gate_circuit *c, gate_ref a, gate_ref b);
/* The high half of the carry-less product. */
GATE_API gate_ref gate_clmulh(gate_circuit *c, gate_ref a, gate_ref b);
/* The second operand, a CRC-32C, after it has taken in the bits of the first, lowest first; nothing
 * is inverted. */
GATE_API gate_ref gate_crc32c(gate_circuit *c, gate_ref data, gate_ref crc);
/* The wrapped sum, and whether the signed sum does not fit. */
GATE_API gate_ref gate_sadd_overflow(gate_circuit *c, gate_ref a, gate_ref b);
/* The wrapped sum, and whether the unsigned sum does not fit. */
GATE_API gate_ref gate_uadd_overflow(gate_circuit *c, gate_ref a, gate_ref b);
/* The wrapped difference, and whether the signed difference does not fit. */
GATE_API gate_ref gate_ssub_overflow(gate_circuit *c, gate_ref a, gate_ref b);
/* The wrapped difference, and whether the unsigned difference is negative. */
GATE_API gate_ref gate_usub_overflow(gate_circuit *c, gate_ref a, gate_ref b);
/* The wrapped product, and whether the signed product does not fit. */
GATE_API gate_ref gate_smul_overflow(gate_circuit *c, gate_ref a, gate_ref b);
/* The wrapped product, and whether the unsigned product does not fit. */
GATE_API gate_ref gate_umul_overflow(gate_circuit *c, gate_ref a, gate_ref b);
/* The sum, rounded to nearest, ties to even. */
GATE_API gate_ref gate_fadd(gate_circuit *c, gate_ref a, gate_ref b);
/* The difference, rounded to nearest, ties to even. */
GATE_API gate_ref gate_fsub(gate_circuit *c, gate_ref a, gate_ref b);
/* The product, rounded to nearest, ties to even. */
GATE_API gate_ref gate_fmul(gate_circuit *c, gate_ref a, gate_ref b);
/* The quotient, rounded to nearest, ties to even; a zero divisor gives an infinity or NaN. */
GATE_API gate_ref gate_fdiv(gate_circuit *c, gate_ref a, gate_ref b);
/* The exact remainder with the dividend's sign, as C's `fmod`; NaN for a zero divisor or an
 * infinite dividend. */
GATE_API gate_ref gate_frem(gate_circuit *c, gate_ref a, gate_ref b);
/* The sign bit inverted and every other bit kept. */
GATE_API gate_ref gate_fneg(gate_circuit *c, gate_ref a);
/* The sign bit cleared and every other bit kept. */
GATE_API gate_ref gate_fabs(gate_circuit *c, gate_ref a);
/* The first operand with the sign bit of the second. */
GATE_API gate_ref gate_copysign(gate_circuit *c, gate_ref a, gate_ref b);
/* The correctly rounded square root; -0 for -0 and NaN below that. */
GATE_API gate_ref gate_sqrt(gate_circuit *c, gate_ref a);
/* The product of two operands plus the third, rounded once. */
GATE_API gate_ref gate_fma(gate_circuit *c, gate_ref a, gate_ref b, gate_ref addend);
/* The product of two operands plus the third, rounded once or twice as the engine prefers. */
GATE_API gate_ref gate_fmuladd(gate_circuit *c, gate_ref a, gate_ref b, gate_ref addend);
/* The lesser operand, with -0 below +0; NaN if either is NaN. */
GATE_API gate_ref gate_fmin(gate_circuit *c, gate_ref a, gate_ref b);
/* The greater operand, with -0 below +0; NaN if either is NaN. */
GATE_API gate_ref gate_fmax(gate_circuit *c, gate_ref a, gate_ref b);
/* The lesser operand, with -0 below +0, passing over any NaN; NaN only if both are. */
GATE_API gate_ref gate_fminnum(gate_circuit *c, gate_ref a, gate_ref b);
/* The greater operand, with -0 below +0, passing over any NaN; NaN only if both are. */
GATE_API gate_ref gate_fmaxnum(gate_circuit *c, gate_ref a, gate_ref b);
/* Rounds down to a whole number; a zero keeps its sign. */
GATE_API gate_ref gate_floor(gate_circuit *c, gate_ref a);
/* Rounds up to a whole number; a zero result has the operand's sign. */
GATE_API gate_ref gate_ceil(gate_circuit *c, gate_ref a);
/* Rounds toward zero to a whole number, keeping the sign. */
GATE_API gate_ref gate_ftrunc(gate_circuit *c, gate_ref a);
/* Rounds to the nearest whole number, ties to even, keeping the sign. */
GATE_API gate_ref gate_nearest(gate_circuit *c, gate_ref a);
/* Rounds to the nearest whole number, ties away from zero, keeping the sign. */
GATE_API gate_ref gate_round(gate_circuit *c, gate_ref a);
/* Whether two integers, pointers or tagged values have the same bits. */
GATE_API gate_ref gate_eq(gate_circuit *c, gate_ref a, gate_ref b);
/* Whether two integers, pointers or tagged values differ. */
GATE_API gate_ref gate_ne(gate_circuit *c, gate_ref a, gate_ref b);
/* Signed less than. */
GATE_API gate_ref gate_slt(gate_circuit *c, gate_ref a, gate_ref b);
/* Signed less than or equal. */
GATE_API gate_ref gate_sle(gate_circuit *c, gate_ref a, gate_ref b);
/* Signed greater than. */
GATE_API gate_ref gate_sgt(gate_circuit *c, gate_ref a, gate_ref b);
/* Signed greater than or equal. */
GATE_API gate_ref gate_sge(gate_circuit *c, gate_ref a, gate_ref b);
/* Unsigned less than. */
GATE_API gate_ref gate_ult(gate_circuit *c, gate_ref a, gate_ref b);
/* Unsigned less than or equal. */
GATE_API gate_ref gate_ule(gate_circuit *c, gate_ref a, gate_ref b);
/* Unsigned greater than. */
GATE_API gate_ref gate_ugt(gate_circuit *c, gate_ref a, gate_ref b);
/* Unsigned greater than or equal. */
GATE_API gate_ref gate_uge(gate_circuit *c, gate_ref a, gate_ref b);
/* Equal, with -0 equal to +0; 0 if either is NaN. */
GATE_API gate_ref gate_feq(gate_circuit *c, gate_ref a, gate_ref b);
/* Not equal; 1 if either is NaN. */
GATE_API gate_ref gate_fne(gate_circuit *c, gate_ref a, gate_ref b);
/* Less than; 0 if either is NaN. */
GATE_API gate_ref gate_flt(gate_circuit *c, gate_ref a, gate_ref b);
/* Less than or equal; 0 if either is NaN. */
GATE_API gate_ref gate_fle(gate_circuit *c, gate_ref a, gate_ref b);
/* Greater than; 0 if either is NaN. */
GATE_API gate_ref gate_fgt(gate_circuit *c, gate_ref a, gate_ref b);
/* Greater than or equal; 0 if either is NaN. */
GATE_API gate_ref gate_fge(gate_circuit *c, gate_ref a, gate_ref b);
/* Whether neither operand is NaN. */
GATE_API gate_ref gate_ford(gate_circuit *c, gate_ref a, gate_ref b);
/* Whether either operand is NaN. */
GATE_API gate_ref gate_funo(gate_circuit *c, gate_ref a, gate_ref b);
/* Not equal; 0 if either is NaN. */
GATE_API gate_ref gate_fone(gate_circuit *c, gate_ref a, gate_ref b);
/* Equal; 1 if either is NaN. */
GATE_API gate_ref gate_fueq(gate_circuit *c, gate_ref a, gate_ref b);
/* Less than; 1 if either is NaN. */
GATE_API gate_ref gate_fult(gate_circuit *c, gate_ref a, gate_ref b);
/* Less than or equal; 1 if either is NaN. */
GATE_API gate_ref gate_fule(gate_circuit *c, gate_ref a, gate_ref b);
/* Greater than; 1 if either is NaN. */
GATE_API gate_ref gate_fugt(gate_circuit *c, gate_ref a, gate_ref b);
/* Greater than or equal; 1 if either is NaN. */
GATE_API gate_ref gate_fuge(gate_circuit *c, gate_ref a, gate_ref b);
/* Widens an integer with zeros. */
GATE_API gate_ref gate_zext(gate_circuit *c, gate_ref value, gate_type type);
/* Widens an integer with its sign. */
GATE_API gate_ref gate_sext(gate_circuit *c, gate_ref value, gate_type type);
/* Keeps the low bits of an integer. */
GATE_API gate_ref gate_trunc(gate_circuit *c, gate_ref value, gate_type type);
/* Widens f32 to f64, exactly. */
GATE_API gate_ref gate_fpromote(gate_circuit *c, gate_ref value, gate_type type);
/* Narrows f64 to f32, rounding to nearest, ties to even. */
GATE_API gate_ref gate_fdemote(gate_circuit *c, gate_ref value, gate_type type);
/* The float nearest to a signed integer, ties to even. */
GATE_API gate_ref gate_stof(gate_circuit *c, gate_ref value, gate_type type);
/* The float nearest to an unsigned integer, ties to even. */
GATE_API gate_ref gate_utof(gate_circuit *c, gate_ref value, gate_type type);
/* Rounds toward zero to a signed integer, clamped to its range; 0 for NaN. */
GATE_API gate_ref gate_ftos(gate_circuit *c, gate_ref value, gate_type type);
/* Rounds toward zero to an unsigned integer, clamped to its range; 0 for NaN. */
GATE_API gate_ref gate_ftou(gate_circuit *c, gate_ref value, gate_type type);
/* The same bits as another integer, float or vector type; lane 0 is lowest. */
GATE_API gate_ref gate_bitcast(gate_circuit *c, gate_ref value, gate_type type);
/* An address as an integer, zero-extended or truncated. */
GATE_API gate_ref gate_ptrtoint(gate_circuit *c, gate_ref value, gate_type type);
/* An integer as an address, zero-extended or truncated. */
GATE_API gate_ref gate_inttoptr(gate_circuit *c, gate_ref value, gate_type type);
/* A mark of how much `alloca` has taken. */
GATE_API gate_ref gate_stack_save(gate_circuit *c);
/* Frees what `alloca` has taken since the mark. */
GATE_API gate_ref gate_stack_restore(gate_circuit *c, gate_ref pointer);
/* A pointer plus a signed number of bytes, wrapping. */
GATE_API gate_ref gate_offset(gate_circuit *c, gate_ref pointer, gate_ref bytes);
/* Hints that the thread is in a spin loop. No memory access crosses it. */
GATE_API gate_ref gate_pause(gate_circuit *c);
/* A member of a struct or array by constant index, or a lane of a vector by unsigned index modulo
 * the lane count. */
GATE_API gate_ref gate_extract(gate_circuit *c, gate_ref whole, gate_ref index);
/* The first operand with one member replaced by the second, indexed by the third as in `extract`.
 * */
GATE_API gate_ref gate_insert(gate_circuit *c, gate_ref whole, gate_ref member, gate_ref index);
/* A vector with the operand in every lane. */
GATE_API gate_ref gate_splat(gate_circuit *c, gate_ref value, gate_type type);
/* The lanes of a vector that unsigned indices pick; zero for an index past the last lane. */
GATE_API gate_ref gate_swizzle(gate_circuit *c, gate_ref vector, gate_ref indices);
/* The lanes of a vector for which a mask is 1, packed from lane 0 up, and then zeros. */
GATE_API gate_ref gate_compress(gate_circuit *c, gate_ref vector, gate_ref mask);
/* Sets the `va_list` at an address to the circuit's first variadic argument. */
GATE_API gate_ref gate_va_start(gate_circuit *c, gate_ref list);
/* Takes the next argument from the `va_list` at an address. */
GATE_API gate_ref gate_va_arg(gate_circuit *c, gate_ref list, gate_type type);
/* Copies to the `va_list` at the first address from that at the second. */
GATE_API gate_ref gate_va_copy(gate_circuit *c, gate_ref to, gate_ref from);
/* Ends the use of the `va_list` at an address. */
GATE_API gate_ref gate_va_end(gate_circuit *c, gate_ref pointer);
/* Goes on if the condition is 1; else returns what the deoptimisation handler makes of the frame
 * state. */
GATE_API gate_ref gate_guard(gate_circuit *c, gate_ref condition, gate_ref state);
/* The bits that a tagged value has now, as i64. */
GATE_API gate_ref gate_tagged_bits(gate_circuit *c, gate_ref value);
/* The tagged value with these bits, which the collector tracks from here on. */
GATE_API gate_ref gate_tagged_from(gate_circuit *c, gate_ref bits);
/* The circuit's frame pointer. */
GATE_API gate_ref gate_frame_address(gate_circuit *c);
/* The stack pointer. */
GATE_API gate_ref gate_stack_pointer(gate_circuit *c);
/* Whether an exception is pending, as after a `caught` call. */
GATE_API gate_ref gate_pending(gate_circuit *c);
/* The pending exception, whose slot is emptied. */
GATE_API gate_ref gate_catch(gate_circuit *c);
/* The entry of the glue's stub table at an unsigned index, which is not checked; the load has
 * acquire order. */
GATE_API gate_ref gate_load_stub(gate_circuit *c, gate_ref index);

#ifdef __cplusplus
}
#endif

#endif
