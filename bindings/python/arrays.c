/* Arrays to words and back. NumPy's headers are not needed: what is used of it here is part of the
 * ABI that its versions 1 and 2 share. */
#include "arrays.h"

#include <sys/mman.h>
#include <unistd.h>

struct numpy_array {
    PyObject base;
    char *data;
    int rank;
    Py_ssize_t *shape;
    Py_ssize_t *strides;
    PyObject *owner;
    PyObject *dtype;
    int flags;
};

enum {
    NUMPY_WRITEABLE = 0x400,
    /* Places in the table of its C API. */
    NUMPY_ARRAY_TYPE = 2,
    NUMPY_NEW_FROM_DESCR = 94,
    NUMPY_SET_BASE_OBJECT = 282,

    /* Lengths stay below 2 to this power, which spares code some checks for overflow. */
    LENGTH_BITS = 48,
    ITEM_ALIGNMENT = 64,
    HUGE_BLOCK = 4 << 20,
};

typedef PyObject *new_from_descr_fn(PyTypeObject *type, PyObject *dtype, int rank,
                                    const Py_ssize_t *shape, const Py_ssize_t *strides, void *data,
                                    int flags, PyObject *unused);
typedef int set_base_object_fn(PyObject *array, PyObject *base);

static void **_Atomic numpy;

bool arrays_use_numpy(PyObject *capsule)
{
    void **table = PyCapsule_GetPointer(capsule, NULL);
    if (table)
        numpy = table;
    return table != NULL;
}

/* As NumPy does: with small pages, the faults would take longer than filling the array. */
static void ask_for_huge_pages(char *memory, size_t size)
{
    size_t skipped = -(uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
    madvise(memory + skipped, size - skipped, MADV_HUGEPAGE);
}

struct block *block_new(size_t size, bool is_zeroed)
{
    size_t whole = sizeof(struct block) + ITEM_ALIGNMENT + size;
    char *memory = whole < size ? NULL : is_zeroed ? calloc(1, whole) : malloc(whole);
    if (!memory)
        return NULL;
    if (size >= HUGE_BLOCK)
        ask_for_huge_pages(memory, whole);
    char *items = memory + sizeof(struct block);
    struct block *block = (struct block *)(items + -(uintptr_t)items % ITEM_ALIGNMENT) - 1;
    *block = (struct block){.references = 1, .memory = memory};
    return block;
}

void block_release(struct block *block)
{
    if (atomic_fetch_sub(&block->references, 1) != 1)
        return;
    if (block->object) {
        PyGILState_STATE state = PyGILState_Ensure();
        Py_DECREF(block->object);
        PyGILState_Release(state);
    }
    free(block->memory);
}

bool block_keeps(const struct block *block, uint64_t owner)
{
    PyObject *object = block->object;
    for (Py_ssize_t i = 0; object && PyTuple_Check(object) && i < PyTuple_GET_SIZE(object); i++)
        if (owner == (uintptr_t)PyTuple_GET_ITEM(object, i))
            return true;
    return owner == (object ? (uintptr_t)object : (uintptr_t)(block + 1) | OWNER_IS_BLOCK);
}

static struct block *block_of_owner(uint64_t owner)
{
    return (struct block *)(uintptr_t)(owner - OWNER_IS_BLOCK) - 1;
}

static enum reading read_view(struct call *call, PyObject *form, const Py_buffer *view,
                              uint64_t **words)
{
    int rank = view->ndim;
    bool is_unit =
        !rank || view->shape[rank - 1] < 2 || view->strides[rank - 1] == layout_of(form)->size;
    int flags = (view->readonly ? 0 : FORM_WRITABLE) | (is_unit ? FORM_UNIT_STRIDE : 0);
    int wanted = layout_of(form)->flags;
    if (rank != layout_of(form)->rank || (flags != wanted && !(wanted & FORM_ANY_LAYOUT)))
        return READING_OTHER;
    *(*words)++ = (uintptr_t)view->buf;
    *(*words)++ = (uintptr_t)view->obj;
    for (int axis = 0; axis < rank; axis++) {
        if (view->shape[axis] >> LENGTH_BITS) {
            call_fail(call, FAULT_RANGE, "an axis has 2**%d items or more", LENGTH_BITS);
            return READING_FAILED;
        }
        (*words)[axis] = view->shape[axis];
        (*words)[rank + axis] = view->strides[axis];
    }
    *words += 2 * (size_t)rank;
    return READING_DONE;
}

enum reading array_read(struct call *call, PyObject *form, PyObject *object, uint64_t **words)
{
    const struct numpy_array *array = (struct numpy_array *)object;
    PyObject *dtype = form_field(form, FORM_DETAIL);
    if (array->dtype != dtype && !python_is_equal(array->dtype, dtype))
        return READING_OTHER;
    Py_buffer view = {.buf = array->data,
                      .obj = object,
                      .readonly = !(array->flags & NUMPY_WRITEABLE),
                      .ndim = array->rank,
                      .shape = array->shape,
                      .strides = array->strides};
    return read_view(call, form, &view, words);
}

enum reading array_read_buffer(struct call *call, PyObject *form, PyObject *object,
                               uint64_t **words)
{
    /* A memoryview supplies the strides that some exporters leave out. */
    PyObject *memory = python_keep(call, PyMemoryView_FromObject(object));
    if (!memory)
        return READING_OTHER;
    Py_buffer view = *PyMemoryView_GET_BUFFER(memory);
    if (view.suboffsets ||
        strcmp(view.format, PyBytes_AS_STRING(form_field(form, FORM_DETAIL))) != 0)
        return READING_OTHER;
    view.obj = memory;
    return read_view(call, form, &view, words);
}

static void release_capsule(PyObject *capsule)
{
    block_release(PyCapsule_GetPointer(capsule, NULL));
}

/* A new reference to what holds an owner's memory for NumPy. */
static PyObject *base_of(uint64_t owner)
{
    if (!(owner & OWNER_IS_BLOCK))
        return Py_NewRef((PyObject *)(uintptr_t)owner);
    struct block *block = block_of_owner(owner);
    PyObject *capsule = PyCapsule_New(block, NULL, release_capsule);
    if (capsule)
        atomic_fetch_add(&block->references, 1);
    return capsule;
}

/* Whether the words are those of the very array that owns them. */
static bool is_whole_owner(PyObject *form, const uint64_t *words)
{
    const struct numpy_array *array = (struct numpy_array *)(uintptr_t)words[1];
    if (!array || words[1] & OWNER_IS_BLOCK ||
        !PyObject_TypeCheck((PyObject *)array, numpy[NUMPY_ARRAY_TYPE]))
        return false;
    size_t size = array->rank * sizeof *words;
    return array->rank && array->rank == layout_of(form)->rank &&
           (uintptr_t)array->data == words[0] && memcmp(array->shape, words + 2, size) == 0 &&
           memcmp(array->strides, words + 2 + array->rank, size) == 0 &&
           python_is_equal(array->dtype, form_field(form, FORM_DETAIL));
}

static PyObject *make_view(PyObject *form, const uint64_t *words)
{
    int rank = layout_of(form)->rank;
    const Py_ssize_t *shape = (const Py_ssize_t *)words + 2;
    PyObject *array = ((new_from_descr_fn *)numpy[NUMPY_NEW_FROM_DESCR])(
        numpy[NUMPY_ARRAY_TYPE], Py_NewRef(form_field(form, FORM_DETAIL)), rank, shape,
        shape + rank, (void *)(uintptr_t)words[0],
        layout_of(form)->flags & FORM_WRITABLE ? NUMPY_WRITEABLE : 0, NULL);
    if (!array)
        return NULL;
    if (!words[1]) {
        /* A constant lasts only as long as its code. */
        Py_SETREF(array, PyObject_CallMethod(array, "copy", NULL));
        return array;
    }
    PyObject *base = base_of(words[1]);
    if (!base || ((set_base_object_fn *)numpy[NUMPY_SET_BASE_OBJECT])(array, base) < 0)
        Py_CLEAR(array);
    return array;
}

PyObject *array_make(PyObject *form, const uint64_t **words)
{
    const uint64_t *own = *words;
    int rank = layout_of(form)->rank;
    *words += 2 + 2 * (size_t)rank;
    PyObject *array = is_whole_owner(form, own) ? base_of(own[1]) : make_view(form, own);
    if (array && !rank)
        Py_SETREF(array, PyObject_CallMethod(array, "__getitem__", "(())")); /* its one item */
    return array;
}
