/* Which symbols refer to which, and the removal of those that nothing needs.
 *
 * A circuit refers to a symbol by an `address` gate that has a use, and to a stub circuit, which
 * has its descriptor's name, by `call_stub`. Globals and aliases refer through their values. */
#ifndef LIBGATE_OPT_REFERENCES_H
#define LIBGATE_OPT_REFERENCES_H

#include "ir/graph.h"

struct reference {
    symbol_id from; /* 0 for the module itself: its constructors and trap handler */
    symbol_id to;
};

/* Appends the symbols that a symbol refers to, once for each use. Its graph is clean. */
void references_from(struct arena *arena, const struct module *m, symbol_id id, id_vec *found);
/* Appends what the module itself needs: constructors and the trap handler. */
void references_from_module(struct arena *arena, const struct module *m, id_vec *found);
bool references_include(const struct module *m, symbol_id from, symbol_id to);

/* Erases the symbols and returns zeros; or erases none, and returns a reference from outside. */
struct reference erase_unreferenced(struct module *m, const symbol_id *symbols, uint32_t count);
/* Erases every symbol that neither these roots, the module's own nor kept symbols reach. */
void erase_unreachable_symbols(struct module *m, const symbol_id *roots, uint32_t count);

#endif
