/* The base of a @gate.jit function. A __call__ in Python would cost more than the call itself.
 *
 * A call goes straight to `_target` once that is set, unless a circuit is being traced. Any other
 * goes to the subclass's `_dispatch`. */
#include "python.h"

#include <structmember.h>

struct dispatcher {
    PyObject base;
    PyObject *target;
};

static PyObject *tracing;

static PyObject *dispatcher_call(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    PyObject *trace;
    if (PyContextVar_Get(tracing, NULL, &trace) < 0)
        return NULL;
    PyObject *target = trace == Py_None ? ((struct dispatcher *)self)->target : NULL;
    Py_DECREF(trace);
    target = target ? Py_NewRef(target) : PyObject_GetAttrString(self, "_dispatch");
    PyObject *result = target ? PyObject_Call(target, arguments, keywords) : NULL;
    Py_XDECREF(target);
    return result;
}

static void dispatcher_deallocate(PyObject *self)
{
    Py_XDECREF(((struct dispatcher *)self)->target);
    Py_TYPE(self)->tp_free(self);
}

static PyMemberDef dispatcher_members[] = {
    {"_target", T_OBJECT_EX, offsetof(struct dispatcher, target)},
    {0},
};

static PyTypeObject dispatcher_type = {
    STATIC_TYPE_HEAD,
    .tp_name = "gate.capi.Dispatcher",
    .tp_doc = "The part of gate.Function that passes calls on.",
    .tp_basicsize = sizeof(struct dispatcher),
    .tp_flags = Py_TPFLAGS_BASETYPE,
    .tp_new = PyType_GenericNew,
    .tp_dealloc = dispatcher_deallocate,
    .tp_call = dispatcher_call,
    .tp_members = dispatcher_members,
};

bool python_add_dispatcher(PyObject *module)
{
    tracing = PyContextVar_New("gate.tracing", Py_None);
    return tracing && PyModule_AddObjectRef(module, "tracing", tracing) == 0 &&
           PyModule_AddType(module, &dispatcher_type) == 0;
}
