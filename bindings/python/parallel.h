/* Parallel loops. A loop is cut into parts by its length alone, so that a reduction gives the same
 * result on any number of threads. */
#ifndef GATE_BINDINGS_PARALLEL_H
#define GATE_BINDINGS_PARALLEL_H

#include "context.h"

enum {
    MOST_PARTS = 256
};

/* Runs `count` rounds in as many parts, up to MOST_PARTS. Each is a call of `task` with the words:
 * `shared`, its first round, its number of rounds, and the address of its own `size` words of
 * `results`. Of several failures, the earliest part's is the loop's. */
bool runtime_parallel(struct context *context, void *task, void *shared, uint64_t count,
                      uint64_t *results, uint64_t size);

/* False once the loop is interrupted, or an earlier part has failed. */
bool parallel_may_go_on(struct member *member);

#endif
