/* What the tests of edits and passes share: circuits come from text, and gates are found by name.
 */
#ifndef GATE_T_EDIT_SUPPORT_H
#define GATE_T_EDIT_SUPPORT_H

#include "../tap.h"

#include <gate/gate.h>

gate_module *parse(const char *text);
/* NULL if there is none. */
gate_circuit *circuit_named(gate_module *m, const char *name);
gate_ref gate_named(gate_circuit *c, const char *name);
/* The gate with this opcode that was made first. */
gate_ref first_gate(gate_circuit *c, gate_opcode op);
size_t count_uses(gate_circuit *c, gate_ref ref);

/* Checks that a call has failed with this error, and clears it. */
void refuses(gate_module *m, bool result, gate_error_code code, const char *message);
/* Checks that the module verifies, and that the interpreter gives this for a circuit of one
 * integer.
 */
void gives(gate_module *m, const char *circuit, uint64_t argument, uint64_t expected,
           const char *name);

#endif
