/* Forms: how a Python object travels as 64-bit words, into typed code and out of it.
 *
 * A form is a tuple that gate/forms.py makes, and that file says which words each one has. */
#ifndef GATE_BINDINGS_FORMS_H
#define GATE_BINDINGS_FORMS_H

#include "python.h"

#include "call.h"

/* The items of the tuple. */
enum form_field {
    FORM_LAYOUT, /* the bytes of a struct layout */
    FORM_TYPE,   /* the one type of object that fits, or None for whatever converts */
    FORM_DETAIL, /* as the code says */
};

struct layout {
    int32_t code;  /* an enum form_code */
    int32_t size;  /* a number's bits, or an item's bytes */
    int32_t flags; /* enum form_flag bits */
    int32_t rank;  /* of an array */
};

enum form_code {
    FORM_BOOLEAN = 'b',
    FORM_SIGNED = 'i',
    FORM_UNSIGNED = 'u',
    FORM_FLOAT = 'f',
    FORM_COMPLEX = 'c',
    FORM_ADDRESS = 'r',  /* the detail is the element of a buffer_rule */
    FORM_POINTER = 'p',  /* likewise */
    FORM_ARRAY = 'a',    /* a NumPy array; the detail is its dtype */
    FORM_BUFFER = 'm',   /* any other array; the detail is its format, as bytes */
    FORM_TUPLE = 't',    /* the detail is the forms of its items */
    FORM_KNOWN = 'k',    /* the detail is the object itself */
    FORM_OPTIONAL = 'o', /* a result: a boolean, and if true the detail, whose words the size is */
    FORM_RAISE = 'x',    /* the result of a site: an exception, to be raised */
};

enum form_flag {
    FORM_WRITABLE = 1,
    FORM_UNIT_STRIDE = 2, /* the items along the last axis are neighbours */
    FORM_BORROWS = 4,     /* an address may be that of a buffer or a function */
    FORM_ANY_LAYOUT = 8,  /* an array's strides and permission are not for the form to check */
};

enum {
    POINTER_WORDS = 5
};

enum reading {
    READING_DONE,
    READING_OTHER, /* the object is of another form, which is no error */
    READING_FAILED /* the call has the fault */
};

static inline PyObject *form_field(PyObject *form, enum form_field field)
{
    return PyTuple_GET_ITEM(form, field);
}

static inline const struct layout *layout_of(PyObject *form)
{
    return (const struct layout *)PyBytes_AS_STRING(form_field(form, FORM_LAYOUT));
}

/* Each of these moves `*words` past the form's own. */

/* The words are good until the call ends, as long as the caller holds the object. */
enum reading form_read(struct call *call, PyObject *form, PyObject *object, uint64_t **words);

/* A new reference, or NULL with Python's error set. */
PyObject *form_make(PyObject *form, const uint64_t **words);

#endif
