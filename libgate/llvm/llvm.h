/* The LLVM engine and the importer, as the driver sees them. */
#ifndef LIBGATE_LLVM_LLVM_H
#define LIBGATE_LLVM_LLVM_H

#include "engine/engine.h"

extern const struct engine llvm_engine;

#endif
