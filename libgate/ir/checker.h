/* What the files of type rules share. A rule returns the gate's type, or 0 after complaining. */
#ifndef LIBGATE_IR_CHECKER_H
#define LIBGATE_IR_CHECKER_H

#include "ir/typing.h"

struct checker {
    const struct graph *graph;
    struct module *module;
    const struct spec *spec;
    const gate_id *values;
    uint32_t count; /* of values */
    struct complaint *why;
};

/* Sets of type kinds. */
enum {
    ANY_INT = 1 << GATE_TYPE_INT,
    ANY_FLOAT = 1 << GATE_TYPE_FLOAT,
    ANY_PTR = 1 << GATE_TYPE_PTR,
    ANY_TAGGED = 1 << GATE_TYPE_TAGGED,
    ANY_VECTOR = 1 << GATE_TYPE_VECTOR,
    ANY_AGGREGATE = 1 << GATE_TYPE_STRUCT | 1 << GATE_TYPE_ARRAY,
    ANY_SCALAR = ANY_INT | ANY_FLOAT | ANY_PTR | ANY_TAGGED,
    ANY_VALUE = ANY_SCALAR | ANY_VECTOR | ANY_AGGREGATE,
    OR_LANES = 1 << 16, /* a vector counts as its lanes do */
};

static inline type_id operand(const struct checker *c, uint32_t index)
{
    return graph_type(c->graph, c->values[index]);
}

static inline bool has_kind(const struct module *m, type_id type, uint32_t kinds)
{
    const struct type *record = type_at(m, type);
    bool goes_by_lane = record->kind == GATE_TYPE_VECTOR && (kinds & OR_LANES);
    return kinds >> (goes_by_lane ? type_kind(m, record->element) : record->kind) & 1;
}

/* These return false when they complain. */
bool complain(const struct checker *c, gate_error_code code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool complain_of_operand(const struct checker *c, uint32_t index, const char *expected);
bool complain_of_count(const struct checker *c, uint32_t least, uint32_t most);
bool complain_of_kind(const struct checker *c, uint32_t index, uint32_t kinds);

static inline bool expect_type(const struct checker *c, uint32_t index, type_id type)
{
    return operand(c, index) == type || complain_of_operand(c, index, type_name(c->module, type));
}

static inline bool expect_kind(const struct checker *c, uint32_t index, uint32_t kinds)
{
    return has_kind(c->module, operand(c, index), kinds) || complain_of_kind(c, index, kinds);
}

/* An integer of at most 64 bits. */
bool expect_index(const struct checker *c, uint32_t index);
/* The type, if a value can have it. */
type_id checked_value_type(const struct checker *c, type_id type);
/* The type that the maker stated, if it is of these kinds. */
type_id stated_type(const struct checker *c, uint32_t kinds);

type_id check_conversion(const struct checker *c, enum rule rule);
type_id check_select(const struct checker *c);
type_id check_extract(const struct checker *c, uint32_t index);
type_id check_shuffle(const struct checker *c);
type_id check_permutation(const struct checker *c, enum rule rule);
/* Whether a type is a vector whose lanes have 8, 16, 32 or 64 bits. */
bool expect_regular_vector(const struct checker *c, type_id type);
type_id check_reduce(const struct checker *c);
type_id check_element(const struct checker *c);
type_id check_access(const struct checker *c, enum rule rule);
type_id check_masked_access(const struct checker *c, enum rule rule);
type_id check_range(const struct checker *c, uint32_t bases);
type_id check_state(const struct checker *c);
type_id check_call(const struct checker *c, type_id signature, uint32_t first);
type_id check_va_arg(const struct checker *c);

#endif
