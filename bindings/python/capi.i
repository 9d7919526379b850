/* The Python module gate.capi. */
%module capi

%{
#include "python/python.h"
#define INTERPRETER NULL
#define SWIGPYTHON_NOGIL

/* Since 4.4, %init is part of a function that gives a status, not the module. */
#if SWIG_VERSION >= 0x040400
#define INIT_FAILED -1
#else
#define INIT_FAILED NULL
#endif
%}

%define %give(VALUE) $result = (PyObject *)VALUE %enddef

%init %{
    if (!python_add_types(m))
        return INIT_FAILED;
    /* SWIG starts a docstring with a newline, which hides its signature from `inspect`. */
    for (PyMethodDef *method = SwigMethods; method->ml_name; method++)
        if (method->ml_doc)
            method->ml_doc += *method->ml_doc == '\n';
%}

%include "docstrings.i"
%include "gate.i"
