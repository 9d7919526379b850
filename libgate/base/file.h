/* Whole files in and out. */
#ifndef LIBGATE_BASE_FILE_H
#define LIBGATE_BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

enum {
    LIMIT_FILE = 0x7fffffff /* bytes of input */
};

/* Appends the file to `contents`, unless it is past the limit. "-" is standard input. */
bool file_read(const char *path, struct buffer *contents, struct error *error);

/* Replaces the file in one step, so that a failure leaves the old one whole; its permissions stay.
 * A symbolic link is followed. A device, a pipe or the name of an open descriptor, such as
 * /dev/stdout, is written in place. "-" is standard output. */
bool file_write(const char *path, const void *bytes, size_t size, struct error *error);

#endif
