/* One function on its way to a circuit, whose parameters are the glue, the address of its registers
 * and its arguments. The registers are variables, and reach memory only for the handlers. */
#ifndef VM_FUNCTION_H
#define VM_FUNCTION_H

#include "analysis.h"
#include "circuits.h"

struct function_builder {
    struct emitter e;
    struct unit_plan *unit;
    const struct function *f;
    struct point *points;
    gate_label *labels; /* by instruction */
    gate_var variables[MAX_REGISTERS][FORM_COUNT];
    /* At the instruction under way: */
    uint32_t index;
    uint8_t forms[MAX_REGISTERS];
};

/* function.c */
gate_type form_type(const struct description *d, enum form form);
/* Makes an instruction the one under way. */
void function_seek(struct function_builder *b, uint32_t index);
gate_ref function_get(const struct function_builder *b, uint32_t r);
/* The state before the instruction, whose id is its number plus `added`, without `dead` registers.
 */
gate_ref function_state(struct function_builder *b, uint32_t added, uint64_t dead);
/* Fills the open block of the instruction under way, and ends it. */
void function_emit(struct function_builder *b);

/* unit.c: the circuit of a function that the unit is to call directly, or NULL. */
gate_symbol unit_callee(struct unit_plan *unit, const struct function *f);

#endif
