/* capi.Code, the base of a specialisation of a @gate.jit function. */
#include "code.h"

#include "handle.h"
#include "parallel.h"

enum {
    FEW_WORDS = 64 /* calls with no more than this allocate none */
};

static PyObject *run(struct code *code, uint64_t *words)
{
    struct context context;
    context_begin(&context, code, true);
    bool is_done = context_run(&context, words);
    if (!is_done)
        failure_raise(&context.failure, code->name);
    PyObject *result = is_done ? form_make(code->result, &(const uint64_t *){words}) : NULL;
    context_end(&context);
    return result;
}

enum reading code_call(struct code *code, PyObject *const *arguments, PyObject **result)
{
    struct call call;
    call_begin(&call, code->name);
    uint64_t few[FEW_WORDS];
    uint64_t *words =
        code->words <= FEW_WORDS ? few : call_keep(&call, code->words * sizeof *words, NULL);
    enum reading reading = words ? READING_DONE : READING_FAILED;
    uint64_t *next = words;
    while (reading == READING_DONE && call.argument < PyTuple_GET_SIZE(code->parameters)) {
        int index = call.argument++;
        reading =
            form_read(&call, PyTuple_GET_ITEM(code->parameters, index), arguments[index], &next);
    }
    if (reading == READING_DONE && !(*result = run(code, words)))
        reading = READING_FAILED;
    if (reading == READING_FAILED)
        script_set_error(&call);
    else
        call_end(&call);
    return reading;
}

static PyObject *code_call_directly(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    struct code *code = (struct code *)self;
    if (!code->function)
        return PyErr_Format(PyExc_TypeError, "no machine code is installed");
    Py_ssize_t count = PyTuple_GET_SIZE(code->parameters);
    if (PyTuple_GET_SIZE(arguments) != count || (keywords && PyDict_GET_SIZE(keywords)))
        return PyErr_Format(PyExc_TypeError, "%s: expected %zd arguments by position, got %zd",
                            code->name, count, PyTuple_GET_SIZE(arguments));
    PyObject *result = NULL;
    if (code_call(code, PySequence_Fast_ITEMS(arguments), &result) == READING_OTHER)
        PyErr_Format(PyExc_TypeError, "%s: the arguments are not of its types", code->name);
    return result;
}

static int code_initialize(PyObject *self, PyObject *arguments, PyObject *keywords)
{
    struct code *code = (struct code *)self;
    long long cold;
    if (code->fields) {
        PyErr_SetString(PyExc_TypeError, "a Code cannot change");
        return -1;
    }
    if (!PyArg_ParseTuple(arguments, "sO!O!O!niL", &code->name, &PyTuple_Type, &code->parameters,
                          &PyTuple_Type, &code->result, &PyTuple_Type, &code->sites, &code->words,
                          &code->threads, &cold))
        return -1;
    code->cold = cold;
    code->fields = Py_NewRef(arguments);
    code->tiers = PyList_New(0);
    return code->tiers ? 0 : -1;
}

/* Other threads may be running an earlier tier, so none is ever let go. */
static PyObject *code_install(PyObject *self, PyObject *compiled)
{
    struct code *code = (struct code *)self;
    const struct handle *handle = script_get_handle(NULL, (script_value)compiled);
    if (!code->tiers || !handle || strcmp(handle->type, "gate_function *") != 0)
        return PyErr_Format(PyExc_TypeError, "expected a compiled function");
    if (PyList_Append(code->tiers, compiled) < 0)
        return NULL;
    code->function = handle->pointer;
    Py_RETURN_NONE;
}

static PyObject *code_use_numpy(PyObject *unused, PyObject *capsule)
{
    return arrays_use_numpy(capsule) ? Py_NewRef(Py_None) : NULL;
}

static int code_traverse(PyObject *self, visitproc visit, void *arg)
{
    Py_VISIT(((struct code *)self)->fields);
    return 0;
}

static void code_deallocate(PyObject *self)
{
    PyObject_GC_UnTrack(self);
    Py_XDECREF(((struct code *)self)->fields);
    Py_XDECREF(((struct code *)self)->tiers);
    Py_TYPE(self)->tp_free(self);
}

static PyMethodDef code_methods[] = {
    {"_install", code_install, METH_O, "Has later calls go to this entry."},
    {"_use_numpy", code_use_numpy, METH_O | METH_STATIC, "Takes the capsule of NumPy's C API."},
    {0},
};

PyTypeObject code_type = {
    STATIC_TYPE_HEAD,
    .tp_name = "gate.capi.Code",
    .tp_doc = "The part of gate.Specialization that calls machine code.",
    .tp_basicsize = sizeof(struct code),
    .tp_flags = Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    .tp_new = PyType_GenericNew,
    .tp_init = code_initialize,
    .tp_traverse = code_traverse,
    .tp_dealloc = code_deallocate,
    .tp_call = code_call_directly,
    .tp_methods = code_methods,
};

bool python_add_code(PyObject *module)
{
    const struct {
        const char *name;
        uintptr_t number;
    } facts[] = {
        {"ask", (uintptr_t)runtime_ask},
        {"poll", (uintptr_t)runtime_poll},
        {"allocate", (uintptr_t)runtime_allocate},
        {"release", (uintptr_t)runtime_release},
        {"parallel", (uintptr_t)runtime_parallel},
        {"enter", (uintptr_t)runtime_enter},
        {"fuel", offsetof(struct context, fuel)},
        {"stack_end", offsetof(struct context, stack_end)},
        {"stack_margin", offsetof(struct context, stack_margin)},
        {"allocated", offsetof(struct context, allocated)},
        {"newest", offsetof(struct context, newest)},
        {"task", offsetof(struct context, task)},
        {"owner_is_block", OWNER_IS_BLOCK},
        {"first_tank", FIRST_TANK},
        {"most_parts", MOST_PARTS},
    };
    PyObject *runtime = PyDict_New();
    bool is_done = runtime != NULL;
    for (size_t i = 0; is_done && i < Py_ARRAY_LENGTH(facts); i++) {
        PyObject *number = PyLong_FromSize_t(facts[i].number);
        is_done = number && PyDict_SetItemString(runtime, facts[i].name, number) == 0;
        Py_XDECREF(number);
    }
    is_done = is_done && PyModule_AddObjectRef(module, "runtime", runtime) == 0;
    Py_XDECREF(runtime);
    return is_done && PyModule_AddType(module, &code_type) == 0;
}
