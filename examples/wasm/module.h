/* A WebAssembly module that has been decoded and validated. Nothing here concerns libgate. */
#ifndef WASM_MODULE_H
#define WASM_MODULE_H

#include "arena.h"

#include <stdbool.h>

/* What is refused beyond the specification's own limits. */
enum {
    MAX_MODULE_BYTES = 1 << 30,
    MAX_ARITY = 1000,       /* the parameters, or the results, of a function or block */
    MAX_LOCALS = 50000,     /* of one function */
    SPARE_LOCALS = 1 << 20, /* all functions together have at most these, and one for each byte */
    MAX_OPERANDS = 1 << 20
};

enum {
    PAGE_BYTES = 1 << 16,
    MAX_PAGES = 1 << 16
};

/* A type is a letter, so that a row of them is a string. */
enum type {
    I32 = 'i',
    I64 = 'I',
    F32 = 'f',
    F64 = 'F',
    V128 = 'v',
    FUNCREF = 'r',
    EXTERNREF = 'e',

    /* No module has the others. Most are views: ways to look at an i32 or a v128. */
    POINTER = 'p',
    CONDITION = 'c',
    I8X16 = 'b',
    I16X8 = 'h',
    I32X4 = 'w',
    I64X2 = 'W',
    F32X4 = 's',
    F64X2 = 'S',
    NAMED = '*' /* the type of whatever the instruction's immediate names */
};

/* A value of any type. Floats are their bits, and a null reference is NULL. */
union value {
    _Alignas(16) uint8_t v128[16];
    uint32_t i32;
    uint64_t i64;
    void *reference;
};

struct bytes {
    const uint8_t *items;
    uint32_t count;
};

struct types {
    const char *items;
    uint32_t count;
};

struct signature {
    struct types params, results;
    const char *text; /* both, as in "iI:f" */
};

struct limits {
    uint32_t least, most;
    bool has_most;
};

/* A constant expression: a value, an imported global or a function. */
struct constant {
    enum {
        CONSTANT_VALUE,
        CONSTANT_GLOBAL,
        CONSTANT_FUNCTION
    } kind;
    uint32_t index;
    union value value;
};

struct function_declaration {
    uint32_t type;
    bool is_referenced; /* by a segment, global or export, so its address may be taken */
    bool is_entered;    /* by the host: it is exported, or the start function */
    struct bytes body;  /* empty for an import */
    struct bytes name;  /* from the name section, or empty */
};

struct table_declaration {
    enum type type;
    struct limits limits;
};

struct global_declaration {
    enum type type;
    bool is_mutable;
    struct constant value;
};

enum kind {
    KIND_FUNCTION,
    KIND_TABLE,
    KIND_MEMORY,
    KIND_GLOBAL
};

/* An import or an export. */
struct link {
    struct bytes module; /* empty for an export */
    struct bytes name;
    enum kind kind;
    uint32_t index; /* among the module's declarations of that kind */
};

struct element_segment {
    enum {
        SEGMENT_ACTIVE,
        SEGMENT_PASSIVE,
        SEGMENT_DECLARATIVE
    } mode;
    enum type type;
    uint32_t table;
    struct constant offset;
    struct constant *items;
    uint32_t count;
};

struct data_segment {
    bool is_active;
    struct constant offset;
    struct bytes bytes;
};

/* In each list of declarations, the imported ones come first. */
struct module {
    struct bytes bytes;
    LIST(struct signature) types;
    LIST(struct function_declaration) functions;
    LIST(struct table_declaration) tables;
    LIST(struct limits) memories;
    LIST(struct global_declaration) globals;
    LIST(struct link) imports;
    LIST(struct link) exports; /* sorted by name */
    LIST(struct element_segment) elements;
    LIST(struct data_segment) data;
    uint32_t imported[KIND_GLOBAL + 1];
    bool has_data_count, has_start;
    uint32_t data_count, start;
};

struct error {
    char message[400];
};

/* The module, or NULL if it is malformed or invalid. It lies in the arena and points into `bytes`.
 */
const struct module *module_decode(struct arena *arena, const uint8_t *bytes, size_t size,
                                   struct error *error);
/* The export of this name, or NULL. */
const struct link *module_export(const struct module *module, struct bytes name);

static inline const struct signature *module_signature(const struct module *module,
                                                       uint32_t function)
{
    return &module->types.items[module->functions.items[function].type];
}

struct bytes bytes_of(const char *text);
int bytes_compare(struct bytes a, struct bytes b);

static inline bool bytes_are(struct bytes bytes, const char *text)
{
    return !bytes_compare(bytes, bytes_of(text));
}

/* Orders links by name, for qsort. */
int link_compare(const void *a, const void *b);

/* A guest's name, cut short and without control characters, so that it is safe to show. */
struct printable {
    char text[128];
};
struct printable printable(struct bytes name);

#endif
