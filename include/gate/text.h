/* Reading and writing .gate text, and drawing circuits for Graphviz.
 *
 * Text can be asked for at any time, even while an error is pending. A circuit that is unfinished
 * or fails to verify is shown gate by gate, with its faults marked. The module owns a returned
 * string until the next of these calls on it or one of its circuits. */
#ifndef GATE_TEXT_H
#define GATE_TEXT_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Variations on reading text. */
typedef enum gate_parse_flag {
    /* A circuit without a source range gets the text's own lines, and its named values become
     * variables, for a debugger. */
    GATE_PARSE_DEBUG = 1
} gate_parse_flag;

/* What a picture shows. */
typedef enum gate_view {
    GATE_VIEW_GATES = 0, /* the graph: state edges red, depend edges blue and dashed, values grey */
    GATE_VIEW_BLOCKS = 1 /* the scheduled blocks, with their text */
} gate_view;

/* Reads and verifies text, with gate_parse_flag bits, into a new module that the caller frees.
 * `name` names the input in messages, and the module unless the text does. `target` is a triple to
 * use in place of the text's own, unless that is marked `only`, or NULL. If the text is faulty, the
 * module holds an error that reads "name:line:column: error: ...", with the line and a caret. NULL
 * only without memory. */
GATE_API gate_module *gate_module_parse(const char *name, const void *bytes, size_t size,
                                        const char *target, uint64_t flags);
/* The same for a file, or for standard input if `path` is "-". */
GATE_API gate_module *gate_module_parse_file(const char *path, const char *target, uint64_t flags);

/* The module as text, which parses back to a module with the same text. */
GATE_API const char *gate_module_text(gate_module *m);
/* One circuit as text. */
GATE_API const char *gate_circuit_text(gate_circuit *c);
/* A picture of every circuit, in the DOT language. */
GATE_API const char *gate_module_dot(gate_module *m, gate_view view);
/* A picture of one circuit, in the DOT language. */
GATE_API const char *gate_circuit_dot(gate_circuit *c, gate_view view);

/* Writes gate_module_text to a file, or for "-" to standard output. A failure leaves an older file
 * as it was. */
GATE_API bool gate_module_write_text(gate_module *m, const char *path);
/* Writes gate_module_dot in the same way. */
GATE_API bool gate_module_write_dot(gate_module *m, gate_view view, const char *path);
/* Writes, in the same way, a C header that describes the module's stubs to their host. */
GATE_API bool gate_module_write_header(gate_module *m, const char *path);

#ifdef __cplusplus
}
#endif

#endif
