/* LLVM sees the module's symbols under stand-ins (llvm/names.h), so its object tells them from its
 * helpers (engine/helpers.h). Text cannot. */
#ifndef LIBGATE_LLVM_HELPERS_H
#define LIBGATE_LLVM_HELPERS_H

#include "image/image.h"
#include "ir/module.h"

/* Whether the module has a symbol that could capture a helper, judging by its name. */
bool helpers_may_be_captured(const struct module *m);
/* Makes each weak import strong whose name is that of a marked helper. Text has one symbol for
 * both, and a linker would not look for a weak one in a library. */
void helpers_strengthen_imports(struct module *m, const struct image *object);

#endif
