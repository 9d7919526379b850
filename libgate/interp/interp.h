/* The reference interpreter, as the driver sees it. It makes no image, so its part in loading a
 * unit comes before and after that of the unit's data. */
#ifndef LIBGATE_INTERP_INTERP_H
#define LIBGATE_INTERP_INTERP_H

#include "ir/module.h"

/* Both arenas are in one tree, and last as long as the unit. */
struct load {
    struct module *module; /* it takes the errors */
    struct arena *arena;
    struct arena *scratch; /* holds the module, to whose types instructions point */
    void **addresses;      /* by symbol id; NULL for a weak import that nothing defines */
    struct translation *translation;
};

/* Gives each circuit an address that C can call. */
bool interp_place_circuits(struct load *load);
/* Gives them their instructions, once every symbol has its address. */
bool interp_translate_circuits(struct load *load);

#endif
