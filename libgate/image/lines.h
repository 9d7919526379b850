/* An image's sites as DWARF's table of lines, and back. */
#ifndef LIBGATE_IMAGE_LINES_H
#define LIBGATE_IMAGE_LINES_H

#include "image/image.h"

/* Adds a site for each row of the image's .debug_line. What is damaged, or of a version above 4,
 * gives none. */
void lines_read(struct image *image);
/* Describes the sites, which lie in one section and ascend, and that section's functions, in a
 * compilation unit of DWARF 4. The image has no debugging information yet. */
void lines_write(struct image *image, const struct linking *linking);

#endif
