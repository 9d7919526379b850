/* What the register allocator knows of the loop that a join heads. */
#ifndef LIBGATE_FAST_LOOPS_H
#define LIBGATE_FAST_LOOPS_H

#include "fast/compiler.h"

/* All blocks from the join up to the last that jumps back to it. */
struct loop {
    block_id header;
    block_id latch;
    use_id last_use; /* 0 if the join heads no loop */
    bool has_calls;
    bool is_busy; /* its registers are too precious for values that merely pass through */
};

enum {
    MOST_INVARIANTS = 48
};

/* What an innermost loop asks of the registers. */
struct demand {
    int32_t spare[2]; /* by is_float_class: the registers that its own values leave */
    uint32_t count;
    gate_id invariants[MOST_INVARIANTS]; /* constants too; the most used come first */
};

struct loop loop_at(const struct compiler *c, block_id join);
/* False unless it is a natural loop with no calls and no loop inside. */
bool loop_find_demand(struct compiler *c, struct loop loop, struct demand *demand);

#endif
