/* Importing LLVM IR, so that a C front end's output can be edited, interpreted and compiled.
 *
 * The input is text (.ll) or bitcode (.bc), told apart by its first bytes. `target` is a triple, or
 * NULL for the input's own or else this machine. An input that names another target is refused.
 *
 * Both calls give a new module, which the caller frees. If the input cannot be read, or holds what
 * circuits cannot represent, the module holds an error that names the cause. They give NULL only
 * without memory. LLVM's own readers see the input first, and are meant for trusted input. */
#ifndef GATE_IMPORT_H
#define GATE_IMPORT_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Imports LLVM IR from memory. `name` names the module, and the input in messages. */
GATE_API gate_module *gate_module_import(const char *name, const void *bytes, size_t size,
                                         const char *target);
/* Imports LLVM IR from a file, or from standard input if `path` is "-". */
GATE_API gate_module *gate_module_import_file(const char *path, const char *target);

#ifdef __cplusplus
}
#endif

#endif
