/* A helper is a function that LLVM calls unasked, such as `fmod`, `memcpy` or `__divti3`. It is
 * called by name, and the module, the host or another unit may have taken that name.
 *
 * LLVM sees the module's symbols under stand-ins (llvm/names.h), so its object tells the two apart.
 * The finished object does too: a helper is an undefined symbol of the type STT_FUNC, beside any
 * symbol of the module with that name. The JIT binds those to the real functions. A linker goes by
 * the name alone, so an object for one must not define a helper that it calls. */
#ifndef LIBGATE_LLVM_HELPERS_H
#define LIBGATE_LLVM_HELPERS_H

#include "image/image.h"
#include "ir/module.h"

/* A symbol of the module that a linker would take for one of the marked helpers, or 0. */
symbol_id helpers_find_captor(const struct module *m, const struct image *object);
/* Whether the module has a symbol that could be one, judging by its name. */
bool helpers_may_be_captured(const struct module *m);
/* Makes each weak import strong whose name is that of a marked helper. Text has one symbol for
 * both, and a linker would not look for a weak one in a library. */
void helpers_strengthen_imports(struct module *m, const struct image *object);

#endif
