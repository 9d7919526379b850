/* The frames of circuits that a thread's last trap has left. */
#ifndef LIBGATE_HOST_BACKTRACE_H
#define LIBGATE_HOST_BACKTRACE_H

#include "host/trap_table.h"

enum {
    BACKTRACE_LIMIT = 128
};

struct backtrace {
    uint32_t depth;
    struct backtrace_frame {
        const char *circuit;
        const char *file;
        uint32_t line;
        uint32_t column;
    } frames[BACKTRACE_LIMIT];
};

/* The interpreter's counterpart of a native frame and its site. */
struct interpreted_frame {
    const struct interpreted_frame *caller;
    const struct trap_table *table; /* NULL without backtraces */
    const char *circuit;
    uint32_t position;
};

struct backtrace *backtrace_of_thread(void);
/* These add one physical frame, and those that were inlined into it. `passed` is what the trap
 * helper was given. */
void backtrace_add_native(uintptr_t address, uint32_t passed);
void backtrace_add_interpreted(const struct interpreted_frame *frame, uint32_t passed);

#endif
