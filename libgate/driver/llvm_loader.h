/* Loads the LLVM module when it is first needed. */
#ifndef LIBGATE_DRIVER_LLVM_LOADER_H
#define LIBGATE_DRIVER_LLVM_LOADER_H

#include "engine/llvm_module.h"

/* NULL, with an error that says what to install, if it cannot be loaded. `user` is what needs it.
 */
const struct llvm_module *llvm_load(const char *user, struct error *error);

#endif
