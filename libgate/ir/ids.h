/* Indices into a module's and a graph's tables, and the limits on them. Every id counts from 1, and
 * 0 means none or failure. docs/guarantees.md states the limits to users. */
#ifndef LIBGATE_IR_IDS_H
#define LIBGATE_IR_IDS_H

#include <stdbool.h>
#include <stdint.h>

typedef uint32_t gate_id;
typedef uint32_t edge_id;
typedef uint32_t type_id;
typedef uint32_t constant_id;
typedef uint32_t symbol_id;
typedef uint32_t name_id;
typedef uint32_t access_id;
typedef uint32_t source_id;
typedef uint32_t scope_id;
typedef uint32_t variable_id;
typedef uint32_t attributes_id;
typedef uint32_t literal_id;
typedef uint32_t stub_id;

/* The bits of any scalar, zero above its width. */
__extension__ typedef unsigned __int128 uint128;
__extension__ typedef __int128 int128;

static inline bool is_power_of_two(uint128 number)
{
    return number && !(number & (number - 1));
}

enum {
    LIMIT_GATES = 1 << 24,     /* made in one circuit; also its labels, and its variables */
    LIMIT_INPUTS = 1 << 22,    /* of one gate */
    LIMIT_NESTING = 200,       /* of types, and so of constants: walks over them may recurse */
    LIMIT_MEMBERS = 1 << 20,   /* fields of a struct */
    LIMIT_PARAMS = 0xffff,     /* of a signature; LLVM's time grows with their square */
    LIMIT_LANES = 1024,        /* of a vector */
    LIMIT_VALUE_PARTS = 4096,  /* scalars in an aggregate that is used as a value */
    LIMIT_NAME = 1 << 16,      /* bytes in a name */
    LIMIT_ALIGNMENT = 1 << 16, /* in bytes */
    LIMIT_OBJECT = 0x7fffffff, /* bytes in a type */
    LIMIT_REGIONS = 64,
    LIMIT_KINDS = 32,
};

struct graph;
struct module;

#endif
