/* Users' names in C source, where they must stay names whatever bytes they hold. */
#ifndef LIBGATE_TEXT_C_NAME_H
#define LIBGATE_TEXT_C_NAME_H

#include "base/buffer.h"

/* The start of every identifier that a header makes up: "lib/demo.gate" gives "DEMO". */
const char *c_name_prefix(struct arena *arena, const char *module_name);
/* Whether C and C++ can declare the name as it is, beside <stdint.h> and the prefix's names. */
bool c_name_is_plain(const char *name, const char *prefix);
/* Whether compilers and assemblers all take the name as it is in an `asm` label. */
bool c_name_is_label(const char *name);
/* PREFIX_WHAT_name. A name that is no identifier gives PREFIX_WHATX_ and its bytes, escaped. */
const char *c_name_derived(struct arena *arena, const char *prefix, const char *what,
                           const char *name);
/* A string literal, which is also safe inside a comment. */
const char *c_name_quoted(struct arena *arena, const char *name);

#endif
