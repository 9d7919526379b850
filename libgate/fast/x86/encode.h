/* x86-64 instructions as bytes. An instruction is a form, a register or a digit that extends the
 * opcode, and an operand; Intel's manual, volume 2, chapter 2, has the layout. */
#ifndef LIBGATE_FAST_X86_ENCODE_H
#define LIBGATE_FAST_X86_ENCODE_H

#include "fast/compiler.h"

/* RAX is SCRATCH, and XMM15 is its like for floats. */
enum {
    RAX,
    RCX,
    RDX,
    RBX,
    RSP,
    RBP,
    RSI,
    RDI,
    R8,
    R9,
    R10,
    R11,
    R12,
    R13,
    R14,
    R15,
    XMM0,
    XMM15 = XMM0 + 15
};

enum {
    INTEGER_REGISTERS = 0xffce,
    FLOAT_REGISTERS = 0x7fff0000,
    PRESERVED_REGISTERS = 0xf008,
    STACK_ALIGNMENT = 16,
    DWARF_RBP = 6,
    DWARF_RSP = 7,
};

/* A form is an opcode byte and these. Maps and prefixes have the numbers that VEX gives them. */
enum {
    MAP_0F = 1 << 8,
    MAP_0F38 = 2 << 8,
    MAP_0F3A = 3 << 8,
    PREFIX_66 = 1 << 10,
    PREFIX_F3 = 2 << 10,
    PREFIX_F2 = 3 << 10,
    WIDE = 1 << 12,
    BYTE_REGISTERS = 1 << 13, /* 4 to 7 mean spl to dil, rather than ah to bh */
    LOCKED = 1 << 14,
    LONG = 1 << 15, /* for VEX: 32 bytes */
};

/* Forms of 32 bits. The first operand is the register, unless the name ends in _TO. */
enum {
    ARITHMETIC = 0x03, /* plus eight times an `enum arithmetic` */
    ARITHMETIC_TO = 0x01,
    MOVSX_32 = 0x63,
    IMUL_IMMEDIATE = 0x69,
    ARITHMETIC_IMMEDIATE = 0x81,
    ARITHMETIC_BYTE = 0x83,
    TEST = 0x85,
    XCHG = 0x87,
    MOV_TO = 0x89,
    MOV = 0x8b,
    LEA = 0x8d,
    SHIFT_IMMEDIATE = 0xc1,
    MOV_IMMEDIATE = 0xc7,
    SHIFT_BY_CL = 0xd3,
    UNARY = 0xf7,
    INDIRECT = 0xff,
    PREFETCH = MAP_0F | 0x18,
    HINT = PREFIX_F3 | MAP_0F | 0x1e, /* with the digit 7 and RDX, it is endbr64 */
    CMOV = MAP_0F | 0x40,             /* plus a condition */
    SET = BYTE_REGISTERS | MAP_0F | 0x90,
    IMUL = MAP_0F | 0xaf,
    CMPXCHG = LOCKED | MAP_0F | 0xb1,
    MOVZX_8 = BYTE_REGISTERS | MAP_0F | 0xb6,
    MOVZX_16 = MAP_0F | 0xb7,
    POPCNT = PREFIX_F3 | MAP_0F | 0xb8,
    BIT_IMMEDIATE = MAP_0F | 0xba,
    TZCNT = PREFIX_F3 | MAP_0F | 0xbc,
    LZCNT = PREFIX_F3 | MAP_0F | 0xbd,
    MOVSX_8 = BYTE_REGISTERS | MAP_0F | 0xbe,
    MOVSX_16 = MAP_0F | 0xbf,
    XADD = LOCKED | MAP_0F | 0xc1,
};

/* Forms for VEX. Those without a prefix take one from float_form. */
enum {
    VMOV = MAP_0F | 0x10, /* as it stands, of 16 bytes */
    VMOV_TO = MAP_0F | 0x11,
    VMOVAPS = MAP_0F | 0x28,
    VCVT_FROM_INTEGER = MAP_0F | 0x2a,
    VCVT_TO_INTEGER = MAP_0F | 0x2c,
    VUCOMISS = MAP_0F | 0x2e,
    VSQRT = MAP_0F | 0x51,
    VANDPS = MAP_0F | 0x54,
    VXORPS = MAP_0F | 0x57,
    VADD = MAP_0F | 0x58,
    VMUL = MAP_0F | 0x59,
    VCVT_WIDTH = MAP_0F | 0x5a,
    VSUB = MAP_0F | 0x5c,
    VDIV = MAP_0F | 0x5e,
    VMOVD = PREFIX_66 | MAP_0F | 0x6e,
    VMOVD_TO = PREFIX_66 | MAP_0F | 0x7e,
    VPINSRW = PREFIX_66 | MAP_0F | 0xc4,
    VPEXTRW = PREFIX_66 | MAP_0F3A | 0x15,
    VCMP = MAP_0F | 0xc2,
    VFMADD231 = PREFIX_66 | MAP_0F38 | 0xb9,
    SHLX = PREFIX_66 | MAP_0F38 | 0xf7,
    PEXT = PREFIX_F3 | MAP_0F38 | 0xf5,
    RORX = PREFIX_F2 | MAP_0F3A | 0xf0,
    SARX = PREFIX_F3 | MAP_0F38 | 0xf7,
    SHRX = PREFIX_F2 | MAP_0F38 | 0xf7,
    VBLENDVPS = PREFIX_66 | MAP_0F3A | 0x4a, /* the next one is for f64 */
    VROUNDSS = PREFIX_66 | MAP_0F3A | 0x0a,  /* the next one is for f64 */
};

/* Forms with no operand, or with a register in the opcode's low bits. */
enum {
    PUSH = 0x50,
    SIGN_INTO_RDX = 0x99,
    MOV_CONSTANT = 0xb8,
    RET = 0xc3,
    LEAVE = 0xc9,
    CALL_RELATIVE = 0xe8,
    JUMP_RELATIVE = 0xe9,
    NOTRACK = 0x3e,      /* a prefix: the jump needs no mark where it lands */
    OPERAND_SIZE = 0x66, /* a prefix */
    UD2 = MAP_0F | 0x0b,
    BSWAP = MAP_0F | 0xc8,
};

/* Digits. */
enum arithmetic {
    ADD = 0,
    OR = 1,
    AND = 4,
    SUB = 5,
    XOR = 6,
    CMP = 7
};
enum shift {
    ROL = 0,
    ROR = 1,
    SHL = 4,
    SHR = 5,
    SAR = 7
};
enum {
    UNARY_TEST = 0,
    UNARY_NOT = 2,
    UNARY_NEG,
    UNARY_MUL,
    UNARY_IMUL,
    UNARY_DIV,
    UNARY_IDIV
};
enum {
    INDIRECT_CALL = 2,
    INDIRECT_JUMP = 4,
    BIT_SET = 5
};

enum condition {
    OVERFLOW,
    NO_OVERFLOW,
    BELOW,
    ABOVE_OR_EQUAL,
    EQUAL,
    NOT_EQUAL,
    BELOW_OR_EQUAL,
    ABOVE,
    SIGN,
    NO_SIGN,
    PARITY,
    NO_PARITY,
    LESS,
    GREATER_OR_EQUAL,
    LESS_OR_EQUAL,
    GREATER,
};

enum {
    NO_INDEX = RSP,
    NEXT_INSTRUCTION = REGISTER_LIMIT /* as a base: the caller adds 32 bits of distance */
};

/* A register, which is `base`, or an address. */
struct operand {
    register_id base;
    register_id index;
    uint8_t scale;
    bool is_memory;
    int32_t displacement;
};

static inline struct operand in_register(register_id id)
{
    return (struct operand){.base = id};
}

static inline struct operand in_memory(register_id base, int32_t displacement)
{
    return (struct operand){base, NO_INDEX, 0, true, displacement};
}

static inline uint32_t word_form(uint32_t form, uint32_t bits)
{
    return bits > 32 ? form | WIDE : form;
}

/* For exactly 8, 16, 32 or 64 bits. */
static inline uint32_t sized_form(uint32_t form, uint32_t bits)
{
    return bits == 8    ? (form - 1) | BYTE_REGISTERS
           : bits == 16 ? form | PREFIX_66
                        : word_form(form, bits);
}

static inline uint32_t float_form(uint32_t form, uint32_t bits)
{
    return form | (bits == 64 ? PREFIX_F2 : PREFIX_F3);
}

static inline uint32_t arithmetic_form(enum arithmetic operation)
{
    return ARITHMETIC + 8 * operation;
}

void encode(struct compiler *c, uint32_t form, register_id reg, struct operand operand);
/* `second` is 0 where the instruction has no use for it. */
void encode_vex(struct compiler *c, uint32_t form, register_id reg, register_id second,
                struct operand operand);
/* Loads the word at an offset from the thread pointer. */
void encode_thread_load(struct compiler *c, register_id to, int32_t offset);
/* Code that is not AVX's runs slowly until the upper halves of the registers are cleared. */
void encode_clear_upper_halves(struct compiler *c);
void encode_short(struct compiler *c, uint32_t form, register_id reg);
/* Ends an instruction with the low bytes of a number. */
void encode_immediate(struct compiler *c, uint64_t number, uint32_t size);

/* These take 8, 16, 32 or 64 bits. */
void encode_arithmetic_immediate(struct compiler *c, enum arithmetic operation, uint32_t bits,
                                 struct operand operand, int32_t number);
void encode_shift(struct compiler *c, enum shift shift, uint32_t bits, register_id reg,
                  uint32_t count);
/* Keeps the flags. */
void encode_constant(struct compiler *c, register_id reg, uint64_t bits);

/* Ends an instruction with the 32-bit distance to what a relocation's type makes of a symbol of the
 * image, plus an offset. */
void encode_distance(struct compiler *c, uint32_t type, uint32_t symbol, int32_t offset);

extern const struct jumps x86_jumps;
/* Jumps of a few bytes within a fragment. A jump forwards gives the position that lands it. */
uint32_t encode_skip(struct compiler *c, enum condition condition);
void encode_land(struct compiler *c, uint32_t skip);
void encode_repeat(struct compiler *c, enum condition condition, uint32_t position);

#endif
