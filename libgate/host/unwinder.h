/* What the system's unwinder reads to find the frame description entry (FDE) of JIT code. */
#ifndef LIBGATE_HOST_UNWINDER_H
#define LIBGATE_HOST_UNWINDER_H

#include <stddef.h>
#include <stdint.h>

/* An .eh_frame_hdr, as the Linux Standard Base describes it: pairs of where code starts and its
 * FDE, for a binary search. Neighbours may be equal. A thread that sets a pair keeps it between its
 * neighbours, and other threads may search meanwhile. All addresses are within 2 GiB of the table.
 */
struct search_table;

size_t search_table_size(size_t count);
/* An empty table in zeroed memory, for code in the given range. */
struct search_table *search_table_new(void *memory, size_t count, const uint8_t *code, size_t size);
/* The pairs below `count` have been set. */
void search_table_set_count(struct search_table *table, size_t count);
/* Without an `entry`, the code has the stack that it was called with, as a linker's stub does. */
void search_table_set(struct search_table *table, size_t index, const uint8_t *start,
                      const uint8_t *entry);
/* Sets pairs to say that nothing is known of the code from `start` on. */
void search_table_clear(struct search_table *table, size_t index, size_t count,
                        const uint8_t *start);

/* The slow way, for code in a range that no table covers. It takes a whole .eh_frame. */
void unwinder_register(const void *entries);
void unwinder_deregister(const void *entries);
/* An .eh_frame, from malloc, for code that has the stack that it was called with; or NULL. */
void *unwinder_describe_stubs(const uint8_t *start, size_t size);

#endif
