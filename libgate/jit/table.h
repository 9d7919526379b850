/* A hash table of entries that live inside what they stand for. Inserting cannot fail, so it can be
 * done under a lock and outside any arena. Keys may repeat. */
#ifndef LIBGATE_JIT_TABLE_H
#define LIBGATE_JIT_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct jit_entry {
    struct jit_entry *next;
    uint32_t key;
};

struct jit_table {
    struct jit_entry **buckets;
    size_t bucket_count; /* a power of two */
    size_t count;
};

/* False without memory. */
bool jit_table_start(struct jit_table *table);
void jit_table_free(struct jit_table *table);
void jit_table_insert(struct jit_table *table, struct jit_entry *entry);
/* False if the entry is not there. */
bool jit_table_remove(struct jit_table *table, const struct jit_entry *entry);
/* The first entry with this key, or the next one after `previous`; NULL if there is none. */
struct jit_entry *jit_table_find(const struct jit_table *table, uint32_t key,
                                 const struct jit_entry *previous);

#endif
