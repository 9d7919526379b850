/* Sorting by a number, in linear time and without calls to compare. */
#ifndef LIBGATE_BASE_SORT_H
#define LIBGATE_BASE_SORT_H

#include "base/arena.h"

#include <stdint.h>

/* Sorts items by the uint32_t at `key_offset` in each. Equal ones keep their order. */
void sort_by_key(struct arena *scratch, void *items, uint32_t count, size_t size,
                 size_t key_offset);

#define SORT_BY(scratch, items, count, member)                                                     \
    sort_by_key(scratch, items, count, sizeof *(items), offsetof(__typeof__(*(items)), member))

#endif
