/* DWARF's numbers of variable length, and a cursor that never reads past its end. */
#ifndef LIBGATE_IMAGE_DWARF_H
#define LIBGATE_IMAGE_DWARF_H

#include "base/buffer.h"

#include <stdint.h>
#include <string.h>

static inline void dwarf_put(struct buffer *out, uint64_t value, size_t size)
{
    buffer_append(out, &value, size);
}

static inline void dwarf_put_unsigned(struct buffer *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        dwarf_put(out, value | 0x80, 1);
    dwarf_put(out, value, 1);
}

static inline void dwarf_put_signed(struct buffer *out, int64_t value)
{
    for (; value < -0x40 || value >= 0x40; value >>= 7)
        dwarf_put(out, (uint64_t)value | 0x80, 1);
    dwarf_put(out, value & 0x7f, 1);
}

/* Fills in the 32-bit length that stands at an offset, so that it covers all that follows. */
static inline void dwarf_close_length(struct buffer *out, size_t offset)
{
    uint32_t length = out->size - offset - sizeof length;
    memcpy(out->bytes + offset, &length, sizeof length);
}

/* At its end, a cursor gives zeros and empty strings. */
struct cursor {
    const char *at;
    const char *end;
};

/* The next `size` bytes, or as many as there are. */
static inline struct cursor dwarf_take_bytes(struct cursor *cursor, uint64_t size)
{
    const char *start = cursor->at;
    cursor->at = size < (size_t)(cursor->end - start) ? start + size : cursor->end;
    return (struct cursor){start, cursor->at};
}

static inline uint64_t dwarf_take(struct cursor *cursor, size_t size)
{
    uint64_t value = 0;
    struct cursor bytes = dwarf_take_bytes(cursor, size);
    memcpy(&value, bytes.at, bytes.end - bytes.at);
    return value;
}

static inline uint64_t dwarf_take_number(struct cursor *cursor, bool is_signed)
{
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64; shift += 7) {
        uint64_t byte = dwarf_take(cursor, 1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return is_signed && byte & 0x40 ? value | ~(uint64_t)0x7f << shift : value;
    }
    return value;
}

static inline const char *dwarf_take_string(struct cursor *cursor)
{
    const char *string = cursor->at;
    const char *last = memchr(string, 0, cursor->end - string);
    cursor->at = last ? last + 1 : cursor->end;
    return last ? string : "";
}

#endif
