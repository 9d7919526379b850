/* AArch64 instructions as words. A form is an instruction with its operands left zero; part C4 of
 * the Arm Architecture Reference Manual has the layout. */
#ifndef LIBGATE_FAST_AARCH64_ENCODE_H
#define LIBGATE_FAST_AARCH64_ENCODE_H

#include "fast/compiler.h"

/* The general registers are numbered from X16 on, so that X16 is SCRATCH. Vector registers follow.
 */
#define X(number) ((register_id)((number) ^ 16))
#define V(number) ((register_id)(32 + (number)))

enum {
    SECOND_SCRATCH = X(17), /* a step may use it, but not across a request to the allocator */
    FRAME_POINTER = X(29),
    LINK = X(30), /* in a circuit with a frame, it is saved, and holds large offsets */
    ZERO = X(31),
    STACK_POINTER = X(31), /* each operand of each form says which of the two this means */
    VECTOR_SCRATCH = V(31),
};

/* X18 is the platform's. V8 to V15 are left alone, since a callee preserves only half of each. */
#define INTEGER_REGISTERS UINT64_C(0x00000000ffff1ff8)
#define FLOAT_REGISTERS UINT64_C(0x7fff00ff00000000)
#define PRESERVED_REGISTERS UINT64_C(0x0000ff0000001ff8)

enum {
    STACK_ALIGNMENT = 16,
    INSTRUCTION_SIZE = 4,
};

/* Forms on general registers are for 32 bits, and scalar float forms for f32. */
#define WIDE 0x80000000U
#define DOUBLE 0x00400000U

/* The last operand of these may be shifted. */
#define ADD 0x0b000000U
#define SUB 0x4b000000U
#define AND 0x0a000000U
#define ORR 0x2a000000U
#define EOR 0x4a000000U
#define ANDS 0x6a000000U
#define SETS_FLAGS 0x20000000U /* for ADD and SUB */
#define EXTENDED 0x00200000U   /* for ADD and SUB: it is extended instead, and 31 is SP elsewhere */
#define INVERTED 0x00200000U   /* for the logical ones: its bits are inverted */

#define MOVN 0x12800000U
#define MOVZ 0x52800000U
#define MOVK 0x72800000U
#define SBFM 0x13000000U
#define UBFM 0x53000000U
#define EXTR 0x13800000U
#define ADRP 0x90000000U

#define MADD 0x1b000000U
#define MSUB 0x1b008000U
#define SMULH 0x9b407c00U
#define UMULH 0x9bc07c00U
#define UDIV 0x1ac00800U
#define SDIV 0x1ac00c00U
#define SHIFT_BY_REGISTER 0x1ac02000U /* plus an `enum shift`, ten bits up */
#define RBIT 0x5ac00000U
#define REV_32 0x5ac00800U
#define REV_64 0xdac00c00U
#define CLZ 0x5ac01000U
#define CSEL 0x1a800000U
#define CCMP 0x7a400000U
#define CSINC 0x1a800400U

#define FMUL 0x1e200800U
#define FDIV 0x1e201800U
#define FADD 0x1e202800U
#define FSUB 0x1e203800U
#define FMAX 0x1e204800U
#define FMIN 0x1e205800U
#define FMAXNM 0x1e206800U
#define FMINNM 0x1e207800U
#define FMOV 0x1e204000U
#define FABS 0x1e20c000U
#define FNEG 0x1e214000U
#define FSQRT 0x1e21c000U
#define FCVT_TO_F32 0x1e224000U
#define FCVT_TO_F64 0x1e22c000U
#define FRINTN 0x1e244000U
#define FRINTP 0x1e24c000U
#define FRINTM 0x1e254000U
#define FRINTZ 0x1e25c000U
#define FRINTA 0x1e264000U
#define FMADD 0x1f000000U
#define FCMP 0x1e202000U
#define FCCMP 0x1e200400U
#define FCSEL 0x1e200c00U
#define FMOV_IMMEDIATE 0x1e201000U
#define SCVTF 0x1e220000U
#define UCVTF 0x1e230000U
#define FCVTZS 0x1e380000U
#define FCVTZU 0x1e390000U
#define FMOV_TO_GENERAL 0x1e260000U
#define FMOV_FROM_GENERAL 0x1e270000U

/* Vector forms are for 8 bytes. */
#define FULL 0x40000000U
#define VECTOR_ORR 0x0ea01c00U
#define VECTOR_CNT 0x0e205800U
#define VECTOR_ADDV 0x0e31b800U
#define MOVI_BYTES 0x0f00e400U

#define B 0x14000000U
#define BL 0x94000000U
#define B_COND 0x54000000U
#define CBZ 0x34000000U
#define TBZ 0x36000000U
#define IF_NONZERO 0x01000000U /* makes those two CBNZ and TBNZ */
#define BR 0xd61f0000U
#define BLR 0xd63f0000U
#define RET 0xd65f03c0U
#define BRK_1 0xd4200020U
#define MRS_THREAD_POINTER 0xd53bd040U

/* A processor without branch protection runs these as no-ops. */
#define BTI_C 0xd503245fU
#define BTI_J 0xd503249fU
#define PACIASP 0xd503233fU /* which is a mark like BTI_C as well */
#define AUTIASP 0xd50323bfU

/* Accesses of one byte; sized_form gives the others. */
#define STORE 0x38000000U
#define LOAD 0x38400000U
#define LOAD_SIGNED_64 0x38800000U
#define LOAD_SIGNED_32 0x38c00000U
#define IN_VECTOR_REGISTER 0x04000000U
#define PRFM 0xf8800000U
#define LDAR 0x08dffc00U
#define STLR 0x089ffc00U
#define LDXR 0x085f7c00U
#define STXR 0x08007c00U
#define LDXP 0xc87f0000U /* of two words */
#define STXP 0xc8200000U
#define EXCLUSIVE_ORDERED 0x00008000U /* makes those acquire or release */
#define CAS 0x08a07c00U
#define CAS_ACQUIRES 0x00400000U
#define CAS_RELEASES 0x00008000U
#define LSE_ATOMIC 0x38200000U /* plus an `enum lse_operation`, twelve bits up */
#define LSE_ACQUIRES 0x00800000U
#define LSE_RELEASES 0x00400000U
#define DMB_ISH 0xd5033bbfU
#define DMB_ISHLD 0xd50339bfU

enum lse_operation {
    LSE_ADD,
    LSE_CLEAR,
    LSE_EOR,
    LSE_SET,
    LSE_SMAX,
    LSE_SMIN,
    LSE_UMAX,
    LSE_UMIN,
    LSE_SWAP
};

enum shift {
    LSL,
    LSR,
    ASR,
    ROR
};

enum extension {
    UXTX = 3,
    SXTB,
    SXTH,
    SXTW
};

/* Each differs from its opposite in the lowest bit. */
enum condition {
    EQ,
    NE,
    HS,
    LO,
    MI,
    PL,
    VS,
    VC,
    HI,
    LS,
    GE,
    LT,
    GT,
    LE
};

/* A base, plus either a displacement or an index. */
struct address {
    register_id base;
    int32_t displacement;
    register_id index; /* or 0 */
    bool is_scaled;    /* by the size of the access */
    bool index_is_i32;
};

/* How the top bits of a pair's form say where the base moves. */
enum pair_mode {
    POST_INDEXED = 1,
    NOT_INDEXED,
    PRE_INDEXED
};

static inline bool is_vector_register(register_id id)
{
    return id >= V(0);
}

static inline uint32_t number_of(register_id id)
{
    return is_vector_register(id) ? id - V(0) : X(id);
}

static inline uint32_t word_form(uint32_t form, uint32_t bits)
{
    return bits > 32 ? form | WIDE : form;
}

static inline uint32_t float_form(uint32_t form, uint32_t bits)
{
    return bits > 32 ? form | DOUBLE : form;
}

/* For 1, 2, 4 or 8 bytes, and in a vector register 16. */
static inline uint32_t sized_form(uint32_t form, uint32_t size)
{
    return size == 16 ? form | 1U << 23 : form | (uint32_t)__builtin_ctz(size) << 30;
}

static inline uint32_t shifted_form(uint32_t form, enum shift shift, uint32_t count)
{
    return form | (uint32_t)shift << 22 | count << 10;
}

static inline uint32_t extended_form(uint32_t form, enum extension extension, uint32_t count)
{
    return form | EXTENDED | (uint32_t)extension << 13 | count << 10;
}

static inline uint32_t conditional_form(uint32_t form, enum condition condition)
{
    return form | (uint32_t)condition << 12;
}

/* With the third source of a multiply-add. */
static inline uint32_t adding_form(uint32_t form, register_id addend)
{
    return form | number_of(addend) << 10;
}

void a64_emit(struct compiler *c, uint32_t word);

static inline void a64_unary(struct compiler *c, uint32_t form, register_id to, register_id from)
{
    a64_emit(c, form | number_of(from) << 5 | number_of(to));
}

static inline void a64_binary(struct compiler *c, uint32_t form, register_id to, register_id left,
                              register_id right)
{
    a64_unary(c, form | number_of(right) << 16, to, left);
}

/* These take a form for two registers, and write the one with an immediate if the number has an
 * encoding. In both, 31 is SP as a result, unless flags are set; in the first as a source too. */
bool a64_try_arithmetic(struct compiler *c, uint32_t form, register_id to, register_id from,
                        int64_t number);
bool a64_try_logical(struct compiler *c, uint32_t form, register_id to, register_id from,
                     uint64_t bits);
bool a64_is_arithmetic_immediate(int64_t number);
bool a64_is_logical_immediate(uint64_t bits, uint32_t width);

/* In up to four instructions. */
void a64_constant(struct compiler *c, register_id to, uint64_t bits);
/* Adds any number to a pointer, which may be SP. A large one goes through `temporary`. */
void a64_add(struct compiler *c, register_id to, register_id from, int64_t number,
             register_id temporary);
/* `width` bits from `position` up, extended by SBFM or UBFM. */
void a64_extract(struct compiler *c, uint32_t form, register_id to, register_id from,
                 uint32_t position, uint32_t width);
/* In a register of 32 or 64 bits. */
void a64_shift(struct compiler *c, enum shift shift, uint32_t bits, register_id to,
               register_id from, uint32_t count);

/* A large displacement goes through LINK if the base is the frame's, else through SECOND_SCRATCH.
 */
void a64_access(struct compiler *c, uint32_t form, register_id data, struct address address);
/* Eight bytes of each of two registers of one class, at an offset from SP. */
void a64_pair(struct compiler *c, bool loads, enum pair_mode mode, register_id first,
              register_id second, int32_t offset);
/* The address of an image's symbol plus an offset, or that which the global offset table holds. */
void a64_near_address(struct compiler *c, register_id to, uint32_t symbol, int32_t offset);
void a64_far_address(struct compiler *c, register_id to, uint32_t symbol);

/* A condition, for the assembler, is a form of B_COND, CBZ or TBZ with all but its distance. */
extern const struct jumps aarch64_jumps;
/* A conditional jump within a fragment, by a number of bytes from itself. */
void a64_jump(struct compiler *c, uint32_t condition, int32_t distance);

static inline void a64_repeat(struct compiler *c, uint32_t condition, uint32_t position)
{
    a64_jump(c, condition, (int32_t)(position - c->code.bytes.count));
}

#endif
