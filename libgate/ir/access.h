/* Interned descriptions of memory accesses. Id 0 is the plain one: naturally aligned, neither
 * volatile nor atomic, in every region. For memcpy, memmove and memset, natural is one byte. */
#ifndef LIBGATE_IR_ACCESS_H
#define LIBGATE_IR_ACCESS_H

#include "ir/ids.h"

#include <gate/memory.h>

struct access {
    uint64_t regions;   /* bit i is the module's region i; 0 meets every set */
    uint32_t alignment; /* 0 for natural */
    uint32_t trap;      /* the code that a fault traps with, or 0 */
    uint32_t ordering;  /* gate_ordering */
    bool is_volatile;
    bool is_inline;    /* memcpy or memset, of a constant length, calls no function */
    bool is_invariant; /* what a load has read does not change for the rest of the call */
    uint8_t unused;    /* descriptions are interned by their bytes, so there is no padding */
};

/* Whether the description is valid; if not, records the module's error. */
bool access_check(struct module *m, struct access access);
access_id access_intern(struct module *m, struct access access);
struct access access_at(const struct module *m, access_id id);
/* The description of an access to a value of this type, with its alignment filled in. */
struct access access_complete(const struct module *m, access_id id, type_id type);
/* The bit of the region with this name, which is added if new. 0 and an error past the limit. */
uint64_t access_region(struct module *m, name_id name);

static inline bool access_may_alias(struct access a, struct access b)
{
    return !a.regions || !b.regions || (a.regions & b.regions);
}

static inline bool access_is_plain(struct access access)
{
    return !access.is_volatile && !access.trap && access.ordering == GATE_ORDERING_NONE;
}

/* The description of a location some bytes further on. The alignment must be filled in. */
static inline struct access access_past(struct access access, uint32_t bytes)
{
    uint32_t multiple = access.alignment | bytes;
    access.alignment = multiple & -multiple;
    return access;
}

/* Why this is neither 0 nor a power of two up to the limit. */
struct objection alignment_fault(uint64_t alignment);

/* Names in text, by value. */
extern const char *const ordering_names[GATE_ORDERING_SEQ_CST + 1];
extern const char *const rmw_names[GATE_RMW_UMAX + 1];

#endif
