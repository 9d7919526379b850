/* The stamp: a section with which a JIT tells whether one of libgate's objects is fit to load.
 * Linkers leave it out of programs. It holds
 *
 *     the file's size (8 bytes), a hash of the file (8), the CPU features that its code needs
 *
 * as names, each followed by a space, and a zero byte. `ld -r` puts several stamps end to end. */
#ifndef LIBGATE_IMAGE_STAMP_H
#define LIBGATE_IMAGE_STAMP_H

#include "base/error.h"
#include "image/image.h"

/* Appends a stamped object to an empty buffer, as elf_write does. */
void stamp_write(struct image *image, const char *features, struct buffer *out);
/* False, with the error, if the file that an image was read from has changed since it was stamped.
 * A file of another size has been through some tool, such as `strip`, and passes. */
bool stamp_check(const struct image *image, const void *bytes, size_t size, struct error *error);
/* The features that all of an image's stamps ask for. */
const char *stamp_features(const struct image *image);

#endif
