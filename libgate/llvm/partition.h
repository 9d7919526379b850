/* Cuts a prepared module into parts that LLVM can compile apart. The cut depends on the module and
 * the effort alone, so the output does not depend on how many threads take the parts. */
#ifndef LIBGATE_LLVM_PARTITION_H
#define LIBGATE_LLVM_PARTITION_H

#include "llvm/generate.h"

typedef VEC(struct part) part_vec;

/* At least one part; exactly one if the module must stay whole. */
part_vec partition_module(struct arena *arena, const struct module *m, enum effort effort,
                          bool stays_whole);

#endif
