/* Writes a module or circuit as .gate text or as DOT. Nothing here records an error.
 *
 * A circuit that does not verify cannot be scheduled. It is shown gate by gate instead, with its
 * faults marked, in a form that is for people alone. */
#ifndef LIBGATE_TEXT_PRINT_H
#define LIBGATE_TEXT_PRINT_H

#include "ir/graph.h"

#include <gate/text.h>

void print_module(const struct module *m, struct buffer *out);
/* The circuit, after the definitions of the types that it names. */
void print_circuit(const struct graph *g, struct buffer *out);
/* One picture of a circuit, or if `only` is 0 of all. */
void dot_write(const struct module *m, symbol_id only, gate_view view, struct buffer *out);

#endif
