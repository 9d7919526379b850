/* The part of gate.capi that SWIG does not write. */
#ifndef GATE_BINDINGS_PYTHON_H
#define GATE_BINDINGS_PYTHON_H

#include <Python.h>
#include <stdbool.h>

/* PyVarObject_HEAD_INIT, without the comma that it ends in. */
#define STATIC_TYPE_HEAD .ob_base = {PyObject_HEAD_INIT(NULL) 0}

struct call;

/* Gives a new reference to the call. NULL, with Python's error cleared, if there is none. */
PyObject *python_keep(struct call *call, PyObject *object);

/* Objects that cannot be compared are not equal. */
bool python_is_equal(PyObject *a, PyObject *b);

/* Adds Handle, Compiled, Error and Trap to the module. */
bool python_add_types(PyObject *module);

/* Adds the type Code, and `runtime`, which tells the typed layer what compiled code may use. */
bool python_add_code(PyObject *module);

/* Adds the type Dispatcher, and the context variable `tracing` that it minds. */
bool python_add_dispatcher(PyObject *module);

#endif
