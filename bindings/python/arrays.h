/* Arrays as typed code sees them, and the blocks of memory that it allocates for them.
 *
 * An array's words are its address, its owner, its shape and its strides. The owner is what keeps
 * the items alive: a Python object, a block, or 0 for a constant of the code. */
#ifndef GATE_BINDINGS_ARRAYS_H
#define GATE_BINDINGS_ARRAYS_H

#include "forms.h"

#include <stdatomic.h>

/* A block's items follow it. As an owner it is their address plus this, which no object's is. */
enum {
    OWNER_IS_BLOCK = 1
};

struct block {
    void *memory; /* from malloc */
    struct block *older;
    uint64_t number;          /* how many its call had allocated before it */
    atomic_size_t references; /* from its call, and from NumPy arrays */
    PyObject *object;         /* in place of items: an array from Python, or a tuple with some */
};

/* A block with one reference and room for `size` bytes. NULL without memory. */
struct block *block_new(size_t size, bool is_zeroed);
void block_release(struct block *block);
/* Whether an owner needs the block. */
bool block_keeps(const struct block *block, uint64_t owner);

/* form_read for FORM_ARRAY and FORM_BUFFER, and form_make for the first. */
enum reading array_read(struct call *call, PyObject *form, PyObject *object, uint64_t **words);
enum reading array_read_buffer(struct call *call, PyObject *form, PyObject *object,
                               uint64_t **words);
PyObject *array_make(PyObject *form, const uint64_t **words);

/* Takes the capsule of NumPy's C API, which comes before any FORM_ARRAY. */
bool arrays_use_numpy(PyObject *capsule);

#endif
