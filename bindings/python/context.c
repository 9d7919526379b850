/* A call of typed code while it runs. */
#include "context.h"

#include "function.h"
#include "parallel.h"

#include <pthread.h>
#include <time.h>

enum {
    TANK = 1 << 16, /* the most fuel between two polls */
    SLOW_TANK_NANOSECONDS =
        SECOND / 100,         /* after one that lasts so long, tanks start small again */
    CALL_FUEL = 64,           /* what a call from Python counts for */
    BYTES_PER_FUEL = 16,      /* of an allocation */
    STACK_MARGIN = 256 << 10, /* in which Python makes the exception */
    DEEPEST_STACK = 256 << 20 /* where the process has no limit */
};

enum site_field {
    SITE_CALLABLE,
    SITE_ARGUMENTS, /* the form of their tuple */
    SITE_RESULT,
    SITE_NAME
};

static _Thread_local struct stack {
    uintptr_t end;
    uintptr_t margin;
} stack;

static struct stack find_stack(void)
{
    pthread_attr_t attributes;
    char *end = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, (void **)&end, &size);
        pthread_attr_destroy(&attributes);
    }
    size_t used = Py_MIN(size, DEEPEST_STACK);
    return (struct stack){(uintptr_t)end + size - used, Py_MIN(used / 2, STACK_MARGIN)};
}

void context_begin(struct context *context, struct code *code, bool has_gil)
{
    struct stack own = stack;
    if (!own.end)
        own = stack = find_stack();
    context->fuel = context->tank = FIRST_TANK;
    context->stack_end = own.end;
    context->stack_margin = own.margin;
    context->allocated = 0;
    context->task = NULL;
    context->code = code;
    context->function = code->function;
    context->blocks = NULL;
    context->failure = (struct failure){0};
    context->polled = context->signals_seen = 0;
    context->member = NULL;
    context->has_gil = has_gil;
}

void context_end(struct context *context)
{
    runtime_release(context, 0, NULL, 0);
}

/* Runs `body` with the GIL, unless an exception is pending, and keeps any as the failure. */
static bool with_python(struct context *context, void (*body)(struct context *context, void *data),
                        void *data)
{
    struct failure *failure = &context->failure;
    PyGILState_STATE state = PyGILState_Ensure();
    if (!PyErr_Occurred())
        body(context, data);
    PyErr_Fetch(&failure->type, &failure->value, &failure->traceback);
    PyGILState_Release(state);
    return !failure->type;
}

static void report_heat(struct context *context, void *unused)
{
    PyObject *fuel = PyObject_CallMethod((PyObject *)context->code, "_become_hot", NULL);
    context->code->cold = fuel ? PyLong_AsLongLong(fuel) : TANK;
    Py_XDECREF(fuel);
}

/* Fills the tank, and counts what was burnt. Threads may lose each other's counts. */
static bool refuel(struct context *context, int64_t tank, int64_t extra)
{
    _Atomic int64_t *cold = &context->code->cold;
    int64_t left = atomic_load_explicit(cold, memory_order_relaxed);
    int64_t burnt = context->tank - context->fuel + extra;
    context->fuel = context->tank = tank;
    if (left <= 0)
        return true;
    atomic_store_explicit(cold, left - burnt, memory_order_relaxed);
    return left > burnt || with_python(context, report_heat, NULL);
}

bool context_run(struct context *context, uint64_t *words)
{
    const uint64_t arguments[] = {(uintptr_t)context, (uintptr_t)words};
    context->thread = NULL;
    uint32_t trap = gate_function_call(context->function, arguments, 2, NULL);
    if (context->thread)
        script_lock(context->thread);
    if (!context->failure.trap)
        context->failure.trap = trap;
    return !trap && refuel(context, context->tank, CALL_FUEL);
}

void failure_raise(struct failure *failure, const char *name)
{
    if (failure->type) {
        PyErr_Restore(failure->type, failure->value, failure->traceback);
        return;
    }
    struct call call = {.name = name};
    function_check_trap(&call, failure->trap);
    script_set_error(&call);
}

void failure_drop(struct failure *failure)
{
    if (failure->type) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF(failure->type);
        Py_XDECREF(failure->value);
        Py_XDECREF(failure->traceback);
        PyGILState_Release(state);
    }
    *failure = (struct failure){0};
}

int64_t context_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * SECOND + time.tv_nsec;
}

static void handle_signals(struct context *context, void *unused)
{
    PyErr_CheckSignals();
}

bool context_may_go_on(struct context *context)
{
    if (context->member)
        return parallel_may_go_on(context->member);
    int64_t now = context_now();
    if (!context->signals_seen)
        context->signals_seen = now;
    if (now - context->signals_seen < SIGNAL_NANOSECONDS)
        return true;
    context->signals_seen = now;
    return with_python(context, handle_signals, NULL);
}

bool runtime_poll(struct context *context)
{
    if (context->has_gil && !context->thread)
        context->thread = script_unlock();
    int64_t now = context_now();
    bool is_slow = now - context->polled > SLOW_TANK_NANOSECONDS;
    context->polled = now;
    return refuel(context, is_slow ? FIRST_TANK : Py_MIN(4 * context->tank, TANK), 0) &&
           context_may_go_on(context);
}

static struct block *add_block(struct context *context, uint64_t size, bool is_zeroed)
{
    struct block *block = block_new(size, is_zeroed);
    if (block) {
        block->older = context->blocks;
        block->number = context->allocated++;
        context->blocks = block;
        context->fuel -= (int64_t)(size / BYTES_PER_FUEL);
    }
    return block;
}

/* Makes words of what a site has returned, and keeps that alive if they may refer to it. */
static void take_result(struct context *context, PyObject *site, PyObject *result, uint64_t *words)
{
    struct call call = {.name = PyUnicode_AsUTF8(PyTuple_GET_ITEM(site, SITE_NAME))};
    PyObject *form = PyTuple_GET_ITEM(site, SITE_RESULT);
    int code = layout_of(form)->code;
    if (form_read(&call, form, result, &words) == READING_OTHER)
        call_fail(&call, FAULT_TYPE, "the result's type is not what it was while building");
    if (call.fault == FAULT_NONE && (code == FORM_ARRAY || code == FORM_TUPLE)) {
        struct block *block = add_block(context, 0, false);
        if (block)
            block->object = Py_NewRef(result);
        else
            call_fail(&call, FAULT_MEMORY, "out of memory");
    }
    if (call.fault == FAULT_NONE)
        call_end(&call);
    else
        script_set_error(&call);
}

struct question {
    uint64_t site;
    uint64_t *words;
};

static void answer(struct context *context, void *data)
{
    const struct question *question = data;
    PyObject *site = PyTuple_GET_ITEM(context->code->sites, question->site);
    const uint64_t *words = question->words;
    PyObject *arguments = form_make(PyTuple_GET_ITEM(site, SITE_ARGUMENTS), &words);
    PyObject *result =
        arguments ? PyObject_Call(PyTuple_GET_ITEM(site, SITE_CALLABLE), arguments, NULL) : NULL;
    Py_XDECREF(arguments);
    if (result)
        take_result(context, site, result, question->words);
    Py_XDECREF(result);
}

bool runtime_ask(struct context *context, uint64_t site, uint64_t *words)
{
    return with_python(context, answer, &(struct question){site, words});
}

void *runtime_allocate(struct context *context, uint64_t size, bool is_zeroed)
{
    struct block *block = add_block(context, size, is_zeroed);
    return block ? block + 1 : NULL;
}

static bool is_needed(const struct block *block, const uint64_t *owners, uint64_t count)
{
    for (uint64_t i = 0; i < count; i++)
        if (block_keeps(block, owners[i]))
            return true;
    return false;
}

void runtime_release(struct context *context, uint64_t first, const uint64_t *owners,
                     uint64_t count)
{
    for (struct block **link = &context->blocks; *link && (*link)->number >= first;) {
        struct block *block = *link;
        if (is_needed(block, owners, count)) {
            link = &block->older;
        } else {
            *link = block->older;
            block_release(block);
        }
    }
}

bool runtime_enter(struct code *code, uint64_t *words, bool raises)
{
    struct context context;
    context_begin(&context, code, false);
    bool is_done = context_run(&context, words);
    context_end(&context);
    if (is_done)
        return true;
    PyGILState_STATE state = PyGILState_Ensure();
    failure_raise(&context.failure, code->name);
    if (!raises)
        PyErr_WriteUnraisable((PyObject *)code);
    PyGILState_Release(state);
    return false;
}
