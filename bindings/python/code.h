/* Calls of a capi.Code from Python. */
#ifndef GATE_BINDINGS_CODE_H
#define GATE_BINDINGS_CODE_H

#include "context.h"

extern PyTypeObject code_type;

/* Calls with one argument for each parameter, unless they are of other forms. Once that is done,
 * `*result` is a new reference. A failure is Python's error. */
enum reading code_call(struct code *code, PyObject *const *arguments, PyObject **result);

#endif
