/* Atomic accesses and fences. All are sequentially consistent, which every ordering allows. */
#ifndef LIBGATE_INTERP_ATOMIC_H
#define LIBGATE_INTERP_ATOMIC_H

#include "interp/program.h"

/* Runs a STEP_ATOMIC instruction: `load`, `store`, `cmpxchg`, `fence`, or `atomic_rmw` with its
 * gate_rmw in `count`. */
void atomic_execute(const struct instruction *instruction, uint64_t *words);

#endif
