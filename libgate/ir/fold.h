/* Local folding: constant operands and safe identities, for the module's target. */
#ifndef LIBGATE_IR_FOLD_H
#define LIBGATE_IR_FOLD_H

#include "ir/graph.h"

/* A gate with the value that `spec` would have, or 0 if there is no simpler one.
 *
 * The spec is well typed and has its type set. It is a pure gate, or a division, whose depend input
 * is ignored and may be 0; a division that would trap is never folded. The result is pure or an
 * operand, never a new effect. New gates come from make_gate or graph_add. */
gate_id fold_gate(struct graph *g, const struct spec *spec);

#endif
