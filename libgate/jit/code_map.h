/* What a unit knows of each address in its code, for profilers and crash handlers. */
#ifndef LIBGATE_JIT_CODE_MAP_H
#define LIBGATE_JIT_CODE_MAP_H

#include "host/trap_table.h"
#include "jit/loader.h"

/* Offsets are counted from the start of the unit's block. Both lists ascend. */
struct code_map {
    struct trap_tables tables; /* first, where host/trap_table.c looks */
    const struct unit *unit;
    const uint8_t *start;
    struct mapped_function {
        uint32_t offset;
        uint32_t size;
        const char *name;
    } *functions;
    struct site *sites;
    uint32_t function_count;
    uint32_t site_count;
};

/* The map of a loaded image. It lives in the loading's owner. */
const struct code_map *code_map_new(const struct unit *unit, const struct loading *loading);

/* Each string lasts as long as the unit. */
struct code_place {
    uint32_t serial; /* of the unit; 0 while it is still being added */
    const char *function;
    struct site site;
};

/* All zero unless the address is in the code of one of the JIT's units. It takes no lock and is
 * safe in a signal handler, even while the unit goes. */
struct code_place code_map_find(const gate_jit *jit, const void *address);

#endif
