/* The boundary between libgate and its LLVM module, which holds the LLVM engine and the importer.
 *
 * The module is private, and serves only the version of libgate that it was built with. It has its
 * own copy of whatever code of libgate's it needs, none of which has any state. */
#ifndef LIBGATE_ENGINE_LLVM_MODULE_H
#define LIBGATE_ENGINE_LLVM_MODULE_H

#include "engine/engine.h"

/* Runs code that calls LLVM: in the default environment, with at least so much stack, and while
 * `fork` and `exit` wait. `body` takes no escape and runs no code of the user's. False, with the
 * error, if it has not run. */
typedef bool llvm_caller(size_t stack_size, void (*body)(void *context), void *context,
                         struct error *error);

struct llvm_module {
    const char *version;
    /* Comes before the rest, which make all their calls of LLVM through `caller`. */
    void (*open)(llvm_caller *caller);
    const struct engine *engine;
    /* Fills a new module from text or bitcode, which the module's name stands for in messages.
     * `target` overrides the input's own, unless it is NULL. */
    bool (*import)(struct module *m, const char *bytes, size_t size, const char *target);
};

/* Its one export. */
extern const struct llvm_module gate_llvm_module;

#endif
