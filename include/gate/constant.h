/* Constants, which initialise globals and fill `const` gates. Equal ones have equal handles. */
#ifndef GATE_CONSTANT_H
#define GATE_CONSTANT_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An integer, ptr or tagged value, or a vector with it in every lane. The value must fit the width
 * as signed or as unsigned; wider types extend its sign. */
GATE_API gate_constant gate_constant_int(gate_module *m, gate_type type, int64_t value);
/* Any scalar by its bit pattern, or a vector with it in every lane. The bits must fit the width. */
GATE_API gate_constant gate_constant_bits(gate_module *m, gate_type type, uint64_t low,
                                          uint64_t high);
/* A float rounded to the type, or a vector with it in every lane. */
GATE_API gate_constant gate_constant_float(gate_module *m, gate_type type, double value);
/* The value of any sized type whose bits are all zero. */
GATE_API gate_constant gate_constant_zero(gate_module *m, gate_type type);
/* A ptr: the address of a symbol plus an offset in bytes. */
GATE_API gate_constant gate_constant_address(gate_module *m, gate_symbol symbol, int64_t offset);
/* An array of i8. */
GATE_API gate_constant gate_constant_bytes(gate_module *m, const uint8_t *items, size_t count);
/* An array of i8 that holds the text and a final zero. */
GATE_API gate_constant gate_constant_string(gate_module *m, const char *text);
/* A vector, array or struct, from one constant for each member. */
GATE_API gate_constant gate_constant_list(gate_module *m, gate_type type,
                                          const gate_constant *items, size_t count);

/* A constant's type. */
GATE_API gate_type gate_constant_type(gate_module *m, gate_constant constant);
/* The low 64 bits of a scalar; for an address, its offset. */
GATE_API uint64_t gate_constant_low_bits(gate_module *m, gate_constant constant);
/* The high 64 bits of a scalar. */
GATE_API uint64_t gate_constant_high_bits(gate_module *m, gate_constant constant);
/* The symbol of an address. NULL, without an error, for other constants. */
GATE_API gate_symbol gate_constant_symbol(gate_module *m, gate_constant constant);
/* A lane, element or field. */
GATE_API gate_constant gate_constant_member(gate_module *m, gate_constant constant, uint64_t index);

#ifdef __cplusplus
}
#endif

#endif
