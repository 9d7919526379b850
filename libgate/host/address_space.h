/* Ranges of addresses for JIT code and its data. */
#ifndef LIBGATE_HOST_ADDRESS_SPACE_H
#define LIBGATE_HOST_ADDRESS_SPACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A multiple of the page size of any host. */
enum {
    HOST_GRANULE = 64 << 10
};

struct reservation {
    uint8_t *start;
    size_t size;
    /* If not NULL, the dynamic linker takes the range for a shared library whose .eh_frame_hdr is
     * at `start`. Every unwinder then finds that table, without a lock. */
    void *library;
};

/* These give false or NULL, with errno set, on failure. Sizes are multiples of the granule, or
 * for private code of a page. */

bool host_reserve(size_t size, struct reservation *reservation);
void host_release(struct reservation reservation);
/* Makes part of a reservation zero, writable and private. A page costs nothing until it is touched.
 */
bool host_map_data(void *start, size_t size);
/* Makes part of a reservation executable, and returns a second view of it, for writing. A child
 * process shares both with its parent. Valgrind and qemu-user run a translation of the code, and
 * keep it whatever is written through the view; `is_translated` is set under those. */
void *host_map_code(void *start, size_t size, bool *is_translated);
void host_unmap_view(void *view, size_t size);
/* Has every thread run the bytes that were written, through either view, for these executable
 * addresses. It cannot fail. */
void host_synchronize_code(void *start, size_t size);

/* A debugger can write its breakpoints only to private pages. Those cannot be mapped twice, so they
 * are first writable and then executable. A hardened process may not make that change. */
bool host_allows_private_code(void);
bool host_open_private_code(void *start, size_t size);
bool host_seal_private_code(void *start, size_t size);
/* Makes the pages zero, and gives them back to the kernel. */
void host_clear_private_code(void *start, size_t size);
size_t host_page_size(void);

/* Make bytes zero. Their whole pages, if there are many, go back to the kernel. */
void host_clear_data(uint8_t *start, size_t size);
void host_clear_code(uint8_t *view, size_t size);

#endif
