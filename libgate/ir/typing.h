/* The type rules: the one statement of which inputs, flags and immediates each opcode takes.
 * Constructors, edits and the verifier all ask here. */
#ifndef LIBGATE_IR_TYPING_H
#define LIBGATE_IR_TYPING_H

#include "ir/graph.h"

struct complaint {
    gate_error_code code;
    char text[600]; /* such as "add: operand 2 is f64, expected i64" */
};

/* The type that the gate would have, or 0 and the reason. The inputs must be gates of the graph;
 * the immediates may be anything. */
type_id typing_check(const struct graph *g, const struct spec *spec, struct complaint *why);

struct arity {
    uint32_t least;
    uint32_t most; /* LIMIT_INPUTS if there is no other limit */
};

/* How many values an opcode takes. */
struct arity typing_arity(gate_opcode op);
/* Whether the maker has to state the gate's type. */
bool typing_needs_type(gate_opcode op);

#endif
