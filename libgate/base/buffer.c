/* Buffers double as they fill, and always keep room for a final zero. */
#include "base/buffer.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_CAPACITY = 128
};

static void reserve(struct buffer *buffer, size_t more)
{
    if (more < buffer->capacity - buffer->size)
        return;
    size_t capacity = 2 * buffer->capacity + more + FIRST_CAPACITY;
    if (capacity < more)
        arena_exhausted(buffer->arena);
    buffer->bytes = arena_resize(buffer->arena, buffer->bytes, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

static char *extend(struct buffer *buffer, size_t size)
{
    reserve(buffer, size);
    char *start = buffer->bytes + buffer->size;
    buffer->size += size;
    start[size] = '\0';
    return start;
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size)
{
    if (size)
        memcpy(extend(buffer, size), bytes, size);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
    buffer_append(buffer, text, strlen(text));
}

void buffer_add_char(struct buffer *buffer, char character)
{
    *extend(buffer, 1) = character;
}

void *buffer_add_zeros(struct buffer *buffer, size_t size)
{
    return memset(extend(buffer, size), 0, size);
}

void buffer_vformat(struct buffer *buffer, const char *format, va_list arguments)
{
    reserve(buffer, 0);
    size_t room = buffer->capacity - buffer->size;
    va_list attempt;
    va_copy(attempt, arguments);
    size_t size = (size_t)vsnprintf(buffer->bytes + buffer->size, room, format, attempt);
    va_end(attempt);
    if (size < room)
        buffer->size += size;
    else
        vsnprintf(extend(buffer, size), size + 1, format, arguments);
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(buffer, format, arguments);
    va_end(arguments);
}

void buffer_truncate(struct buffer *buffer, size_t size)
{
    if (size < buffer->size) {
        buffer->size = size;
        buffer->bytes[size] = '\0';
    }
}
