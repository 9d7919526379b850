/* Carries tagged values over collecting calls in their homes, where the collector can rewrite them.
 */
#ifndef LIBGATE_LOWER_SPILL_H
#define LIBGATE_LOWER_SPILL_H

#include "lower/frames.h"
#include "lower/homes.h"

/* The homes lie in the frame from `first_home` on. A guard's value that is in its home becomes the
 * address of that. Blocks and edges stay as they are. */
void spill_tagged(const struct framing *f, const struct homes *homes, uint32_t first_home,
                  const uint32_t *rarities);

#endif
