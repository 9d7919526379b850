/* Images as relocatable ELF objects. */
#ifndef LIBGATE_IMAGE_ELF_H
#define LIBGATE_IMAGE_ELF_H

#include "base/error.h"
#include "image/image.h"

/* Takes any bytes, into which the image's names then point. NULL, with the error, unless every
 * table is whole and every index in it is valid. The image has no sites: see lines_read. */
struct image *elf_read(struct arena *arena, const void *bytes, size_t size, struct error *error);
/* Appends the file to an empty buffer, and sets each section's `offset`. */
void elf_write(struct image *image, struct buffer *out);

/* Records the error of an object that makes no sense. Returns false. */
bool elf_fail_as_damaged(struct error *error, const char *what);

#endif
