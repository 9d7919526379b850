/* Compiles a module's parts, on threads if the options allow, with progress and cancelling. */
#ifndef LIBGATE_LLVM_WORKERS_H
#define LIBGATE_LLVM_WORKERS_H

#include "engine/options.h"
#include "llvm/partition.h"

/* The output of each part, which lasts as long as `arena`. NULL, with the error in `m`. */
struct buffer *workers_generate(struct arena *arena, struct module *m,
                                const struct llvm_settings *settings, part_vec parts,
                                const struct gate_options *options);

#endif
