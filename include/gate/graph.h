/* The raw layer: any gate from an opcode and inputs, and questions about gates and opcodes.
 *
 * A gate's inputs are its state inputs, then its depend inputs, then its values. docs/opcodes.md
 * gives each opcode's values and immediates, and docs/architecture.md the rest. Making a raw gate
 * that has state or depend inputs, or asking for a gate's inputs or uses, completes a circuit that
 * the builder has closed, and fails on an open one. */
#ifndef GATE_GRAPH_H
#define GATE_GRAPH_H

#include <gate/opcodes.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One input slot of a gate, seen from the gate that fills it. */
typedef struct gate_use_handle *gate_use;

/* The three sorts of inputs. */
typedef enum gate_input_kind {
    GATE_INPUT_INVALID = 0,
    GATE_INPUT_STATE = 1,  /* control */
    GATE_INPUT_DEPEND = 2, /* the order of effects */
    GATE_INPUT_VALUE = 3
} gate_input_kind;

/* A circuit's `entry`. */
GATE_API gate_ref gate_circuit_entry(gate_circuit *c);
/* A circuit's `depend_entry`. */
GATE_API gate_ref gate_circuit_depend_entry(gate_circuit *c);
/* A gate that stands for one that is not made yet; if void, for a state or depend. It goes with
 * gate_ref_replace_uses. */
GATE_API gate_ref gate_placeholder(gate_circuit *c, gate_type type);
/* A gate from all its inputs, with gate_flag bits. `type` is the gate's own; where the opcode and
 * inputs imply that, void will do. */
GATE_API gate_ref gate_ref_new(gate_circuit *c, gate_opcode op, gate_type type, uint64_t flags,
                               const gate_ref *items, size_t count);
/* The same with the opcode's two immediates, 0 where it has none. A number, an enumerator or a set
 * of kinds stands for itself, and a declared variable is its index; the next five calls give the
 * others. */
GATE_API gate_ref gate_ref_new_with(gate_circuit *c, gate_opcode op, gate_type type, uint64_t flags,
                                    uint64_t first, uint64_t second, const gate_ref *items,
                                    size_t count);
/* A type as an immediate. */
GATE_API uint64_t gate_type_immediate(gate_module *m, gate_type type);
/* A constant as an immediate. */
GATE_API uint64_t gate_constant_immediate(gate_module *m, gate_constant constant);
/* A symbol as an immediate. */
GATE_API uint64_t gate_symbol_immediate(gate_module *m, gate_symbol symbol);
/* A description of an access as an immediate. 0 is the plain one too. */
GATE_API uint64_t gate_access_immediate(gate_module *m, gate_access access);
/* A stub descriptor as an immediate. */
GATE_API uint64_t gate_stub_immediate(gate_module *m, gate_stub stub);

/* The next gate of the circuit in the order of making, dead ones included; NULL after the last. The
 * first is gate_circuit_entry. `ref` may have been erased or replaced. */
GATE_API gate_ref gate_ref_next(gate_circuit *c, gate_ref ref);
/* The one handle of the gate that `ref` names now. Once a gate has been replaced, its handle still
 * works, but no longer equals that of its replacement. */
GATE_API gate_ref gate_ref_resolve(gate_circuit *c, gate_ref ref);
/* A gate's opcode. Until the circuit is complete, a variable's value may be a `placeholder`. */
GATE_API gate_opcode gate_ref_opcode(gate_circuit *c, gate_ref ref);
/* A gate's type; void if it gives no value. */
GATE_API gate_type gate_ref_type(gate_circuit *c, gate_ref ref);
/* A gate's gate_flag bits. */
GATE_API uint64_t gate_ref_flags(gate_circuit *c, gate_ref ref);
/* A gate's gate_effect bits, given its flags, operands, access and callee. */
GATE_API uint64_t gate_ref_effects(gate_circuit *c, gate_ref ref);
/* A gate's immediate 0 or 1, as gate_ref_new_with takes it. */
GATE_API uint64_t gate_ref_immediate(gate_circuit *c, gate_ref ref, uint32_t index);
/* The constant of a `const`, `case` or `shuffle`. NULL, without an error, for other gates. */
GATE_API gate_constant gate_ref_constant(gate_circuit *c, gate_ref ref);
/* The symbol of an `address`, or the one that a call names directly. NULL, without an error, for
 * other gates. */
GATE_API gate_symbol gate_ref_symbol(gate_circuit *c, gate_ref ref);
/* The type that a `slot` holds or an `element` steps through, or the signature of a call. NULL,
 * without an error, for other gates. */
GATE_API gate_type gate_ref_named_type(gate_circuit *c, gate_ref ref);
/* The description of a gate's access 0, or of the source (1) of a copy. NULL, without an error,
 * where there is none. */
GATE_API gate_access gate_ref_access(gate_circuit *c, gate_ref ref, uint32_t index);
/* The descriptor of a `call_stub`. NULL, without an error, for other gates. */
GATE_API gate_stub gate_ref_stub(gate_circuit *c, gate_ref ref);
/* The set of kinds that a tagged value declares; 0 if it declares none. */
GATE_API uint32_t gate_ref_kinds(gate_circuit *c, gate_ref ref);

/* How many inputs of all sorts a gate has. */
GATE_API size_t gate_ref_input_count(gate_circuit *c, gate_ref ref);
/* One of a gate's inputs. */
GATE_API gate_ref gate_ref_input(gate_circuit *c, gate_ref ref, size_t index);
/* The sort of one of a gate's inputs. */
GATE_API gate_input_kind gate_ref_input_kind(gate_circuit *c, gate_ref ref, size_t index);
/* How many of a gate's inputs are values. They are its last ones. */
GATE_API size_t gate_ref_value_count(gate_circuit *c, gate_ref ref);
/* One of a gate's value inputs. */
GATE_API gate_ref gate_ref_value(gate_circuit *c, gate_ref ref, size_t index);

/* One use of a gate; NULL if it has none. Uses come in no set order, and dead gates have them too.
 */
GATE_API gate_use gate_ref_first_use(gate_circuit *c, gate_ref ref);
/* Another use of the same gate; NULL after the last. Ask before an edit changes this use. */
GATE_API gate_use gate_use_next(gate_circuit *c, gate_use use);
/* The gate whose input a use is. */
GATE_API gate_ref gate_use_user(gate_circuit *c, gate_use use);
/* Which of its user's inputs a use is. */
GATE_API size_t gate_use_index(gate_circuit *c, gate_use use);

/* The opcode with the next higher number, or GATE_OP_INVALID. That is also where to start. */
GATE_API gate_opcode gate_opcode_next(gate_opcode op);
/* The opcode with this name in text, or GATE_OP_INVALID. */
GATE_API gate_opcode gate_opcode_find(const char *name);
/* An opcode's name in text; NULL for an unknown opcode. */
GATE_API const char *gate_opcode_name(gate_opcode op);
/* One sentence on what an opcode does; NULL for an unknown opcode. */
GATE_API const char *gate_opcode_meaning(gate_opcode op);
/* Whether gates of this opcode have value inputs only, and are shared when equal. */
GATE_API bool gate_opcode_is_pure(gate_opcode op);
/* The gate_flag bits that an opcode allows. */
GATE_API uint64_t gate_opcode_flags(gate_opcode op);
/* The gate_effect bits that an opcode's plain gates can have. */
GATE_API uint64_t gate_opcode_effects(gate_opcode op);
/* The fewest inputs of one sort that an opcode takes. */
GATE_API size_t gate_opcode_least_inputs(gate_opcode op, gate_input_kind kind);
/* The most inputs of one sort that an opcode takes. */
GATE_API size_t gate_opcode_most_inputs(gate_opcode op, gate_input_kind kind);

#ifdef __cplusplus
}
#endif

#endif
