/* Growable text or bytes in an arena. Start one as `struct buffer text = {.arena = arena}`. */
#ifndef LIBGATE_BASE_BUFFER_H
#define LIBGATE_BASE_BUFFER_H

#include "base/arena.h"

#include <stdarg.h>

struct buffer {
    struct arena *arena;
    char *bytes; /* followed by a zero byte, unless NULL */
    size_t size;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_add_text(struct buffer *buffer, const char *text);
void buffer_add_char(struct buffer *buffer, char character);
/* Adds `size` zero bytes and returns them. They move with the next addition. */
void *buffer_add_zeros(struct buffer *buffer, size_t size);
void buffer_format(struct buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Keeps the first `size` bytes. */
void buffer_truncate(struct buffer *buffer, size_t size);

static inline const char *buffer_text(const struct buffer *buffer)
{
    return buffer->bytes ? buffer->bytes : "";
}

#endif
