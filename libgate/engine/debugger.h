/* Telling gdb and perf about code in this process. */
#ifndef LIBGATE_ENGINE_DEBUGGER_H
#define LIBGATE_ENGINE_DEBUGGER_H

#include "base/vec.h"

struct named_code {
    const char *name;
    void *address;
    size_t size;
};

/* Shows gdb an ELF object whose section headers hold their load addresses, until `owner` is freed.
 * The bytes must last as long. */
void debugger_add_object(struct arena *owner, const void *bytes, size_t size);
/* The same for code that has no object, from its names alone. The items ascend in one block. */
void debugger_add_code(struct arena *owner, const struct named_code *items, size_t count);
/* Appends to perf's map of this process, where the last line for an address counts. */
void debugger_tell_perf(struct arena *scratch, const struct named_code *items, size_t count);

#endif
