/* LLVM IR to circuits. */
#ifndef LIBGATE_LLVM_IMPORT_IMPORT_H
#define LIBGATE_LLVM_IMPORT_IMPORT_H

#include "ir/module.h"

/* Fills a new module from text or bitcode, which the module's name stands for in messages. `target`
 * overrides the input's own, unless it is NULL. */
bool import_module(struct module *m, const char *bytes, size_t size, const char *target);

#endif
