/* Enough of WASI preview 1 for arguments, clocks, the standard streams and exit. A guest gets no
 * files, environment or sockets. */
#ifndef WASM_WASI_H
#define WASM_WASI_H

#include "store.h"

struct wasi {
    struct arena *arena;
    char **arguments; /* with NULL after the last */
    bool is_closed[3];
    uint32_t status; /* once the guest has exited, which it does with GATE_TRAP_HOST */
};

/* Its user is a struct wasi. */
resolver wasi_resolve;

#endif
