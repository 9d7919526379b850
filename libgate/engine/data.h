/* Globals and aliases in this process, for the engines that deal with code alone. */
#ifndef LIBGATE_ENGINE_DATA_H
#define LIBGATE_ENGINE_DATA_H

#include "engine/engine.h"

/* Gives every global zeroed memory that lasts as long as the unit. */
void data_place(const struct load *load);
/* Gives every alias the address that its target has by now. */
void data_place_aliases(const struct load *load);
/* Writes the initialisers, once every symbol has its address. */
void data_initialize(const struct load *load);

/* The alignment of a global. */
uint32_t data_alignment(const struct module *m, symbol_id global);

#endif
