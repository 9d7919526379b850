/* Laying things out one after another. Every alignment is a power of two. */
#ifndef LIBGATE_BASE_ALIGN_H
#define LIBGATE_BASE_ALIGN_H

#include <stdint.h>

static inline uint64_t align_up(uint64_t size, uint64_t alignment)
{
    return (size + alignment - 1) & -alignment;
}

struct extent {
    uint64_t size;
    uint32_t alignment;
};

/* Makes room at the end, and returns its offset. */
static inline uint64_t extent_append(struct extent *extent, uint64_t size, uint32_t alignment)
{
    uint64_t offset = align_up(extent->size, alignment);
    extent->size = offset + size;
    if (alignment > extent->alignment)
        extent->alignment = alignment;
    return offset;
}

#endif
