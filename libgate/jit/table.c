/* Chained buckets. Without memory to grow, the chains just get longer. */
#include "jit/table.h"

#include <stdlib.h>

enum {
    FIRST_BUCKETS = 16
};

static struct jit_entry **bucket(const struct jit_table *table, uint32_t key)
{
    return &table->buckets[key & (table->bucket_count - 1)];
}

static void add_to_bucket(const struct jit_table *table, struct jit_entry *entry)
{
    entry->next = *bucket(table, entry->key);
    *bucket(table, entry->key) = entry;
}

static bool resize(struct jit_table *table, size_t bucket_count)
{
    struct jit_table resized = {calloc(bucket_count, sizeof(void *)), bucket_count, table->count};
    if (!resized.buckets)
        return false;
    for (size_t i = 0; i < table->bucket_count; i++) {
        for (struct jit_entry *entry; (entry = table->buckets[i]);) {
            table->buckets[i] = entry->next;
            add_to_bucket(&resized, entry);
        }
    }
    free(table->buckets);
    *table = resized;
    return true;
}

bool jit_table_start(struct jit_table *table)
{
    return resize(table, FIRST_BUCKETS);
}

void jit_table_free(struct jit_table *table)
{
    free(table->buckets);
}

void jit_table_insert(struct jit_table *table, struct jit_entry *entry)
{
    if (++table->count > table->bucket_count)
        resize(table, 2 * table->bucket_count);
    add_to_bucket(table, entry);
}

bool jit_table_remove(struct jit_table *table, const struct jit_entry *entry)
{
    for (struct jit_entry **link = bucket(table, entry->key); *link; link = &(*link)->next) {
        if (*link == entry) {
            *link = entry->next;
            table->count--;
            return true;
        }
    }
    return false;
}

struct jit_entry *jit_table_find(const struct jit_table *table, uint32_t key,
                                 const struct jit_entry *previous)
{
    struct jit_entry *entry = previous ? previous->next : *bucket(table, key);
    while (entry && entry->key != key)
        entry = entry->next;
    return entry;
}
