/* A C header for the programs that link a module's object. */
#ifndef LIBGATE_TEXT_HEADER_H
#define LIBGATE_TEXT_HEADER_H

#include "base/buffer.h"
#include "ir/module.h"

/* Declares the symbols that the module defines for others, and describes its virtual machine: the
 * glue, the kinds, the stubs' indices and their entry table. It cannot fail. */
bool header_write(struct module *m, struct buffer *out);

#endif
