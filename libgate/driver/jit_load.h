/* A module on its way to becoming a unit. */
#ifndef LIBGATE_DRIVER_JIT_LOAD_H
#define LIBGATE_DRIVER_JIT_LOAD_H

#include "driver/compile.h"
#include "driver/jit.h"
#include "engine/engine.h"

struct loader {
    struct unit *unit;
    struct error *error;
    struct module *source; /* the user's, whose signatures the C ABI has not changed */
    struct compile compile;
    struct load load;
};

/* Makes a definition an import. */
void loader_demote(struct module *m, symbol_id id);

/* Compiles and links the whole module with LLVM, data included. */
bool loader_use_llvm(struct loader *loader);
/* The same for just the circuits that another engine has declined. */
bool loader_fall_back(struct loader *loader);

#endif
