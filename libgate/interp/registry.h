/* Tells the addresses of interpreted circuits from those of machine code, across all
 * units. A call between two of them then needs neither libffi nor the native stack, and so can be a
 * tail call or pass anything. Any thread may use the registry. */
#ifndef LIBGATE_INTERP_REGISTRY_H
#define LIBGATE_INTERP_REGISTRY_H

#include "interp/program.h"

/* Enters a routine in its program and in the registry, until `owner` is freed. */
void registry_add(struct arena *owner, struct program *program, struct routine *routine);
/* The routine at an address, or NULL. Those of the program itself are found without a lock. */
const struct routine *registry_find(const struct program *program, void *address);

#endif
