/* Compiling ahead of time. It works on a private copy, so the module can be edited and compiled
 * again. A failure is the module's error. The same module and options give the same bytes. */
#ifndef GATE_COMPILE_H
#define GATE_COMPILE_H

#include <gate/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Compiles to a file, or for "-" to standard output. A failure leaves an older file as it was. */
GATE_API bool gate_compile_to_file(gate_module *m, gate_options *options, const char *path);
/* Compiles to memory. The caller frees the object, which outlives the module. */
GATE_API gate_object *gate_compile(gate_module *m, gate_options *options);
/* Frees an object. Accepts NULL. */
GATE_API void gate_object_free(gate_object *object);

/* The output, followed by a zero byte so that text is a string. The object owns it. */
GATE_API const void *gate_object_bytes(gate_object *object);
/* The size of the output in bytes. */
GATE_API size_t gate_object_size(gate_object *object);

/* How many of the module's symbols an ELF object defines; 0 for text. They stand in the module's
 * order. Internal ones may have been optimised away. */
GATE_API size_t gate_object_symbol_count(gate_object *object);
/* A symbol's name; NULL past the last. The object owns the string. */
GATE_API const char *gate_object_symbol_name(gate_object *object, size_t index);
/* Where a symbol starts in gate_object_bytes; 0 for data that is all zero, which takes no room. */
GATE_API uint64_t gate_object_symbol_offset(gate_object *object, size_t index);
/* The size in bytes of a symbol's code or data. */
GATE_API uint64_t gate_object_symbol_size(gate_object *object, size_t index);

#ifdef __cplusplus
}
#endif

#endif
