/* A helper is a function that an engine calls unasked, such as `fmod`, `memcpy` or `__divti3`. It
 * is called by name, and the module, the host or another unit may have taken that name.
 *
 * An image tells the two apart: a helper is an undefined symbol of the type STT_FUNC, beside any
 * symbol of the module with that name. The JIT binds those to the real functions. A linker goes by
 * the name alone, so an object for one must not define a helper that it calls. */
#ifndef LIBGATE_ENGINE_HELPERS_H
#define LIBGATE_ENGINE_HELPERS_H

#include "image/image.h"
#include "ir/module.h"

/* The module's symbol with the name of an image's helper; 0 if there is none, or it is no helper.
 */
symbol_id helpers_namesake(const struct module *m, const struct image_symbol *symbol);
/* Whether a linker would take a symbol for the helper of its name, though it does something else.
 */
bool helpers_captures(const struct module *m, const struct symbol *symbol);
/* A symbol of the module that does so for a helper of this object, or 0. */
symbol_id helpers_find_captor(const struct module *m, const struct image *object);
/* False, with the module's error, if there is one. */
bool helpers_check_captors(struct module *m, const struct image *object);

#endif
