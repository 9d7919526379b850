/* The section `gate_traps`, which says where code may trap and where it calls. It holds one table
 * for each object. A table is a header, the sites, the positions by ascending id, and strings. */
#ifndef LIBGATE_HOST_TRAP_TABLE_H
#define LIBGATE_HOST_TRAP_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TRAP_TABLE_SECTION "gate_traps"
#define TRAP_TABLE_MAGIC 0x31707274U /* "trp1" */
/* As a site's position: it calls the trap helper, and passes the position. */
#define POSITION_IS_PASSED UINT32_MAX

struct trap_table {
    uint32_t magic;
    uint32_t size; /* of all of it: a multiple of 8, whose last byte is zero */
    uint32_t site_count;
    uint32_t position_count;
    uint64_t trap_handler; /* the address of the module's own, or 0 */
};

/* A call, or an access that may trap. Strings are offsets from the header, and 0 for none. */
struct code_site {
    int32_t start; /* of its code, from this field */
    uint32_t size;
    uint32_t trap; /* what a fault there traps with, or 0 */
    uint32_t position;
    uint32_t circuit;
};

struct site_position {
    uint32_t id;
    uint32_t file;
    uint32_t line;
    uint32_t column;
    uint32_t inlined; /* the circuit that it was inlined from, if it was, */
    uint32_t call;    /* and the position of that call: a lower id */
};

/* Tables, end to end. The owner of code in the pool starts with one of these. */
struct trap_tables {
    const uint8_t *bytes;
    size_t size;
};

struct found_site {
    const struct trap_table *table;
    const struct code_site *site; /* NULL if there is none */
};

/* Whether every size and offset lies within bounds. */
bool trap_tables_are_sound(struct trap_tables tables);
bool trap_table_add_linked(const void *bytes, size_t size);
/* It takes no lock, and is safe in a signal handler. */
struct found_site trap_table_find(uintptr_t address);
/* All zero if the table has no such position. */
struct site_position trap_table_position(const struct trap_table *table, uint32_t id);

static inline const char *trap_table_string(const struct trap_table *table, uint32_t offset)
{
    return offset ? (const char *)table + offset : NULL;
}

#endif
