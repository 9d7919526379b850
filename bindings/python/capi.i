/* The Python module gate.capi. */
%module capi

%{
#include "python/python.h"
#define INTERPRETER NULL
%}

%define %give(VALUE) $result = (PyObject *)VALUE %enddef

%init %{
    if (!python_add_types(m))
        return NULL;
    /* SWIG starts a docstring with a newline, which hides its signature from `inspect`. */
    for (PyMethodDef *method = SwigMethods; method->ml_name; method++)
        if (method->ml_doc)
            method->ml_doc += *method->ml_doc == '\n';
%}

%include "docstrings.i"
%include "gate.i"
