/* What LLVM calls a module's symbols.
 *
 * LLVM and assemblers give some names a meaning of their own: "llvm.*" are intrinsics, ".L*" are
 * dropped, ".text" is a section, and "floor" would catch the calls that LLVM makes to the C
 * library. So in an object, symbols go under stand-ins until the parts are joined. Only those that
 * keep the rules of C, and so mean what their names say, do not. Text has no such last step, and
 * keeps every name that it can. */
#ifndef LIBGATE_LLVM_NAMES_H
#define LIBGATE_LLVM_NAMES_H

#include "ir/module.h"

#include <gate/options.h>

/* Whether LLVM may call a library function of this name unasked. It errs towards yes. */
bool names_is_in_library(const char *name);
bool names_stands_in_object(const struct module *m, symbol_id id);
/* The name to give LLVM; NULL if this kind of output cannot spell one that others link to. */
const char *names_for_llvm(struct arena *arena, const struct module *m, symbol_id id,
                           gate_output output);
/* The symbol that a name in an object stands in for, or 0 if it is no stand-in. LLVM adds a
 * suffix to name what it derives from a symbol. */
symbol_id names_stood_for(const char *name, const char **suffix);

#endif
