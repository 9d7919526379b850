/* Changing finished circuits and the set of a module's symbols.
 *
 * An edit is checked against the type rules first, and a refused one changes nothing. Rules that
 * span gates, such as that a definition dominates its uses, may be broken between edits; the
 * verifier judges those. When an edit makes a pure gate equal to another, the two become one and
 * both handles name it. Every edit outdates the circuit's schedule. */
#ifndef GATE_EDIT_H
#define GATE_EDIT_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Sets one of a gate's inputs, counting state and depend inputs too. The gate's type must stay. */
GATE_API bool gate_ref_set_input(gate_circuit *c, gate_ref ref, size_t index, gate_ref source);
/* Adds a last input. After adding a way into a `merge` or `loop`, add a value to each selector. */
GATE_API bool gate_ref_add_input(gate_circuit *c, gate_ref ref, gate_ref source);
/* Removes an input; the last one takes its place. The selectors of a `merge` or `loop` lose the
 * matching value in the same way. */
GATE_API bool gate_ref_remove_input(gate_circuit *c, gate_ref ref, size_t index);
/* Points the uses of a gate at another, except the replacement's own. An effect with a value keeps
 * its place in its chain. A placeholder is gone afterwards, and its handle names the replacement.
 */
GATE_API bool gate_ref_replace_uses(gate_circuit *c, gate_ref ref, gate_ref replacement);
/* Erases a gate that nothing uses, or an effect whose value nothing uses, closing its chain. */
GATE_API bool gate_ref_erase(gate_circuit *c, gate_ref ref);

/* Has the constructors put their effects, in order, just before an effect or the end of a block. */
GATE_API bool gate_circuit_insert_before(gate_circuit *c, gate_ref ref);
/* Has the constructors put their effects, in order, just after an effect or the head of a block. */
GATE_API bool gate_circuit_insert_after(gate_circuit *c, gate_ref ref);
/* Moves an effect to just before another effect or the end of a block. */
GATE_API bool gate_ref_move_before(gate_circuit *c, gate_ref effect, gate_ref before);
/* A second effect (at the point of insertion), selector or slot like this one, with its source
 * range and attributes. A pure gate is its own clone. */
GATE_API gate_ref gate_ref_clone(gate_circuit *c, gate_ref ref);
/* As gate_ref_clone, with `items` in place of the gate's value inputs. */
GATE_API gate_ref gate_ref_clone_with(gate_circuit *c, gate_ref ref, const gate_ref *items,
                                      size_t count);

/* Puts an empty block on the edge by which control enters a head: its input `index`, which is 0 for
 * an arm. Returns the end of the new block, before which effects can be inserted. */
GATE_API gate_ref gate_circuit_split_edge(gate_circuit *c, gate_ref head, size_t index);
/* Puts an empty block just before an effect or the end of a block, to run only if an i1 is 1; it is
 * weighted as rare. Returns the end of the new block, before which effects can be inserted. */
GATE_API gate_ref gate_circuit_insert_if(gate_circuit *c, gate_ref before, gate_ref condition);
/* Replaces a direct call by the body of the circuit that it calls, whatever its size. The callee
 * must verify. The error says why, if it is of a kind that is never inlined. */
GATE_API bool gate_circuit_inline_call(gate_circuit *c, gate_ref call);

/* A new internal circuit that is a copy of this one. If the name is taken, the symbol gets one made
 * from it. */
GATE_API gate_circuit *gate_circuit_clone(gate_circuit *c, const char *name);
/* A new exported circuit in `m` that is a copy of one, which must verify, from any module for the
 * same target. The internal circuits and constant globals that it reaches are copied with it; other
 * symbols are found by name or imported. A module that describes no virtual machine yet takes over
 * the description of the circuit's, and an empty one its trap handler and invalidation flag. Errors
 * are recorded in `m`.
 */
GATE_API gate_circuit *gate_module_copy_circuit(gate_module *m, gate_circuit *original,
                                                const char *name);

/* Erases a symbol that nothing else refers to. An erased circuit refuses every call. */
GATE_API bool gate_symbol_erase(gate_module *m, gate_symbol symbol);
/* Erases symbols that nothing but each other refers to. */
GATE_API bool gate_module_erase_symbols(gate_module *m, const gate_symbol *items, size_t count);
/* Erases every symbol that these roots do not reach, through addresses, initialisers, aliases and
 * `call_stub`. Constructors, the trap handler and symbols marked GATE_SYMBOL_KEEP are roots too. */
GATE_API bool gate_module_keep_reached(gate_module *m, const gate_symbol *items, size_t count);
/* The first circuit in the module's order that uses a symbol. NULL, without an error, if none does.
 */
GATE_API gate_circuit *gate_symbol_first_user(gate_module *m, gate_symbol symbol);
/* The next circuit after `user` that uses a symbol. NULL, without an error, after the last. */
GATE_API gate_circuit *gate_symbol_next_user(gate_module *m, gate_symbol symbol,
                                             gate_circuit *user);

#ifdef __cplusplus
}
#endif

#endif
