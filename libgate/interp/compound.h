/* Operations on the values that are more than one plain word: integers over 64 bits, vectors,
 * structs and arrays. */
#ifndef LIBGATE_INTERP_COMPOUND_H
#define LIBGATE_INTERP_COMPOUND_H

#include "interp/program.h"

/* What a STEP_COMPOUND instruction needs besides its operands. */
struct compound {
    const struct type *result;
    const struct type *operand; /* the first */
    const struct type *member;  /* of a struct or array: the one that is read or written, */
    uint32_t offset;            /* and where it lies */
    gate_opcode combiner;       /* of `reduce` */
    const uint32_t *picks;      /* of `shuffle` */
    uint32_t mask;         /* the first word of a masked access's; `member` is then its vector */
    uint32_t offset_width; /* of `gather` and `scatter` */
};

/* Runs a STEP_COMPOUND instruction. Gives the trap that it takes, if any. */
gate_trap_code compound_execute(const struct instruction *instruction, uint64_t *words);

/* Reads a value of any type from its image in memory. */
void compound_load(uint64_t *value, const void *memory, const struct type *type);

/* The bits of an integer of any width. */
static inline uint128 compound_bits(const uint64_t *value, uint32_t width)
{
    return width > 64 ? (uint128)value[1] << 64 | value[0] : value[0];
}

#endif
