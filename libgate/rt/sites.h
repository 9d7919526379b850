/* A unit's table of sites: all that is known beforehand about its frames, so that running code
 * stores at most one word to describe one. Lowering writes it, as a constant global.
 *
 * It starts with a word that holds, in code with stack maps, the address of a function in the maps
 * that the unit needs. The rest is 32-bit numbers. Records name each other by their offsets in the
 * table, and words of a frame by their offsets in the `struct described_frame`. */
#ifndef LIBGATE_RT_SITES_H
#define LIBGATE_RT_SITES_H

#include <gate/runtime.h>

enum {
    SITE_USES_MAPS = 1,          /* its native callers may have frames that only a map finds */
    SITE_HAS_MAPPED_CALLERS = 2, /* so a walker that lacks the unit's maps must fail */
    SITE_FLAGS = SITE_USES_MAPS | SITE_HAS_MAPPED_CALLERS,
    /* A value is listed as the offset of a word of the frame, or of 64 bits in the table plus this.
     */
    VALUE_IS_CONSTANT = 1,
};

struct site_list {
    uint32_t count; /* of numbers, of which a record in the list takes several */
    uint32_t items[];
};

struct site_record {
    uint32_t kind;
    uint32_t flags;
    uint32_t frames; /* a list of logical_frame, from the innermost out */
};

/* One circuit's share of a frame: there are more where circuits were inlined. */
struct logical_frame {
    uint32_t type; /* gate_frame_type */
    uint32_t site;
    uint32_t roots;  /* a list of root_run, or 0 */
    uint32_t state;  /* the id of its frame state */
    uint32_t values; /* the list of that state's values; 0 if it has no state */
};

struct root_run {
    uint32_t first;
    uint32_t count;
};

static inline const struct site_record *site_record_at(const char *table, uint32_t offset)
{
    return (const void *)(table + offset);
}

static inline const struct site_list *site_list_at(const char *table, uint32_t offset)
{
    return (const void *)(table + offset);
}

#endif
