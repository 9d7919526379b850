/* Text that has a size, and perhaps no zero at its end. */
#ifndef LIBGATE_BASE_BYTES_H
#define LIBGATE_BASE_BYTES_H

#include <stdbool.h>
#include <string.h>

static inline bool bytes_start_with(const char *bytes, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && !memcmp(bytes, prefix, strlen(prefix));
}

#endif
