/* The builder: labels and variables, from which libgate makes control, depend chains and SSA.
 *
 * A circuit starts with its entry block open. Effects go to the open block in the order of the
 * calls; a jump, branch, switch, return or trap ends it; gate_bind opens the next. Once every block
 * has ended, the first call that reads the graph completes the circuit, and only edits change it.
 */
#ifndef GATE_BUILD_H
#define GATE_BUILD_H

#include <gate/opcodes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A label that is not bound yet. The name, which may be NULL, is for people. */
GATE_API gate_label gate_label_new(gate_circuit *c, const char *name);
/* Opens a label's block. The block before it must have ended. */
GATE_API bool gate_bind(gate_circuit *c, gate_label label);
/* Whether a block is open. */
GATE_API bool gate_circuit_is_open(gate_circuit *c);

/* Ends the block by going to a label. */
GATE_API bool gate_jump(gate_circuit *c, gate_label to);
/* Ends the block by going to one of two labels, on an i1. */
GATE_API bool gate_branch(gate_circuit *c, gate_ref condition, gate_label if_true,
                          gate_label if_false);
/* A branch, with how often each way is taken relative to the other. */
GATE_API bool gate_branch_weighted(gate_circuit *c, gate_ref condition, gate_label if_true,
                                   gate_label if_false, uint32_t true_weight,
                                   uint32_t false_weight);
/* Ends the block with a switch on an integer, to which gate_switch_case adds cases. Weights are
 * relative, and 0 where unknown. */
GATE_API gate_ref gate_switch(gate_circuit *c, gate_ref value, gate_label otherwise,
                              uint32_t weight);
/* Adds a case to a switch, at any time until the circuit is complete. `value` is a `const` gate. */
GATE_API bool gate_switch_case(gate_circuit *c, gate_ref a_switch, gate_ref value, gate_label to,
                               uint32_t weight);
/* Ends the block by returning a value. */
GATE_API bool gate_return(gate_circuit *c, gate_ref value);
/* Ends the block by returning from a circuit whose result is void. */
GATE_API bool gate_return_void(gate_circuit *c);
/* Ends the block by jumping to a function of the circuit's own signature, using no stack. */
GATE_API bool gate_tail_call(gate_circuit *c, gate_ref callee, const gate_ref *items, size_t count);
/* The same by another signature with the same result and flags. Both have GATE_CONVENTION_TAIL.
 * Since 0.2. */
GATE_API bool gate_tail_call_as(gate_circuit *c, gate_type signature, gate_ref callee,
                                const gate_ref *items, size_t count);
/* Ends the block with a trap. `code` is a gate_trap_code other than GATE_TRAP_NONE, or a number
 * from GATE_TRAP_USER up. */
GATE_API bool gate_trap(gate_circuit *c, uint32_t code);
/* Traps with such a code if an i1 is 1; otherwise the block goes on. Since 0.2. */
GATE_API gate_ref gate_trap_if(gate_circuit *c, gate_ref condition, uint32_t code);
/* Ends the block with the promise that control never gets here. */
GATE_API bool gate_unreachable(gate_circuit *c);

/* A variable of the type of `value`, which it is set to. Where no setting reaches, it is zero. */
GATE_API gate_var gate_var_new(gate_circuit *c, const char *name, gate_ref value);
/* The variable's value at this point of the open block. */
GATE_API gate_ref gate_get(gate_circuit *c, gate_var var);
/* Gives the variable a value from this point on. */
GATE_API bool gate_set(gate_circuit *c, gate_var var, gate_ref value);

/* The argument with this index. */
GATE_API gate_ref gate_arg(gate_circuit *c, uint32_t index);
/* Any constant as a value. */
GATE_API gate_ref gate_const(gate_circuit *c, gate_constant constant);
/* The value of gate_constant_int. */
GATE_API gate_ref gate_int(gate_circuit *c, gate_type type, int64_t value);
/* The value of gate_constant_float. */
GATE_API gate_ref gate_float(gate_circuit *c, gate_type type, double value);
/* The address of a symbol. */
GATE_API gate_ref gate_address(gate_circuit *c, gate_symbol symbol);

/* Any operation that needs only operands, with gate_flag bits. */
GATE_API gate_ref gate_apply(gate_circuit *c, gate_opcode op, uint64_t flags, const gate_ref *items,
                             size_t count);
/* Any conversion, with gate_flag bits. */
GATE_API gate_ref gate_convert(gate_circuit *c, gate_opcode op, uint64_t flags, gate_ref value,
                               gate_type type);
/* Extends or truncates an integer, or leaves it, as the widths demand. */
GATE_API gate_ref gate_resize(gate_circuit *c, gate_ref value, gate_type type, bool is_signed);
/* A scalar that optimisers cannot see through. */
GATE_API gate_ref gate_opaque(gate_circuit *c, gate_ref value);
/* A barrier that optimisers move no memory access across. */
GATE_API gate_ref gate_opaque_memory(gate_circuit *c);
/* gate_extract with a constant index. */
GATE_API gate_ref gate_extract_at(gate_circuit *c, gate_ref whole, uint32_t index);
/* gate_insert with a constant index. */
GATE_API gate_ref gate_insert_at(gate_circuit *c, gate_ref whole, gate_ref member, uint32_t index);
/* The lanes that `items` pick from two vectors laid end to end. */
GATE_API gate_ref gate_shuffle(gate_circuit *c, gate_ref a, gate_ref b, const uint32_t *items,
                               size_t count);
/* Combines a vector's lanes with a binary operation. Float operations take fast-math flags. */
GATE_API gate_ref gate_reduce(gate_circuit *c, gate_opcode op, uint64_t flags, gate_ref vector);

/* Calls a circuit or an imported function by its own signature. Variadic arguments must have been
 * promoted as C does: i32 or wider, f64, ptr. */
GATE_API gate_ref gate_call(gate_circuit *c, gate_symbol callee, const gate_ref *items,
                            size_t count);
/* Calls the function at an address, by a signature. */
GATE_API gate_ref gate_call_indirect(gate_circuit *c, gate_type signature, gate_ref callee,
                                     const gate_ref *items, size_t count);
/* A type with the size and alignment of the target's va_list, for a slot. */
GATE_API gate_type gate_type_va_list(gate_module *m);

#ifdef __cplusplus
}
#endif

#endif
