/* Whole files in and out. */
#ifndef LIBGATE_BASE_FILE_H
#define LIBGATE_BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

/* Appends the file to `contents`. "-" is standard input. */
bool file_read(const char *path, struct buffer *contents, struct error *error);

/* Replaces the file in one step, so that a failure leaves the old one whole. A symbolic link is
 * followed; a device or a pipe is written in place; "-" is standard output. */
bool file_write(const char *path, const void *bytes, size_t size, struct error *error);

#endif
