/* The base of a @gate.jit function. A __call__ in Python would cost more than the call itself.
 *
 * A call goes straight to the first of `_codes` that its arguments fit, unless a circuit is being
 * built. Any other call, and any mistake, goes to the subclass's `_dispatch`. */
#include "code.h"

#include <structmember.h>

enum {
    FEW_PARAMETERS = 32 /* keywords and defaults of a function with more are left to Python */
};

struct dispatcher {
    PyObject base;
    PyObject *codes;       /* a list, which only grows */
    PyObject *names;       /* a tuple, with None for a parameter that takes no keyword */
    PyObject *defaults;    /* a tuple, with Ellipsis for a parameter that has none */
    Py_ssize_t positional; /* how many parameters take an argument by position */
};

static PyObject *tracing;

/* One argument for each parameter, or NULL. */
static PyObject *const *bind(const struct dispatcher *self, PyObject *arguments, PyObject *keywords,
                             PyObject **bound)
{
    Py_ssize_t given = PyTuple_GET_SIZE(arguments);
    Py_ssize_t count = PyTuple_GET_SIZE(self->names);
    Py_ssize_t unused = keywords ? PyDict_GET_SIZE(keywords) : 0;
    if (given > self->positional)
        return NULL;
    if (given == count && !unused)
        return PySequence_Fast_ITEMS(arguments);
    if (count > FEW_PARAMETERS)
        return NULL;
    memcpy(bound, PySequence_Fast_ITEMS(arguments), given * sizeof(PyObject *));
    for (Py_ssize_t i = given; i < count; i++) {
        bound[i] = unused ? PyDict_GetItem(keywords, PyTuple_GET_ITEM(self->names, i)) : NULL;
        if (bound[i])
            unused--;
        else if ((bound[i] = PyTuple_GET_ITEM(self->defaults, i)) == Py_Ellipsis)
            return NULL;
    }
    return unused ? NULL : bound;
}

static enum reading call_any(const struct dispatcher *self, PyObject *const *arguments,
                             PyObject **result)
{
    enum reading reading = READING_OTHER;
    for (Py_ssize_t i = 0; reading == READING_OTHER && i < PyList_GET_SIZE(self->codes); i++) {
        PyObject *code = PySequence_GetItem(self->codes, i); /* safe while the list grows */
        reading = code ? code_call((struct code *)code, arguments, result) : READING_FAILED;
        Py_XDECREF(code);
    }
    return reading;
}

static PyObject *dispatcher_call(PyObject *object, PyObject *arguments, PyObject *keywords)
{
    const struct dispatcher *self = (struct dispatcher *)object;
    PyObject *trace;
    if (PyContextVar_Get(tracing, NULL, &trace) < 0)
        return NULL;
    bool is_building = trace != Py_None;
    Py_DECREF(trace);

    PyObject *room[FEW_PARAMETERS];
    PyObject *const *bound =
        self->codes && !is_building ? bind(self, arguments, keywords, room) : NULL;
    PyObject *result = NULL;
    if (bound && call_any(self, bound, &result) != READING_OTHER)
        return result;
    PyObject *dispatch = PyObject_GetAttrString(object, "_dispatch");
    result = dispatch ? PyObject_Call(dispatch, arguments, keywords) : NULL;
    Py_XDECREF(dispatch);
    return result;
}

static int dispatcher_initialize(PyObject *object, PyObject *arguments, PyObject *keywords)
{
    struct dispatcher *self = (struct dispatcher *)object;
    PyObject *names, *defaults;
    if (self->names) {
        PyErr_SetString(PyExc_TypeError, "a Dispatcher cannot change");
        return -1;
    }
    if (!PyArg_ParseTuple(arguments, "O!O!n", &PyTuple_Type, &names, &PyTuple_Type, &defaults,
                          &self->positional))
        return -1;
    self->names = Py_NewRef(names);
    self->defaults = Py_NewRef(defaults);
    self->codes = PyList_New(0);
    return self->codes ? 0 : -1;
}

static int dispatcher_traverse(PyObject *object, visitproc visit, void *arg)
{
    Py_VISIT(((struct dispatcher *)object)->codes);
    Py_VISIT(((struct dispatcher *)object)->defaults);
    return 0;
}

static void dispatcher_deallocate(PyObject *object)
{
    const struct dispatcher *self = (struct dispatcher *)object;
    PyObject_GC_UnTrack(object);
    Py_XDECREF(self->codes);
    Py_XDECREF(self->names);
    Py_XDECREF(self->defaults);
    Py_TYPE(object)->tp_free(object);
}

static PyMemberDef dispatcher_members[] = {
    {"_codes", T_OBJECT_EX, offsetof(struct dispatcher, codes), READONLY},
    {0},
};

static PyTypeObject dispatcher_type = {
    STATIC_TYPE_HEAD,
    .tp_name = "gate.capi.Dispatcher",
    .tp_doc = "The part of gate.Function that passes calls on.",
    .tp_basicsize = sizeof(struct dispatcher),
    .tp_flags = Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    .tp_new = PyType_GenericNew,
    .tp_init = dispatcher_initialize,
    .tp_traverse = dispatcher_traverse,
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
