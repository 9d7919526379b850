/* What the files of the LLVM module share. */
#ifndef LIBGATE_LLVM_LLVM_H
#define LIBGATE_LLVM_LLVM_H

#include "engine/llvm_module.h"

#include <llvm-c/Core.h>

extern const struct engine llvm_engine;

/* An llvm_caller whose `body` may take the escape of `arena`. It is then false, with the error. */
bool llvm_call(struct arena *arena, size_t stack_size, void (*body)(void *context), void *context,
               struct error *error);

/* These tie what LLVM has allocated to an arena, by way of arena_defer. */

static inline void llvm_free_context(void *context)
{
    LLVMContextDispose(context);
}

static inline void llvm_free_builder(void *builder)
{
    LLVMDisposeBuilder(builder);
}

static inline void llvm_free_message(void *message)
{
    LLVMDisposeMessage(message);
}

#endif
