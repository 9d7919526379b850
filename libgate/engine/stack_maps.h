/* The section of an image that holds its stack maps. */
#ifndef LIBGATE_ENGINE_STACK_MAPS_H
#define LIBGATE_ENGINE_STACK_MAPS_H

#include "image/image.h"
#include "ir/module.h"

/* Only a name that C can spell gets __start_ and __stop_ symbols. */
#define STACK_MAPS_SECTION "gate_stack_maps"

/* Makes a section that of the maps. It is writable, since it holds addresses and a PIE must
 * relocate them, and no linker may drop it. */
void stack_maps_adopt(struct image *image, struct image_section *section);
/* The section, which is added if there is none. */
uint32_t stack_maps_open(struct image *image);
/* Has the maps, if there are any, and the calls that they record name this object's own code. */
void stack_maps_bind_locally(const struct module *m, struct image *object);

#endif
