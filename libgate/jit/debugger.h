/* Telling gdb and perf about code in this process. */
#ifndef LIBGATE_JIT_DEBUGGER_H
#define LIBGATE_JIT_DEBUGGER_H

#include "jit/code_map.h"

/* Shows gdb a loaded image, which this changes, until the loading's owner is freed. */
void debugger_tell_gdb(const struct loading *loading);
/* Appends to perf's map of this process, where the last line for an address counts. */
void debugger_tell_perf(struct arena *scratch, const struct code_map *map);

#endif
