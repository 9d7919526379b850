/* Has LLVM compile each part of a module. */
#ifndef LIBGATE_LLVM_PARTS_H
#define LIBGATE_LLVM_PARTS_H

#include "engine/engine.h"
#include "llvm/partition.h"

/* The output of each part, which lasts as long as the compile. NULL, with the error in `m`. */
struct buffer *parts_generate(const struct compile *compile, struct module *m,
                              const struct llvm_settings *settings, part_vec parts);

#endif
