/* One instruction at a time, for the validator and the translator alike. */
#ifndef WASM_INSTRUCTION_H
#define WASM_INSTRUCTION_H

#include "reader.h"

enum opcode {
#define ROW(code, name, ...) OP_##name = code,
#include "instructions.def"
    OPCODE_COUNT
};

/* What may follow an opcode. */
enum immediate {
    IMMEDIATE_NONE,
    IMMEDIATE_BLOCK,
    IMMEDIATE_LABEL,
    IMMEDIATE_LABELS,
    IMMEDIATE_TYPE,
    IMMEDIATE_FUNCTION,
    IMMEDIATE_TABLE,
    IMMEDIATE_MEMORY,
    IMMEDIATE_GLOBAL,
    IMMEDIATE_LOCAL,
    IMMEDIATE_ELEMENTS,
    IMMEDIATE_DATA,
    IMMEDIATE_VALUE_TYPES,
    IMMEDIATE_REFERENCE_TYPE,
    IMMEDIATE_I32,
    IMMEDIATE_I64,
    IMMEDIATE_F32,
    IMMEDIATE_F64,
    IMMEDIATE_V128,
    IMMEDIATE_LANE,
    IMMEDIATE_ACCESS_1, /* the alignment and offset of an access to so many bytes */
    IMMEDIATE_ACCESS_2,
    IMMEDIATE_ACCESS_4,
    IMMEDIATE_ACCESS_8,
    IMMEDIATE_ACCESS_16
};

/* A row of instructions.def. */
struct description {
    const char *name;
    uint8_t immediates[2];
    uint8_t operand_count;
    char operands[4];
    char result[2];
};

struct instruction {
    enum opcode opcode;
    const struct description *description;
    uint32_t position;      /* in the module's bytes */
    uint32_t immediates[2]; /* each as a number: an index, a lane, an offset, a count of labels */
    enum type named_type;   /* what NAMED stands for */
    uint32_t access_bytes;
    union {
        union value constant;
        struct signature block;
        struct bytes labels; /* still encoded, and without the default one */
    };
};

/* Reads an instruction, and checks each index but those of labels and segments. */
void read_instruction(struct reader *r, struct instruction *instruction);

/* The type that a letter of the instruction's description stands for. */
static inline enum type instruction_type(const struct instruction *instruction, char letter)
{
    return letter == NAMED ? instruction->named_type : (enum type)letter;
}

/* The type of value of which this is a view. */
static inline enum type value_type(enum type type)
{
    switch (type) {
    case CONDITION:
        return I32;
    case I8X16:
    case I16X8:
    case I32X4:
    case I64X2:
    case F32X4:
    case F64X2:
        return V128;
    default:
        return type;
    }
}

/* How many lanes a view of a vector has; 0 for other types. */
static inline uint32_t lane_count(enum type type)
{
    static const uint8_t counts[128] = {
        [I8X16] = 16, [I16X8] = 8, [I32X4] = 4, [I64X2] = 2, [F32X4] = 4, [F64X2] = 2,
    };
    return counts[type];
}

#endif
