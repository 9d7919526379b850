/* Stack maps, as a hash table from return addresses to frames. A zeroed one is empty.
 *
 * Lookups may run while one thread adds: an entry is published by its address, and a table that
 * has been outgrown stays until something is removed, when nothing else runs. */
#ifndef LIBGATE_RT_MAPS_H
#define LIBGATE_RT_MAPS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A call that records its frame. */
struct mapped_call {
    int32_t offset;          /* of its frame, from one of the caller's two pointers */
    bool from_frame_pointer; /* or else from its stack pointer */
    uint32_t frame_size;     /* of the whole native frame; 0 if it varies */
    uint32_t site;           /* in the unit's table; 0 for a frame that describes itself */
};

struct maps {
    struct call_table *_Atomic table;
};

bool maps_add(struct maps *maps, const void *bytes, size_t size);
bool maps_remove(struct maps *maps, const void *bytes, size_t size);
void maps_free(struct maps *maps);
/* Whether a section has ever been added, even an empty one. */
bool maps_were_added(const struct maps *maps);
/* The call that returns to an address, or NULL. */
const struct mapped_call *maps_find(const struct maps *maps, uintptr_t address);
/* Whether the maps list a function at this address. */
bool maps_have_function(const struct maps *maps, uintptr_t address);

#endif
