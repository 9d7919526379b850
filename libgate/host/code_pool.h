/* The process's pool of memory for JIT code and its data. Any thread may use it.
 *
 * Code is mapped twice, once to write and once to run, so no mapping is both and a small function
 * costs no system call. Units share pages, and each one's data lies near its code. Code that a
 * debugger is told of gets private pages of its own instead, which can take breakpoints. */
#ifndef LIBGATE_HOST_CODE_POOL_H
#define LIBGATE_HOST_CODE_POOL_H

#include "base/arena.h"
#include "base/error.h"

#include <stdint.h>

enum {
    CODE_CELL = 64 /* blocks are whole cells, and aligned to one */
};

/* Zeroed bytes for code and for data. */
struct code {
    uint8_t *executable;
    uint8_t *writable; /* the same bytes */
    uint8_t *data;
    bool is_private;
    struct code_region *region;
    struct code_block *blocks[2];
    /* What libgcc has been given, in a region that it cannot find by itself. */
    const void *registered;
    void *registered_stubs;
};

/* From `start` to the next of these, unwinders go by a frame description entry. */
struct code_frame {
    const uint8_t *start;
    const uint8_t *entry; /* it lies in the same block; NULL for code that leaves the stack alone */
};

struct code_contents {
    /* They ascend, and only the last may lack an entry. The block has a cell for each, and one more
     * unless the first is at its start. */
    const struct code_frame *frames;
    size_t frame_count;
    const void *unwind_table; /* the .eh_frame that holds their entries, ending in a zero word */
    const void *owner;        /* what code_find_owner is to give */
};

/* A block that goes back to the pool when `owner` is freed; or NULL, with the error. */
struct code *code_allocate(struct arena *owner, size_t code_size, size_t data_size,
                           struct error *error);
/* The same in pages that can take breakpoints, if the process may have such. */
struct code *code_allocate_for_debugger(struct arena *owner, size_t code_size, size_t data_size,
                                        struct error *error);
/* Makes what has been written fit to run, and known to unwinders. Called at most once. It fails,
 * for lack of memory, only on private pages. */
bool code_publish(struct code *code, const struct code_contents *contents);
/* The owner of the code at an address, or NULL. It takes no lock. The caller is between
 * host_begin_reading and host_end_reading, until which the owner's arena is not freed. */
const void *code_find_owner(const void *address);

#endif
