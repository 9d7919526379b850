/* The checker of the register allocator.
 *
 * As code is written, a trace records what happens to each register and spill slot, and which value
 * each instruction means to read where. The checker replays that along every path, knowing nothing
 * of the allocator's own tables. */
#ifndef LIBGATE_FAST_CHECK_H
#define LIBGATE_FAST_CHECK_H

#include "analysis/cfg.h"
#include "fast/machine.h"

struct event {
    enum {
        EVENT_MOVE,  /* from the location `operand` */
        EVENT_WRITE, /* of the value `operand`, or for 0 of anything */
        EVENT_READ,  /* of the value `operand` */
    } kind;
    location_id location;
    uint32_t operand;
};

typedef VEC(struct event) event_vec;

struct trace {
    struct arena *arena;
    event_vec *blocks; /* a block's events end with those of its edge, if it has one */
    event_vec reads;   /* of the instruction that is being put together */
};

/* A read that may find another value. `value` is 0 if there is none. */
struct wrong_read {
    block_id block;
    location_id location;
    gate_id value;
};

/* Takes time and memory in proportion to the number of blocks times that of locations. */
struct wrong_read trace_check(const struct trace *trace, const struct block *blocks,
                              uint32_t block_count, uint32_t location_count);

#endif
