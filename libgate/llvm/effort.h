/* Lowers the effort on a part if some of LLVM's passes would take too long over its shapes. */
#ifndef LIBGATE_LLVM_EFFORT_H
#define LIBGATE_LLVM_EFFORT_H

#include "llvm/generate.h"

enum effort bearable_effort(struct arena *arena, const struct module *m, const struct part *part);

#endif
