/* The constructors that take operands, and at most a type.
 * Generated from libgate/ir/opcodes.def by `make generate`: do not edit. */
/* clang-format off */
#include "api/construct.h"

gate_ref gate_select(gate_circuit *c, gate_ref condition, gate_ref if_true, gate_ref if_false)
{
    return construct_plain(c, GATE_OP_SELECT, 0, (gate_ref[]){condition, if_true, if_false}, 3);
}

gate_ref gate_freeze(gate_circuit *c, gate_ref value)
{
    return construct_plain(c, GATE_OP_FREEZE, 0, (gate_ref[]){value}, 1);
}

gate_ref gate_add(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_ADD, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sub(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SUB, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_mul(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_MUL, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sdiv(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SDIV, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_udiv(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UDIV, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_srem(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SREM, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_urem(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UREM, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_smulh(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SMULH, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_umulh(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UMULH, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_neg(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_NEG, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_not(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_NOT, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_and(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_AND, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_or(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_OR, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_xor(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_XOR, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_shl(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SHL, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_lshr(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_LSHR, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ashr(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_ASHR, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_rotl(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_ROTL, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_rotr(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_ROTR, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fshl(gate_circuit *c, gate_ref high, gate_ref low, gate_ref amount)
{
    return construct_plain(c, GATE_OP_FSHL, 0, (gate_ref[]){high, low, amount}, 3);
}

gate_ref gate_fshr(gate_circuit *c, gate_ref high, gate_ref low, gate_ref amount)
{
    return construct_plain(c, GATE_OP_FSHR, 0, (gate_ref[]){high, low, amount}, 3);
}

gate_ref gate_clz(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_CLZ, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_ctz(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_CTZ, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_popcnt(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_POPCNT, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_bswap(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_BSWAP, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_bitrev(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_BITREV, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_abs(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_ABS, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_smin(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SMIN, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_smax(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SMAX, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_umin(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UMIN, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_umax(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UMAX, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sadd_sat(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SADD_SAT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_uadd_sat(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UADD_SAT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ssub_sat(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SSUB_SAT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_usub_sat(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_USUB_SAT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_pext(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_PEXT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_pdep(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_PDEP, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_clmul(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_CLMUL, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_clmulh(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_CLMULH, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_crc32c(gate_circuit *c, gate_ref data, gate_ref crc)
{
    return construct_plain(c, GATE_OP_CRC32C, 0, (gate_ref[]){data, crc}, 2);
}

gate_ref gate_sadd_overflow(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SADD_OVERFLOW, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_uadd_overflow(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UADD_OVERFLOW, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ssub_overflow(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SSUB_OVERFLOW, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_usub_overflow(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_USUB_OVERFLOW, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_smul_overflow(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SMUL_OVERFLOW, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_umul_overflow(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UMUL_OVERFLOW, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fadd(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FADD, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fsub(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FSUB, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fmul(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FMUL, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fdiv(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FDIV, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_frem(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FREM, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fneg(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_FNEG, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_fabs(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_FABS, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_copysign(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_COPYSIGN, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sqrt(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_SQRT, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_fma(gate_circuit *c, gate_ref a, gate_ref b, gate_ref addend)
{
    return construct_plain(c, GATE_OP_FMA, 0, (gate_ref[]){a, b, addend}, 3);
}

gate_ref gate_fmuladd(gate_circuit *c, gate_ref a, gate_ref b, gate_ref addend)
{
    return construct_plain(c, GATE_OP_FMULADD, 0, (gate_ref[]){a, b, addend}, 3);
}

gate_ref gate_fmin(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FMIN, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fmax(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FMAX, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fminnum(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FMINNUM, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fmaxnum(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FMAXNUM, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_floor(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_FLOOR, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_ceil(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_CEIL, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_ftrunc(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_FTRUNC, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_nearest(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_NEAREST, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_round(gate_circuit *c, gate_ref a)
{
    return construct_plain(c, GATE_OP_ROUND, 0, (gate_ref[]){a}, 1);
}

gate_ref gate_eq(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_EQ, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ne(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_NE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_slt(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SLT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sle(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SLE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sgt(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SGT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_sge(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_SGE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ult(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_ULT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ule(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_ULE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ugt(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UGT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_uge(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_UGE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_feq(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FEQ, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fne(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FNE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_flt(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FLT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fle(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FLE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fgt(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FGT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fge(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FGE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_ford(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FORD, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_funo(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FUNO, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fone(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FONE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fueq(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FUEQ, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fult(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FULT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fule(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FULE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fugt(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FUGT, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_fuge(gate_circuit *c, gate_ref a, gate_ref b)
{
    return construct_plain(c, GATE_OP_FUGE, 0, (gate_ref[]){a, b}, 2);
}

gate_ref gate_zext(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_ZEXT, 0, value, type);
}

gate_ref gate_sext(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_SEXT, 0, value, type);
}

gate_ref gate_trunc(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_TRUNC, 0, value, type);
}

gate_ref gate_fpromote(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_FPROMOTE, 0, value, type);
}

gate_ref gate_fdemote(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_FDEMOTE, 0, value, type);
}

gate_ref gate_stof(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_STOF, 0, value, type);
}

gate_ref gate_utof(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_UTOF, 0, value, type);
}

gate_ref gate_ftos(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_FTOS, 0, value, type);
}

gate_ref gate_ftou(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_FTOU, 0, value, type);
}

gate_ref gate_bitcast(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_BITCAST, 0, value, type);
}

gate_ref gate_ptrtoint(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_PTRTOINT, 0, value, type);
}

gate_ref gate_inttoptr(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_INTTOPTR, 0, value, type);
}

gate_ref gate_stack_save(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_STACK_SAVE, 0, NULL, 0);
}

gate_ref gate_stack_restore(gate_circuit *c, gate_ref pointer)
{
    return construct_plain(c, GATE_OP_STACK_RESTORE, 0, (gate_ref[]){pointer}, 1);
}

gate_ref gate_offset(gate_circuit *c, gate_ref pointer, gate_ref bytes)
{
    return construct_plain(c, GATE_OP_OFFSET, 0, (gate_ref[]){pointer, bytes}, 2);
}

gate_ref gate_pause(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_PAUSE, 0, NULL, 0);
}

gate_ref gate_extract(gate_circuit *c, gate_ref whole, gate_ref index)
{
    return construct_plain(c, GATE_OP_EXTRACT, 0, (gate_ref[]){whole, index}, 2);
}

gate_ref gate_insert(gate_circuit *c, gate_ref whole, gate_ref member, gate_ref index)
{
    return construct_plain(c, GATE_OP_INSERT, 0, (gate_ref[]){whole, member, index}, 3);
}

gate_ref gate_splat(gate_circuit *c, gate_ref value, gate_type type)
{
    return construct_typed(c, GATE_OP_SPLAT, 0, value, type);
}

gate_ref gate_swizzle(gate_circuit *c, gate_ref vector, gate_ref indices)
{
    return construct_plain(c, GATE_OP_SWIZZLE, 0, (gate_ref[]){vector, indices}, 2);
}

gate_ref gate_compress(gate_circuit *c, gate_ref vector, gate_ref mask)
{
    return construct_plain(c, GATE_OP_COMPRESS, 0, (gate_ref[]){vector, mask}, 2);
}

gate_ref gate_va_start(gate_circuit *c, gate_ref list)
{
    return construct_plain(c, GATE_OP_VA_START, 0, (gate_ref[]){list}, 1);
}

gate_ref gate_va_arg(gate_circuit *c, gate_ref list, gate_type type)
{
    return construct_typed(c, GATE_OP_VA_ARG, 0, list, type);
}

gate_ref gate_va_copy(gate_circuit *c, gate_ref to, gate_ref from)
{
    return construct_plain(c, GATE_OP_VA_COPY, 0, (gate_ref[]){to, from}, 2);
}

gate_ref gate_va_end(gate_circuit *c, gate_ref pointer)
{
    return construct_plain(c, GATE_OP_VA_END, 0, (gate_ref[]){pointer}, 1);
}

gate_ref gate_guard(gate_circuit *c, gate_ref condition, gate_ref state)
{
    return construct_plain(c, GATE_OP_GUARD, 0, (gate_ref[]){condition, state}, 2);
}

gate_ref gate_tagged_bits(gate_circuit *c, gate_ref value)
{
    return construct_plain(c, GATE_OP_TAGGED_BITS, 0, (gate_ref[]){value}, 1);
}

gate_ref gate_tagged_from(gate_circuit *c, gate_ref bits)
{
    return construct_plain(c, GATE_OP_TAGGED_FROM, 0, (gate_ref[]){bits}, 1);
}

gate_ref gate_frame_address(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_FRAME_ADDRESS, 0, NULL, 0);
}

gate_ref gate_stack_pointer(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_STACK_POINTER, 0, NULL, 0);
}

gate_ref gate_pending(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_PENDING, 0, NULL, 0);
}

gate_ref gate_catch(gate_circuit *c)
{
    return construct_plain(c, GATE_OP_CATCH, 0, NULL, 0);
}

gate_ref gate_load_stub(gate_circuit *c, gate_ref index)
{
    return construct_plain(c, GATE_OP_LOAD_STUB, 0, (gate_ref[]){index}, 1);
}
