/* What a front end attaches to a module without changing its meaning: source ranges, scopes,
 * variables, attributes and literals. All belong to the module, so their ids survive cloning. */
#ifndef LIBGATE_IR_SOURCE_H
#define LIBGATE_IR_SOURCE_H

#include "ir/ids.h"

#include <gate/source.h>

/* Lines and columns count from 1; 0 is unknown. */
struct source {
    name_id file;
    uint32_t line;
    uint32_t column;
    uint32_t end_line;
    uint32_t end_column;
    scope_id scope; /* 0 is the circuit's outermost */
};

struct scope {
    scope_id parent; /* an earlier scope, or 0 */
    source_id source;
    name_id inlined; /* the circuit that a call at `source` has brought in, if that is kept */
};

/* A variable that outlives SSA construction. `watch` gates give it values. */
struct variable {
    name_id name;
    type_id type;
    source_id source; /* where it is declared, and in which scope */
    attributes_id attributes;
};

struct attribute {
    name_id key;
    name_id value;
};

/* Attributes in the order of their keys' bytes. Id 0 is the empty list. */
struct attributes {
    const struct attribute *items;
    size_t count;
};

/* `kind` is a gate_literal_kind. The bytes of a number are its f64 bits; those of a big integer its
 * shortest little-endian two's complement; those of a list the ids of earlier literals. Literal n
 * has the id n + 1. */
struct literal {
    uint32_t kind;
    uint32_t size;
    uint8_t bytes[];
};

source_id source_intern(struct module *m, struct source source);
/* All zero for id 0. */
struct source source_at(const struct module *m, source_id id);

scope_id scope_add(struct module *m, struct scope scope);
struct scope *scope_at(const struct module *m, scope_id id);
variable_id variable_add(struct module *m, struct variable variable);
struct variable *variable_at(const struct module *m, variable_id id);

struct attributes attributes_at(const struct module *m, attributes_id id);
/* The list with `key` set to `value`, or without the key if `value` is 0. */
attributes_id attributes_with(struct module *m, attributes_id id, name_id key, name_id value);
name_id attributes_get(const struct module *m, attributes_id id, name_id key);
/* The same by their texts; NULL if there is none. Interns nothing. */
const char *attributes_find(const struct module *m, attributes_id id, const char *key);

literal_id literal_intern(struct module *m, gate_literal_kind kind, const void *bytes, size_t size);
const struct literal *literal_at(const struct module *m, literal_id id);

#endif
