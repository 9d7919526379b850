/* Gives a word of the frame, its home, to each tagged value that may be live across a collecting
 * call, and finds which homes are live where. Values whose lives do not meet share a home.
 *
 * A selector's operand is used at the end of its predecessor. A constant needs no home. */
#ifndef LIBGATE_LOWER_HOMES_H
#define LIBGATE_LOWER_HOMES_H

#include "analysis/schedule.h"

/* A set of homes is this many to a word. */
enum {
    HOMES_PER_WORD = 64
};

struct homes {
    const struct schedule *schedule;
    uint32_t count;
    uint32_t *of;          /* by gate: its home plus one, or 0 */
    uint64_t **live_in;    /* by block, without its own selectors */
    uint64_t **live_after; /* by the gate of a call that collects or returns twice */
};

/* The result lives in `arena`. Its sets are there only if it has any homes. */
struct homes homes_find(struct arena *arena, const struct schedule *schedule);

static inline bool homes_has(const uint64_t *set, uint32_t home)
{
    return set[home / HOMES_PER_WORD] >> home % HOMES_PER_WORD & 1;
}

/* The first home from `start` on that is in a set, or that is not; else their count. */
uint32_t homes_next(const struct homes *homes, const uint64_t *set, uint32_t start, bool is_in);

#endif
