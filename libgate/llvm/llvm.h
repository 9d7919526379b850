/* What the files of the LLVM module share. */
#ifndef LIBGATE_LLVM_LLVM_H
#define LIBGATE_LLVM_LLVM_H

#include "engine/llvm_module.h"

extern const struct engine llvm_engine;

/* An llvm_caller whose `body` may take the escape of `arena`. It is then false, with the error. */
bool llvm_call(struct arena *arena, size_t stack_size, void (*body)(void *context), void *context,
               struct error *error);

#endif
