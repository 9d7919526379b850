/* A module's symbols, kept in an order that the user can change. */
#ifndef LIBGATE_IR_SYMBOL_H
#define LIBGATE_IR_SYMBOL_H

#include "ir/ids.h"

#include <gate/symbol.h>

struct symbol {
    gate_symbol_kind kind; /* INVALID once erased */
    gate_linkage linkage;
    uint32_t flags;     /* gate_symbol_flag */
    uint32_t alignment; /* 0 for the type's own */
    name_id name;
    name_id given_name;
    type_id type; /* a signature for functions */
    /* A global's initialiser, never 0; an alias's CONSTANT_SYMBOL, of a circuit or global. */
    constant_id value;
    source_id source;
    attributes_id attributes;
    const char *helper; /* see symbol_import_helper; else NULL */
    symbol_id previous;
    symbol_id next;
    struct graph *graph; /* of a circuit */
};

/* Adds an exported symbol at the end: a circuit with a new graph, a global that is zero. Records an
 * error and returns 0 if the name is taken or unusable, or the type does not suit the kind. Adding
 * moves the symbols, so keep ids across it rather than pointers. */
symbol_id symbol_add(struct module *m, gate_symbol_kind kind, const char *name, type_id type);
/* The same for an internal symbol, whose name is made unique. */
symbol_id symbol_add_unique(struct module *m, gate_symbol_kind kind, const char *name,
                            type_id type);
/* The symbol of this name, whatever its type; failing that, a new import. For helpers. */
symbol_id symbol_find_or_import(struct module *m, const char *name, type_id type);
symbol_id symbol_find(const struct module *m, const char *name);
const char *symbol_name(const struct module *m, symbol_id id);
bool symbol_is_function(const struct module *m, symbol_id id);

/* The alignment of a global. */
uint32_t symbol_alignment(const struct module *m, symbol_id id);
/* Makes a definition an import, in a module that no handle names. */
void symbol_demote(struct module *m, symbol_id id);

/* An import that stands for the C library's function of a name, whoever else has that name. */
symbol_id symbol_import_helper(struct module *m, const char *name, type_id type);
/* What an alias is another name for; any other symbol itself. */
symbol_id symbol_aliasee(const struct module *m, symbol_id id);
/* An alias is as its target is. */
bool symbol_is_thread_local(const struct module *m, symbol_id id);

static inline bool symbol_is_hidden(const struct symbol *symbol)
{
    return symbol->linkage == GATE_LINKAGE_HIDDEN || symbol->flags & GATE_SYMBOL_HIDDEN;
}

/* Checked setters: on failure they record the module's error and change nothing. */
bool symbol_set_linkage(struct module *m, symbol_id id, gate_linkage linkage);
bool symbol_set_flags(struct module *m, symbol_id id, uint64_t flags);
bool symbol_set_alignment(struct module *m, symbol_id id, uint64_t alignment);
bool symbol_set_initializer(struct module *m, symbol_id id, constant_id value);
bool symbol_set_alias(struct module *m, symbol_id id, symbol_id target, int64_t offset);
/* Why no alias can name this location, or NULL. */
const char *symbol_alias_fault(const struct module *m, symbol_id target, int64_t offset);

/* Moves a symbol to just before another, or to the end if that is 0. */
void symbol_move(struct module *m, symbol_id id, symbol_id before);
/* Frees the name and the graph. The caller has seen to it that nothing live refers to the symbol.
 */
void symbol_erase(struct module *m, symbol_id id);

#define FOR_EACH_SYMBOL(m, id)                                                                     \
    for (symbol_id id = (m)->first_symbol; (id); (id) = symbol_at(m, id)->next)

#endif
