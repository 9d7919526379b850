/* The two entry points that the generated constructors share. */
#ifndef LIBGATE_API_CONSTRUCT_H
#define LIBGATE_API_CONSTRUCT_H

#include <gate/opcodes.h>

gate_ref construct_plain(gate_circuit *c, gate_opcode op, uint64_t flags, const gate_ref *items,
                         size_t count);
/* For an opcode of one operand whose maker states the type. */
gate_ref construct_typed(gate_circuit *c, gate_opcode op, uint64_t flags, gate_ref value,
                         gate_type type);

#endif
