/* Which symbols refer to which, and the removal of those that nothing needs.
 *
 * A circuit refers to a symbol by an `address` gate that has a use, and to a stub circuit, which
 * has its descriptor's name, by `call_stub`. Globals and aliases refer through their values. */
#ifndef LIBGATE_OPT_REACH_H
#define LIBGATE_OPT_REACH_H

#include "ir/graph.h"

struct reference {
    symbol_id from; /* 0 for the module itself: its constructors and trap handler */
    symbol_id to;
};

/* Appends the symbols that a symbol refers to, once for each use. Its graph is tidy. */
void reach_references(struct arena *arena, const struct module *m, symbol_id id, id_vec *found);
/* Appends what the module itself needs: constructors and the trap handler. */
void reach_module_roots(struct arena *arena, const struct module *m, id_vec *found);
bool reach_refers_to(const struct module *m, symbol_id from, symbol_id to);

/* Erases the symbols and returns zeros; or erases none, and returns a reference from outside. */
struct reference reach_erase(struct module *m, const symbol_id *symbols, uint32_t count);
/* Erases every symbol that neither these roots, the module's own nor kept symbols reach. */
void reach_keep(struct module *m, const symbol_id *roots, uint32_t count);
/* Erases the internal symbols that nothing visible from outside reaches. Graphs are tidy. */
void reach_drop_unused(struct module *m);

#endif
