/* Copies of whole circuits. On failure these record the error of the module that was to get the
 * copy, leave it as it was, and return 0. */
#ifndef LIBGATE_OPT_CLONE_H
#define LIBGATE_OPT_CLONE_H

#include "ir/graph.h"

/* An internal circuit beside the original, with the same gate ids. Its name is made unique. */
symbol_id clone_circuit(const struct graph *original, const char *name);
/* An exported circuit in any module for the same target, with the internal circuits and constants
 * that it reaches. The original's module is only read. */
symbol_id clone_circuit_into(struct module *m, const struct graph *original, const char *name);

#endif
