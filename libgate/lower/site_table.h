/* Writes the module's table of sites, which rt/sites.h lays out. Equal lists are written once. */
#ifndef LIBGATE_LOWER_SITE_TABLE_H
#define LIBGATE_LOWER_SITE_TABLE_H

#include "opt/pass.h"
#include "rt/sites.h"

struct site_table {
    struct arena *arena;
    symbol_id symbol;
    symbol_id deoptimize; /* the circuit that reads its exits, once there is one */
    id_vec numbers;
    struct map lists; /* from a hash to an offset */
};

/* The table of the module that is being lowered, which the first call adds. */
struct site_table *site_table_open(struct pass *pass);

/* These return the offset of what they have added. */
uint32_t site_table_add(struct site_table *table, const void *bytes, size_t size);
uint32_t site_table_add_list(struct site_table *table, const void *items, size_t size);
/* The result is as a list of values has it. */
uint32_t site_table_add_constant(struct site_table *table, uint64_t bits);

#define SITE_TABLE_ADD_VEC(table, vec)                                                             \
    site_table_add_list(table, (vec)->items, (vec)->count * sizeof *(vec)->items)

typedef VEC(struct root_run) root_vec;
typedef VEC(struct logical_frame) logical_vec;

/* Adds `count` words from an offset in a frame to a list of roots. */
void site_table_add_roots(struct arena *arena, root_vec *roots, uint32_t first, uint32_t count);

#endif
