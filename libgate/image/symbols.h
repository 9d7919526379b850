/* A module's symbols and data in an image, for the engines that deal with code alone. */
#ifndef LIBGATE_IMAGE_SYMBOLS_H
#define LIBGATE_IMAGE_SYMBOLS_H

#include "image/image.h"
#include "ir/module.h"

struct image_builder {
    struct image *image;
    const struct module *module;
    bool is_for_linker;
    uint32_t *symbols; /* by the module's symbol id; 0 until one is needed */
    id_vec helpers;
};

struct image_builder image_builder_new(struct arena *arena, const struct module *m,
                                       bool is_for_linker);
/* The image's symbol for one of the module's. It is undefined until image_define. */
uint32_t image_symbol_for(struct image_builder *builder, symbol_id id);
/* The same for a function of the C library that the code calls unasked. The name is static. */
uint32_t image_helper(struct image_builder *builder, const char *name);
void image_define(struct image_builder *builder, symbol_id id, uint32_t section, uint64_t offset,
                  uint64_t size);
/* The name by which a linker sorts an entry into its list. */
const char *constructor_section(struct arena *arena, struct constructor constructor);
/* Adds every global, and for a linker the lists of constructors and destructors. */
void image_add_data(struct image_builder *builder);
/* Adds the aliases of whatever the image defines by now. */
void image_add_aliases(struct image_builder *builder);

#endif
