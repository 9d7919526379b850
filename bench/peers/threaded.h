#ifndef BENCH_THREADED_H
#define BENCH_THREADED_H

#include "../../examples/vm/vm.h"

/* Runs bytecode until it returns or throws. */
value threaded_run(struct vm *vm, struct instruction *pc, value *registers);

#endif
