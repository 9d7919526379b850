/* Lets a walk find a circuit's frame during each of its collecting calls. */
#ifndef LIBGATE_LOWER_LINK_H
#define LIBGATE_LOWER_LINK_H

#include "lower/frames.h"
#include "lower/homes.h"

/* Describes each call in the table of sites, and maps it or has the frame linked during it. The
 * arguments are as for spill_tagged, which has run. */
void link_calls(const struct framing *f, const struct homes *homes, uint32_t first_home,
                const uint32_t *rarities);

#endif
