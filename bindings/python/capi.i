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
%}

%include "docstrings.i"
%include "gate.i"
