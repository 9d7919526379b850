/* From a module and the user's options to an image, an object or text. */
#ifndef LIBGATE_DRIVER_COMPILE_H
#define LIBGATE_DRIVER_COMPILE_H

#include "engine/engine.h"

/* A lowered copy of the module, in which each circuit names its engine. NULL, with the error in
 * `m`.
 */
struct module *compile_prepare(struct compile *compile, struct module *m);
/* One image of a prepared module, from the engines of its circuits. NULL, with the module's error.
 */
struct image *compile_generate(struct compile *compile, struct module *prepared);
/* Appends the output that the options ask for to an empty `out`, and for an object sets `*image`.
 * False, with the module's error. */
bool compile_write(struct compile *compile, struct module *prepared, struct buffer *out,
                   struct image **image);

/* Compiles a complete module into a unit. Returns as jit_add_unit does. */
uint32_t compile_into_jit(gate_jit *jit, struct module *m, const struct gate_options *options);

struct object_symbol {
    const char *name;
    uint64_t offset; /* in the bytes */
    uint64_t size;
};

struct gate_object {
    struct arena *arena; /* the root; the object itself lives in it */
    struct buffer bytes;
    VEC(struct object_symbol) symbols;
};

#endif
