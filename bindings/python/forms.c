/* Python objects to words, and back. */
#include "forms.h"

#include "arrays.h"
#include "function.h"

static enum reading done_if(bool is_done)
{
    return is_done ? READING_DONE : READING_FAILED;
}

static bool read_whole(struct call *call, PyObject *form, script_value value, uint64_t **words)
{
    int bits = layout_of(form)->size;
    enum sign sign = layout_of(form)->code == FORM_SIGNED ? SIGNED : UNSIGNED;
    uint64_t *start = *words;
    *words += (bits + 63) / 64;
    if (bits == 64 && sign == SIGNED && script_get_integer(call, value, (int64_t *)start))
        return true; /* the usual case */
    return read_integer_words(call, value, bits, sign, start);
}

static bool read_complex(struct call *call, PyObject *form, PyObject *object, uint64_t **words)
{
    Py_complex number = PyComplex_AsCComplex(object);
    if (number.real == -1 && PyErr_Occurred()) {
        PyErr_Clear();
        return call_expected(call, "a number", (script_value)object);
    }
    *(*words)++ = word_of_float(number.real, layout_of(form)->size / 2);
    *(*words)++ = word_of_float(number.imag, layout_of(form)->size / 2);
    return true;
}

static struct buffer_rule rule_of(PyObject *form)
{
    bool is_written = layout_of(form)->flags & FORM_WRITABLE;
    return (struct buffer_rule){(char)PyLong_AsLong(form_field(form, FORM_DETAIL)),
                                layout_of(form)->size, is_written ? BUFFER_WRITTEN : BUFFER_READ};
}

static bool read_raw_address(struct call *call, PyObject *form, script_value value, uint64_t *word)
{
    struct buffer_rule rule = rule_of(form);
    bool borrows = layout_of(form)->flags & FORM_BORROWS;
    return read_pointer(call, value, borrows ? &rule : NULL, word);
}

static bool read_checked_pointer(struct call *call, PyObject *form, script_value value,
                                 uint64_t **words)
{
    struct script_buffer buffer;
    struct buffer_rule rule = rule_of(form);
    if (!script_get_buffer(call, value, &buffer))
        return call_expected(call, "a buffer (only a gate.Address takes a raw address)", value);
    uint64_t length = buffer.size / rule.element_size;
    const uint64_t parts[POINTER_WORDS] = {(uintptr_t)buffer.bytes, (uintptr_t)value, 0, length,
                                           length};
    memcpy(*words, parts, sizeof parts);
    *words += POINTER_WORDS;
    return check_buffer(call, &buffer, &rule);
}

static enum reading read_tuple(struct call *call, PyObject *form, PyObject *tuple, uint64_t **words)
{
    PyObject *forms = form_field(form, FORM_DETAIL);
    if (!PyTuple_Check(tuple) || PyTuple_GET_SIZE(tuple) != PyTuple_GET_SIZE(forms))
        return READING_OTHER;
    enum reading reading = READING_DONE;
    for (Py_ssize_t i = 0; reading == READING_DONE && i < PyTuple_GET_SIZE(forms); i++)
        reading = form_read(call, PyTuple_GET_ITEM(forms, i), PyTuple_GET_ITEM(tuple, i), words);
    return reading;
}

enum reading form_read(struct call *call, PyObject *form, PyObject *object, uint64_t **words)
{
    PyObject *type = form_field(form, FORM_TYPE);
    if (type != Py_None && type != (PyObject *)Py_TYPE(object))
        return READING_OTHER;
    script_value value = (script_value)object;
    switch ((enum form_code)layout_of(form)->code) {
    case FORM_BOOLEAN:
    case FORM_SIGNED:
    case FORM_UNSIGNED:
        return done_if(read_whole(call, form, value, words));
    case FORM_FLOAT:
        return done_if(read_float_word(call, value, layout_of(form)->size, (*words)++));
    case FORM_COMPLEX:
        return done_if(read_complex(call, form, object, words));
    case FORM_ADDRESS:
        return done_if(read_raw_address(call, form, value, (*words)++));
    case FORM_POINTER:
        return done_if(read_checked_pointer(call, form, value, words));
    case FORM_ARRAY:
        return array_read(call, form, object, words);
    case FORM_BUFFER:
        return array_read_buffer(call, form, object, words);
    case FORM_TUPLE:
        return read_tuple(call, form, object, words);
    case FORM_KNOWN:
        return type == Py_None || python_is_equal(object, form_field(form, FORM_DETAIL))
                   ? READING_DONE
                   : READING_OTHER;
    case FORM_OPTIONAL:
        return READING_OTHER;
    case FORM_RAISE:
        break;
    }
    PyErr_SetObject((PyObject *)Py_TYPE(object), object);
    return done_if(call_fail(call, FAULT_SCRIPT, "raised an exception"));
}

static PyObject *make_whole(PyObject *form, const uint64_t **words)
{
    int bits = layout_of(form)->size;
    enum sign sign = layout_of(form)->code == FORM_SIGNED ? SIGNED : UNSIGNED;
    if (bits == 64 && sign == SIGNED)
        return PyLong_FromLongLong((int64_t)*(*words)++);
    wide integer = *(*words)++;
    if (bits > 64)
        integer |= (wide) * (*words)++ << 64;
    return (PyObject *)make_integer(NULL, integer, bits, sign);
}

static PyObject *make_complex(PyObject *form, const uint64_t **words)
{
    double real = float_of_word(*(*words)++, layout_of(form)->size / 2);
    double imaginary = float_of_word(*(*words)++, layout_of(form)->size / 2);
    return PyComplex_FromDoubles(real, imaginary);
}

static PyObject *make_address(const uint64_t **words, size_t count)
{
    *words += count;
    return (PyObject *)make_script_address(NULL, (void *)(uintptr_t)(*words)[-(ptrdiff_t)count]);
}

static PyObject *make_tuple(PyObject *form, const uint64_t **words)
{
    PyObject *forms = form_field(form, FORM_DETAIL);
    PyObject *tuple = PyTuple_New(PyTuple_GET_SIZE(forms));
    for (Py_ssize_t i = 0; tuple && i < PyTuple_GET_SIZE(forms); i++) {
        PyObject *item = form_make(PyTuple_GET_ITEM(forms, i), words);
        if (item)
            PyTuple_SET_ITEM(tuple, i, item);
        else
            Py_CLEAR(tuple);
    }
    PyObject *type = form_field(form, FORM_TYPE);
    if (tuple && type != (PyObject *)&PyTuple_Type)
        Py_SETREF(tuple, PyObject_Call(type, tuple, NULL)); /* a named tuple */
    return tuple;
}

static PyObject *make_optional(PyObject *form, const uint64_t **words)
{
    if (*(*words)++ & 1)
        return form_make(form_field(form, FORM_DETAIL), words);
    *words += layout_of(form)->size;
    Py_RETURN_NONE;
}

PyObject *form_make(PyObject *form, const uint64_t **words)
{
    switch ((enum form_code)layout_of(form)->code) {
    case FORM_BOOLEAN:
        return PyBool_FromLong((long)(*(*words)++ & 1));
    case FORM_SIGNED:
    case FORM_UNSIGNED:
        return make_whole(form, words);
    case FORM_FLOAT:
        return PyFloat_FromDouble(float_of_word(*(*words)++, layout_of(form)->size));
    case FORM_COMPLEX:
        return make_complex(form, words);
    case FORM_ADDRESS:
        return make_address(words, 1);
    case FORM_POINTER:
        return make_address(words, POINTER_WORDS);
    case FORM_ARRAY:
    case FORM_BUFFER:
        return array_make(form, words);
    case FORM_TUPLE:
        return make_tuple(form, words);
    case FORM_OPTIONAL:
        return make_optional(form, words);
    case FORM_KNOWN:
    case FORM_RAISE:
        break;
    }
    return Py_NewRef(form_field(form, FORM_DETAIL));
}
