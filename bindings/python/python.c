/* Python's side of common/script.h. */
#include "python.h"

#include "function.h"

#include <stddef.h>

struct object {
    PyObject base;
    struct handle handle;
    vectorcallfunc call;
};

const bool script_lacks_unsigned = false;

static PyTypeObject handle_type;
static PyTypeObject callable_type;
static PyObject *error_class;
static PyObject *trap_class;

static PyObject *object_of(script_value value)
{
    return (PyObject *)value;
}

static script_value value_of(PyObject *object)
{
    return (script_value)object;
}

static void drop_reference(void *memory)
{
    Py_DECREF(*(PyObject **)memory);
}

PyObject *python_keep(struct call *call, PyObject *object)
{
    PyObject **kept = object ? call_keep(call, sizeof *kept, drop_reference) : NULL;
    if (kept)
        return *kept = object;
    Py_XDECREF(object);
    PyErr_Clear();
    return NULL;
}

bool python_is_equal(PyObject *a, PyObject *b)
{
    int answer = PyObject_RichCompareBool(a, b, Py_EQ);
    if (answer < 0)
        PyErr_Clear();
    return answer > 0;
}

bool script_is_nothing(struct call *call, script_value value)
{
    return object_of(value) == Py_None;
}

bool script_get_bool(struct call *call, script_value value, bool *truth)
{
    int answer = PyNumber_Check(object_of(value)) ? PyObject_IsTrue(object_of(value)) : -1;
    if (answer < 0)
        PyErr_Clear();
    *truth = answer > 0;
    return answer >= 0;
}

bool script_get_integer(struct call *call, script_value value, int64_t *integer)
{
    int overflow;
    *integer = PyLong_AsLongLongAndOverflow(object_of(value), &overflow);
    if (*integer != -1 || !PyErr_Occurred())
        return !overflow;
    PyErr_Clear();
    return false;
}

const char *script_get_digits(struct call *call, script_value value)
{
    PyObject *integer = python_keep(call, PyNumber_Index(object_of(value)));
    if (!integer)
        return NULL;
    PyObject *digits = python_keep(call, PyNumber_ToBase(integer, 10));
    if (!digits) /* Python refuses to print thousands of digits */
        call_fail(call, FAULT_RANGE, "the integer is too large");
    return digits ? PyUnicode_AsUTF8(digits) : NULL;
}

bool script_get_float(struct call *call, script_value value, double *real)
{
    *real = PyFloat_AsDouble(object_of(value));
    if (*real != -1 || !PyErr_Occurred())
        return true;
    PyErr_Clear();
    return false;
}

const char *script_get_text(struct call *call, script_value value, size_t *size)
{
    PyObject *text = python_keep(call, PyOS_FSPath(object_of(value)));
    if (text && PyUnicode_Check(text))
        text = python_keep(call, PyUnicode_AsEncodedString(text, "utf-8", "surrogateescape"));
    if (!text)
        return NULL;
    *size = PyBytes_GET_SIZE(text);
    return PyBytes_AS_STRING(text);
}

static void release_view(void *memory)
{
    PyBuffer_Release(memory);
}

/* The code of a format of the struct module that is one native item, or else 0. */
static char item_code(const char *format)
{
    if (!format)
        return 'B';
    format += *format && strchr("@=<", *format);
    return *format && !format[1] ? *format : 0;
}

static char element_of(char code)
{
    if (code && strchr("bhilqn", code))
        return 'i';
    if (code && strchr("BHILQNc?", code))
        return 'u';
    return code == 'f' || code == 'd' ? 'f' : '?';
}

bool script_get_buffer(struct call *call, script_value value, struct script_buffer *buffer)
{
    if (!PyObject_CheckBuffer(object_of(value)))
        return false;
    Py_buffer *view = call_keep(call, sizeof *view, release_view);
    if (!view)
        return false;
    if (PyObject_GetBuffer(object_of(value), view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) < 0) {
        PyErr_Clear();
        return call_fail(call, FAULT_TYPE, "the buffer is not contiguous in C's order");
    }
    /* NumPy's scalars and the pointers of ctypes offer their own bytes, which is never meant. */
    char code = item_code(view->format);
    if (view->ndim == 0 && (view->readonly || code == 'P' || code == 'z' ||
                            (view->format && strchr("&X", *view->format))))
        return false;
    *buffer = (struct script_buffer){view->buf, view->len, !view->readonly, element_of(code),
                                     view->itemsize};
    return true;
}

const struct handle *script_get_handle(struct call *call, script_value value)
{
    if (!PyObject_TypeCheck(object_of(value), &handle_type))
        return NULL;
    return &((struct object *)value)->handle;
}

script_value script_get_list(struct call *call, script_value value, size_t *length)
{
    /* A copy, since converting an item can run code that changes the original. */
    PyObject *list = python_keep(call, PySequence_Tuple(object_of(value)));
    if (list)
        *length = PyTuple_GET_SIZE(list);
    return value_of(list);
}

script_value script_list_item(struct call *call, script_value list, size_t index)
{
    return value_of(PyTuple_GET_ITEM(object_of(list), index));
}

const char *script_type_name(struct call *call, script_value value)
{
    return Py_TYPE(object_of(value))->tp_name;
}

script_value script_nothing(struct call *call)
{
    return value_of(Py_NewRef(Py_None));
}

script_value script_bool(struct call *call, bool truth)
{
    return value_of(PyBool_FromLong(truth));
}

script_value script_signed(struct call *call, int64_t integer)
{
    return value_of(PyLong_FromLongLong(integer));
}

script_value script_unsigned(struct call *call, uint64_t integer)
{
    return value_of(PyLong_FromUnsignedLongLong(integer));
}

script_value script_digits(struct call *call, const char *digits)
{
    return value_of(PyLong_FromString(digits, NULL, 10));
}

script_value script_float(struct call *call, double real)
{
    return value_of(PyFloat_FromDouble(real));
}

script_value script_text(struct call *call, const char *text)
{
    return value_of(PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "surrogateescape"));
}

script_value script_bytes(struct call *call, const void *bytes, size_t size)
{
    return value_of(PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size));
}

void *script_unlock(void)
{
    return PyEval_SaveThread();
}

void script_lock(void *state)
{
    PyEval_RestoreThread(state);
}

#ifdef Py_GIL_DISABLED
static PyMutex owners_lock;
#endif

void script_guard_owners(void)
{
#ifdef Py_GIL_DISABLED
    PyMutex_Lock(&owners_lock);
#endif
}

void script_unguard_owners(void)
{
#ifdef Py_GIL_DISABLED
    PyMutex_Unlock(&owners_lock);
#endif
}

struct script_function *script_retain(struct call *call, script_value value)
{
    if (!PyCallable_Check(object_of(value)))
        return NULL;
    return (struct script_function *)Py_NewRef(object_of(value));
}

void script_release(struct script_function *function)
{
    PyGILState_STATE state = PyGILState_Ensure();
    Py_DECREF((PyObject *)function);
    PyGILState_Release(state);
}

/* A callback's exception waits in the thread's error indicator until the outer call returns. */
bool script_enter(struct script_function *function, struct call *outer,
                  void (*body)(struct call *call, void *data), void *data)
{
    PyGILState_STATE state = PyGILState_Ensure();
    struct call call = {0};
    body(&call, data);
    bool failed = call.fault != FAULT_NONE;
    if (failed && !outer) {
        script_set_error(&call);
        PyErr_WriteUnraisable((PyObject *)function);
    } else if (failed) {
        call_pass_fault(&call, outer);
    }
    call_end(&call);
    PyGILState_Release(state);
    return !failed || !outer;
}

script_value script_invoke(struct call *call, struct script_function *function,
                           const script_value *arguments, size_t count)
{
    PyObject *const *objects = (PyObject *const *)arguments;
    PyObject *result =
        PyErr_Occurred() ? NULL : PyObject_Vectorcall((PyObject *)function, objects, count, NULL);
    for (size_t i = 0; i < count; i++)
        Py_XDECREF(objects[i]);
    if (result)
        return value_of(python_keep(call, result));
    call_fail(call, FAULT_SCRIPT, "raised an exception");
    return NULL;
}

static PyObject *class_of(enum fault fault)
{
    switch (fault) {
    case FAULT_TYPE:
        return PyExc_TypeError;
    case FAULT_RANGE:
        return PyExc_OverflowError;
    case FAULT_LIBRARY:
        return error_class;
    case FAULT_TRAP:
        return trap_class;
    case FAULT_NONE:
    case FAULT_MEMORY:
    case FAULT_SCRIPT:
        break;
    }
    return PyExc_MemoryError;
}

static bool set_number(PyObject *object, const char *name, uint32_t value)
{
    PyObject *number = PyLong_FromUnsignedLong(value);
    bool done = number && PyObject_SetAttrString(object, name, number) == 0;
    Py_XDECREF(number);
    return done;
}

void script_set_error(struct call *call)
{
    if (!PyErr_Occurred()) {
        PyObject *class = class_of(call->fault);
        PyObject *error = PyObject_CallFunction(class, "N", script_text(call, call_message(call)));
        bool has_code = class == error_class || class == trap_class;
        if (error && (!has_code || set_number(error, "code", call->code)))
            PyErr_SetObject(class, error);
        Py_XDECREF(error);
    }
    /* Ending the call may run finalisers, which must not see the error. */
    PyObject *class, *error, *traceback;
    PyErr_Fetch(&class, &error, &traceback);
    call_end(call);
    PyErr_Restore(class, error, traceback);
}

static struct handle *handle_of(PyObject *self)
{
    return &((struct object *)self)->handle;
}

static PyObject *finish(struct call *call, script_value result)
{
    return call_finish(call, result) ? object_of(result) : NULL;
}

static PyObject *callable_call(PyObject *self, PyObject *const *arguments, size_t count,
                               PyObject *keywords)
{
    struct call call = {.name = "call"};
    if (keywords && PyTuple_GET_SIZE(keywords))
        return PyErr_Format(PyExc_TypeError, "a compiled function takes no keyword arguments");
    return finish(&call, function_invoke(&call, handle_of(self), (const script_value *)arguments,
                                         PyVectorcall_NARGS(count)));
}

static PyObject *callable_expect_buffer(PyObject *self, PyObject *arguments)
{
    Py_ssize_t index, size;
    const char *element;
    int writable;
    if (!PyArg_ParseTuple(arguments, "nsnp", &index, &element, &size, &writable))
        return NULL;
    struct call call = {.name = "expect_buffer"};
    struct buffer_rule rule = {*element, size, writable ? BUFFER_WRITTEN : BUFFER_READ};
    bool done = function_expect_buffer(&call, handle_of(self), index, rule);
    return finish(&call, done ? script_nothing(&call) : NULL);
}

script_value script_handle(struct call *call, const struct handle *handle)
{
    bool callable = strcmp(handle->type, "gate_function *") == 0;
    struct object *object = PyObject_New(struct object, callable ? &callable_type : &handle_type);
    if (object) {
        handle_copy(&object->handle, handle);
        object->call = callable_call;
    }
    return (script_value)object;
}

static void handle_deallocate(PyObject *self)
{
    /* A unit's destructors may call back, even while an exception unwinds. */
    PyObject *class, *error, *traceback;
    PyErr_Fetch(&class, &error, &traceback);
    handle_release(handle_of(self));
    PyErr_Restore(class, error, traceback);
    PyObject_Free(self);
}

static PyObject *handle_represent(PyObject *self)
{
    char text[HANDLE_TEXT_SIZE];
    return PyUnicode_FromString(handle_text(handle_of(self), text));
}

static Py_hash_t handle_hash(PyObject *self)
{
    /* Light handles differ in any bits, addresses hardly in the lowest; -1 would mean an error. */
    return (Py_hash_t)((uintptr_t)handle_of(self)->pointer * UINT64_C(0x9E3779B97F4A7C15) >> 8);
}

static PyObject *handle_compare(PyObject *self, PyObject *other, int operation)
{
    if ((operation != Py_EQ && operation != Py_NE) || !PyObject_TypeCheck(other, &handle_type))
        Py_RETURN_NOTIMPLEMENTED;
    return PyBool_FromLong(handle_equal(handle_of(self), handle_of(other)) == (operation == Py_EQ));
}

static PyTypeObject handle_type = {
    STATIC_TYPE_HEAD,
    .tp_name = "gate.capi.Handle",
    .tp_doc = "A handle of libgate. Handles compare and hash by value.",
    .tp_basicsize = sizeof(struct object),
    .tp_dealloc = handle_deallocate,
    .tp_repr = handle_represent,
    .tp_hash = handle_hash,
    .tp_richcompare = handle_compare,
};

static PyMethodDef callable_methods[] = {
    {"expect_buffer", callable_expect_buffer, METH_VARARGS,
     "expect_buffer(index, element, size, writable)\n\n"
     "Has a pointer parameter take only buffers of this element: 'i', 'u', 'f', or '' for any.\n"
     "Unless it is writable, this promises that the code only reads, so no buffer is copied."},
    {0},
};

static PyTypeObject callable_type = {
    STATIC_TYPE_HEAD,
    .tp_name = "gate.capi.Compiled",
    .tp_doc = "A compiled function. It keeps its code alive, and raises Trap if that traps.",
    .tp_base = &handle_type,
    .tp_flags = Py_TPFLAGS_HAVE_VECTORCALL,
    .tp_vectorcall_offset = offsetof(struct object, call),
    .tp_call = PyVectorcall_Call,
    .tp_methods = callable_methods,
};

bool python_add_types(PyObject *module)
{
    const char *documentation = "libgate's C API, with the prefix gate_ left off its names.";
    error_class = PyErr_NewExceptionWithDoc(
        "gate.Error", "An error of libgate. `code` is one of capi.ERROR_*.", NULL, NULL);
    trap_class =
        !error_class
            ? NULL
            : PyErr_NewExceptionWithDoc("gate.Trap", "Compiled code has trapped. `code` says why.",
                                        error_class, NULL);
    return trap_class && PyModule_SetDocString(module, documentation) == 0 &&
           PyModule_AddObjectRef(module, "Error", error_class) == 0 &&
           PyModule_AddObjectRef(module, "Trap", trap_class) == 0 &&
           PyModule_AddType(module, &handle_type) == 0 &&
           PyModule_AddType(module, &callable_type) == 0 && python_add_code(module) &&
           python_add_dispatcher(module);
}
